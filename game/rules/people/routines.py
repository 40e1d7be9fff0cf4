"""Where someone's routine has them at this hour, and what they are doing there.

A routine is content, and a `Schedule` fits it to one level (`schedules.py`). Nothing is stored about a closed
map's day: when the map opens, everyone is put where the hour says. On the open map they walk (`walking.py`).
"""

from game.content.schema.places.routines import Routine, Shift
from game.rules.context import GameContext
from game.state.characters.actor import Actor, Grievance, Stop


def shift_at(routine: Routine, hour: int) -> int:
    """The index of the shift that covers an hour. The day's last shift runs on past midnight."""
    found = len(routine.shifts) - 1
    for number, shift in enumerate(routine.shifts):
        if shift.hour <= hour:
            found = number
    return found


def _shifts_by_hour(routine: Routine) -> list[int]:
    return [shift_at(routine, hour) for hour in range(24)]


def duty(ctx: GameContext, actor: Actor) -> tuple[Shift, Stop] | None:
    """The actor's shift at this hour, and the stop that it is at or making for."""
    schedule = actor.schedule
    if schedule is None:
        return None
    routine = ctx.content.routine[schedule.routine]
    number = ctx.of_content(routine, _shifts_by_hour)[(ctx.world.hour - schedule.hours_late) % 24]
    # A mod may have given the routine more shifts since the schedule was made.
    stops = schedule.stops[number % len(schedule.stops)]
    return routine.shifts[number], stops[actor.stops_made % len(stops)]


def keeps_routine(actor: Actor) -> bool:
    """Whether nothing has stirred the actor, so that it goes about its day."""
    return actor.alertness == "unwary"


_GRUDGES: dict[Grievance, str] = {
    "trespass": "Has caught you where you should not be",
    "theft": "Knows you for a thief",
    "assault": "Has fought you before",
    "killing": "Has lost friends to you",
}


def describe(ctx: GameContext, actor: Actor) -> str:
    """What the look panel says of someone who is up: what they are doing, and any grudge."""
    grudge = _GRUDGES[actor.grudge.cause] if actor.grudge and actor.conscious else ""
    return ". ".join(filter(None, (doing(ctx, actor), grudge)))


def doing(ctx: GameContext, actor: Actor) -> str:
    """What the actor can be seen to be doing. Empty if it is not keeping its routine."""
    now = duty(ctx, actor)
    if now is None or actor.errand or not keeps_routine(actor) or not ctx.index.is_in(actor, "active"):
        return ""
    shift, stop = now
    there = ctx.has(actor, "asleep") if shift.asleep else actor.tile == stop.tile
    return shift.doing if there or not shift.going else shift.going
