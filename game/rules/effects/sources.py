"""Gathering every effect that applies to an actor. Nothing is patched onto the actor itself."""

from collections import defaultdict
from itertools import count
from typing import Any, NamedTuple

from msgspec import Struct

from game.content.library import Content
from game.content.schema.effects import Effect, Modifier
from game.content.schema.items import Item
from game.rules.items import figures
from game.state.characters.actor import ActiveStatus, Actor, ItemInstance

MOST_MATCHES = 2000
# The formula names whose values are fixed by an actor's scores and skills.
STEADY_NAMES = frozenset(("st", "dx", "in", "pw", "skill"))

_SERIALS = count()


class Source(Struct, frozen=True):
    """One effect that applies to an actor, with its level and the item or status that carries it."""

    kind: str
    id: str
    effect: Effect
    level: int = 0
    item: ItemInstance | None = None
    status: ActiveStatus | None = None

    @property
    def page(self) -> str:
        """The id of the effect's page in the codex."""
        return f"{self.kind}.{self.id}"

    @property
    def key(self) -> str:
        """Identifies the source within one actor. Unlike `page`, it tells two items of a kind apart."""
        return f"item.{self.item.id}" if self.item else self.page


class SourcedModifier(NamedTuple):
    """A modifier that applies when a situation has all the tags in `needs` and none in `bars`."""

    needs: frozenset[str]
    bars: frozenset[str]
    modifier: Modifier
    source: Source


class Traits:
    """All the effects that apply to an actor, indexed for quick lookup.

    `base` holds the rules that apply to everyone. `words` holds the capabilities, marks and status tags.
    """

    def __init__(self, sources: list[Source], base: "Traits | None" = None) -> None:
        self.sources: list[Source] = list(base.sources) if base else []
        self.words: set[str] = set(base.words) if base else set()
        self.immune: set[str] = set(base.immune) if base else set()
        self.harmed_only_by: set[str] = set(base.harmed_only_by) if base else set()
        self.queries: set[str] = set(base.queries) if base else set()  # those that have modifiers
        self.status_kinds = {source.id for source in sources if source.kind == "status"}
        # The few sources that have each of these, since most of the shared rules have none.
        self.with_actions: list[Source] = list(base.with_actions) if base else []
        self.with_triggers: list[Source] = list(base.with_triggers) if base else []
        self.derived: dict[object, Any] = {}  # cached values that depend only on these traits
        self._base, self._own = base, defaultdict[str, list[SourcedModifier]](list)
        self._matches: dict[tuple[str, frozenset[str]], list[SourcedModifier]] = {}
        self._steady: dict[str, bool] = {}
        self.serial = next(_SERIALS)  # a cache key that does not keep this object alive
        for source in sources:
            effect = source.effect
            self.sources.append(source)
            if effect.actions:
                self.with_actions.append(source)
            if effect.triggers:
                self.with_triggers.append(source)
            self.words.update(effect.grants, effect.marks)
            if source.kind == "status":
                self.words.update(getattr(effect, "tags", ()))
            self.immune.update(effect.immune)
            self.harmed_only_by.update(effect.harmed_only_by)
            for modifier in effect.modifiers:
                entry = SourcedModifier(
                    frozenset(modifier.tags), frozenset(modifier.unless), modifier, source
                )
                self._own[modifier.query].append(entry)
        self.queries.update(self._own)

    def matching(self, query: str, tags: frozenset[str]) -> list[SourcedModifier]:
        """Returns the modifiers whose tags fit. Most come from the shared rules, so those are cached."""
        # One look-up, since the rules' traits are shared with another thread, which may clear the cache.
        if self._base is None and (known := self._matches.get((query, tags))) is not None:
            return known
        own = [e for e in self._own.get(query, ()) if e.needs <= tags and e.bars.isdisjoint(tags)]
        if self._base:
            return self._base.matching(query, tags) + own
        if len(self._matches) > MOST_MATCHES:
            self._matches.clear()
        self._matches[query, tags] = own
        return own

    def is_steady(self, query: str) -> bool:
        """Whether a query's modifiers depend only on these traits and on tags, and not on the situation."""
        if query not in self._steady:
            self._steady[query] = self._is_steady(query)
        return self._steady[query]

    def _is_steady(self, query: str) -> bool:
        if self._base and not self._base.is_steady(query):
            return False
        for _, _, modifier, _ in self._own.get(query, ()):
            amounts = (modifier.add, modifier.set, modifier.at_least, modifier.at_most)
            if modifier.when or any(
                amount and not STEADY_NAMES.issuperset(amount.names) for amount in amounts
            ):
                return False
        return True


def in_use(content: Content, actor: Actor, item: ItemInstance) -> bool:
    """Whether an item's effects apply: it is in its slot, or fitted to something that is."""
    if item.place == "fitted":
        host = actor.item(item.host)
        return host is not None and in_use(content, actor, host)
    return item.place != "pack" or content.item[item.kind].slot == "pack"


def origin(content: Content, actor: Actor) -> Effect:
    return content.template[actor.origin] if actor.kind == "template" else content.creature[actor.origin]


def own_sources(content: Content, actor: Actor) -> list[Source]:
    """Returns the effects that the actor itself has, leaving out rules, terrain and clouds."""
    sources = [Source(actor.kind, actor.origin, origin(content, actor))]
    if actor.kind == "creature":
        sources += [
            Source("habit", name, content.habit[name]) for name in content.creature[actor.origin].habits
        ]
    sources += [Source("skill", name, content.skill[name], level) for name, level in actor.skills.items()]
    sources += [Source("disadvantage", name, content.disadvantage[name]) for name in actor.disadvantages]
    sources += [Source("mark_trait", name, content.mark_trait[name]) for name in actor.mark_traits]
    sources += [Source("power", name, content.power[name], level) for name, level in actor.powers.items()]
    sources += [
        Source("item", item.kind, figures.of(content, item, actor.items), item.level, item=item)
        for item in actor.items
        if in_use(content, actor, item)
    ]
    sources += [Source("status", s.kind, content.status[s.kind], s.level, status=s) for s in actor.statuses]
    abilities = dict(actor.abilities)
    for source in sources:
        for name, level in source.effect.abilities.items():
            abilities[name] = max(level, abilities.get(name, 0))
        if isinstance(source.effect, Item) and source.effect.change:
            abilities[source.effect.change.way] = 1
    return sources + [Source("ability", name, content.ability[name], n) for name, n in abilities.items()]
