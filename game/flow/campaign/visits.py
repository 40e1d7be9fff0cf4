"""Being in a site or a town: opening its level as a map, meeting its dwellers, and leaving it as it is."""

from game.base.distances import FAR, flood
from game.base.geometry import Tile, along, span
from game.base.streams import derive
from game.flow import contact, road, staging
from game.gen.sites import generate_level
from game.rules import clock, making, sides, statuses, verbs
from game.rules.campaign import facts, levels
from game.rules.moments import happen
from game.rules.routes import free_tile
from game.rules.table import Table
from game.state.actor import Actor
from game.state.atlas import Place
from game.state.fight import PARTY, Fight, Pile, Side
from game.state.level import Den, Level
from game.state.steps import PhaseStep, RoundsStep, Step, VisitStep, WalkStep

GATE_TILES = 3


def _level(table: Table, place: Place, depth: int) -> Level:
    """Its seed comes from the place alone, so the order of visits changes nothing."""
    saga, town = facts.saga_of(table), facts.town_of(table, place)
    if (key := facts.level_key(place.id, depth)) not in saga.levels:
        seed = derive(table.world.setup.seed, "level", place.id, depth)
        layout, services = (town.district, town.services) if town else (place.origin, [])
        saga.levels[key] = generate_level(table.content, layout, depth, seed, place.danger, services)
        if town:
            saga.levels[key].seen |= 1
    if place.dark:
        _desert(table, saga.levels[key])
    return saga.levels[key]


def _desert(table: Table, level: Level) -> None:
    """Every counter is shut, and of each crowd only one has stayed."""
    last = {fixture.kind: fixture for fixture in level.fixtures}
    for fixture in level.fixtures:
        role = levels.feature_of(table, fixture).role
        fixture.spent |= role == "service" or (role == "thing" and fixture is not last[fixture.kind])


def go_to_level(table: Table, place: Place, depth: int, by: str, way: int = 0) -> None:
    saga, level = facts.saga_of(table), _level(table, place, depth)
    saga.inside, saga.depth = place.id, depth
    doors = [fixture.tile for fixture in level.fixtures if levels.feature_of(table, fixture).role == by]
    tile, middle = doors[way % len(doors)], (level.ground.size[0] // 2, level.ground.size[1] // 2)
    # A town's gate is on the map's rim, where a party would stand half out of the picture.
    for _ in range(GATE_TILES if place.kind != "site" else 0):
        inward = along(tile, middle, 1)
        if table.content.terrain[level.ground.terrain_at(inward)].move_cost:
            tile = inward
    for actor in table.party:
        actor.tile = tile


def advance(table: Table, step: VisitStep) -> None:
    """Reached whenever the map is closed: after a fight, a stair or a counter."""
    saga = facts.saga_of(table)
    if saga.inside is None or saga.routed or saga.ending or table.hero.gone:
        saga.inside, saga.routed = None, False
        table.finish(step)
        return
    _open(table)
    table.push(RoundsStep())


def _open(table: Table) -> None:
    world, level = table.world, levels.current(table)
    journey = road.journey_of(table)
    assert level is not None
    for fallen in [actor for actor in table.party[1:] if actor.gone]:
        world.party.remove(fallen.id)
    world.keep_only_party()
    world.fight = Fight(level.ground, *clock.sky_inside(table), [Side(alert=True), Side()])
    world.fight.piles = [*level.piles, *(Pile(table.hero.tile, item) for item in journey.spoils)]
    level.piles, journey.spoils, journey.camp = [], [], None
    for companion in table.party[1:]:
        companion.tile = free_tile(table, table.hero.tile)
    levels.survey(table, level, table.party)


def unwind(table: Table, keep: Step | None = None) -> None:
    """Drops the rounds that were running on the level."""
    table.world.stack = [
        s for s in table.world.stack if s is keep or not isinstance(s, RoundsStep | PhaseStep | WalkStep)
    ]


def ensure_open(table: Table, keep: Step) -> None:
    if table.world.fight is None:
        _open(table)
    unwind(table, keep)
    table.fight.queue = []


def pack_up(table: Table, dens: bool) -> None:
    """Hands the map's loose things, and with `dens` its living dwellers, back to the level."""
    level, fight = levels.current(table), table.fight
    assert level is not None
    level.piles += [pile for pile in fight.piles if pile.owner is None]
    fight.piles = [pile for pile in fight.piles if pile.owner is not None]
    for actor in sides.active(table) if dens else ():
        if actor.side != PARTY and actor.kind == "creature":
            level.dens.append(Den(actor.tile, [actor.origin], table.has(actor, "asleep")))


def _disown(table: Table) -> None:
    for pile in table.fight.piles:
        pile.owner = None


def close(table: Table) -> None:
    """Shuts the map with no fight to settle."""
    world = table.world
    if world.fight is None:
        return
    _disown(table)
    pack_up(table, dens=True)
    unwind(table)
    world.fight = None
    world.keep_only_party()
    for actor in table.party:
        actor.watching = None
        statuses.end_of_fight(table, actor)


def lurking_place(table: Table) -> Tile:
    level, here = levels.current(table), table.hero.tile
    assert level is not None
    reach = flood(table.relief.cost, here, table.rules.scale.tile, table.rules.scale.diagonal)
    away = facts.figures_of(table).lurking_tiles
    around = range(-away, away + 1)
    tiles = [(here[0] + x, here[1] + y) for x in around for y in around if x or y]
    open_ = [t for t in tiles if level.ground.holds(t) and reach[t] < FAR and table.relief.clear(here, t)]
    return min(open_, key=lambda tile: abs(span(here, tile) - away), default=here)


def admit(table: Table, foes: list[Actor], tile: Tile) -> None:
    """Puts dwellers on the map. They all take one side."""
    fight = table.fight
    if not any(actor.side != PARTY for actor in table.world.actors.values()):
        _disown(table)
        fight.sides[staging.FOES] = Side(table.content.creature[foes[0].origin].faction)
        fight.round = fight.eventful_round = 0
        fight.range_metres = table.metres(table.hero.tile, tile)
        for actor in table.party:
            happen(table, actor, "fight_start")
    for foe in foes:
        foe.side = staging.FOES
    staging.gather(table, foes, tile, table.hero.tile)
    for foe in foes:
        happen(table, foe, "fight_start")
    verbs.settle(table)


def dens_in_sight(table: Table, level: Level, eyes: list[Tile]) -> list[Den]:
    sight = facts.figures_of(table).level_sight
    return [
        d for d in level.dens if any(span(t, d.tile) <= sight and table.relief.clear(t, d.tile) for t in eyes)
    ]


def meet_dwellers(table: Table) -> bool:
    """Brings on any den that the party can now see. True if that starts an encounter."""
    level = levels.current(table)
    if level is None or not level.dens:
        return False
    fresh = levels.exploring(table)
    met = dens_in_sight(table, level, [actor.tile for actor in table.party if actor.conscious])
    for den in met:
        level.dens.remove(den)
        foes = [making.spawn(table, name) for name in den.creatures]
        admit(table, foes, den.tile)
        for foe in foes if den.asleep and not table.fight.sides[staging.FOES].alert else ():
            statuses.apply(table, foe, table.rules.roles.asleep)
    if met and fresh:
        unwind(table)
        table.fight.queue = []
        road.journey_of(table).meeting = None
        contact.begin(table)
    return bool(met and fresh)


def watch(table: Table) -> None:
    """After each phase or move on a level: charts it, and brings on any dwellers that come into sight."""
    level = levels.current(table)
    if level is None:
        return
    if not table.fight.outcome:
        levels.survey(table, level, sides.members(table, PARTY))
        if table.hero.conscious:
            meet_dwellers(table)
