"""Side views of lands, places and endings, and the art that mods add to them and to the chart."""

import re
from dataclasses import replace

import pygame
import pytest

from game.base.folders import ASSETS
from game.content.assets import Asset
from game.ui.render.atlas import looks as atlas
from game.ui.render.atlas.icons import place_icon
from game.ui.render.sprites.library import Sprites
from game.ui.render.vista import looks
from game.ui.render.vista.painter import VistaSubject, paint_vista

SIZE = (150, 60)


def painted(content, outlook, size=SIZE):
    return pygame.image.tobytes(paint_vista(content, outlook, size), "RGB")


def with_asset(content, name, text):
    return replace(content, assets=(Asset(name, f"mod/{name}", text.encode, "mod"),))


def test_every_land_town_site_and_ending_has_a_picture_of_its_own(content):
    sites = [name for name, site in content.site.items() if site.count]
    roofed = [name for name, biome in content.biome.items() if biome.indoors]
    marks = [("city" if town.city else "settlement", name) for name, town in content.town.items()]
    marks += [("site", name) for name in sites] + [("ending", name) for name in content.ending]
    marks += [(kind, "from_a_mod") for kind in ("city", "settlement", "site", "ending", "grave")]
    biomes = [*(land.ground for land in content.land.values()), *roofed]
    outlooks = [VistaSubject(name, 1) for name in (*biomes, "")] + [
        VistaSubject("", 1, (), *mark) for mark in marks
    ]
    assert len({painted(content, outlook) for outlook in outlooks}) == len(outlooks)
    art = looks.load_vistas()
    assert [set(ctx) for ctx in (art.biome, art.town, art.site, art.ending)] == [
        set(names) for names in (biomes, content.town, sites, content.ending)
    ]


def test_no_shape_goes_unused():
    art = looks.load_vistas()
    tables = (art.biome, art.town, art.site, art.ending, art.fallback)
    layers = [layer for ctx in tables for vista in ctx.values() for layer in vista.layers]
    assert {name for layer in layers for name in layer.draw.split()} == set(art.shape)


def test_the_hour_the_weather_and_a_blackout_all_show(content):
    noon = VistaSubject("dunes", 1, (), "city", "janus")
    hours = [noon._replace(brightness=level) for level in (1, 0.6, 0.3)] + [
        noon._replace(brightness=0.3, dark=True)
    ]
    light = [sum(painted(content, outlook)) for outlook in hours]
    assert light == sorted(set(light), reverse=True)
    skies = {painted(content, noon._replace(weather=tuple(each.tags))) for each in content.weather.values()}
    assert len(skies) == len(content.weather)


@pytest.mark.parametrize("size", [(8, 8), (700, 9), (9, 300)])
def test_a_picture_of_any_shape_is_painted(content, size):
    outlook = VistaSubject("badlands", 0.6, ("storm",), "city", "hydra")
    assert len(set(painted(content, outlook, size))) > 8


def test_the_manuals_example_gives_a_mods_town_a_skyline(content):
    example = re.search("```toml(.*?)```", (ASSETS / "vistas/README.md").read_text("utf-8"), re.DOTALL)[1]
    modded, outlook = (
        with_asset(content, "vistas/a.toml", example),
        VistaSubject("", 1, (), "city", "last_light"),
    )
    assert looks.problems(modded) == []
    assert painted(modded, outlook) != painted(content, outlook)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[shape]\nkeep = "bocks rust.5 0 0 4 4"', "no stroke 'bocks'"),
        ('[shape]\nkeep = "box rust 0 0 4 4"', "an ink is a ramp and a step"),
        ('[shape]\nkeep = "box rost.5 0 0 4 4"', "no ramp 'rost'"),
        ('[shape]\nkeep = "box rust.5 0 0 4"', "a box needs x, y"),
        ('[shape]\nkeep = "box rust.5 0 0 4 nan"', "'nan' is not a number"),
        ('[shape]\nkeep = "line rust.5 0 0 4"', "2 or more points"),
        ('[shape]\nkeep = "box rust.5 0 0 4 4 * 300 1 1"', "a count from 1 to 60"),
        ('[town]\nshogunate.layers = [{ draw = "kepe" }]', "no shape 'kepe'"),
        ('[town]\nshogunate.layers = [{ draw = "keep", every = 0 }]', "every"),
    ],
)
def test_a_faulty_vista_is_reported_and_left_out(content, text, complaint):
    modded, outlook = with_asset(content, "vistas/a.toml", text), VistaSubject("", 1, (), "city", "shogunate")
    (problem,) = looks.problems(modded)
    assert complaint in problem.message and (problem.file, problem.line) == ("mod/vistas/a.toml", 2)
    assert painted(modded, outlook) == painted(content, outlook)


def test_a_mod_adds_a_land_and_an_icon_to_the_chart(content):
    text = '[land]\nbog = { ramp = "mud", relief = "pools" }\n[site]\nwell = "hh hh"'
    modded = with_asset(content, "atlas/a.toml", text)
    art = atlas.load_atlas_looks(modded.assets)
    assert atlas.problems(modded) == [] and art.of_land("bog").relief == "pools"
    assert place_icon(art, "site", "well").size == (4, 4)
    assert atlas.load_atlas_looks().of_land("bog").relief == "hills"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[site]\nmine = "k.q"', "no ink 'q'"),
        ('[site]\nmine = ""', "from 1 to 64 pixels"),
        ('[land]\nscrub = { ramp = "mood", relief = "pools" }', "no ramp 'mood'"),
        ('[land]\nscrub = { ramp = "mud", relief = "pools", marks = { torn = 1 } }', "no mark 'torn'"),
    ],
)
def test_faulty_chart_art_is_reported_and_left_out(content, text, complaint):
    modded = with_asset(content, "atlas/a.toml", text)
    (problem,) = atlas.problems(modded)
    assert complaint in problem.message and problem.line == 2
    assert atlas.load_atlas_looks(modded.assets).tables == atlas.load_atlas_looks().tables


def test_passers_by_differ_and_a_figure_without_variants_is_itself():
    sprites = Sprites()
    faces = {pygame.image.tobytes(sprites.figure(sprites.one_of("townsfolk", n)), "RGBA") for n in range(12)}
    assert len(faces) == 6
    assert {sprites.one_of("beggar", n) for n in range(12)} == {"beggar"}
