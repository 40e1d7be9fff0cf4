"""The numbers on a character sheet. A `*_terms` function returns the labelled parts of one."""

from collections.abc import Collection, Sequence

from game.base.formula import Formula
from game.content.schema.items import LEGS, Place
from game.content.schema.vocabulary import Query
from game.protocol.rolls import Term, Terms, total
from game.rules.context import GameContext
from game.rules.effects.modifiers import NO_TAGS, Scope, applicable, apply_modifiers, derive, strength_terms
from game.state.characters.actor import Actor


def _strength_base(ctx: GameContext, actor: Actor, formula: Formula, limbs: Sequence[Place]) -> Terms:
    """Evaluates a formula of ST, with a separate term for what each limb or suit adds."""
    own, *others = strength_terms(ctx, actor, limbs)
    strength = own.value
    terms = [Term(formula.text.replace("st", "ST").replace("*", "×"), formula.given(st=strength))]
    for other in others:
        strength += other.value
        terms.append(Term(other.label, formula.given(st=strength) - total(terms), other.source))
    return tuple(terms)


def _from_strength(
    ctx: GameContext, actor: Actor, query: Query, formula: Formula, limbs: Sequence[Place]
) -> Terms:
    return derive(ctx, actor, query, *_strength_base(ctx, actor, formula, limbs))


def mr_terms(ctx: GameContext, actor: Actor) -> Terms:
    """The movement rate (MR), which is the metres walked in a phase."""
    if actor.kind == "creature":
        return derive(ctx, actor, "mr", Term("Natural", ctx.content.creature[actor.origin].mr))
    return ctx.derived(actor, "mr", lambda: _from_strength(ctx, actor, "mr", ctx.rules.body.mr, LEGS))


def on_foot_terms(ctx: GameContext, actor: Actor) -> Terms:
    """A character's own MR, leaving out whatever they ride."""
    ridden = {item.id for item in actor.items if item.place == "ride"}
    if not ridden:
        return mr_terms(ctx, actor)
    if actor.kind == "creature":
        base: Terms = (Term("Natural", ctx.content.creature[actor.origin].mr),)
    else:
        base = _strength_base(ctx, actor, ctx.rules.body.mr, LEGS)
    own = [
        (modifier, scope)
        for modifier, scope in applicable(Scope(ctx, actor), "mr")
        if not (scope.source and scope.source.item and scope.source.item.id in ridden)
    ]
    return apply_modifiers(base, own)


def walk(ctx: GameContext, actor: Actor) -> int:
    return ctx.derived(
        actor, "walk", lambda: 0 if ctx.has(actor, "rooted") else max(0, total(mr_terms(ctx, actor)))
    )


def run(ctx: GameContext, actor: Actor) -> int:
    return walk(ctx, actor) * ctx.rules.scale.run


def armor_terms(
    ctx: GameContext, actor: Actor, tags: frozenset[str] = NO_TAGS, ignoring: Collection[str] = ()
) -> Terms:
    key = ("armor", actor.natural_ar, tags, *ignoring)
    return ctx.derived(actor, key, lambda: _armor_terms(ctx, actor, tags, ignoring))


def _armor_terms(ctx: GameContext, actor: Actor, tags: frozenset[str], ignoring: Collection[str]) -> Terms:
    base = [Term("Natural armor", actor.natural_ar)] if actor.natural_ar and "natural" not in ignoring else []
    applied = applicable(Scope(ctx, actor), "armor", tags)
    applied = [(modifier, scope) for modifier, scope in applied if modifier.layer not in ignoring]
    terms = apply_modifiers(base, applied)
    for item in [item for item in actor.items if item.wear]:
        rest = [
            (modifier, scope) for modifier, scope in applied if not scope.source or scope.source.item != item
        ]
        if (
            lost := min(item.wear, total(apply_modifiers(base, applied)) - total(apply_modifiers(base, rest)))
        ) > 0:
            terms += (Term("Wear", -lost, f"item.{item.kind}"),)
    return terms if total(terms) >= 0 else (*terms, Term("Never below 0", -total(terms)))


def carry_terms(ctx: GameContext, actor: Actor) -> Terms:
    formula = ctx.rules.body.carry
    return ctx.derived(actor, "carry", lambda: _from_strength(ctx, actor, "carry", formula, LEGS))


def throw_range(ctx: GameContext, actor: Actor) -> int:
    arm: Place = "right_arm" if actor.hand == "right" else "left_arm"
    formula = ctx.rules.body.throw
    return ctx.derived(actor, "throw", lambda: total(_from_strength(ctx, actor, "throw", formula, [arm])))


def healing_terms(ctx: GameContext, actor: Actor) -> Terms:
    return derive(ctx, actor, "healing", Term("Rest", ctx.rules.body.healing.given(st=actor.scores["st"])))


def modified_stat(
    ctx: GameContext, actor: Actor, query: Query, base: int = 0, tags: frozenset[str] = NO_TAGS
) -> int:
    """Returns `base` after the actor's modifiers for a query, as a plain number with no breakdown."""
    if query not in ctx.traits(actor).queries:
        return base
    return total(derive(ctx, actor, query, Term("", base), tags=tags))


def defences_left(ctx: GameContext, actor: Actor) -> int | None:
    """Returns how many more defences the actor has this round, or None if there is no limit."""
    limit, local_map = ctx.rules.combat.defences, ctx.world.map
    if limit is None or local_map is None:
        return None
    return max(0, modified_stat(ctx, actor, "defences", limit) - local_map.defended.get(actor.id, 0))


def powers_per_round(ctx: GameContext, actor: Actor) -> int:
    return modified_stat(
        ctx, actor, "powers_per_round", Scope(ctx, actor).value(ctx.rules.body.powers_per_round)
    )
