"""Whether one of the campaign's own commands is allowed now. The flow and the view both ask here."""

from game.base.errors import Refusal
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules import nerve, sides
from game.rules.campaign import facts, levels, quests
from game.rules.table import Table
from game.state.campaign import Stall

# The first level of every site and town is generated with this many entrances.
WAYS_IN = 2

COMMANDS = (
    do.Go,
    do.Enter,
    do.Leave,
    do.Interact,
    do.Explore,
    do.Halt,
    do.Talk,
    do.Pursue,
    do.Accept,
    do.Abandon,
    do.Track,
    do.CallFavour,
)


def open_stall(table: Table) -> Stall | None:
    saga = facts.saga_of(table)
    return saga.stalls[saga.stall] if saga.stall else None


def _settled(table: Table) -> None:
    if table.world.fight and not levels.exploring(table):
        raise Refusal("Not with foes about.")


def check(table: Table, command: Command) -> None:
    saga = table.world.saga
    if saga is None:
        raise Refusal("That is only for the campaign.")
    level, on_map = levels.current(table), table.world.fight is not None
    match command:
        case do.Go() | do.Enter() if on_map or level:
            raise Refusal("Leave this place first.")
        case do.Go():
            if not saga.atlas.holds(command.cell):
                raise Refusal("That is off the edge of the map.")
            if command.cell == saga.cell:
                raise Refusal("You are there already.")
        case do.Enter():
            if facts.here(table) is None:
                raise Refusal("There is nothing here to enter.")
            if not 0 <= command.way < WAYS_IN:
                raise Refusal(f"There is no such way in: they are numbered from 0 to {WAYS_IN - 1}.")
        case do.Leave():
            if level is None:
                raise Refusal("You are in the open already.")
            if on_map and sides.hunted(table):
                raise Refusal("Not in the middle of a fight. Break off to get out.")
            if on_map and not levels.exploring(table):
                nerve.break_off(table, table.hero)
        case do.Interact() | do.Explore() | do.Halt() if level is None or not on_map:
            raise Refusal("There is nothing here to do that with.")
        case do.Interact():
            levels.check_use(table, command.fixture)
        case do.Explore() if level:
            _settled(table)
            if levels.frontier(table, level) is None:
                raise Refusal("You have seen all of this level that you can reach.")
        case do.Halt():
            _settled(table)
        case do.Talk():
            stall = open_stall(table)
            if stall is None or all(event.feature != stall.feature for event in table.content.event.values()):
                raise Refusal("There is nothing to do here but business.")
        case do.Pursue():
            _settled(table)
            if all(task.id != command.quest for task in quests.at_hand(table)):
                raise Refusal("That cannot be taken further here and now.")
        case do.Accept():
            stall, most = open_stall(table), facts.figures_of(table).contracts_held
            if stall is None or all(task.id != command.contract for task in stall.contracts):
                raise Refusal("That contract is not on offer here.")
            if sum(task.kind == "contract" for task in quests.under_way(table)) >= most:
                raise Refusal(f"Nobody may hold more than {most} contracts.")
        case do.Abandon():
            if all(
                task.id != command.contract or task.kind != "contract" for task in quests.under_way(table)
            ):
                raise Refusal("You hold no such contract.")
            if table.has(table.hero, "keeps_contracts"):
                raise Refusal("Your prime directive will not let you abandon a contract.")
        case do.Track():
            if all(task.id != command.quest for task in quests.under_way(table)):
                raise Refusal("No such quest is under way.")
        case do.CallFavour():
            _settled(table)
            if command.role not in saga.people or saga.people[command.role].favour is None:
                raise Refusal("They owe you nothing.")
