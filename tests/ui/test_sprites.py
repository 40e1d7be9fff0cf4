import shutil

import pygame
import pytest

from game.base.errors import GameError
from game.base.folders import ASSETS
from game.ui.art.sheets import read_drawings, read_palette
from game.ui.art.sprites import FALLBACK, Sprites

FOLDER = ASSETS / "sprites"
PALETTE = read_palette(FOLDER)
DRAWINGS = read_drawings(FOLDER, PALETTE)
SPRITES = Sprites()


def names(kind):
    return [name for drawn, name in DRAWINGS if drawn == kind]


def picture(surface):
    return surface.get_size(), pygame.image.tobytes(surface, "RGBA")


def solid(surface):
    """Visible pixels, measured from the bottom middle."""
    width, height = surface.get_size()
    return {
        (x - width // 2, y - height): tuple(surface.get_at((x, y)))[:3]
        for x in range(width)
        for y in range(height)
        if surface.get_at((x, y)).a
    }


@pytest.fixture
def folder(tmp_path):
    for name in ("palette.toml", "fallbacks.toml"):
        shutil.copy(FOLDER / name, tmp_path)
    return tmp_path


def test_figures_use_the_palette_and_are_outlined_all_round():
    for art in names("figure") + names("ride"):
        pixels = solid(SPRITES.figure(art))
        assert set(pixels.values()) <= set(PALETTE.colours.values()), art
        for (x, y), colour in pixels.items():
            if not {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= pixels.keys():
                assert colour == PALETTE.outline, art


def test_no_two_figures_share_a_silhouette():
    seen = {}
    for art in names("figure"):
        assert seen.setdefault(frozenset(solid(SPRITES.figure(art))), art) == art


@pytest.mark.parametrize(("kind", "side"), [("icon", 18), ("portrait", 34)])
def test_icons_and_portraits_are_whole_distinct_and_one_size(kind, side):
    surfaces = {art: getattr(SPRITES, kind)(art) for art in names(kind)}
    for art, surface in surfaces.items():
        assert surface.get_size() == (side, side), art
        assert len(solid(surface)) > len(DRAWINGS[kind, art].pixels), art
    assert len({picture(surface) for surface in surfaces.values()}) == len(surfaces)


def test_every_weapon_and_ride_has_an_icon():
    assert set(names("held") + names("ride")) <= set(names("icon"))


def test_each_weapon_looks_different_in_the_hand():
    looks = {picture(SPRITES.figure("ronin", weapon=weapon)) for weapon in [None, *names("held")]}
    assert len(looks) == len(names("held")) + 1


def test_no_weapon_moves_a_figure_off_its_feet():
    for art in names("figure"):
        soles = {point for point in solid(SPRITES.figure(art)) if point[1] == -1}
        for weapon in ("railgun", "polearm", "spear", "shield"):
            armed = solid(SPRITES.figure(art, weapon=weapon))
            assert soles <= armed.keys(), (art, weapon)


@pytest.mark.parametrize("art", ["wastehound", "wheeled_bike"])
def test_the_handless_hold_nothing(art):
    assert picture(SPRITES.figure(art, weapon="rifle")) == picture(SPRITES.figure(art))


@pytest.mark.parametrize("ride", names("ride"))
def test_a_rider_sits_on_the_ride(ride):
    parked, ridden = SPRITES.figure(ride), SPRITES.figure("ronin", ride=ride)
    assert SPRITES.has("figure", ride)
    assert parked.get_height() < ridden.get_height() < parked.get_height() + 20


def test_flipping_mirrors_the_whole_figure():
    right = SPRITES.figure("ronin", weapon="sword", ride="reptar")
    left = SPRITES.figure("ronin", weapon="sword", ride="reptar", flip=True)
    assert solid(left) == {(-1 - x, y): colour for (x, y), colour in solid(right).items()}


def test_the_fallen_lie_flat():
    for art in names("figure") + names("ride"):
        body = SPRITES.fallen(art)
        assert body.get_height() <= body.get_width(), art
        assert picture(body) != picture(SPRITES.figure(art)), art


def test_unknown_art_gets_the_fallback():
    assert not SPRITES.has("figure", "modded")
    for draw in (SPRITES.figure, SPRITES.fallen, SPRITES.icon, SPRITES.portrait):
        assert picture(draw("modded")) == picture(draw(FALLBACK))
    assert picture(SPRITES.figure("ronin", weapon="modded", ride="modded")) == picture(
        SPRITES.figure("ronin", weapon=FALLBACK, ride=FALLBACK)
    )


def test_a_portrait_falls_back_to_the_cached_figure():
    assert SPRITES.portrait("wastehound") is SPRITES.figure("wastehound")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[figure.imp", "cannot be read"),
        ("[statue.imp]\ngrid = 'r'", "unknown kind 'statue'"),
        ("figure = 3", "Expected `object`"),
        ("[figure.imp]", "missing required field `grid`"),
        ("[figure.imp]\ngrid = 'r'\nsize = 2", "unknown field `size`"),
        ("[figure.imp]\ngrid = 'r?'", "figure.imp, row 1: '?' is not in the palette"),
        ("[figure.imp]\ngrid = '''rr\nr'''", "row 2 is 1 wide, but row 1 is 2"),
        ("[figure.imp]\ngrid = '..'", "the grid is empty"),
        ("[figure.imp]\ngrid = '@r@'", "more than one @"),
        ("[figure.imp]\ngrid = 'r'\nstain = '?'", "stain: '?' is not in the palette"),
        ("[held.imp]\ngrid = 'r'", "needs a @"),
        ("[figure.unknown]\ngrid = 'r'", "already drawn in fallbacks.toml"),
    ],
)
def test_a_broken_file_is_named_with_its_cause(folder, text, cause):
    (folder / "imps.toml").write_text(text)
    with pytest.raises(GameError) as error:
        Sprites(folder).figure("imp")
    assert "imps.toml" in str(error.value)
    assert cause in str(error.value)


def test_a_bad_palette_colour_is_named(folder):
    (folder / "palette.toml").write_text("outline = 'k'\n[colours]\nk = 'black'")
    with pytest.raises(GameError, match=r"palette\.toml.*colours"):
        Sprites(folder).icon("imp")


def test_a_missing_fallback_is_named(folder):
    (folder / "fallbacks.toml").unlink()
    with pytest.raises(GameError, match=r"icon\.unknown"):
        Sprites(folder).icon("imp")
