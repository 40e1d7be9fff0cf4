"""When a drug, a smoke screen or an antidote is worth using up."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import fsum

from game.ai.actions import threats
from game.content.schema import verbs
from game.content.schema.effects import Action
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.substances import forecasts
from game.state.characters.actor import ActiveStatus, Actor

# The rounds over which a lasting effect is counted.
HORIZON = 3
# An actor saves its supplies until its foes could take this share of its LF within HORIZON rounds.
DANGER_SHARE = 0.5
# What curing a harmful status is worth, in LF.
CURE_WORTH = 6
FOES_CONSIDERED = 3


def cure_worth(ctx: GameContext, action: Action, patient: Actor) -> float:
    """Values an action in LF by whether it ends a harmful status that the patient has."""
    kinds = ctx.content.status
    return CURE_WORTH * any(
        kinds[status.kind].harmful and (verb.status == status.kind or verb.tag in kinds[status.kind].tags)
        for verb in action.do
        if isinstance(verb, verbs.Remove)
        for status in patient.statuses
    )


@contextmanager
def _as_if_used(scope: Scope, action: Action) -> Iterator[None]:
    """Gives the actor the action's statuses, and lays its clouds there, until the block ends."""
    actor, local_map = scope.actor, scope.ctx.map
    before = actor.statuses, local_map.layers
    actor.statuses = [
        *actor.statuses,
        *(ActiveStatus(v.status) for v in action.do if isinstance(v, verbs.Apply)),
    ]
    if mixture := forecasts.of_verbs(scope, action.do, actor.tile):
        local_map.layers = mixture.layers
    try:
        yield
    finally:
        actor.statuses, local_map.layers = before


def _harm(ctx: GameContext, attacker: Actor, target: Actor) -> float:
    near = ctx.metres(attacker.tile, target.tile) <= threats.charge_reach(ctx, attacker)
    shot = threats.shot_worth(ctx, attacker, threats.ranged_attack(ctx, attacker), target)
    return max(shot, threats.charge_worth(ctx, attacker, target) if near else 0)


def _exchange(ctx: GameContext, actor: Actor, foes: list[Actor]) -> tuple[float, float]:
    """Returns the harm in LF that the actor would deal and take in one round."""
    return max(_harm(ctx, actor, foe) for foe in foes), fsum(_harm(ctx, foe, actor) for foe in foes)


def boost_worth(scope: Scope, action: Action) -> float:
    """Values a drug or smoke screen in LF, by how it changes the harm dealt and taken.

    The more hurt the actor is, the less weight it gives to the harm that it deals.
    """
    ctx, actor = scope.ctx, scope.actor
    nearest = sides.nearest_known_foes(ctx, sides.side_of(actor), actor.tile, FOES_CONSIDERED, seen=True)
    foes = [foe for foe, _ in nearest]
    if not foes:
        return 0
    dealt, taken = _exchange(ctx, actor, foes)
    if HORIZON * taken < DANGER_SHARE * actor.lf:
        return 0
    with _as_if_used(scope, action):
        would_deal, would_take = _exchange(ctx, actor, foes)
    health = actor.lf / max_lf(ctx, actor)
    spent = 0 if action.cost == "free" else dealt
    return HORIZON * (health * (would_deal - dealt) + taken - would_take) - health * spent
