"""Makes what is due on the world's timetable happen."""

from typing import assert_never

from game.protocol.events import Noted
from game.rules import timetable
from game.rules.campaign import calendar, facts
from game.rules.campaign.story import quests
from game.rules.context import GameContext
from game.rules.legwork import rivals
from game.rules.people import survivors
from game.state.campaign.records import ScheduledScene
from game.state.timetable import (
    Deadline,
    Midnight,
    Occurrence,
    Restock,
    RivalMoves,
    SceneFallsDue,
    SurvivorsAct,
)


def run_due(ctx: GameContext) -> None:
    """Runs everything whose time has come. Whatever has to wait stays at the head of the timetable."""
    world, waiting = ctx.world, 0
    while waiting < len(world.timetable) and world.timetable[waiting].minute <= world.minutes:
        if _must_wait(ctx, world.timetable[waiting].what):
            waiting += 1
        else:
            _happen(ctx, world.timetable.pop(waiting).what)
    if not any(isinstance(each.what, Midnight) for each in world.timetable):
        timetable.schedule(world, timetable.end_of_day(world.day), Midnight())


def _must_wait(ctx: GameContext, what: Occurrence) -> bool:
    """Whether it must wait for the party to leave, as restocking and the plans of survivors do."""
    campaign = facts.campaign_state(ctx)
    if isinstance(what, Restock):
        return campaign.stall == what.stall
    if isinstance(what, RivalMoves):
        return rivals.held_back(ctx, what)
    return isinstance(what, SurvivorsAct) and campaign.inside == what.place


def _happen(ctx: GameContext, what: Occurrence) -> None:
    campaign = facts.campaign_state(ctx)
    match what:
        case Midnight():
            calendar.midnight(ctx)
        case SceneFallsDue():
            campaign.agenda.append(ScheduledScene(what.event, ctx.world.minutes, what.cast))
        case Deadline():
            task = campaign.tasks.get(what.task)
            if task and task.result is None and task.due is not None and ctx.world.day > task.due:
                ctx.tell(Noted("Time has run out on a contract.", warning=True))
                quests.finish(ctx, task, "failed")
        case Restock():
            campaign.stalls.pop(what.stall, None)
        case SurvivorsAct():
            survivors.carry_out(ctx, what)
        case RivalMoves():
            rivals.move_on(ctx, what)
        case _:
            assert_never(what)
