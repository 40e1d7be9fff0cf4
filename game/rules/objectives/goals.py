"""What a fight's objective asks of one combatant. The AI reads this, and knows no objective by name."""

from dataclasses import dataclass
from typing import Literal

from game.base.geometry import Tile
from game.content.schema.combat.objectives import Duty
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.objectives import progress
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY

NEAR_A_THING = 12  # metres within which a marked object is held
RIVALS_WEIGHED = 6  # how many of its nearest foes an actor looks through for a rival


@dataclass(frozen=True)
class Goal:
    """One of four things to do.

    `reach`: run to within `radius` metres of the tile, and fight only if that is impossible.
    `hold`: get within `radius` metres of the tile, and fight from there without leaving.
    `attack`: prefer `actor` to any other target, whenever it is known and can be attacked.
    `spare`: never attack `actor`.
    """

    kind: Literal["reach", "hold", "attack", "spare"]
    tile: Tile
    radius: int = 0
    actor: int | None = None


def goal_of(ctx: GameContext, actor: Actor) -> Goal | None:
    """Returns the actor's goal, or None if it has only to fight."""
    now = progress.standing(ctx)
    if now is None or now.state.result or sides.side_of(actor) != actor.side:
        return None
    for duty in now.objective.duties:
        if _falls_to(now, duty, actor) and (duty.test is None or duty.test.value(now)):
            return _goal(now, duty, actor)
    return None


def _falls_to(now: progress.ObjectiveProgress, duty: Duty, actor: Actor) -> bool:
    match duty.who:
        case "mark":
            return actor is now.mark
        case "hero":
            return actor is now.ctx.hero
        case "friends":
            return actor.side == PARTY and actor is not now.ctx.hero
        case "foes":
            return actor.side != PARTY
        case "half_the_foes":
            return actor.id in now.state.half


def _goal(now: progress.ObjectiveProgress, duty: Duty, actor: Actor) -> Goal | None:
    ctx, state, zone = now.ctx, now.state, now.objective.zone
    if duty.do == "reach" or duty.do == "hold":
        if zone and state.zone:
            return Goal(duty.do, state.zone, zone.radius)
        return Goal(duty.do, state.thing, NEAR_A_THING) if state.thing else None
    if duty.do == "feud":
        if actor.side not in state.struck:
            for foe, tile in sides.nearest_known_foes(ctx, actor.side, actor.tile, RIVALS_WEIGHED):
                if foe.side != PARTY:
                    return Goal("attack", tile, actor=foe.id)
        return None
    if now.mark is None or not sides.standing(ctx, now.mark):
        return None
    sighting = sides.sighting_of(ctx, actor, now.mark)
    return Goal(duty.do, sighting.tile, actor=now.mark.id) if sighting else None
