"""Whether one of the campaign's own commands is allowed now. The flow and the view both ask here."""

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.campaign import facts, levels, traps
from game.rules.campaign.story import quests
from game.rules.combat import morale, sides
from game.rules.context import GameContext
from game.rules.deeds import plans
from game.rules.legwork import inquiries
from game.rules.stealth import cones
from game.rules.towns import townsfolk
from game.state.campaign.dossier import Inquiry
from game.state.campaign.records import Stall
from game.state.map.level import Level
from game.state.steps import PhaseStep

# The first level of every site and town is generated with this many entrances.
WAYS_IN = 2

COMMANDS = (
    do.Go,
    do.Enter,
    do.Leave,
    do.Interact,
    do.Handle,
    do.Approach,
    do.Sneak,
    do.Explore,
    do.Halt,
    do.Talk,
    do.Pursue,
    do.Accept,
    do.Abandon,
    do.Track,
    do.Investigate,
    do.LieInWait,
    do.CallFavour,
)


def open_stall(ctx: GameContext) -> Stall | None:
    campaign = facts.campaign_state(ctx)
    return campaign.stalls[campaign.stall] if campaign.stall else None


def _check_no_foes(ctx: GameContext) -> None:
    if ctx.world.map and not levels.exploring(ctx):
        raise Refusal("Not with foes about.")


def _check_handle(ctx: GameContext, level: Level, tile: Tile) -> None:
    if not (level.ground.holds(tile) and level.seen[tile] and ctx.grid.kind(tile).worked):
        raise Refusal("There is nothing there to work.")
    phase = ctx.world.stack[-1]
    worker = ctx.world.actors[phase.actor] if isinstance(phase, PhaseStep) else ctx.hero
    if worker.tile == tile:
        raise Refusal("Step out of it first.")
    if adjacent(worker.tile, tile):
        return
    if not levels.exploring(ctx) or worker is not ctx.hero:
        raise Refusal("Get beside it first.")
    if levels.way_to(ctx, level, tile, beside=True) is None:
        raise Refusal("There is no way to it from here.")


def check(ctx: GameContext, command: Command) -> None:
    campaign = ctx.world.campaign
    if campaign is None:
        raise Refusal("That is only for the campaign.")
    level, on_map = levels.current(ctx), ctx.world.map is not None
    match command:
        case do.Go() | do.Enter() if on_map or level:
            raise Refusal("Leave this place first.")
        case do.Go():
            if not campaign.atlas.holds(command.cell):
                raise Refusal("That is off the edge of the map.")
            if command.cell == campaign.cell:
                raise Refusal("You are there already.")
        case do.Enter():
            if facts.here(ctx) is None:
                raise Refusal("There is nothing here to enter.")
            if not 0 <= command.way < WAYS_IN:
                raise Refusal(f"There is no such way in: they are numbered from 0 to {WAYS_IN - 1}.")
        case do.Leave() | do.Halt() if ctx.world.setup.arena:
            raise Refusal("Not in a lesson.")
        case do.Leave():
            if level is None:
                raise Refusal("You are in the open already.")
            if on_map and sides.party_detected(ctx):
                raise Refusal("Not in the middle of a fight. Break off to get out.")
            if on_map and not levels.exploring(ctx):
                morale.break_off(ctx, ctx.hero)
        case do.Interact() | do.Handle() | do.Explore() | do.Halt() if level is None or not on_map:
            raise Refusal("There is nothing here to do that with.")
        case do.Interact():
            levels.check_use(ctx, command.fixture)
        case do.Handle() if level:
            _check_handle(ctx, level, command.tile)
        case do.Approach():
            plans.check_approach(ctx, command.person)
        case do.Sneak():
            plans.check(ctx, command)
        case do.Explore(unseen=unseen) if level:
            _check_no_foes(ctx)
            if levels.frontier(ctx, level) is None:
                raise Refusal("You have seen all of this level that you can reach.")
            shunned = cones.shunned(ctx) | traps.known_tiles(ctx, level) if unseen else None
            if shunned and levels.frontier(ctx, level, shunned=shunned) is None:
                raise Refusal(cones.NO_SAFE_WAY)
        case do.Halt():
            _check_no_foes(ctx)
        case do.Talk() if command.person is not None:
            townsfolk.check_talk(ctx, command.person)
        case do.Talk():
            stall = open_stall(ctx)
            if stall is None or all(event.feature != stall.feature for event in ctx.content.event.values()):
                raise Refusal("There is nothing to do here but business.")
        case do.Pursue():
            _check_no_foes(ctx)
            if all(task.id != command.quest for task in quests.playable_here(ctx)):
                raise Refusal("That cannot be taken further here and now.")
        case do.Accept():
            stall, most = open_stall(ctx), facts.campaign_rules(ctx).contracts_held
            if stall is None or all(task.id != command.contract for task in stall.contracts):
                raise Refusal("That contract is not on offer here.")
            if sum(task.kind == "contract" for task in quests.under_way(ctx)) >= most:
                raise Refusal(f"Nobody may hold more than {most} contracts.")
        case do.Abandon():
            if all(task.id != command.contract or task.kind != "contract" for task in quests.under_way(ctx)):
                raise Refusal("You hold no such contract.")
            if ctx.has(ctx.hero, "keeps_contracts"):
                raise Refusal("Your prime directive will not let you abandon a contract.")
        case do.Track():
            if all(task.id != command.quest for task in quests.under_way(ctx)):
                raise Refusal("No such quest is under way.")
        case do.Investigate():
            _check_no_foes(ctx)
            inquiries.check_inquiry(ctx, command.quest, Inquiry(command.legwork, command.rival))
        case do.LieInWait():
            _check_no_foes(ctx)
            inquiries.check_ambush(ctx, command.quest, command.haunt)
        case do.CallFavour():
            _check_no_foes(ctx)
            if command.role not in campaign.people or campaign.people[command.role].favour is None:
                raise Refusal("They owe you nothing.")
