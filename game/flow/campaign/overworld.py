"""Crossing Avernus: the journey cell by cell, nights in camp, and arriving."""

from game.base.geometry import Tile, neighbours
from game.base.words import counted
from game.flow.campaign import battles, enter_leave, narrator, shops, succession
from game.flow.modes import camp, long_road
from game.protocol.events import Noted, Stopped
from game.protocol.prompts import Camping
from game.rules import camp_legality, clock
from game.rules.campaign import facts, levels, travel_routes, world_map
from game.rules.campaign.story import quests
from game.rules.checks import ablest
from game.rules.context import GameContext
from game.rules.effects.triggers import happen
from game.rules.items import inventory_actions
from game.state.campaign.records import SceneCast, Spot
from game.state.modes.journey import Camp, Route
from game.state.steps import BattleStep, OverStep, RelocateStep, RoamStep, TrekStep, VisitStep

# A journey asks again after this many cells, whatever happens.
MAX_CELLS = 200


def advance(ctx: GameContext, step: RoamStep) -> Camping | None:
    campaign, journey = facts.campaign_state(ctx), long_road.journey_of(ctx)
    camp.bury(ctx)
    campaign.routed = False
    if ctx.hero.gone and not campaign.ending and succession.restore(ctx):
        return None
    if ctx.hero.gone or campaign.ending:
        ctx.finish(step)
        ctx.push(OverStep())
        return None
    if narrator.what_is_due(ctx):
        return None
    journey.biome = facts.land_at(ctx, campaign.cell).ground
    journey.camp = journey.camp or _pitch(ctx)
    if journey.camp.called and journey.camp.caravan is None:
        journey.camp.caravan = shops.passing_trader(ctx)
    return Camping()


def set_off(ctx: GameContext, spot: Spot, by_night: bool) -> None:
    journey = long_road.journey_of(ctx)
    facts.campaign_state(ctx).heading = spot
    journey.spoils, journey.camp = [], None
    camp.load_up(ctx)
    ctx.push(TrekStep(spot, by_night))


def trek(ctx: GameContext, step: TrekStep) -> None:
    """One cell. The journey goes on only if nothing at all has happened."""
    ctx.finish(step)
    campaign, told = facts.campaign_state(ctx), len(ctx.events)
    if not step.by_night and ctx.content.light[clock.light_at(ctx)].camp and _camp_for_the_night(ctx):
        return
    goal = facts.cell_of(ctx, step.goal)
    if goal != campaign.cell:
        _move_on(ctx, travel_routes.plan(ctx, goal).cells[0])
    step.cells += 1
    if ctx.hero.gone or _find_graves(ctx):
        return
    if facts.cell_of(ctx, step.goal) == campaign.cell:
        campaign.heading = None
        arrive(ctx)
    elif narrator.what_is_due(ctx) or _chance_meeting(ctx):
        return
    elif any(isinstance(event, Noted) and event.warning for event in ctx.events[told:]):
        ctx.tell(Stopped("You stop to take stock."))
    elif step.cells >= MAX_CELLS:
        ctx.tell(Stopped("You are no nearer than you hoped."))
    else:
        ctx.push(step)


def _hours_to_dawn(ctx: GameContext) -> int:
    return next(
        (hours for hours in range(1, 25) if not ctx.content.light[clock.light_at(ctx, hours)].camp), 1
    )


def _move_on(ctx: GameContext, cell: Tile) -> None:
    campaign, figures = facts.campaign_state(ctx), facts.campaign_rules(ctx)
    campaign.off_road = 0 if campaign.atlas.roads[cell] else campaign.off_road + 1 + travel_routes.murky(ctx)
    minutes = 0
    if campaign.off_road >= figures.course_cells and not any(
        ctx.has(actor, "never_lost") for actor in ctx.party
    ):
        campaign.off_road = 0
        course = ablest(ctx, ctx.content.road.navigation)
        if course is None or course.resolve(ctx, "Keeping on course") <= 0:
            cell = ctx.stream("travel").pick(
                [near for near in neighbours(campaign.cell) if campaign.atlas.holds(near)]
            )
            minutes = clock.HOUR * (hours := ctx.roll(figures.lost_hours)[0])
            ctx.tell(Noted(f"You lose your way, and {counted(hours, 'hour')} with it.", loss=True))
    minutes += travel_routes.step_minutes(ctx, campaign.cell, cell)
    _stand_on(ctx, cell)
    long_road.journey_of(ctx).km += figures.cell_km
    clock.pass_time(ctx, minutes)


def _stand_on(ctx: GameContext, cell: Tile) -> None:
    campaign = facts.campaign_state(ctx)
    campaign.cell = cell
    for task in quests.under_way(ctx):
        task.prompted = False
    for place in world_map.see_around(ctx, cell, facts.campaign_rules(ctx).sight_cells):
        ctx.tell(Noted(f"You sight {place.name}."))
    if facts.in_town(ctx):
        campaign.dry_days = 0


def relocate(ctx: GameContext, step: RelocateStep) -> None:
    ctx.finish(step)
    campaign = facts.campaign_state(ctx)
    enter_leave.close(ctx)
    campaign.inside, long_road.journey_of(ctx).camp = None, None
    _stand_on(ctx, facts.cell_of(ctx, step.spot))


def _find_graves(ctx: GameContext) -> bool:
    campaign, journey = facts.campaign_state(ctx), long_road.journey_of(ctx)
    found = [grave for grave in campaign.graves if grave.cell == campaign.cell]
    for grave in found:
        campaign.graves.remove(grave)
        journey.spoils += grave.items
        ctx.hero.credits += grave.credits
        for gun, count in grave.reloads.items():
            inventory_actions.resupply(ctx, ctx.hero, gun, count)
        ctx.tell(Stopped(f"You find what is left of {grave.name}, and {grave.credits}C."))
    return bool(found)


def _chance_meeting(ctx: GameContext) -> bool:
    campaign, figures = facts.campaign_state(ctx), facts.campaign_rules(ctx)
    if campaign.quiet or facts.in_town(ctx):
        campaign.quiet = max(0, campaign.quiet - 1)
        return False
    met = ctx.stream("travel").chance(facts.land_at(ctx, campaign.cell).peril)
    if route := battles.chance_route(ctx) if met else None:
        long_road.meet(ctx, route)
        return True
    return narrator.deal(ctx, "travel", figures.travel_event_percent)


def arrive(ctx: GameContext) -> None:
    place = facts.here(ctx)
    ctx.tell(Stopped(f"You reach {place.name}." if place else "You have arrived."))
    if place and place.kind != "site":
        enter(ctx, 0)


def enter(ctx: GameContext, way: int) -> None:
    place, journey = facts.here(ctx), long_road.journey_of(ctx)
    assert place is not None
    place.visited, journey.camp = True, None
    enter_leave.go_to_level(ctx, place, 0, "exit", way)
    ctx.push(VisitStep(arriving=place.kind != "site"))
    if facts.in_town(ctx):
        journey.trackers = []
        shops.keep_checkpoint(ctx)


def visit(ctx: GameContext, step: VisitStep) -> None:
    enter_leave.advance(ctx, step)
    if step.arriving and ctx.world.fight:
        step.arriving = False
        _greet(ctx)


def _greet(ctx: GameContext) -> None:
    """What a town does when the party walks in: its reaction, then its law or its news, once a day."""
    place = facts.here(ctx)
    assert place is not None
    fresh, place.greeted = place.greeted != ctx.world.day, ctx.world.day
    if fresh and facts.in_town(ctx):
        happen(ctx, ctx.hero, "arrived")
    narrator.deal(ctx, "arrive", facts.campaign_rules(ctx).arrive_event_percent if fresh else 0)


def _pitch(ctx: GameContext) -> Camp:
    """A camp that needs hiding is hidden only when the party rests, since it may just be passing through."""
    if facts.in_town(ctx):
        return Camp([], hidden=True)
    if long_road.journey_of(ctx).trackers:
        return Camp([], hidden=False)
    if facts.campaign_state(ctx).quiet or not battles.abroad(ctx, raid=True):
        return Camp([], hidden=True)
    return Camp([], hidden=False, hiding_due=True)


def rest(ctx: GameContext, hours: int) -> bool:
    """True if something has broken in on it."""
    campaign, journey = facts.campaign_state(ctx), long_road.journey_of(ctx)
    camp.hide(ctx)
    for _ in range(hours):
        raided = ctx.stream("raids").chance(camp_legality.raid_percent(ctx))
        clock.pass_time(ctx, clock.HOUR)
        if ctx.hero.gone:
            return True
        if raided and (level := levels.current(ctx)):
            ctx.tell(Noted("Something has found you.", warning=True))
            den = level.dens.pop(ctx.stream("raids").below(len(level.dens)))
            ctx.push(BattleStep(SceneCast(), den.creatures, [], False, "rolled", True, None, None))
            return True
        if raided and (route := battles.chance_route(ctx, raid=True) or _lone_tracker(ctx)):
            ctx.tell(Noted("Something has found the camp.", warning=True))
            journey.camp = None
            long_road.raid(ctx, route)
            return True
    ctx.tell(Noted(f"You rest for {counted(hours, 'hour')}."))
    outdoors = campaign.inside is None and not facts.in_town(ctx)
    figures = facts.campaign_rules(ctx)
    long_enough = hours >= figures.camp_event_hours
    return outdoors and long_enough and narrator.deal(ctx, "camp", figures.camp_event_percent)


def _camp_for_the_night(ctx: GameContext) -> bool:
    journey = long_road.journey_of(ctx)
    journey.camp = _pitch(ctx)
    broken = rest(ctx, _hours_to_dawn(ctx))
    journey.camp = None
    return broken


def _lone_tracker(ctx: GameContext) -> Route | None:
    campaign = facts.campaign_state(ctx)
    ground = facts.land_at(ctx, campaign.cell).ground
    return Route(ground, "", (), campaign.weather, 0, 0) if long_road.journey_of(ctx).trackers else None
