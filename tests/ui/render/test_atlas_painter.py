from functools import partial
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from pygame import Rect, Surface

from game.ui.render.atlas import icons
from game.ui.render.atlas import painter as painting
from game.ui.render.atlas.looks import load_atlas_looks

BLANK = (255, 0, 255)
SIZE = (20, 12)
LOOKS = load_atlas_looks()
AtlasPainter = partial(painting.AtlasPainter, looks=LOOKS)
place_icon = partial(icons.place_icon, LOOKS)


def country(*palette, size=SIZE, seed=1):
    lands = np.zeros(size, np.uint8)
    lands[size[0] // 2 :] = len(palette) - 1
    return SimpleNamespace(seed=seed, palette=palette, lands=lands, roads=np.zeros(size, np.uint8))


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def drawn(painter, cell_px=16, seen=None):
    target = Surface((SIZE[0] * cell_px, SIZE[1] * cell_px))
    painter.draw(target, target.get_rect(), (0, 0), cell_px, seen)
    return pixels(target)


@pytest.fixture(scope="module")
def painter():
    return AtlasPainter(country("scrub", "salt_flats"))


def test_every_land_has_a_look_of_its_own(content):
    assert set(content.land) == set(LOOKS.tables.land)
    lands = [*content.land, "from_a_mod"]
    pictures = [pixels(AtlasPainter(country(land, size=(8, 8))).picture(16)) for land in lands]
    assert len({picture.tobytes() for picture in pictures}) == len(lands)


def test_a_seed_fixes_the_picture():
    one, again, other = (drawn(AtlasPainter(country("mountains", seed=seed))) for seed in (4, 4, 5))
    assert np.array_equal(one, again) and not np.array_equal(one, other)


def test_painting_in_strips_leaves_no_seam(monkeypatch):
    atlas = country("badlands", "ruin_belt", size=(24, 8))
    in_strips = pixels(AtlasPainter(atlas).picture(16))
    monkeypatch.setattr("game.ui.render.atlas.pixel_grid._STRIP", 24 * 16)
    assert (in_strips != pixels(AtlasPainter(atlas).picture(16))).any(axis=2).sum(axis=1).max() < 4


def test_a_border_wanders_but_keeps_near_its_cells():
    pale = drawn(AtlasPainter(country("ash_plains", "salt_flats")))[..., 2] > 135
    assert pale[: 9 * 16].mean() < 0.05 and pale[11 * 16 :].mean() > 0.85
    assert np.ptp(pale[9 * 16 : 11 * 16].sum(axis=0)) > 6


def test_a_road_is_drawn_through_its_cells():
    atlas = country("scrub")
    atlas.roads[2:18, 5] = 1
    track = (drawn(AtlasPainter(atlas)) == pygame.Color(LOOKS.chart.track)[:3]).all(axis=2)
    assert track[3 * 16 : 17 * 16].any(axis=1).all()
    assert {(x // 16, y // 16) for x, y in np.argwhere(track)} == {(x, 5) for x in range(2, 18)}


@pytest.mark.parametrize("cell_px", [10, 16, 23.5, 48])
def test_drawing_covers_the_map_within_the_area_and_nothing_else(painter, cell_px):
    target, area = Surface((400, 300)), Rect(20, 10, 300, 250)
    target.fill(BLANK)
    painter.draw(target, area, (-2, 0), cell_px)
    shown = painter.picture(cell_px).get_rect(topleft=(20 + 2 * cell_px, 10)).clip(area)
    touched = (pixels(target) != BLANK).any(axis=2)
    assert touched[shown.left : shown.right, shown.top : shown.bottom].all()
    assert touched.sum() == shown.width * shown.height


def test_fog_lies_on_what_is_unseen_and_follows_a_change(painter):
    seen = np.zeros(SIZE, np.uint8)
    seen[:5] = 1
    clear = drawn(painter, 32)
    same = (drawn(painter, 32, seen) == clear).all(axis=2)
    assert same[: 4 * 32].all() and not same[7 * 32 :].any()

    seen[12:15, 4:7] = 1
    after = drawn(painter, 32, seen)
    assert np.array_equal(
        after[13 * 32 : 14 * 32, 5 * 32 : 6 * 32], clear[13 * 32 : 14 * 32, 5 * 32 : 6 * 32]
    )
    assert np.array_equal(after, drawn(AtlasPainter(country("scrub", "salt_flats")), 32, seen))


def test_every_place_has_an_icon_of_its_own(content):
    places = [("city" if town.city else "settlement", name) for name, town in content.town.items()]
    places += [("site", name) for name, site in content.site.items() if site.count]
    places += [(kind, "from_a_mod") for kind in ("city", "settlement", "site", "grave")]
    assert len({pygame.image.tobytes(place_icon(*place), "RGBA") for place in places}) == len(places)


def test_a_dark_town_has_its_lights_out():
    for origin in LOOKS.tables.settlement:
        lit, dark = (pixels(place_icon("settlement", origin, dark)) for dark in (False, True))
        assert dark.max() < 170 < lit.max()
