"""Turns the `Words` that the world stores into text, and finds the `Words` for a text in the content.

`game/state/words.py` says why the world stores no text. The content may have changed since a pointer into it
was saved, so a pointer follows renames, and gives a plain stand-in if its text is gone.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from game.base.words import mid_sentence
from game.content.library import KINDS, SINGLETONS, Content
from game.content.schema.campaign.story import Event
from game.content.schema.fields import Entry, Record
from game.protocol.rolls import Result, Term, Terms
from game.rules.sentences import JOINERS, MID_SENTENCE, SENTENCES, say
from game.state.characters.actor import Actor
from game.state.words import Blanks, ContentText, Sentence, StoredRoll, StoredTerm, Verbatim, Words
from game.state.world import World

Path = tuple[str | int, ...]
Filler = Callable[[str, Blanks], str]
# The id of a term that is labelled by its roll's `because`. A modifier's own label has this and its index.
BECAUSE, MODIFIER = "because", "modifier."


def text(content: Content, words: Words | int | None, fill: Filler | None = None) -> str:
    """The words as text. A story's text has placeholders, so it goes through `naming.told` instead."""
    match words:
        case ContentText():
            found = _look_up(content, words)
            return fill(found, words.blanks) if fill and words.blanks else found
        case Verbatim():
            return words.text
        case Sentence():
            parts = [text(content, part, fill) for part in words.parts]
            if words.key in JOINERS:
                return JOINERS[words.key].join(filter(None, parts))
            if words.key == MID_SENTENCE:
                return mid_sentence(parts[0])
            return SENTENCES[words.key].format(*parts)
    return "" if words is None else str(words)


def entry_of(content: Content, kind: str, name: str) -> Entry | None:
    """The entry with this id, or the one that it has been renamed to."""
    if kind in SINGLETONS:
        entry: Entry = getattr(content, kind)
        return entry
    entries = content.entries(kind) if kind in KINDS else {}
    return entries.get(name) or entries.get(content.renamed.get((kind, name), ""))


def _look_up(content: Content, words: ContentText) -> str:
    entry = entry_of(content, words.kind, words.id)
    found = _follow(entry, words.path)
    if found is not None:
        return found
    if words.path[-1] in ("text", "note", "victory_text"):
        return ""
    return entry.name if entry else words.id.replace("_", " ").capitalize()


def _child(node: Any, key: str | int) -> Any:
    if isinstance(node, Event) and key == "choices":
        return node.choices_by_id
    if isinstance(node, Record):
        return vars(node).get(str(key))
    if isinstance(node, dict):
        return node.get(key)
    if isinstance(node, list) and isinstance(key, int) and 0 <= key < len(node):
        return node[key]
    return None


def _follow(node: Any, path: Path) -> str | None:
    if not path:
        return node if isinstance(node, str) else None
    found = _follow(_child(node, path[0]), path[1:])
    if found is None and isinstance(node, list) and path[1:] == ("note",):
        # Verbs have no ids, and the one that holds the note may have moved within its list.
        return next(filter(None, (_follow(verb, path[1:]) for verb in node)), None)
    return found


def records_in(node: Any, path: Path = ()) -> Iterator[tuple[Path, Record]]:
    """Every record in a part of the content, with the path that leads to it."""
    keys: Iterable[str | int]
    if isinstance(node, Record):
        yield path, node
        # Most fields are empty, or hold plain values.
        keys = [key for key, value in vars(node).items() if value and type(value) not in (str, int)]
    else:
        keys = node if isinstance(node, dict) else range(len(node))
    for key in keys:
        child = _child(node, key)
        if child and (type(child) in (list, dict) or isinstance(child, Record)):
            yield from records_in(child, (*path, key))


def field_of(content: Content, kind: str, name: str, record: Record, field: str) -> ContentText:
    """Points to a field of a record that lies somewhere inside an entry."""
    paths = (path for path, each in records_in(entry_of(content, kind, name) or []) if each is record)
    return ContentText(kind, name, (*next(paths, ()), field))


def place_name(content: Content, kind: str, origin: str, name: str) -> Words:
    """Points to a place's name among those that its town or site offers. `kind` is one of those two."""
    entry = entry_of(content, kind, origin)
    if entry is None:
        return Verbatim(name)
    for index, landmark in enumerate(getattr(entry, "landmarks", ())):
        if landmark.name == name:
            return ContentText(kind, origin, ("landmarks", index, "name"))
    pool: list[str] = getattr(entry, "names", [])
    if name in pool:
        return ContentText(kind, origin, ("names", pool.index(name)))
    if name == entry.name:
        return ContentText(kind, origin)
    plain, _, number = name.rpartition(" ")
    if plain == entry.name and number.isdecimal():
        return say("numbered", ContentText(kind, origin), int(number))
    return Verbatim(name)


def rename(content: Content, actor: Actor, called: Words) -> None:
    """Gives an actor its name: both what is saved and the text that is shown."""
    actor.called, actor.name = called, text(content, called)


def fill_in_names(world: World, content: Content) -> None:
    """Words the `name` of every actor and place in play. It is not saved, and a copy of a record lacks it."""
    actors = list(world.actors.values())
    camp = world.journey.camp if world.journey else None
    if camp and camp.caravan and camp.caravan.recruit:
        actors.append(camp.caravan.recruit)
    if campaign := world.campaign:
        # Reading a closed stall would have it saved again, so its recruit is named when it opens.
        stall = campaign.stalls.get(campaign.stall or "")
        if stall and stall.counter.recruit:
            actors.append(stall.counter.recruit)
        actors += [kept.actor for kept in campaign.offstage.values()]
        for place in campaign.atlas.places.values():
            place.name = text(content, place.called)
    for actor in actors:
        actor.name = text(content, actor.called)


def store_terms(terms: Iterable[Term], because: Words | None = None) -> tuple[StoredTerm, ...]:
    """`because` points to the roll's own `because`, if it has one."""
    return tuple([StoredTerm(_label(term, because), term.value, term.source, term.id) for term in terms])


def _label(term: Term, because: Words | None) -> Words:
    kind, _, name = term.source.partition(".")
    if term.id == BECAUSE:
        return because or say("nothing")
    if term.id.startswith(MODIFIER):
        return ContentText(kind, name, ("modifiers", int(term.id.removeprefix(MODIFIER)), "label"))
    if term.id:
        return Sentence(term.id)
    return ContentText(kind, name) if term.source else say("nothing")


def terms(content: Content, stored: Iterable[StoredTerm]) -> Terms:
    return tuple([Term(text(content, each.label), each.value, each.source, each.id) for each in stored])


def store_roll(roll: Result, labelled: tuple[StoredTerm, ...]) -> StoredRoll:
    return StoredRoll(roll.die, labelled, roll.successes, roll.fumble, roll.extra_die)


def result(content: Content, roll: StoredRoll) -> Result:
    return Result(roll.die, terms(content, roll.terms), roll.successes, roll.fumble, roll.extra_die)
