"""Crossing the overworld: travelling cell by cell, camping at night, and arriving."""

from game.base.geometry import Tile, neighbours
from game.base.words import counted
from game.flow.campaign import battles, enter_leave, narrator, shops, succession
from game.flow.hunts import trail
from game.flow.modes import camp, meetings
from game.protocol.events import Noted, Stopped
from game.protocol.prompts import Camping
from game.rules import camp_legality, clock, wording
from game.rules.campaign import facts, levels, travel_routes, world_map
from game.rules.campaign.story import quests
from game.rules.checks import best_party_roll
from game.rules.context import GameContext
from game.rules.effects.triggers import queue_triggers
from game.rules.items import inventory_actions
from game.rules.journey import journey_of
from game.rules.legwork import clues, errands
from game.rules.people import prowlers
from game.state.campaign.records import Spot
from game.state.modes.journey import Camp, Meeting
from game.state.steps import OverStep, RelocateStep, RoamStep, TrekStep, VisitStep

# A journey stops after this many cells even if nothing has happened.
MAX_CELLS = 200


def advance(ctx: GameContext, step: RoamStep) -> Camping | None:
    """Waits for a command on the overworld, unless a death, the ending or a due scene comes first."""
    campaign, journey = facts.campaign_state(ctx), journey_of(ctx)
    camp.resolve_deaths(ctx)
    campaign.routed = False
    if ctx.hero.gone and not campaign.ending and succession.restore_checkpoint(ctx):
        return None
    if ctx.hero.gone or campaign.ending:
        ctx.finish(step)
        ctx.push(OverStep())
        return None
    trail.take_stock(ctx)
    if trail.meet(ctx) or narrator.play_due_scene(ctx):
        return None
    journey.biome = facts.land_at(ctx, campaign.cell).ground
    journey.camp = journey.camp or _make_camp(ctx)
    if journey.camp.called and journey.camp.caravan is None:
        journey.camp.caravan = shops.passing_trader(ctx)
    return Camping()


def start_journey(ctx: GameContext, spot: Spot, by_night: bool) -> None:
    journey = journey_of(ctx)
    facts.campaign_state(ctx).heading = spot
    journey.spoils, journey.camp = [], None
    camp.reload_all(ctx)
    ctx.push(TrekStep(spot, by_night))


def trek(ctx: GameContext, step: TrekStep) -> None:
    """Travels one cell, and pushes the step again unless something has interrupted the journey."""
    ctx.finish(step)
    campaign, event_count = facts.campaign_state(ctx), len(ctx.events)
    if not step.by_night and ctx.content.light[clock.light_at(ctx)].camp and _camp_for_the_night(ctx):
        return
    goal = facts.cell_of(ctx, step.goal)
    if goal != campaign.cell:
        _travel_one_cell(ctx, travel_routes.plan(ctx, goal).cells[0])
    step.cells += 1
    if ctx.hero.gone or _find_graves(ctx):
        return
    if facts.cell_of(ctx, step.goal) == campaign.cell:
        campaign.heading = None
        arrive(ctx)
    elif narrator.play_due_scene(ctx) or trail.meet(ctx) or trail.with_prisoner(ctx) or _chance_meeting(ctx):
        return
    elif any(isinstance(event, Noted) and event.warning for event in ctx.events[event_count:]):
        ctx.tell(Stopped("You stop to take stock."))
    elif step.cells >= MAX_CELLS:
        ctx.tell(Stopped("You are no nearer than you hoped."))
    else:
        ctx.push(step)


def _hours_to_dawn(ctx: GameContext) -> int:
    return next(
        (hours for hours in range(1, 25) if not ctx.content.light[clock.light_at(ctx, hours)].camp), 1
    )


def _travel_one_cell(ctx: GameContext, cell: Tile) -> None:
    """Moves into a neighbouring cell. Off the road, a failed navigation roll picks a random one."""
    campaign, rules = facts.campaign_state(ctx), facts.campaign_rules(ctx)
    campaign.off_road = (
        0 if campaign.atlas.roads[cell] else campaign.off_road + 1 + travel_routes.poor_visibility(ctx)
    )
    minutes = 0
    if campaign.off_road >= rules.course_cells and not any(
        ctx.has(actor, "never_lost") for actor in ctx.party
    ):
        campaign.off_road = 0
        course = best_party_roll(ctx, ctx.content.road.navigation)
        if course is None or course.resolve(ctx, "Keeping on course") <= 0:
            cell = ctx.stream("travel").pick(
                [near for near in neighbours(campaign.cell) if campaign.atlas.holds(near)]
            )
            minutes = clock.HOUR * (hours := ctx.roll(rules.lost_hours)[0])
            ctx.tell(Noted(f"You lose your way, and {counted(hours, 'hour')} with it.", loss=True))
    minutes += travel_routes.step_minutes(ctx, campaign.cell, cell)
    _enter_cell(ctx, cell)
    journey_of(ctx).km += rules.cell_km
    clock.pass_time(ctx, minutes)


def _enter_cell(ctx: GameContext, cell: Tile) -> None:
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
    campaign.inside, journey_of(ctx).camp = None, None
    _enter_cell(ctx, facts.cell_of(ctx, step.spot))


def _find_graves(ctx: GameContext) -> bool:
    """Recovers what earlier heroes left in this cell. Returns whether there was anything."""
    campaign, journey = facts.campaign_state(ctx), journey_of(ctx)
    found = [grave for grave in campaign.graves if grave.cell == campaign.cell]
    for grave in found:
        campaign.graves.remove(grave)
        journey.spoils += grave.items
        ctx.hero.credits += grave.credits
        for gun, count in grave.reloads.items():
            inventory_actions.resupply(ctx, ctx.hero, gun, count)
        name = wording.text(ctx.content, grave.name)
        ctx.tell(Stopped(f"You find what is left of {name}, and {grave.credits}C."))
    return bool(found)


def _chance_meeting(ctx: GameContext) -> bool:
    """Rolls for a random encounter, or else a travel scene. Returns whether one began."""
    campaign, rules = facts.campaign_state(ctx), facts.campaign_rules(ctx)
    if campaign.quiet or facts.in_town(ctx):
        campaign.quiet = max(0, campaign.quiet - 1)
        return False
    met = ctx.stream("travel").chance(facts.land_at(ctx, campaign.cell).peril)
    if meeting := battles.random_encounter(ctx) if met else None:
        meetings.start_encounter(ctx, meeting)
        return True
    return narrator.play_random_scene(ctx, "travel", rules.travel_event_percent)


def arrive(ctx: GameContext) -> None:
    place = facts.here(ctx)
    ctx.tell(Stopped(f"You reach {place.name}." if place else "You have arrived."))
    if errands.run_here(ctx) or ctx.hero.gone:
        return
    if place and place.kind != "site":
        enter(ctx, 0)


def enter(ctx: GameContext, way: int) -> None:
    place, journey = facts.here(ctx), journey_of(ctx)
    assert place is not None
    place.visited, journey.camp = True, None
    clues.stumble_on_lair(ctx, place.id)
    enter_leave.go_to_level(ctx, place, 0, "exit", way)
    ctx.push(VisitStep(arriving=place.kind != "site"))
    if facts.in_town(ctx):
        journey.trackers = []
        shops.save_checkpoint(ctx)


def visit(ctx: GameContext, step: VisitStep) -> None:
    """Runs a VisitStep, and has a town greet the party once its map is open."""
    enter_leave.advance(ctx, step)
    if step.arriving and ctx.world.map:
        step.arriving = False
        _greet(ctx)


def _greet(ctx: GameContext) -> None:
    """Plays a town's arrival: its reaction and a chance scene once a day, and urgent scenes always."""
    place = facts.here(ctx)
    assert place is not None
    first_today, place.greeted = place.greeted != ctx.world.day, ctx.world.day
    if first_today and facts.in_town(ctx):
        queue_triggers(ctx, ctx.hero, "arrived")
    narrator.play_random_scene(
        ctx, "arrive", facts.campaign_rules(ctx).arrive_event_percent if first_today else 0
    )


def _make_camp(ctx: GameContext) -> Camp:
    """Returns a new camp. Any roll to hide it waits for a rest, since the party may just pass through."""
    if facts.in_town(ctx):
        return Camp(hidden=True)
    if journey_of(ctx).trackers:
        return Camp(hidden=False)
    if facts.campaign_state(ctx).quiet or not battles.encounter_weights(ctx, raid=True):
        return Camp(hidden=True)
    return Camp(hidden=False, hiding_due=True)


def rest(ctx: GameContext, hours: int) -> bool:
    """Rests for that many hours. Returns True if a raid, a scene or the hero's death interrupts."""
    campaign, journey = facts.campaign_state(ctx), journey_of(ctx)
    camp.hide(ctx)
    for _ in range(hours):
        raided = ctx.stream("raids").chance(camp_legality.raid_percent(ctx))
        clock.pass_time(ctx, clock.HOUR)
        if ctx.hero.gone:
            return True
        if trail.meet(ctx):
            journey.camp = None
            return True
        level = levels.current(ctx)
        if raided and level and prowlers.among(ctx, level.people):
            ctx.tell(Noted("Something has found you.", warning=True))
            battles.raid_on_level(ctx)
            return True
        if (
            raided
            and not level
            and (meeting := battles.random_encounter(ctx, raid=True) or _tracker_meeting(ctx))
        ):
            ctx.tell(Noted("Something has found the camp.", warning=True))
            journey.camp = None
            meetings.raid(ctx, meeting)
            return True
    ctx.tell(Noted(f"You rest for {counted(hours, 'hour')}."))
    outdoors = campaign.inside is None and not facts.in_town(ctx)
    rules = facts.campaign_rules(ctx)
    long_enough = hours >= rules.camp_event_hours
    if not (outdoors and long_enough):
        return False
    if trail.with_prisoner(ctx, camped=True):
        return True
    return narrator.play_random_scene(ctx, "camp", rules.camp_event_percent)


def _camp_for_the_night(ctx: GameContext) -> bool:
    """Rests until dawn. Returns True if the rest was interrupted."""
    journey = journey_of(ctx)
    journey.camp = _make_camp(ctx)
    interrupted = rest(ctx, _hours_to_dawn(ctx))
    journey.camp = None
    return interrupted


def _tracker_meeting(ctx: GameContext) -> Meeting | None:
    """Returns a meeting with no encounter, so that a creature tracking the party can raid alone."""
    campaign = facts.campaign_state(ctx)
    ground = facts.land_at(ctx, campaign.cell).ground
    return (
        Meeting(ground, encounter="", counts=(), weather=campaign.weather)
        if journey_of(ctx).trackers
        else None
    )
