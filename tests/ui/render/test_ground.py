from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from game.content.assets import Asset
from game.content.schema.combat.ground import Terrain
from game.ui.render.ground.looks import load_looks, problems
from game.ui.render.ground.painter import GroundPainter

UNPAINTED = (255, 0, 255)


def field(palette=("sand",), biome="dunes", size=(70, 50)):
    terrain, elevation = np.zeros(size, np.uint8), np.zeros(size, np.int16)
    return SimpleNamespace(biome=biome, seed=1, palette=list(palette), terrain=terrain, elevation=elevation)


def modded(text):
    return (Asset("ground/looks.toml", "mod/looks.toml", text.encode, "mod"),)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def test_all_core_ground_has_its_own_art(content):
    art = load_looks()
    assert problems(content) == []
    assert set(content.terrain) <= set(art.terrain) and set(content.biome) <= set(art.biome)
    assert all(art.terrain[name].form in ("drawn", "wall") for name in art.drawing)
    assert all(set(each.tags) & set(art.air) for each in content.weather.values() if each.tags)


def test_no_two_places_share_their_colours_or_their_shapes(content):
    looks = [load_looks().biome[name] for name in content.biome]
    assert len({(look.soil, look.crust, look.stone) for look in looks}) == len(looks)
    assert len({(look.style, *look.litter) for look in looks}) == len(looks)


def test_each_style_of_building_has_its_own_shapes():
    def town(style):
        ground = field(["deck", "facade", "roof"], "plain", (8, 8))
        ground.terrain[1:6, 1:6], ground.terrain[2:5, 2:5] = 1, 2
        look = f'[biome.plain]\nsoil = "slab"\ncrust = "rust"\nstone = "steel"\nstyle = "{style}"'
        return pixels(GroundPainter(ground, modded=modded(look)).picture(16)).tobytes()

    styles = ("arcades", "works", "living", "screens", "spires")
    assert len({town(style) for style in styles}) == len(styles)


def test_a_mod_adds_and_replaces_looks_without_touching_the_next_game():
    mod = modded(f'[ramp]\nsand = "{"#0000ff " * 10}"\n[air.acid]\ncolours = ["#00ff00"]')
    assert (pixels(GroundPainter(field(size=(4, 4)), modded=mod).picture(4)) == (0, 0, 255)).all()
    assert "acid" in load_looks(mod).air and "acid" not in load_looks().air


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[terrain.sand]\nramp = "snad"', "no ramp 'snad'"),
        ('[terrain.sand]\nramp = "soil"\nform = "drawn"', "no drawing 'sand'"),
        ('[terrain.sand]\nramp = "soil"\nhalo = "pink"', "a colour like"),
        ('[drawing.wreck]\nsingle = ["12 3"]', "one length"),
        ('[drawing.wreck]\nsingle = ["1?"]', "no ink '?'"),
        ('ramp.sand = "#000000"', "10 colours"),
        ('hour.noon = "#ffffff"', "0 to 23"),
        ("terrain = 3", "not one of the tables"),
        ("[air", "not valid TOML"),
    ],
)
def test_a_faulty_look_is_reported_and_left_out(text, cause):
    mod = modded(f"# A mod\n{text}")
    (problem,) = problems(SimpleNamespace(assets=mod))
    assert (problem.file, problem.line) == ("mod/looks.toml", 2) and cause in problem.message
    assert load_looks(mod) == load_looks()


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


def test_a_hurried_picture_is_a_blur_until_the_work_is_done_in_pieces():
    whole = GroundPainter(field(size=(40, 30))).picture(16)
    painter, target = GroundPainter(field(size=(40, 30))), pygame.Surface(whole.size)
    view = target.get_rect()
    painter.draw(target, view, (0, 0), 16, hurried=True)
    assert len(painter.lacking(view, 16)) == 6 and abs(pixels(target) - pixels(whole)).mean() < 15
    assert sum(painter.prepare(view, 16) for _ in range(20)) == 6
    painter.draw(target, view, (0, 0), 16, hurried=True)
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
    assert GroundPainter(ground, terrains).sketch.size == (70, 50)
    assert GroundPainter(ground).picture(8).size == (560, 400)


def test_what_is_in_view_is_kept_and_what_was_left_behind_is_dropped():
    painter = GroundPainter(field(size=(200, 48)))
    first, last = pygame.Rect(0, 0, 1200, 700), pygame.Rect(2000, 0, 1200, 700)
    for view in (first, last):
        assert not all(painter.prepare(view, 16) for _ in range(30))
        assert not painter.lacking(view, 16)
    assert len(painter.lacking(first, 16)) == 15


@pytest.mark.parametrize("tile_px", [0.75, 1.25, 2.5, 5, 12, 20, 40, 96])
def test_ground_drawn_in_parts_has_no_seams(tile_px):
    painter, whole = GroundPainter(field(size=(120, 120))), pygame.Surface((90, 90))
    parts, start = whole.copy(), max(0, round(16 * tile_px) - 45)
    painter.draw(whole, whole.get_rect(), (start / tile_px,) * 2, tile_px)
    for x in (0, 31, 62):
        for y in (0, 47):
            painter.draw(
                parts, pygame.Rect(x, y, 31, 47), ((start + x) / tile_px, (start + y) / tile_px), tile_px
            )
    assert abs(pixels(parts) - pixels(whole)).max() <= 3


def test_old_shores_give_level_salt_a_relief_that_runs_on_from_chunk_to_chunk():
    ground = field(["salt"], "salt_flats", (128, 64))
    plain = modded('[biome]\nsalt_flats = { soil = "salt", crust = "silt", stone = "silt" }')
    shelved, level = (pixels(GroundPainter(ground, modded=art).picture(4))[..., 1] for art in ((), plain))
    assert (
        shelved.reshape(32, 16, 16, 16).mean(axis=(1, 3)).std()
        > 2 * level.reshape(32, 16, 16, 16).mean(axis=(1, 3)).std()
    )
    steps = abs(np.diff(shelved - level, axis=0)).mean(axis=1)
    assert steps[255] < 2 * steps.mean()
