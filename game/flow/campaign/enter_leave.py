"""Opening and closing the map of a site or town, and meeting its dwellers.

A Level persists between visits. While the party walks it, it is opened as a Fight, even with no foes about.
Dwellers wait in dens, and become actors when they are seen. Closing the map stores loose items and surviving
dwellers back in the Level.
"""

from game.base.distances import FAR, cached_distance_map
from game.base.geometry import Tile, along, span
from game.base.streams import derive_seed
from game.flow.combat import encounters, fight_setup
from game.mapgen.sites import generate_level
from game.rules import clock
from game.rules.campaign import facts, levels
from game.rules.characters import create
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses, verbs
from game.rules.effects.triggers import queue_triggers
from game.rules.journey import journey_of
from game.rules.map.pathfinding import free_tile
from game.state.campaign.atlas import Place
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.level import Den, Level
from game.state.map.local_map import PARTY, LocalMap, Pile, Side
from game.state.steps import PhaseStep, RoundsStep, Step, VisitStep, WalkStep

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
    if place.dark:
        _make_deserted(ctx, campaign.levels[key])
    return campaign.levels[key]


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
    """Reopens the map after a fight, a stair or a shop has closed it, or else ends the visit."""
    campaign = facts.campaign_state(ctx)
    if campaign.inside is None or campaign.routed or campaign.ending or ctx.hero.gone:
        campaign.inside, campaign.routed = None, False
        ctx.finish(step)
        return
    _open(ctx)
    ctx.push(RoundsStep())


def _open(ctx: GameContext) -> None:
    world, level = ctx.world, levels.current(ctx)
    journey = journey_of(ctx)
    assert level is not None
    for fallen in [actor for actor in ctx.party[1:] if actor.gone]:
        world.party.remove(fallen.id)
    world.keep_only_party()
    world.map = LocalMap(level.ground, *clock.sky_inside(ctx), [Side(alert=True), Side()])
    world.map.piles = [*level.piles, *(Pile(ctx.hero.tile, item) for item in journey.spoils)]
    level.piles, journey.spoils, journey.camp = [], [], None
    for companion in ctx.party[1:]:
        companion.tile = free_tile(ctx, ctx.hero.tile)
    levels.reveal_visible(ctx, level, ctx.party)


def drop_level_steps(ctx: GameContext, keep: Step | None = None) -> None:
    """Removes the level's rounds, phases and walks from the stack, except for `keep`."""
    ctx.world.stack = [
        s for s in ctx.world.stack if s is keep or not isinstance(s, RoundsStep | PhaseStep | WalkStep)
    ]


def ensure_open(ctx: GameContext, keep: Step) -> None:
    """Opens the map if it is closed, and stops its rounds so that a new fight can start."""
    if ctx.world.map is None:
        _open(ctx)
    drop_level_steps(ctx, keep)
    ctx.map.queue = []


def store_in_level(ctx: GameContext, dens: bool) -> None:
    """Stores unowned items back in the level. With `dens`, surviving dwellers become dens again."""
    level, local_map = levels.current(ctx), ctx.map
    assert level is not None
    level.piles += [pile for pile in local_map.piles if pile.owner is None]
    local_map.piles = [pile for pile in local_map.piles if pile.owner is not None]
    for actor in sides.active(ctx) if dens else ():
        if actor.side != PARTY and actor.kind == "creature":
            level.dens.append(Den(actor.tile, [actor.origin], ctx.has(actor, "asleep")))


def _clear_pile_owners(ctx: GameContext) -> None:
    for pile in ctx.map.piles:
        pile.owner = None


def close(ctx: GameContext) -> None:
    """Closes the map without an aftermath, keeping its items and dwellers in the level."""
    world = ctx.world
    if world.map is None:
        return
    _clear_pile_owners(ctx)
    store_in_level(ctx, dens=True)
    drop_level_steps(ctx)
    world.map = None
    world.keep_only_party()
    for actor in ctx.party:
        actor.watching = None
        statuses.end_of_fight(ctx, actor)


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


def place_foes(ctx: GameContext, foes: list[Actor], tile: Tile) -> None:
    """Places foes on the map around a tile, all on one side. If they are the first, a new fight starts."""
    local_map = ctx.map
    if local_map.fight is None:
        _clear_pile_owners(ctx)
        local_map.sides[fight_setup.FOES] = Side(ctx.content.creature[foes[0].origin].faction)
        local_map.round = 0
        local_map.fight = Fight([fight_setup.FOES], range_metres=ctx.metres(ctx.hero.tile, tile))
        for actor in ctx.party:
            queue_triggers(ctx, actor, "fight_start")
    for foe in foes:
        foe.side = fight_setup.FOES
    fight_setup.place_group(ctx, foes, tile, ctx.hero.tile)
    for foe in foes:
        queue_triggers(ctx, foe, "fight_start")
    verbs.run_triggers(ctx)


def dens_in_sight(ctx: GameContext, level: Level, eyes: list[Tile]) -> list[Den]:
    sight = facts.campaign_rules(ctx).level_sight
    return [
        d for d in level.dens if any(span(t, d.tile) <= sight and ctx.grid.clear(t, d.tile) for t in eyes)
    ]


def meet_dwellers(ctx: GameContext) -> bool:
    """Spawns every den that the party can see. Returns True if that starts an encounter."""
    level = levels.current(ctx)
    if level is None or not level.dens:
        return False
    was_exploring = levels.exploring(ctx)
    met = dens_in_sight(ctx, level, [actor.tile for actor in ctx.party if actor.conscious])
    for den in met:
        level.dens.remove(den)
        foes = [create.spawn(ctx, name) for name in den.creatures]
        place_foes(ctx, foes, den.tile)
        for foe in foes if den.asleep and not ctx.map.sides[fight_setup.FOES].alert else ():
            statuses.apply(ctx, foe, ctx.rules.roles.asleep)
    if met and was_exploring:
        drop_level_steps(ctx)
        ctx.map.queue = []
        journey_of(ctx).meeting = None
        encounters.begin(ctx)
    return bool(met and was_exploring)


def update_exploration(ctx: GameContext) -> None:
    """Maps what the party can see after a phase or a move, and spawns any dwellers in sight."""
    level = levels.current(ctx)
    if level is None:
        return
    if not (ctx.map.fight and ctx.map.fight.outcome):
        levels.reveal_visible(ctx, level, sides.members(ctx, PARTY))
        if ctx.hero.conscious:
            meet_dwellers(ctx)
