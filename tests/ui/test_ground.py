from types import SimpleNamespace

import numpy as np
import pygame
import pytest
import tomli

from game.base.folders import CONTENT
from game.content.schema.ground import Terrain
from game.ui.ground.looks import load_looks
from game.ui.ground.painter import GroundPainter, Shelf

UNPAINTED = (255, 0, 255)


def ids(file, kind):
    return list(tomli.loads((CONTENT / "core" / file).read_text("utf-8"))[kind])


def field(palette=("sand",), biome="dunes", size=(70, 50)):
    terrain, elevation = np.zeros(size, np.uint8), np.zeros(size, np.int16)
    return SimpleNamespace(biome=biome, seed=1, palette=list(palette), terrain=terrain, elevation=elevation)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def test_all_core_ground_has_its_own_art():
    art = load_looks()
    assert set(ids("terrain.toml", "terrain")) <= set(art.terrain)
    assert set(ids("biomes.toml", "biome")) <= set(art.biome)
    assert {name for name, look in art.terrain.items() if look.form == "drawn"} == set(art.drawing)
    for drawing in art.drawing.values():
        for grid in drawing.single + drawing.eastward + drawing.southward:
            assert len({len(row) for row in grid.split()}) == 1, grid


def test_every_terrain_looks_different():
    pictures = set()
    for name in load_looks().terrain:
        ground = field(["sand", name], size=(8, 8))
        ground.terrain[2:5, 2:5] = 1
        pictures.add(pixels(GroundPainter(ground).picture(16)).tobytes())
    assert len(pictures) == len(load_looks().terrain)


@pytest.mark.parametrize("tile_px", [1.2, 2, 3.7, 8, 13.3, 32, 48])
def test_drawing_covers_the_map_within_the_area_and_nothing_else(tile_px):
    target, area = pygame.Surface((900, 700)), pygame.Rect(10, 20, 860, 640)
    target.fill(UNPAINTED)
    GroundPainter(field()).draw(target, area, (-5, 10), tile_px)
    corner = 10 + round(5 * tile_px), 20 - round(10 * tile_px)
    land = pygame.Rect(corner, (round(70 * tile_px), round(50 * tile_px))).clip(area)
    expected = np.zeros(target.size, bool)
    expected[land.left : land.right, land.top : land.bottom] = True
    assert np.array_equal((pixels(target) != UNPAINTED).any(axis=2), expected)


@pytest.mark.parametrize("tile_px", [2, 4, 16, 48])
def test_a_prop_is_drawn_on_its_tile(tile_px):
    ground = field(["sand", "boulder"], size=(40, 24))
    bare = pixels(GroundPainter(ground).picture(tile_px))
    ground.terrain[32, 16] = 1
    changed = np.argwhere((pixels(GroundPainter(ground).picture(tile_px)) != bare).any(axis=2))
    assert (changed.mean(axis=0) // tile_px).tolist() == [32, 16]


def test_the_sun_is_in_the_north_west():
    ground = field()
    x, y = np.indices((70, 50))
    ground.elevation[:] = np.maximum(60 - 3 * np.hypot(x - 35, y - 25), 0)
    picture = pixels(GroundPainter(ground).picture(1))
    assert picture[25:30, 15:20].mean() > picture[40:45, 30:35].mean() + 40


def test_a_budget_spreads_the_work_and_ends_in_the_same_picture():
    whole = GroundPainter(field()).picture(16)
    painter, target = GroundPainter(field()), pygame.Surface(whole.size)
    frames = [painter.draw(target, target.get_rect(), (0, 0), 16, budget=5) for _ in range(4)]
    assert frames == [False, False, False, True]
    assert np.array_equal(pixels(target), pixels(whole))


def test_terrain_without_art_looks_like_what_it_does():
    terrains = {
        "ash": Terrain(name="Ash"),
        "slag": Terrain(name="Slag", move_cost=2),
        "fern": Terrain(name="Fern", cover="soft"),
        "stub": Terrain(name="Stub", move_cost=0, height=1),
        "monolith": Terrain(name="Monolith", move_cost=0, height=5),
    }
    ground = field(terrains, biome="volcano")
    ground.terrain[:5, 3] = range(5)
    looks = [load_looks().of_terrain(name, rules, floor=False) for name, rules in terrains.items()]
    assert [look.form or look.texture for look in looks] == ["grit", "stones", "bush", "rock", "wall"]
    assert GroundPainter(ground, terrains).overview((200, 120)).size == (200, 120)
    assert GroundPainter(ground).picture(8).size == (560, 400)


def test_the_cache_drops_what_was_used_longest_ago():
    shelf = Shelf(250)
    for column in range(3):
        shelf.put((1, column, 0), pygame.Surface((10, 10)))
        shelf.get((1, 0, 0))
    assert [shelf.get((1, column, 0)) is not None for column in range(3)] == [True, False, True]
    assert shelf.pixels == 200
