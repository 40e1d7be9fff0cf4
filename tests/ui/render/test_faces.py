"""Faces that are built from parts: they differ, they match the figure, and a mod can add to them."""

import pytest

from game.content.assets import Asset
from game.ui.render.sprites.files import read_sprite_files
from game.ui.render.sprites.library import Sprites
from tests.ui.render.test_sprites import picture, solid

SEEDS = range(1, 61)


@pytest.fixture(scope="module")
def sprites():
    return Sprites()


def modded(text):
    return read_sprite_files([Asset("sprites/mine.toml", "mine.toml", text.encode, "mine")])


def test_sixty_people_have_sixty_faces_and_each_keeps_theirs(sprites):
    faces = [picture(sprites.portrait("townsfolk", seed)) for seed in SEEDS]
    assert len(set(faces)) == len(faces)
    assert picture(Sprites().portrait("townsfolk", 7)) == faces[6]


def test_a_face_of_zero_is_the_portrait_as_it_was_drawn(sprites):
    assert picture(sprites.portrait("ronin", 0)) != picture(sprites.portrait("ronin", 5))
    assert picture(sprites.portrait("khia", 0)) == picture(sprites.portrait("khia", 5))


@pytest.mark.parametrize(("art", "shared"), [("townsfolk", ["skin", "cloth"]), ("levy_trooper", ["skin"])])
def test_the_map_figure_has_the_colours_of_the_face(sprites, art, shared):
    sheets = read_sprite_files()
    for seed in SEEDS[:12]:
        face, figure = solid(sprites.portrait(art, seed)), solid(sprites.figure(art, face=seed))
        for name in shared:
            ramp = set(sheets.faces[art].swaps(seed, sheets.palette.colours, [name]).values())
            assert ramp & set(face.values()) & set(figure.values())


def test_a_mods_part_joins_the_recipes_and_changes_only_the_faces_that_get_it():
    before, after = read_sprite_files(), modded("[part.hair_any_mop]\ntop = 2\ngrid = 'nnNN'")
    assert after.problems == []
    picks = [
        [sheets.faces["townsfolk"].parts(seed, sheets.names("part")) for sheets in (before, after)]
        for seed in SEEDS
    ]
    assert {new["hair"] for old, new in picks if old != new} == {"hair_any_mop"}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('copy_from = "humna"', "Did you mean 'human'"),
        ('copy_from = "imp"', "there is no face 'imp'"),
        ('parts = { hat = ["fez"] }', "no part is named 'fez'"),
        ('parts = { tail = ["hat_cap"] }', "tail"),
        ('skin = [["s", "S"]]', "each skin lists 3"),
        ('figure = "nobody"', "no figure 'nobody'"),
        ("hats = 1", "hats"),
    ],
)
def test_a_broken_recipe_is_reported_and_left_out(table, message):
    sheets = modded(f"[face.imp]\n{table}")
    (problem,) = sheets.problems
    assert message in problem.message
    assert "imp" not in sheets.faces
