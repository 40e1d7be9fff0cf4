"""What has power on a level, and what must change to match. Nothing here changes the world.

A machine passes power to the tiles in its `feeds` while it is switched on, whole, and either a source or
itself fed. Whatever no machine feeds runs on a cell of its own. `rules/map/changes.py` makes the changes.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from game.base.geometry import Tile, adjacent
from game.base.words import mid_sentence
from game.content.library import Content
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.state.characters.actor import Actor
from game.state.map.level import Level, MapObject


def scene_fixture(ctx: GameContext) -> MapObject | None:
    """The feature that the current scene is about, if any."""
    cast = ctx.world.campaign.cast if ctx.world.campaign else None
    return facts.fixture_by_id(ctx, cast.fixture) if cast else None


def dead_tiles(content: Content, level: Level, running: Mapping[int, bool] | None = None) -> set[Tile]:
    """The wired tiles that no power reaches. `running` supposes that some machines, by id, are on or off."""
    feeders = [fixture for fixture in level.fixtures if fixture.feeds]
    dead = {tile for feeder in feeders for tile in feeder.feeds}
    dead.difference_update(fixture.tile for fixture in level.fixtures if fixture.energised)
    waiting = [f for f in feeders if (running or {}).get(f.id, f.setting == "on" and not f.spent)]
    while live := [f for f in waiting if f.tile not in dead or is_source(content, f)]:
        dead.difference_update(*(feeder.feeds for feeder in live))
        waiting = [feeder for feeder in waiting if feeder not in live]
    return dead


def is_source(content: Content, fixture: MapObject) -> bool:
    machine = content.feature[fixture.kind].machine
    return machine is not None and (machine.source or fixture.energised)


def is_fed(content: Content, level: Level, fixture: MapObject) -> bool:
    return is_source(content, fixture) or fixture.tile not in dead_tiles(content, level)


def dead_beside(ctx: GameContext, actor: Actor) -> MapObject | None:
    """A machine next to the actor that is whole, and has been cut or has no power or fuel."""
    level = facts.level_inside(ctx)
    if level is None or ctx.world.map is None:
        return None
    for fixture in level.fixtures:
        if fixture.spent or not adjacent(fixture.tile, actor.tile):
            continue
        machine = ctx.content.feature[fixture.kind].machine
        if machine and (fixture.setting in ("cut", "dry") or not is_fed(ctx.content, level, fixture)):
            return fixture
    return None


def downstream(level: Level, fixture: MapObject) -> list[tuple[Tile, Tile]]:
    """Every cable below a machine, as the tile that it runs from and the tile that it feeds."""
    at = {each.tile: each for each in level.fixtures if each.feeds}
    reached, cables = [fixture], []
    for feeder in reached:
        cables += [(feeder.tile, tile) for tile in feeder.feeds]
        reached += [at[tile] for tile in feeder.feeds if tile in at and at[tile] not in reached]
    return cables


def guns(ctx: GameContext, level: Level) -> dict[Actor, MapObject]:
    """The fixed guns that are still standing, each with a machine that feeds it."""
    taken = {fixture.tile for fixture in level.fixtures}
    return {
        actor: feeder
        for feeder in level.fixtures
        for tile in feeder.feeds
        if tile not in taken
        for actor in ctx.index.at(tile)
        if actor.conscious and actor.id not in ctx.world.party and ctx.has(actor, "machine_body")
    }


@dataclass
class PowerShift:
    """What changes when power is lost or restored."""

    terrains: dict[Tile, str] = field(default_factory=dict)  # lamps and the like, and doors that fall open
    stalled: dict[Actor, str] = field(default_factory=dict)  # guns, each with the status that stops it
    woken: dict[Actor, str] = field(default_factory=dict)
    lost: dict[Tile, str] = field(default_factory=dict)  # the name of each thing that goes dead
    gained: dict[Tile, str] = field(default_factory=dict)


def shift(ctx: GameContext, level: Level, running: Mapping[int, bool] | None = None) -> PowerShift:
    """What is out of step with the power, or would be if some machines were `running` or not."""
    content, found = ctx.content, PowerShift()
    dead, dead_now = dead_tiles(content, level, running), dead_tiles(content, level)
    fixtures = {fixture.tile: fixture for fixture in level.fixtures if not fixture.spent}
    for tile in sorted({tile for feeder in level.fixtures for tile in feeder.feeds}):
        terrain = ctx.grid.kind(tile)
        if fixture := fixtures.get(tile):
            feature = content.feature[fixture.kind]
            if tile in dead and feature.opened and feature.machine and feature.machine.opens_when_dead:
                found.terrains[tile], found.lost[tile] = feature.opened, f"{feature.name} (opens)"
            elif (tile in dead) != (tile in dead_now):
                (found.lost if tile in dead else found.gained)[tile] = feature.name
        elif tile in dead and terrain.without_power:
            found.terrains[tile], found.lost[tile] = terrain.without_power, terrain.name
        elif tile not in dead and terrain.with_power:
            found.terrains[tile] = terrain.with_power
            found.gained[tile] = content.terrain[terrain.with_power].name
    for fixture in fixtures.values():
        # A machine's own body may differ while it stands still, as a generator's is quiet.
        terrain, runs = ctx.grid.kind(fixture.tile), fixture.setting == "on" and fixture.tile not in dead
        if content.feature[fixture.kind].machine and (
            body := terrain.with_power if runs else terrain.without_power
        ):
            found.terrains[fixture.tile] = body
    for gun, feeder in guns(ctx, level).items():
        machine = content.feature[feeder.kind].machine
        if not (machine and machine.stalls):
            continue
        if gun.tile in dead and not gun.status(machine.stalls):
            found.stalled[gun], found.lost[gun.tile] = machine.stalls, gun.name
        elif gun.tile not in dead and gun.status(machine.stalls):
            found.woken[gun], found.gained[gun.tile] = machine.stalls, gun.name
    return found


def tally(names: Mapping[Tile, str]) -> str:
    """Counts the names for the player, such as "lamp ×6, sentry gun"."""
    counts = Counter(mid_sentence(name) for name in names.values())
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in counts.most_common())
