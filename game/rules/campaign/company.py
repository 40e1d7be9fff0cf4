"""Taking on a companion, and what one costs the party besides the fee.

A recruit's kit is worth far more than the fee, so it stays their own. Nobody else can take it, no
trader buys it, and it is buried with them.
"""

from msgspec.structs import replace

from game.base.words import counted
from game.rules import handling, making
from game.rules.campaign import calendar, facts, trekking, wages
from game.rules.table import Table
from game.state.actor import Actor


def enlist(table: Table, recruit: Actor) -> None:
    recruit.credits = 0
    recruit.items = [replace(item, belongs_to=recruit.id) for item in recruit.items]
    table.world.party.append(recruit.id)
    handling.collect_reloads(table, recruit)


def burdens(table: Table, recruit: Actor) -> list[str]:
    """How the party's journeys would get harder with this recruit, in sentences for the player."""
    if table.world.saga is None:
        return []
    found = [f"Wages are {wages.wage(table)}C a day, and rise with each act."]
    before, after = (calendar.water_days(table, party) for party in (table.party, [*table.party, recruit]))
    if after is not None and after != before:
        days = counted(after, "day")
        if before is None:
            found.append(f"The party will need water, and can carry enough for {days}.")
        else:
            found.append(f"The party's water will last {days} instead of {before}.")
        if facts.saga_of(table).dry_days >= after:
            found.append("You have been away from water for that long already.")
    now, then = (trekking.pace(table, party, wheels=True) for party in (table.party, [*table.party, recruit]))
    if then > now:
        longer = round(100 * then / now) - 100
        found.append(f"The party keeps to its slowest, so journeys will take up to {longer}% longer.")
    return found


def template_burdens(table: Table, template: str) -> list[str]:
    """The same for someone who is not made yet. Only a copy of the world is changed."""
    world = replace(table.world, actors=dict(table.world.actors), streams=dict(table.world.streams))
    trial = Table(world, table.content)
    return burdens(trial, making.make(trial, template))
