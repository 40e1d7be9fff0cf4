"""The words that describe a piece of content, which the rules in assets/sounds match."""

from collections.abc import Iterator

from pydantic import BaseModel

from game.content.library import KINDS, Content
from game.content.schema.effects import Action, Effect
from game.content.schema.fields import Entry
from game.content.schema.people import Creature
from game.content.schema.verbs import AttackSpec

Traits = frozenset[str]


def entry_at(content: Content, page: str) -> Entry | None:
    kind, _, name = page.partition(".")
    return content.entries(kind).get(name) if kind in KINDS else None


def _within(value: object) -> Iterator[BaseModel]:
    """Every record in a record, however deep."""
    if isinstance(value, BaseModel):
        yield value
        value = list(vars(value).values())
    if isinstance(value, list):
        for each in value:
            yield from _within(each)


def of_page(content: Content, page: str) -> Traits:
    """Its kind, its id, its tags and grants, and a creature's faction."""
    entry = entry_at(content, page)
    if entry is None:
        return frozenset()
    words = {page, page.partition(".")[0], *getattr(entry, "tags", ()), *getattr(entry, "grants", ())}
    if isinstance(entry, Creature):
        words.add(f"faction.{entry.faction}")
    return frozenset(words)


def attacks_of(entry: Entry | None) -> list[tuple[str, AttackSpec]]:
    """Its attacks, each with the name that events give it."""
    if entry is None:
        return []
    records = list(_within(entry))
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


def of_deed(content: Content, deed: BaseModel | None) -> Traits:
    """An action's intent, its verbs and their tags, and the statuses that they bring."""
    words: set[str] = set()
    for record in _within(deed):
        words.update(getattr(record, "tags", ()))
        words.update(getattr(record, key) for key in ("verb", "intent") if hasattr(record, key))
        if status := getattr(record, "status", None):
            words |= of_page(content, f"status.{status}") - {"status"}
    return frozenset(words)
