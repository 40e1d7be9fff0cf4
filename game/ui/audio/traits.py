"""Traits are the words that describe a piece of content. The rules in assets/sounds match them."""

from collections.abc import Iterator

from pydantic import BaseModel

from game.content.library import KINDS, Content
from game.content.schema.effects import Action, Effect
from game.content.schema.fields import Entry
from game.content.schema.people import Creature
from game.content.schema.verbs import AttackSpec

Traits = frozenset[str]


def entry_at(content: Content, page: str) -> Entry | None:
    """The content entry that a "kind.id" string names, or None."""
    kind, _, name = page.partition(".")
    return content.entries(kind).get(name) if kind in KINDS else None


def _nested_records(value: object) -> Iterator[BaseModel]:
    """Every record in the value, at any depth, including the value itself."""
    if isinstance(value, BaseModel):
        yield value
        value = list(vars(value).values())
    if isinstance(value, list):
        for each in value:
            yield from _nested_records(each)


def of_page(content: Content, page: str) -> Traits:
    """The traits of the entry "kind.id": that string, its kind, tags and grants, and a creature's faction."""
    entry = entry_at(content, page)
    if entry is None:
        return frozenset()
    words = {page, page.partition(".")[0], *getattr(entry, "tags", ()), *getattr(entry, "grants", ())}
    if isinstance(entry, Creature):
        words.add(f"faction.{entry.faction}")
    return frozenset(words)


def attacks_of(entry: Entry | None) -> list[tuple[str, AttackSpec]]:
    """The entry's attacks, each with the name that events give it."""
    if entry is None:
        return []
    records = list(_nested_records(entry))
    named = {id(each.attack): each.name for each in records if isinstance(each, Action)}
    attacks = (each for each in records if isinstance(each, AttackSpec))
    return [(attack.name or named.get(id(attack), entry.name), attack) for attack in attacks]


def actions_of(entry: Entry | None) -> list[Action]:
    return entry.actions if isinstance(entry, Effect) else []


def of_attack(attack: AttackSpec) -> Traits:
    words = {attack.reach, *attack.tags}
    if attack.skill:
        words.add(f"skill.{attack.skill}")
    if attack.fire:
        words.add(f"fire_type.{attack.fire}")
    if attack.damage and attack.damage.multiplier > 1:
        words.add("heavy")
    if attack.noise == 0:
        words.add("silent")
    return frozenset(words)


def of_action(content: Content, action: BaseModel | None) -> Traits:
    """The traits of an action or an entry: its intents, verbs and tags, and those of its statuses."""
    words: set[str] = set()
    for record in _nested_records(action):
        words.update(getattr(record, "tags", ()))
        words.update(getattr(record, key) for key in ("verb", "intent") if hasattr(record, key))
        if substance := getattr(record, "substance", None):
            words.add(f"substance.{substance}")
        if status := getattr(record, "status", None):
            words |= of_page(content, f"status.{status}") - {"status"}
    return frozenset(words)
