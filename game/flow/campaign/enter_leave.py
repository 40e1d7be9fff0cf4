"""Opening and closing the map of a site or town, and starting a fight on it.

A `Level` persists between visits. While the party is there, it is open as a `LocalMap`. Closing the map
stores its loose items and its people back in the level.
"""

from game.base.distances import FAR, cached_distance_map
from game.base.geometry import Tile, along, span
from game.base.streams import derive_seed
from game.flow.campaign import residents
from game.flow.hunts import presence
from game.mapgen.sites import generate_level
from game.rules import clock
from game.rules.campaign import facts, levels
from game.rules.campaign.story import persons, wards
from game.rules.companions import bars
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.journey import journey_of
from game.rules.map import changes
from game.rules.map.pathfinding import free_tile
from game.rules.people import survivors
from game.rules.stealth import alertness
from game.rules.towns import upkeep
from game.state.campaign.atlas import Place
from game.state.map.level import Level
from game.state.map.local_map import LocalMap, Pile, Side
from game.state.steps import CounterStep, PhaseStep, RoundsStep, VisitStep, WalkStep

GATE_TILES = 3  # how far inside a town's gate the party starts


def _level(ctx: GameContext, place: Place, depth: int) -> Level:
    """Returns a level, generating it on the first visit. The order of visits does not affect its seed."""
    campaign, town = facts.campaign_state(ctx), facts.town_of(ctx, place)
    if (key := facts.level_key(place.id, depth)) not in campaign.levels:
        seed = derive_seed(ctx.world.setup.seed, "level", place.id, depth)
        layout, services = (town.district, town.services) if town else (place.origin, [])
        campaign.levels[key] = generate_level(ctx.content, layout, depth, seed, place.danger, services)
        if town:
            campaign.levels[key].seen |= 1
    level = campaign.levels[key]
    if town and not place.dark:  # a town buries its dead between visits
        for body in [actor for actor in level.people if actor.gone == "dead"]:
            level.people.remove(body)
            body.schedule, body.tile = None, (0, 0)
            persons.keep(ctx, body)
        upkeep.refill(ctx, level, ctx.content.site[town.district].populace)
    if place.dark:
        _make_deserted(ctx, level)
    if town and place.dark:
        upkeep.desert(ctx, level, ctx.content.site[town.district].materials)
    return level


def _make_deserted(ctx: GameContext, level: Level) -> None:
    """Shuts every shop in a town that has gone dark, and leaves one of each kind of bystander."""
    last = {fixture.kind: fixture for fixture in level.fixtures}
    for fixture in level.fixtures:
        role = levels.feature_of(ctx, fixture).role
        fixture.spent |= role == "service" or (role == "thing" and fixture is not last[fixture.kind])


def go_to_level(ctx: GameContext, place: Place, depth: int, by: str, way: int = 0) -> None:
    """Puts the party on a level, at the map object whose role is `by`. `way` picks among several."""
    campaign, level = facts.campaign_state(ctx), _level(ctx, place, depth)
    campaign.inside, campaign.depth = place.id, depth
    doors = [fixture.tile for fixture in level.fixtures if levels.feature_of(ctx, fixture).role == by]
    tile, middle = doors[way % len(doors)], (level.ground.size[0] // 2, level.ground.size[1] // 2)
    # A town's gate is on the map's rim, where a party would stand half out of the picture.
    for _ in range(GATE_TILES if place.kind != "site" else 0):
        inward = along(tile, middle, 1)
        if ctx.content.terrain[level.ground.terrain_at(inward)].move_cost:
            tile = inward
    for actor in ctx.party:
        actor.tile = tile


def advance(ctx: GameContext, step: VisitStep) -> None:
    """Goes on with the visit after a fight, a stair or a shop, reopening the map if need be. Or ends it."""
    campaign = facts.campaign_state(ctx)
    if campaign.inside is None or campaign.routed or campaign.ending or ctx.hero.gone:
        close(ctx)
        campaign.inside, campaign.routed = None, False
        ctx.finish(step)
        return
    if ctx.world.map is None:
        _open(ctx)
    ctx.push(RoundsStep())


def _open(ctx: GameContext) -> None:
    world, level = ctx.world, levels.current(ctx)
    journey = journey_of(ctx)
    assert level is not None
    for fallen in [actor for actor in ctx.party[1:] if actor.gone]:
        persons.leave_party(ctx, fallen)
    world.map = LocalMap(level.ground, *clock.sky_inside(ctx), [Side(alert=True)])
    residents.bring_out(ctx, level)
    world.map.piles = [*level.piles, *(Pile(ctx.hero.tile, item) for item in journey.spoils)]
    level.piles, journey.spoils, journey.camp = [], [], None
    for companion in ctx.party[1:]:
        companion.tile = free_tile(ctx, ctx.hero.tile)
    if dead := next((fixture for fixture in level.fixtures if fixture.setting == "dry"), None):
        # A site may have been made dead. Its people are used to the dark, so that leaves no traces.
        traces = list(level.traces)
        changes.settle_power(ctx, dead.tile)
        level.traces = traces
    presence.open_level(ctx, level)
    bars.seat_hires(ctx, level)
    alertness.post_watch(ctx)
    wards.line_up(ctx)
    levels.reveal_visible(ctx, level, ctx.party)


def drop_level_steps(ctx: GameContext) -> None:
    """Removes the level's rounds, phases and walks from the stack."""
    ctx.world.stack = [s for s in ctx.world.stack if not isinstance(s, RoundsStep | PhaseStep | WalkStep)]


def ensure_open(ctx: GameContext) -> None:
    """Opens the map if it is closed, and stops its rounds so that a new fight can start."""
    if ctx.world.map is None:
        _open(ctx)
    drop_level_steps(ctx)
    ctx.map.queue = []


def store_unowned_piles(ctx: GameContext, level: Level) -> None:
    """Stores in the level the items that nobody dropped in this fight, so that they are not spoils."""
    local_map = ctx.map
    level.piles += [pile for pile in local_map.piles if pile.owner is None]
    local_map.piles = [pile for pile in local_map.piles if pile.owner is not None]


def close(ctx: GameContext) -> None:
    """Closes a level's map without an aftermath, keeping its items and people in the level."""
    if ctx.world.map is None:
        return
    drop_level_steps(ctx)
    leave_map(ctx)


def leave_map(ctx: GameContext) -> None:
    """Takes the party off any map. A level keeps its people, and open ground is not visited again."""
    wards.settle(ctx)
    presence.close_map(ctx)
    persons.clear_stage(ctx)
    if level := levels.current(ctx):
        residents.put_away(ctx, level)
    ctx.world.map = None
    ctx.world.actors = {actor.id: actor for actor in ctx.party}
    _rest_party(ctx)
    if level and (campaign := facts.campaign_state(ctx)).inside is not None:
        survivors.lay_plans(ctx, level, campaign.inside, campaign.depth)


def _rest_party(ctx: GameContext) -> None:
    for actor in ctx.party:
        statuses.end_of_fight(ctx, actor)
        actor.watching = actor.nerve_tested_at = None


def end_fight(ctx: GameContext) -> None:
    """Ends a fight whose summary has been read. A level that the party holds stays open, with its fallen."""
    world, level, local_map = ctx.world, levels.current(ctx), ctx.map
    # A camp or a shop that the fight broke into goes on with the map closed.
    camping = any(isinstance(step, CounterStep) for step in world.stack)
    if level is None or camping or ctx.hero.gone or facts.campaign_state(ctx).routed:
        leave_map(ctx)
        return
    residents.settle_fight(ctx)
    world.party = [actor.id for actor in ctx.party if not actor.gone]
    _rest_party(ctx)
    local_map.queue, local_map.plans, local_map.defended, local_map.standing_order = [], {}, {}, None
    local_map.asked_round = local_map.round
    local_map.piles, level.piles = [*level.piles, *local_map.piles], []
    for side in local_map.sides[1:]:
        side.parleyed_at, side.implacable = None, False


def foe_spawn_tile(ctx: GameContext) -> Tile:
    """Returns a tile for a scene's foes: reachable, in sight, and about `lurking_tiles` away."""
    level, here = levels.current(ctx), ctx.hero.tile
    assert level is not None
    reach = cached_distance_map(ctx.grid.cost, here, ctx.rules.scale.tile, ctx.rules.scale.diagonal)
    away = facts.campaign_rules(ctx).lurking_tiles
    around = range(-away, away + 1)
    tiles = [(here[0] + x, here[1] + y) for x in around for y in around if x or y]
    visible = [t for t in tiles if level.ground.holds(t) and reach[t] < FAR and ctx.grid.clear(here, t)]
    return min(visible, key=lambda tile: abs(span(here, tile) - away), default=here)
