"""What happens to a town's people while the party is away: the dead are replaced, or everyone leaves."""

from collections import Counter

import numpy as np

from game.content.schema.places.sites import Materials
from game.content.schema.places.town_life import Populace
from game.rules.context import GameContext
from game.rules.map import changes
from game.rules.map.breakage import Breakage, NewTerrain
from game.rules.towns import townsfolk
from game.state.map.level import Level, Placement


def refill(ctx: GameContext, level: Level, populace: Populace | None) -> None:
    """Has newcomers take the places of those who have died or fled, once the mourning is over."""
    if (
        populace is None
        or level.ledger is None
        or level.placements
        or ctx.world.day < level.ledger.mourning_until
    ):
        return
    posts = {fixture.id for fixture in level.fixtures if ctx.content.feature[fixture.kind].person}
    living = Counter(
        actor.origin
        for actor in level.people
        if actor.peaceful and not actor.gone and not (actor.schedule and actor.schedule.tends in posts)
    )
    for counter in townsfolk.counters(level):
        premises = ctx.content.feature[counter.kind].premises
        if premises and not living[premises.keeper]:
            tile = townsfolk.room_of(level, counter).spots_for("work")[0].tile
            level.placements.append(
                Placement(premises.keeper, tile, premises.routine, True, fixture=counter.id)
            )
            level.ledger.blamed.pop(counter.kind, None)
    gate = level.fixtures[0].tile
    for crowd in populace.crowds:
        # Two crowds may be of one kind, so each living person is counted towards only one of them.
        present = min(crowd.count, living[crowd.creature])
        living[crowd.creature] -= present
        missing = crowd.count - present
        level.placements += [Placement(crowd.creature, gate, crowd.routine, True) for _ in range(missing)]


def desert(ctx: GameContext, level: Level, materials: Materials) -> None:
    """Empties a town that has gone dark of its people, puts out its lights and leaves its doors open."""
    level.people = [actor for actor in level.people if not actor.peaceful]
    level.placements = [placement for placement in level.placements if not placement.peaceful]
    ground, changed = level.ground, {}
    for code, terrain_id in enumerate(ground.palette):
        terrain = ctx.content.terrain[terrain_id]
        if terrain.glow:
            # A lit shopfront becomes plain wall, and a brazier has been carried off.
            unlit = terrain.without_power or (
                materials.wall if terrain_id == materials.front else materials.ground
            )
            for x, y in np.argwhere(ground.terrain == code).tolist():
                changed[x, y] = unlit
    for fixture in level.fixtures:
        if ctx.content.feature[fixture.kind].person:
            fixture.hidden = False
        if townsfolk.counter_for(level, fixture):
            fixture.spent = True
            if opened := ctx.content.feature[fixture.kind].opened:
                changed[fixture.tile] = opened
    new_terrain = {tile: NewTerrain(terrain_id, "changed") for tile, terrain_id in changed.items()}
    level.ground = changes.ground_after(ground, Breakage(new_terrain))
