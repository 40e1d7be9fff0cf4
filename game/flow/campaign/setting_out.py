"""The dossier's two commands. Each takes the party somewhere, and `rules/legwork/errands.py` goes on."""

from game.content.schema.campaign.hunts import Haunt
from game.flow.campaign import enter_leave, exploration, overworld, shops
from game.protocol import commands as do
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.legwork import clues, errands, inquiries
from game.state.campaign.dossier import Inquiry
from game.state.campaign.records import Spot
from game.state.steps import CounterStep, VisitStep


def investigate(ctx: GameContext, command: do.Investigate) -> None:
    inquiry = Inquiry(command.legwork, command.rival)
    prospect = inquiries.check_inquiry(ctx, command.quest, inquiry)
    assert prospect.spot is not None
    # A fight with a rival is had outside the gate, where it is nobody else's business.
    in_town = facts.in_town(ctx) and prospect.work.rival != "fought"
    _set_out(ctx, command.quest, inquiry, prospect.spot, in_town)


def lie_in_wait(ctx: GameContext, command: do.LieInWait) -> None:
    spot = inquiries.check_ambush(ctx, command.quest, command.haunt)
    _set_out(ctx, command.quest, command.haunt, spot, facts.in_town(ctx))


def _set_out(ctx: GameContext, quest: int, errand: Inquiry | Haunt, spot: Spot, stay_inside: bool) -> None:
    """Closes any shop and map, and does the errand here or starts the journey to it."""
    campaign = facts.campaign_state(ctx)
    here = facts.cell_of(ctx, spot) == campaign.cell
    for counter in [step for step in ctx.world.stack if isinstance(step, CounterStep)]:
        shops.close(ctx, counter)
    if here and stay_inside:
        enter_leave.close(ctx)
    elif campaign.inside is not None:
        exploration.leave(ctx)
        ctx.world.stack = [step for step in ctx.world.stack if not isinstance(step, VisitStep)]
    errands.forget(ctx)
    campaign.tracked = quest
    clues.hunt_of(campaign.tasks[quest]).dossier.errand = errand
    if here:
        errands.run_here(ctx)
    else:
        overworld.start_journey(ctx, spot, by_night=False)
