"""Working out numbers from modifiers, and evaluating the formulas and conditions in effects.

A number is a tuple of labelled terms, so that the player can see where it comes from. A query, such as
"armor", names the number. `applicable` finds an actor's modifiers for a query, `apply_modifiers` turns them
into terms, and `derive` does both and caches the result.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from game.base.formula import Formula
from game.base.geometry import Tile
from game.content.schema.conditions import CAMPAIGN_CONDITION_FIELDS, Condition
from game.content.schema.effects import Modifier
from game.content.schema.fields import STORY_NAMES
from game.content.schema.items import ARMS, HANDS, Place
from game.content.schema.verbs import Apply
from game.content.schema.vocabulary import Query
from game.protocol.rolls import Term, Terms, total
from game.rules import wording
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.predicates import in_state
from game.rules.effects.sources import Source, in_use
from game.rules.sentences import term
from game.state.characters.actor import Actor, ItemInstance
from game.state.words import Words

NO_TAGS: frozenset[str] = frozenset()
# The formula names whose values depend only on an actor's traits.
_CACHEABLE_NAMES = frozenset(("st", "dx", "in", "pw", "level", "load", "arm_st", "large", "skill"))


@dataclass(slots=True)
class Scope:
    """Who and what an effect is about. Calling it returns the value of a name in a formula.

    `actor` has the effect, `other` is its target or opponent, and `source` is where the effect comes from.
    """

    ctx: GameContext
    actor: Actor
    other: Actor | None = None
    source: Source | None = None
    tile: Tile | None = None
    successes: int = 0
    targets: int = 1
    cause: Words | None = None  # named as the cause of harm when there is no source
    used: ItemInstance | None = None  # the weapon used in the roll that set the effect off

    def __call__(self, name: str) -> float:
        ctx, actor, other, source = self.ctx, self.actor, self.other, self.source
        ctx.situational_reads += name not in _CACHEABLE_NAMES
        match name:
            case "st" | "dx" | "in" | "pw":
                return actor.scores[name]
            case "level":
                if source and source.kind == "skill":
                    return skill_level(ctx, actor, source.id)
                return source.level if source else 0
            case "lf":
                return actor.lf
            case "max_lf":
                return max_lf(ctx, actor)
            case "load":
                return load(ctx, actor)
            case "arm_st":
                return total(strength_terms(ctx, actor, ARMS))
            case "large":
                return ctx.has(actor, "large")
            case "bound":
                return _bound(ctx, actor, source) if source else 0
            case "skill":
                return actor.skills.get(source.effect.skill or "", 0) if source else 0
            case "successes":
                return self.successes
            case "targets":
                return self.targets
            case "distance":
                there = other.tile if other and other is not actor else self.tile
                return ctx.metres(actor.tile, there) if there else 0
            case "wounds":
                flesh = (each for each in ctx.party if not ctx.has(each, "machine_body"))
                return sum(max_lf(ctx, each) - each.lf for each in flesh)
            case "allies":
                return _allies_beside(ctx, actor, other or actor)
        if name in STORY_NAMES:
            return facts.story_value(ctx, name)
        return Scope(ctx, other)(name.removeprefix("other_")) if other else 0

    def value(self, formula: Formula) -> int:
        return self.ctx.roll(formula, self)[0] if formula.rolls else formula.value(self)

    def unmet(self, conditions: Sequence[Condition]) -> Condition | None:
        """Returns the first condition that does not hold, or None if all of them do."""
        for condition in conditions:
            if not self._holds(condition):
                return condition
        return None

    def _holds(self, condition: Condition) -> bool:
        ctx = self.ctx
        who, counterpart = (self.actor, self.other) if condition.who == "self" else (self.other, self.actor)
        needs_story = not CAMPAIGN_CONDITION_FIELDS.isdisjoint(condition.model_fields_set)
        ctx.situational_reads += needs_story or condition.who != "self" or condition.is_ is not None
        if needs_story and not facts.holds(ctx, who, condition):
            return False
        if condition.test and not condition.test.value(self):
            return False
        if who is None:
            asked = (condition.has, condition.is_, condition.carries, condition.free_hands)
            return not (any(asked) or condition.applied_it)
        status = self.source.status if self.source else None
        return not (
            (condition.has and not ctx.has(who, condition.has))
            or (condition.lacks and ctx.has(who, condition.lacks))
            or (condition.free_hands and free_hands(ctx, who) < condition.free_hands)
            or (condition.carries and all(item.kind != condition.carries for item in who.items))
            or (condition.applied_it and not (status and status.source == who.id))
            or (condition.is_ and not in_state(ctx, who, condition.is_, counterpart))
        )


def _bound(ctx: GameContext, actor: Actor, source: Source) -> int:
    """How many others bear a status that the actor gave them through this source."""
    kinds = {verb.status for action in source.effect.actions for verb in action.do if isinstance(verb, Apply)}
    others = (other for other in ctx.index.group("affected_by", actor.id) if other is not actor)
    return sum(s.source == actor.id and s.kind in kinds for other in others for s in other.statuses)


def skill_level(ctx: GameContext, actor: Actor, skill: str) -> int:
    """Returns a known skill's level after modifiers, such as caps."""
    tags = frozenset([ctx.content.skill[skill].characteristic])
    return total(
        apply_modifiers([Term("", actor.skills[skill])], applicable(Scope(ctx, actor), "skill", tags, skill))
    )


def _allies_beside(ctx: GameContext, actor: Actor, other: Actor) -> int:
    return sum(
        ally is not actor
        and not sides.hostile(ally, actor)
        and sides.standing(ctx, ally)
        and sides.on_ground_level(ctx, ally)
        for ally in ctx.index.near(other.tile, 1)
    )


def hands_for(ctx: GameContext, actor: Actor, item: ItemInstance) -> int:
    return 1 if ctx.has(actor, "strong_arms") else ctx.content.item[item.kind].hands


def free_hands(ctx: GameContext, actor: Actor) -> int:
    if ctx.has(actor, "handless"):
        return 0
    return max(0, len(HANDS) - sum(hands_for(ctx, actor, i) for i in actor.items if i.place in HANDS))


def load(ctx: GameContext, actor: Actor) -> float:
    """Returns the kilograms carried, leaving out a mount, its fittings and installed implants."""
    content = ctx.content
    ridden = {item.id for item in actor.items if item.place == "ride"}
    return math.fsum(
        content.item[item.kind].weight * item.count
        for item in actor.items
        if item.id not in ridden and item.host not in ridden
        if not (content.item[item.kind].implant and in_use(content, actor, item))
    )


Applied = tuple[Modifier, Scope]


def applicable(
    scope: Scope,
    query: Query,
    tags: frozenset[str] = NO_TAGS,
    skill: str | None = None,
    item: ItemInstance | None = None,
) -> list[Applied]:
    """Returns the actor's modifiers that apply to a query, each with the scope to evaluate it in."""
    ctx, actor = scope.ctx, scope.actor
    traits = ctx.traits(actor)
    if query not in traits.queries:
        return []
    found: list[Applied] = []
    for _, _, modifier, source in traits.matching(query, tags):
        if modifier.skills and not (
            skill and (skill in modifier.skills or ctx.content.skill[skill].family in modifier.skills)
        ):
            continue
        if modifier.own and not (item and source.item and item.id in (source.item.id, source.item.host)):
            continue
        own = Scope(ctx, actor, scope.other, source, scope.tile, scope.successes, scope.targets)
        if not modifier.when or not own.unmet(modifier.when):
            found.append((modifier, own))
    ignored = {tag for modifier, _ in found for tag in modifier.ignores}
    return [(m, own) for m, own in found if ignored.isdisjoint(m.tags)] if ignored else found


def _term(modifier: Modifier, scope: Scope, value: int) -> Term:
    assert scope.source is not None
    effect, page = scope.source.effect, scope.source.page
    if not modifier.label:
        return Term(effect.name, value, page)
    index = next(index for index, each in enumerate(effect.modifiers) if each is modifier)
    return Term(modifier.label, value, page, f"{wording.MODIFIER}{index}")


def apply_modifiers(base: Iterable[Term], applied: Sequence[Applied]) -> Terms:
    """Applies modifiers to base terms. Every change becomes a term, so the terms add up to the result.

    Additions come first, and only the largest in each group counts. Then come `set`, `times`, `at_least` and
    `at_most`, in that order.
    """
    if not applied:
        return tuple(base)
    terms = list(base)
    groups: dict[str, Term] = {}
    for modifier, scope in applied:
        if modifier.add and (value := modifier.add.value(scope)):
            if not modifier.group:
                terms.append(_term(modifier, scope, value))
            elif modifier.group not in groups or abs(value) > abs(groups[modifier.group].value):
                groups[modifier.group] = _term(modifier, scope, value)
    terms += groups.values()
    # Most modifiers only add.
    others = [(m, scope) for m, scope in applied if m.set or m.times is not None or m.at_least or m.at_most]
    for stage in ("set", "times", "at_least", "at_most") if others else ():
        for modifier, scope in others:
            if (amount := getattr(modifier, stage)) is None:
                continue
            now = total(terms)
            if stage == "times":
                new = math.floor(now * amount)
            else:
                new = amount.value(scope)
                new = max(now, new) if stage == "at_least" else min(now, new) if stage == "at_most" else new
            if new != now:
                terms.append(_term(modifier, scope, new - now))
    return tuple(terms)


def derive(
    ctx: GameContext, actor: Actor, query: Query, *base: Term, tags: frozenset[str] = NO_TAGS
) -> Terms:
    """Returns the base terms with the actor's modifiers for the query applied."""
    return ctx.derived(
        actor, (query, tags, base), lambda: apply_modifiers(base, applicable(Scope(ctx, actor), query, tags))
    )


def strength_terms(ctx: GameContext, actor: Actor, limbs: Sequence[Place] = ()) -> Terms:
    """Returns the ST of the weakest of the limbs, or the body's own ST if no limbs are given."""

    def work() -> Terms:
        base = [term("st", actor.scores["st"])]
        fitted = [next((item for item in actor.items if item.place == limb), None) for limb in limbs]
        each = [
            apply_modifiers(base, applicable(Scope(ctx, actor), "strength", item=i)) for i in fitted or [None]
        ]
        return min(each, key=total)

    return ctx.derived(actor, ("strength", *limbs), work)


def max_lf_terms(ctx: GameContext, actor: Actor) -> Terms:
    if actor.printed_lf is None:
        formula = ctx.rules.body.lf
        base = [
            Term(formula.text.replace("st", "ST").replace("*", "×"), formula.given(st=actor.scores["st"]))
        ]
    else:
        base = [Term("Natural", actor.printed_lf)]
    if actor.burnt_lf:
        base.append(Term("Burnt away", -actor.burnt_lf))
    return derive(ctx, actor, "max_lf", *base)


def max_lf(ctx: GameContext, actor: Actor) -> int:
    key = ("max_lf", actor.printed_lf, actor.burnt_lf)
    return ctx.derived(actor, key, lambda: max(1, total(max_lf_terms(ctx, actor))))
