"""Crossing Avernus: the journey cell by cell, nights in camp, and arriving."""

from game.base.geometry import Tile, neighbours
from game.base.words import counted
from game.flow import camp, road
from game.flow.campaign import battles, counters, narrator, succession, visits
from game.protocol.events import Noted, Stopped
from game.protocol.prompts import Camping
from game.rules import camping, clock, handling
from game.rules.campaign import charts, facts, levels, quests, trekking
from game.rules.checks import ablest
from game.rules.moments import happen
from game.rules.table import Table
from game.state.campaign import Cast, Spot
from game.state.journey import Camp, Route
from game.state.steps import BattleStep, OverStep, RelocateStep, RoamStep, TrekStep, VisitStep

# A journey asks again after this many cells, whatever happens.
MAX_CELLS = 200


def advance(table: Table, step: RoamStep) -> Camping | None:
    saga, journey = facts.saga_of(table), road.journey_of(table)
    camp.bury(table)
    saga.routed = False
    if table.hero.gone and not saga.ending and succession.restore(table):
        return None
    if table.hero.gone or saga.ending:
        table.finish(step)
        table.push(OverStep())
        return None
    if narrator.what_is_due(table):
        return None
    journey.biome = facts.land_at(table, saga.cell).ground
    journey.camp = journey.camp or _pitch(table)
    if journey.camp.called and journey.camp.caravan is None:
        journey.camp.caravan = counters.passing_trader(table)
    return Camping()


def set_off(table: Table, spot: Spot, by_night: bool) -> None:
    journey = road.journey_of(table)
    facts.saga_of(table).heading = spot
    journey.spoils, journey.camp = [], None
    camp.load_up(table)
    table.push(TrekStep(spot, by_night))


def trek(table: Table, step: TrekStep) -> None:
    """One cell. The journey goes on only if nothing at all has happened."""
    table.finish(step)
    saga, told = facts.saga_of(table), len(table.events)
    if not step.by_night and table.content.light[clock.light_at(table)].camp and _camp_for_the_night(table):
        return
    goal = facts.cell_of(table, step.goal)
    if goal != saga.cell:
        _move_on(table, trekking.plan(table, goal).cells[0])
    step.cells += 1
    if table.hero.gone or _find_graves(table):
        return
    if facts.cell_of(table, step.goal) == saga.cell:
        saga.heading = None
        arrive(table)
    elif narrator.what_is_due(table) or _chance_meeting(table):
        return
    elif any(isinstance(event, Noted) and event.warning for event in table.events[told:]):
        table.tell(Stopped("You stop to take stock."))
    elif step.cells >= MAX_CELLS:
        table.tell(Stopped("You are no nearer than you hoped."))
    else:
        table.push(step)


def _hours_to_dawn(table: Table) -> int:
    return next(
        (hours for hours in range(1, 25) if not table.content.light[clock.light_at(table, hours)].camp), 1
    )


def _move_on(table: Table, cell: Tile) -> None:
    saga, figures = facts.saga_of(table), facts.figures_of(table)
    saga.off_road = 0 if saga.atlas.roads[cell] else saga.off_road + 1 + trekking.murky(table)
    minutes = 0
    if saga.off_road >= figures.course_cells and not any(
        table.has(actor, "never_lost") for actor in table.party
    ):
        saga.off_road = 0
        course = ablest(table, table.content.road.navigation)
        if course is None or course.resolve(table, "Keeping on course") <= 0:
            cell = table.stream("travel").pick(
                [near for near in neighbours(saga.cell) if saga.atlas.holds(near)]
            )
            minutes = clock.HOUR * (hours := table.roll(figures.lost_hours)[0])
            table.tell(Noted(f"You lose your way, and {counted(hours, 'hour')} with it.", loss=True))
    minutes += trekking.step_minutes(table, saga.cell, cell)
    _stand_on(table, cell)
    road.journey_of(table).km += figures.cell_km
    clock.pass_time(table, minutes)


def _stand_on(table: Table, cell: Tile) -> None:
    saga = facts.saga_of(table)
    saga.cell = cell
    for task in quests.under_way(table):
        task.prompted = False
    for place in charts.see_around(table, cell, facts.figures_of(table).sight_cells):
        table.tell(Noted(f"You sight {place.name}."))
    if facts.in_town(table):
        saga.dry_days = 0


def relocate(table: Table, step: RelocateStep) -> None:
    table.finish(step)
    saga = facts.saga_of(table)
    visits.close(table)
    saga.inside, road.journey_of(table).camp = None, None
    _stand_on(table, facts.cell_of(table, step.spot))


def _find_graves(table: Table) -> bool:
    saga, journey = facts.saga_of(table), road.journey_of(table)
    found = [grave for grave in saga.graves if grave.cell == saga.cell]
    for grave in found:
        saga.graves.remove(grave)
        journey.spoils += grave.items
        table.hero.credits += grave.credits
        for gun, count in grave.reloads.items():
            handling.resupply(table, table.hero, gun, count)
        table.tell(Stopped(f"You find what is left of {grave.name}, and {grave.credits}C."))
    return bool(found)


def _chance_meeting(table: Table) -> bool:
    saga, figures = facts.saga_of(table), facts.figures_of(table)
    if saga.quiet or facts.in_town(table):
        saga.quiet = max(0, saga.quiet - 1)
        return False
    met = table.stream("travel").chance(facts.land_at(table, saga.cell).peril)
    if route := battles.chance_route(table) if met else None:
        road.meet(table, route)
        return True
    return narrator.deal(table, "travel", figures.travel_event_percent)


def arrive(table: Table) -> None:
    place = facts.here(table)
    table.tell(Stopped(f"You reach {place.name}." if place else "You have arrived."))
    if place and place.kind != "site":
        enter(table, 0)


def enter(table: Table, way: int) -> None:
    place, journey = facts.here(table), road.journey_of(table)
    assert place is not None
    place.visited, journey.camp = True, None
    visits.go_to_level(table, place, 0, "exit", way)
    table.push(VisitStep(arriving=place.kind != "site"))
    if facts.in_town(table):
        journey.trackers = []
        counters.keep_checkpoint(table)


def visit(table: Table, step: VisitStep) -> None:
    visits.advance(table, step)
    if step.arriving and table.world.fight:
        step.arriving = False
        _greet(table)


def _greet(table: Table) -> None:
    """What a town does when the party walks in: its reaction, then its law or its news, once a day."""
    place = facts.here(table)
    assert place is not None
    fresh, place.greeted = place.greeted != table.world.day, table.world.day
    if fresh and facts.in_town(table):
        happen(table, table.hero, "arrived")
    narrator.deal(table, "arrive", facts.figures_of(table).arrive_event_percent if fresh else 0)


def _pitch(table: Table) -> Camp:
    """A camp that needs hiding is hidden only when the party rests, since it may just be passing through."""
    if facts.in_town(table):
        return Camp([], hidden=True)
    if road.journey_of(table).trackers:
        return Camp([], hidden=False)
    if facts.saga_of(table).quiet or not battles.abroad(table, raid=True):
        return Camp([], hidden=True)
    return Camp([], hidden=False, hiding_due=True)


def rest(table: Table, hours: int) -> bool:
    """True if something has broken in on it."""
    saga, journey = facts.saga_of(table), road.journey_of(table)
    camp.hide(table)
    for _ in range(hours):
        raided = table.stream("raids").chance(camping.raid_percent(table))
        clock.pass_time(table, clock.HOUR)
        if table.hero.gone:
            return True
        if raided and (level := levels.current(table)):
            table.tell(Noted("Something has found you.", warning=True))
            den = level.dens.pop(table.stream("raids").below(len(level.dens)))
            table.push(BattleStep(Cast(), den.creatures, [], False, "rolled", True, None, None))
            return True
        if raided and (route := battles.chance_route(table, raid=True) or _lone_tracker(table)):
            table.tell(Noted("Something has found the camp.", warning=True))
            journey.camp = None
            road.raid(table, route)
            return True
    table.tell(Noted(f"You rest for {counted(hours, 'hour')}."))
    outdoors = saga.inside is None and not facts.in_town(table)
    figures = facts.figures_of(table)
    long_enough = hours >= figures.camp_event_hours
    return outdoors and long_enough and narrator.deal(table, "camp", figures.camp_event_percent)


def _camp_for_the_night(table: Table) -> bool:
    journey = road.journey_of(table)
    journey.camp = _pitch(table)
    broken = rest(table, _hours_to_dawn(table))
    journey.camp = None
    return broken


def _lone_tracker(table: Table) -> Route | None:
    saga = facts.saga_of(table)
    ground = facts.land_at(table, saga.cell).ground
    return Route(ground, "", (), saga.weather, 0, 0) if road.journey_of(table).trackers else None
