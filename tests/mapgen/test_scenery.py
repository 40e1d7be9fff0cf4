"""Battlefields with their scenery, and the scenery beside a site's dens."""

import numpy as np
import pytest
from pydantic import ValidationError

from game.base.geometry import along, span, steps
from game.base.masks import grown, regions
from game.content.schema.combat.scenery import Scenery
from game.mapgen.sites import generate_level
from game.mapgen.terrain.battlefield import lay_out
from game.rules.map.line_of_sight import TerrainGrid
from tests.mapgen.test_ground import assert_met

RANGES = (10, 25, 45, 100)  # tiles


@pytest.fixture(scope="module")
def fields(content):
    """A field at each range in each biome under the sky."""
    biomes = [name for name, biome in content.biome.items() if biome.relief]
    cases = [(biome, tiles) for biome in biomes for tiles in RANGES]
    return [(tiles, lay_out(content, biome, tiles, seed)) for seed, (biome, tiles) in enumerate(cases)]


def objects_near(content, ground, tile, reach):
    """The terrains within reach that do something when broken or worked, with the metres to each."""
    window = np.zeros(ground.size, bool)
    window[tile] = True
    kinds = [content.terrain[name] for name in ground.palette]
    usable = np.array([bool(kind.broken or kind.worked) for kind in kinds])[ground.terrain]
    found = [tuple(at) for at in np.argwhere(usable & grown(window, reach)).tolist()]
    return [(kinds[ground.terrain[at]], span(tile, at) * 2) for at in found]


def landmarks(content, laid, place):
    return [mark.tile for mark in laid.ground.landmarks if content.scenery[mark.scenery].place == place]


def test_the_sides_meet_in_sight_and_can_walk_to_every_landmark(content, fields):
    for tiles, laid in fields:
        assert_met(laid.ground, content.terrain, laid.here, laid.there, tiles)
        labels = regions(TerrainGrid(laid.ground, content.terrain).cost > 0)
        assert labels.max() == 1
        assert all(labels[mark.tile] for mark in laid.ground.landmarks)


def test_both_sides_have_cover_within_a_dash(content, fields):
    def has_cover(grid, tile, threat):
        near = [(tile[0] + dx, tile[1] + dy) for dx in range(-5, 6) for dy in range(-5, 6)]
        return any(grid.walkable(at) and grid.cover(threat, at) != "none" for at in near)

    for _, laid in fields:
        grid = TerrainGrid(laid.ground, content.terrain)
        assert has_cover(grid, laid.here, laid.there) and has_cover(grid, laid.there, laid.here)


def test_most_foes_start_near_something_usable(content, fields):
    assert np.mean([bool(objects_near(content, laid.ground, laid.there, 3)) for _, laid in fields]) > 0.85


def test_the_party_never_starts_within_a_blast(content, fields):
    for _, laid in fields:
        for kind, metres in objects_near(content, laid.ground, laid.here, 6):
            assert not kind.broken or metres > kind.broken.radius, kind.name


def test_a_gully_hides_most_of_the_way_and_a_height_sees_the_foes(content, fields):
    hidden, overlooking = [], []
    for tiles, laid in fields:
        if tiles == 100 and not content.biome[laid.ground.biome].enclosed:
            grid, (start, end) = TerrainGrid(laid.ground, content.terrain), landmarks(content, laid, "gully")
            way = [along(start, end, step) for step in range(steps(start, end))]
            assert all(grid.cost[tile] == 1 for tile in way)
            hidden += [not grid.clear(laid.there, tile) for tile in way]
            overlooking += [grid.clear(top, laid.there) for top in landmarks(content, laid, "height")]
    assert np.mean(hidden) > 0.8
    assert len(overlooking) >= 7 and np.mean(overlooking) > 0.7


def test_a_seed_fixes_the_field(content):
    first, again = (lay_out(content, "badlands", 60, 3).ground for _ in range(2))
    assert np.array_equal(first.terrain, again.terrain) and first.landmarks == again.landmarks


def test_staged_scenery_leaves_both_sides_room_at_any_range(content):
    staged = [name for name, scenery in content.scenery.items() if scenery.place == "staged"]
    for seed, name in enumerate(staged):
        laid = lay_out(content, "ruins", (1, 4, 30)[seed % 3], seed, name)
        labels = regions(TerrainGrid(laid.ground, content.terrain).cost > 0)
        assert labels.max() == 1, name
        assert all(labels[tile] for tile in (laid.here, laid.there, *laid.posts, *laid.rival_posts)), name


def test_most_people_in_a_site_have_something_usable_beside_them(content):
    levels = [generate_level(content, name, 0, 1, 4) for name, site in content.site.items() if site.dwellers]
    near = [
        bool(objects_near(content, level.ground, each.tile, 4))
        for level in levels
        for each in level.placements
    ]
    assert np.mean(near) > 0.7


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"map": "__ _"}, "same length"),
        ({"map": "_q"}, "'q', which is not in its legend"),
        ({"map": "_@"}, "needs an 'f'"),
        ({"map": "@f", "place": "way"}, "only a staged map"),
    ],
)
def test_a_bad_drawing_is_refused(table, message):
    with pytest.raises(ValidationError, match=message):
        Scenery(name="Bad", **table)
