"""What an AI combatant has been told to do: by the player, by the fight's objective, or by a habit.

All three come down to a `Goal`, which is the only thing that `tactics.py` obeys.
"""

from math import dist

from game.ai import habits
from game.ai.actions import threats
from game.rules.combat import companion_orders, sides
from game.rules.context import GameContext
from game.rules.objectives.goals import Goal, goal_of
from game.state.characters.actor import Actor

# The metres within which a companion keeps of the place that it holds, and of the hero whom it follows.
HOLDING, FOLLOWING = 3, 6
# How many of the foes nearest to the hero a companion looks over, when it gives cover.
FOES_COVERED = 3


def goal(ctx: GameContext, actor: Actor, own_habits: habits.Habits) -> Goal | None:
    order = companion_orders.order_of(ctx, actor)
    if order is None or not ctx.hero.conscious:
        return goal_of(ctx, actor) or habits.post(ctx, actor, own_habits)
    match order.kind:
        case "hold":
            return Goal("hold", order.tile or actor.tile, HOLDING)
        case "follow":
            return Goal("hold", ctx.hero.tile, FOLLOWING)
        case "attack":
            return Goal("attack", actor.tile, actor=order.target)
        case "cover":
            menace = _worst_menace(ctx, actor)
            return Goal("attack", actor.tile, actor=menace.id) if menace else None


def gives_cover(ctx: GameContext, actor: Actor) -> bool:
    order = companion_orders.order_of(ctx, actor)
    return order is not None and order.kind == "cover"


def _worst_menace(ctx: GameContext, actor: Actor) -> Actor | None:
    """Returns the foe in sight that could do the hero most harm in its next phase."""
    hero = ctx.hero

    def menace(foe: Actor) -> tuple[float, float]:
        near = ctx.metres(foe.tile, hero.tile) <= threats.charge_reach(ctx, foe)
        shot = threats.shot_worth(ctx, foe, threats.ranged_attack(ctx, foe), hero)
        return max(shot, threats.charge_worth(ctx, foe, hero) if near else 0), -dist(foe.tile, hero.tile)

    nearest = sides.nearest_known_foes(ctx, sides.side_of(actor), hero.tile, FOES_COVERED, seen=True)
    return max((foe for foe, _ in nearest), key=menace, default=None)
