import zlib

import numpy as np
import pytest
import tcod.path

from game.base.errors import GameError
from game.base.masks import grown, regions
from game.content.schema.combat.ground import Biome
from game.mapgen.terrain.ground import generate
from game.mapgen.terrain.passages import LONGEST_BARRIER
from game.mapgen.terrain.placement import field_size, starting_tiles
from game.rules.map.line_of_sight import TerrainGrid


def assert_fit_to_walk(ground, terrains):
    walkable = TerrainGrid(ground, terrains).cost > 0
    distance = tcod.path.maxarray(ground.size)
    distance[tuple(np.argwhere(walkable)[0])] = 0
    tcod.path.dijkstra2d(distance, walkable.astype(np.int8), 1, 0, out=distance)
    assert (distance[walkable] < np.iinfo(distance.dtype).max).all()

    nw, ne, sw, se = walkable[:-1, :-1], walkable[1:, :-1], walkable[:-1, 1:], walkable[1:, 1:]
    assert not ((nw == se) & (ne == sw) & (nw != ne)).any()

    tiles, labels = np.argwhere(~walkable), regions(~walkable)[~walkable]
    for label in np.flatnonzero(np.bincount(labels) > LONGEST_BARRIER):
        assert np.ptp(tiles[labels == label], axis=0).max() < LONGEST_BARRIER


def assert_met(ground, terrains, a, b, tiles):
    relief = TerrainGrid(ground, terrains)
    assert relief.walkable(a) and relief.walkable(b) and relief.clear(a, b)
    assert abs(np.hypot(a[0] - b[0], a[1] - b[1]) - tiles) <= 0.5
    assert all(type(n) is int for n in a + b)


def check_meeting(biome_id, biome, terrains, tiles, seed):
    ground = generate(biome_id, biome, terrains, field_size(biome, tiles), seed)
    a, b = starting_tiles(ground, terrains, tiles, seed)
    assert_met(ground, terrains, a, b, tiles)
    assert all(12 <= tile[axis] < ground.size[axis] - 12 for tile in (a, b) for axis in (0, 1))
    relief = TerrainGrid(ground, terrains)
    assert not grown(relief.cover_grade > 0)[a]
    assert grown(relief.cover_grade > 0, 4)[a]
    assert_fit_to_walk(ground, terrains)


@pytest.mark.parametrize("tiles", [1, 2.5, 10, 60, 170.5, 600])
def test_sides_meet_in_sight_at_the_range_on_a_map_fit_to_walk(biome_id, biomes, terrains, tiles):
    check_meeting(biome_id, biomes[biome_id], terrains, tiles, int(tiles))


@pytest.mark.soak
def test_many_meetings(biome_id, biomes, terrains):
    for seed in range(120):
        check_meeting(biome_id, biomes[biome_id], terrains, 1 + 599 * (seed / 119) ** 3, seed)


def test_a_seed_fixes_the_map(biome_id, biomes, terrains):
    first, again, other = (generate(biome_id, biomes[biome_id], terrains, (96, 96), n) for n in (5, 5, 6))
    assert np.array_equal(first.terrain, again.terrain) and np.array_equal(first.elevation, again.elevation)
    assert not np.array_equal(first.terrain, other.terrain)


def test_a_seed_gives_the_same_map_everywhere(terrains):
    biome = Biome(
        name="Fixed",
        floor="sand",
        relief=[{"shape": "dunes", "height": 4, "across": 40}],
        scatter=[{"terrain": "boulder", "apart": 12}],
    )
    ground = generate("fixed", biome, terrains, (48, 32), 1)
    assert zlib.crc32(ground.terrain.tobytes()) == 2881123071
    assert ground.elevation[::12, 9].tolist() == [10, 6, 8, 7]


def test_cover_is_usually_near(biome_id, biomes, terrains):
    biome = biomes[biome_id]
    relief = TerrainGrid(generate(biome_id, biome, terrains, (160, 160), 2), terrains)
    assert grown(relief.cover_grade > 0, 4 if biome.enclosed else 10)[relief.cost > 0].mean() > 0.9


def test_dunes_hide_much_but_crests_see_far(biomes, terrains):
    ground = generate("dunes", biomes["dunes"], terrains, (720, 400), 1)
    relief = TerrainGrid(ground, terrains)
    seen = [relief.clear((x, y), (x + 40, y + 30)) for x in range(0, 600, 23) for y in range(0, 360, 23)]
    assert 0.05 < np.mean(seen) < 0.5
    west = [(int(ground.elevation[:50, y].argmax()), y) for y in range(0, 400, 10)]
    east = [(400 + int(ground.elevation[400:600, y].argmax()), y) for y in range(0, 400, 10)]
    assert np.mean([any(relief.clear(a, b) for b in east) for a in west]) > 0.5


def test_every_terrain_turns_up_somewhere(biomes, terrains):
    grounds = [generate(name, biome, terrains, (256, 256), 1) for name, biome in biomes.items()]
    assert {g.palette[code] for g in grounds for code in np.unique(g.terrain)} == set(terrains)


def test_the_bearing_varies(biomes, terrains):
    ground = generate("dunes", biomes["dunes"], terrains, (128, 128), 1)
    pairs = [starting_tiles(ground, terrains, 20, seed) for seed in range(24)]
    assert len({(b[0] > a[0], b[1] > a[1]) for a, b in pairs}) == 4


def test_a_sight_line_is_cut_where_there_is_none(terrains):
    biome = Biome(
        name="Stone forest",
        floor="dirt",
        relief=[{"shape": "swell", "height": 6, "across": 60}],
        scatter=[{"terrain": "spire", "apart": 3.5}],
    )
    for seed in range(3):
        ground = generate("forest", biome, terrains, (200, 96), seed)
        before = ground.terrain.copy()
        a, b = starting_tiles(ground, terrains, 160, seed)
        assert 0 < (before != ground.terrain).mean() < 0.05
        assert_met(ground, terrains, a, b, 160)
        assert_fit_to_walk(ground, terrains)


def test_a_range_that_does_not_fit_is_refused(biomes, terrains):
    with pytest.raises(GameError, match="no room"):
        starting_tiles(generate("dunes", biomes["dunes"], terrains, (96, 96), 1), terrains, 300, 1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"floor": "snad"}, "Did you mean 'sand'"),
        ({"floor": "wall"}, "walkable floor"),
        ({"floor": "sand", "patches": [{"terrain": "wall", "share": 1, "across": 20}]}, "nowhere to stand"),
    ],
)
def test_an_unusable_biome_is_refused(terrains, fields, message):
    with pytest.raises(GameError, match=message):
        generate("bad", Biome(name="Bad", **fields), terrains, (32, 32), 1)
