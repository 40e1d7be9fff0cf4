import re

import pygame
import pytest

from game.base.folders import ASSETS
from game.content.loading import load_content
from game.ui.render.sprites import sprite_checks
from game.ui.render.sprites.definitions import KINDS
from game.ui.render.sprites.drawings import to_drawing
from game.ui.render.sprites.face_recipes import matching
from game.ui.render.sprites.files import FALLBACK, read_sprite_files
from game.ui.render.sprites.library import Sprites

SHEETS = read_sprite_files()
SPRITES = Sprites()
PALETTE, names = SHEETS.palette, SHEETS.names
BUNDLED = sorted(path.parent.name for path in (ASSETS.parent / "content").glob("*/mod.toml"))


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


@pytest.mark.parametrize("mod", BUNDLED)
def test_no_content_is_without_its_own_art(mod, content):
    content = content if mod == "core" else load_content([mod])
    assert sprite_checks.problems(content) + sprite_checks.warnings(content) == []
    sketches, owners = read_sprite_files(content.assets).definitions, {}
    wanted = [
        (need.kind, need.art, need.entry) for need in sprite_checks.needs(content) if need.entry[0] != "event"
    ]
    for kind in ("template", "pregen"):
        wanted += [("portrait", e.art or name, (kind, name)) for name, e in content.entries(kind).items()]
    assert [(kind, art) for kind, art, _ in wanted if (kind, art) not in sketches] == []
    for kind, art, entry in [*((kind, FALLBACK, FALLBACK) for kind in KINDS), *wanted]:
        if (kind, art) in sketches:
            look = frozenset(to_drawing(sketches[kind, art]).pixels.items())
            assert owners.setdefault((kind, look), entry) == entry


def test_nothing_is_drawn_that_core_never_shows(content):
    shown = {need.art for need in sprite_checks.needs(content)} | {FALLBACK}
    parts = SHEETS.names("part")
    for recipe in SHEETS.faces.values():
        for patterns in (*recipe.men.values(), *recipe.women.values()):
            picked = {name for pattern in patterns for name in matching(pattern, parts)}
            shown |= {twin + name for name in picked for twin in ("", "back_", "small_")}
    assert [
        key for key in SHEETS.definitions if not {key[1], re.sub(r"_(\d|dark)$", "", key[1])} & shown
    ] == []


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
        subject = art.removesuffix("_dark")  # a thing keeps its shape when its lights go out
        assert seen.setdefault(frozenset(solid(SPRITES.figure(art))), subject) == subject


@pytest.mark.parametrize(
    ("subject", "side"), [("item", 18), ("power", 18), ("status", 14), ("mark_trait", 14)]
)
def test_the_symbols_of_a_kind_are_one_size(content, subject, side):
    assert {SPRITES.symbol(f"{subject}.{name}").size for name in content.entries(subject)} == {(side, side)}


def test_portraits_are_one_size_and_other_pages_have_no_symbol():
    assert {SPRITES.portrait(art).size for art in names("portrait")} == {(34, 34)}
    assert SPRITES.symbol("skill.rifle") is None


@pytest.mark.parametrize("art", ["waste_worm", "siege_walker", "devil_scorpion", "hivelord", "mutant_brute"])
def test_giants_stand_half_as_tall_again_as_a_man(art):
    assert SPRITES.figure(art).height >= 1.5 * SPRITES.figure("cyborg").height


@pytest.mark.parametrize("art", ["ronin", "shantach", "levy_trooper"])
def test_each_armor_looks_different_on_the_body_and_leaves_it_on_its_feet(art):
    figures = [SPRITES.figure(art, armor=armor) for armor in [None, *names("worn")]]
    assert len({picture(figure) for figure in figures}) == len(figures)
    soles = {point for point in solid(figures[0]) if point[1] == -1}
    assert all(soles <= solid(figure).keys() for figure in figures)
    assert picture(SPRITES.fallen(art, armor="lamellar")) != picture(SPRITES.fallen(art))


def test_each_weapon_looks_different_in_the_hand():
    looks = {picture(SPRITES.figure("ronin", weapon=weapon)) for weapon in [None, *names("held")]}
    assert len(looks) == len(names("held")) + 1


def test_no_weapon_moves_a_figure_off_its_feet():
    for art in names("figure"):
        soles = {point for point in solid(SPRITES.figure(art)) if point[1] == -1}
        for weapon in ("railgun", "halberd", "force_glaive", "riot_shield"):
            armed = solid(SPRITES.figure(art, weapon=weapon))
            assert soles <= armed.keys(), (art, weapon)


@pytest.mark.parametrize("art", ["wastehound", "wheeled_bike"])
def test_the_handless_hold_and_wear_nothing(art):
    assert picture(SPRITES.figure(art, weapon="sword", armor="lamellar")) == picture(SPRITES.figure(art))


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
