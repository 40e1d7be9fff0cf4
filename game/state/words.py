"""How the world remembers something that will be shown as words, without storing the words.

The world is hashed after every command, so a stored sentence would make a mended typo break every replay. A
record holds `Words` instead: a pointer into the content, or the key of one of the engine's own sentences.
`game/rules/wording.py` turns them into text when they are shown.
"""

from game.state.record import FrozenRecord


class Blanks(FrozenRecord, frozen=True):
    """What a story's placeholders stood for when its text was told.

    All are kept, whichever the text uses, so that adding a placeholder to it changes nothing stored.
    """

    cell: tuple[int, int]
    place: int | None
    person: "Words | None"  # what they were called
    task: int | None
    figures: tuple[int, ...] = ()  # credits, bank and contracts; if empty, today's are used


class ContentText(FrozenRecord, frozen=True, tag="content", tag_field="words"):
    """A name or a text in the content. `path` leads to it from the entry, through fields, ids and indexes."""

    kind: str
    id: str
    path: tuple[str | int, ...] = ("name",)
    blanks: Blanks | None = None


class Sentence(FrozenRecord, frozen=True, tag="sentence", tag_field="words"):
    """A sentence or phrase of the engine's, with what goes into it."""

    key: str
    parts: "tuple[Words | int, ...]" = ()


class Verbatim(FrozenRecord, frozen=True, tag="verbatim", tag_field="words"):
    """A person's name, something that the player typed, or prose from an old save that has no known id."""

    text: str


Words = ContentText | Sentence | Verbatim


class StoredTerm(FrozenRecord, frozen=True):
    """A `Term` as the world holds it."""

    label: Words
    value: int
    source: str = ""
    id: str = ""


class StoredRoll(FrozenRecord, frozen=True):
    """A `Result` as the world holds it, while the player decides what to do about it."""

    die: int
    terms: tuple[StoredTerm, ...]
    successes: int
    fumble: bool = False
    extra_die: int | None = None
