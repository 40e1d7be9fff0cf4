"""What each midnight brings: weather, thirst, wages, a drifting city, lapsed contracts and dark towns."""

from game.base.streams import Stream
from game.protocol.events import Noted
from game.rules.campaign import charts, facts, quests, wages
from game.rules.checks import ablest
from game.rules.figures import figure
from game.rules.moments import happen
from game.rules.table import Table
from game.state.actor import Actor
from game.state.campaign import Spot


def weather_on(table: Table, day: int) -> str:
    kinds = table.content.weather
    picks = Stream(table.world.setup.seed, f"weather {day}")
    return picks.weighted(list(kinds), [kind.weight for kind in kinds.values()])


def endurance(table: Table, actor: Actor) -> int:
    return figure(table, actor, "endurance", facts.figures_of(table).water_days)


def water_days(table: Table, party: list[Actor]) -> int | None:
    """How long a full supply lasts the first of them to go thirsty; None if none of them drinks."""
    return min((endurance(table, actor) for actor in party if table.has(actor, "living")), default=None)


def water_left(table: Table) -> int | None:
    """Days until the first of the party goes thirsty; None if none of them drinks."""
    days = water_days(table, table.party)
    return None if days is None else days - facts.saga_of(table).dry_days


def midnight(table: Table) -> None:
    saga, day = facts.saga_of(table), table.world.day
    saga.weather = weather_on(table, day)
    _drink(table)
    wages.pay_day(table)
    for place in saga.atlas.places.values():
        if place.orbit:
            aboard = place.cell == saga.cell
            place.cell = place.orbit[(day - 1) % len(place.orbit)]
            if aboard:
                saga.cell = place.cell
                charts.see_around(table, saga.cell, facts.figures_of(table).sight_cells)
    for task in quests.under_way(table):
        if task.due is not None and day > task.due:
            table.tell(Noted("Time has run out on a contract.", warning=True))
            quests.finish(table, task, "failed")
    _darken(table)


def _drink(table: Table) -> None:
    saga = facts.saga_of(table)
    saga.dry_days = 0 if facts.in_town(table) else saga.dry_days + 1
    left = water_left(table)
    if left is None or left > 1:
        return
    search = ablest(table, facts.figures_of(table).finding_water)
    saga.dry_days = max(0, saga.dry_days - max(0, search.resolve(table, "Finding water") if search else 0))
    for actor in table.party:
        if table.has(actor, "living") and saga.dry_days > endurance(table, actor):
            happen(table, actor, "parched")
    if (water_left(table) or 0) <= 1:
        table.tell(Noted("Your water is all but gone.", warning=True))


def _darken(table: Table) -> None:
    saga = facts.saga_of(table)
    settlements = [place for place in saga.atlas.places.values() if place.kind == "settlement"]
    due = facts.figures_of(table).dark_settlements.given(day=table.world.day, act=saga.act)
    for place in Stream(table.world.setup.seed, "darkening").shuffled(settlements)[: max(0, due)]:
        if place.dark or place.cell == saga.cell:
            continue
        place.dark = True
        table.tell(Noted(f"Word comes that {place.name} has burnt its last fuel, and gone dark.", loss=True))
        lit = [p for p in saga.atlas.places.values() if p.kind != "site" and not p.dark]
        refuge = min(lit, key=lambda p: table.metres(p.cell, place.cell))
        for task in quests.under_way(table):
            if task.spots["home"].place == place.id:
                task.spots["home"] = Spot(refuge.cell, refuge.id)
                refuge.known = True
                table.tell(Noted(f"{task.patron} has fled to {refuge.name}, and will settle with you there."))
