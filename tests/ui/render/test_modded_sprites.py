import io
import struct
import subprocess
import sys
import zlib

import pygame
import pytest

from game.content.assets import Asset, assets_in
from game.content.loading import load_content
from game.ui.render.sprites import sprite_checks
from game.ui.render.sprites.drawings import to_drawing
from game.ui.render.sprites.files import read_sprite_files
from game.ui.render.sprites.library import Sprites

OWN = Sprites()
TEAL = (0x20, 0xC0, 0xA0)
ENTRIES = """
[item.long_rifle]
copy_from = "assault_rifle"
[item.longer_rifle]
copy_from = "long_rifle"
[item.shiv]
copy_from = "sword"
art = "dagger"
[status.smouldering]
copy_from = "burning"
[creature.imp]
copy_from = "levy_trooper"
[pregen.twin]
copy_from = "khia"
[pregen.stranger]
copy_from = "khia"
"""


def picture(surface):
    return surface.size, pygame.image.tobytes(surface, "RGBA")


def png(size=(6, 9), colour=(*TEAL, 255)):
    image, file = pygame.Surface(size, pygame.SRCALPHA), io.BytesIO()
    image.fill(colour, (1, 1, size[0] - 2, size[1] - 2))
    pygame.image.save(image, file, "png")
    return file.getvalue()


def claiming(width, height, data):
    """The same PNG under a sound header that gives another size."""
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def assets(files, mod="imps"):
    encoded = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    return [Asset(f"sprites/{name}", name, lambda data=data: data, mod) for name, data in encoded.items()]


def modded(folder, entries, files):
    (folder / "mod.toml").write_text('id = "imps"\nname = "Imps"')
    (folder / "imps.toml").write_text(entries)
    for asset in assets(files):
        path = folder / "assets" / asset.name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(asset.read())
    return load_content([str(folder)])


@pytest.fixture(scope="module")
def imps(tmp_path_factory):
    files = {
        "figure/imp.png": png(),
        "figure/stranger.png": png((8, 9)),
        "held/long_rifle.png": png((12, 4)),
        "icon/club.png": png(colour=(9, 9, 9, 20)),
        "icon/unknown.png": png(colour=(9, 9, 9, 20)),
        "imps.toml": "[figure.imp]\nmark = [4, 4]",
    }
    return modded(tmp_path_factory.mktemp("imps"), ENTRIES, files)


def test_a_copy_looks_like_its_parent_and_passes_the_check(imps):
    sprites = Sprites(imps)
    assert sprite_checks.problems(imps) + sprite_checks.warnings(imps) == []
    assert picture(sprites.icon("longer_rifle")) == picture(OWN.icon("assault_rifle"))
    assert picture(sprites.symbol("status.smouldering")) == picture(OWN.symbol("status.burning"))
    assert picture(sprites.symbol("item.shiv")) == picture(OWN.icon("dagger"))
    assert picture(sprites.portrait("twin")) == picture(OWN.portrait("khia"))


def test_a_copy_with_its_own_figure_does_not_take_its_parents_face(imps):
    sprites = Sprites(imps)
    assert sprites.portrait("stranger") is sprites.figure("stranger")


def test_a_png_is_outlined_and_holds_a_weapon_at_its_mark(imps):
    sprites = Sprites(imps)
    imp = sprites.figure("imp")
    assert imp.size == (6, 9) and imp.get_at((3, 4))[:3] == TEAL and imp.get_at((0, 0)).a == 0
    assert sprites.figure("imp", weapon="longer_rifle").width > 18


def test_a_png_too_faint_to_show_leaves_the_games_own_sprite(imps):
    for art in ("club", "no_such_item"):
        assert picture(Sprites(imps).icon(art)) == picture(OWN.icon(art))


def test_missing_art_is_placed_at_its_entry(tmp_path):
    entries = '[item.lamp]\nname = "Lamp"\ncost = 5\n\n[item.shiv]\ncopy_from = "lamp"\nart = "dager"\n'
    content = modded(tmp_path, entries, {})
    (problem,), (warning,) = sprite_checks.problems(content), sprite_checks.warnings(content)
    assert problem.file.endswith("imps.toml") and problem.line == 7
    assert "Did you mean 'dagger'?" in problem.message
    assert warning.line == 1 and "[icon.lamp]" in warning.message


def test_a_misspelt_sprite_is_pointed_out_but_not_one_that_is_copied(tmp_path):
    files = {"icon/swrod.png": png(), "a.toml": "[icon.base]\ngrid = 'r'\n[icon.club]\ncopy_from = 'base'"}
    (warning,) = sprite_checks.warnings(modded(tmp_path, "", files))
    assert warning.file.endswith("swrod.png") and "Did you mean 'sword'?" in warning.message


def test_the_examples_in_the_readme_work_and_a_mods_colours_are_its_own():
    readme = next(asset for asset in assets_in("sprites") if asset.name.endswith(".md")).read().decode()
    examples = {f"{n}.toml": text.split("```")[0] for n, text in enumerate(readme.split("```toml")[1:])}
    sheets = read_sprite_files(assets(examples) + assets({"b.toml": "[icon.b]\ngrid = 'Z'"}, "other"))
    assert [problem.file for problem in sheets.problems] == ["b.toml"]
    assert (0x7A, 0x52, 0x30) in to_drawing(sheets.definitions["icon", "flint_knife"]).pixels.values()
    before, after = (
        to_drawing(each["figure", "wastehound"]).pixels for each in (sheets.own, sheets.definitions)
    )
    assert before.keys() == after.keys() and TEAL in after.values()


def test_recolours_add_up_in_any_order_of_tables():
    text = "[icon]\nc = { copy_from = 'b', recolour = { g = 'y' } }\n"
    text += "b = { copy_from = 'a', recolour = { r = 'g', g = 'r' } }\na = { grid = 'rg' }"
    sheets = read_sprite_files(assets({"a.toml": text}))
    colours = sheets.palette.colours
    assert to_drawing(sheets.definitions["icon", "c"]).pixels == {(0, 0): colours["y"], (1, 0): colours["r"]}


@pytest.mark.parametrize(
    ("name", "data", "line", "cause"),
    [
        ("a.toml", "\n[figure.imp", 2, "TOML"),
        ("a.toml", "[figures.imp]\ngrid = 'r'", 1, "Did you mean 'figure'?"),
        ("a.toml", "figure = 3", 1, "as a table"),
        ("a.toml", "[figure.imp]", 1, "add figure/imp.png"),
        ("a.toml", "[icon.club]\ngrid = 'r'\nrecolor = {}", 3, "Did you mean 'recolour'?"),
        ("a.toml", "[icon.club]\ngrid = '''\nrr\nrr\nrQ\n'''", 5, "not in the palette. Did you mean 'q'?"),
        ("a.toml", "[icon.club]\ngrid = '''rr\nr'''", 3, "row 2 is 1 wide, but row 1 is 2"),
        ("a.toml", "[icon.club]\ngrid = 'r r'", 2, "write . for nothing"),
        ("a.toml", "[icon.club]\ngrid = '..'", 2, "the grid is empty"),
        ("a.toml", f"[icon.club]\ngrid = '{'r' * 129}'", 2, "at most 128"),
        ("a.toml", "[icon.club]\ngrid = '@r@'", 2, "more than one @"),
        ("a.toml", "[icon.club]\ngrid = 'r'\nstain = '?'", 3, "'?' is not in the palette"),
        ("a.toml", "[icon.club]\ngrid = 'r'\nmark = [1, 0]", 3, "outside the picture"),
        ("a.toml", "[icon.club]\ngrid = 'r'\nmark = 3", 3, "write mark as [3, 5]"),
        ("a.toml", "[held.club]\ngrid = 'r'", 2, "needs a @ at its grip"),
        ("a.toml", "[icon.club]\ncopy_from = 'swrod'", 2, "Did you mean 'sword'?"),
        ("a.toml", "[icon.a]\ncopy_from = 'b'\n[icon.b]\ncopy_from = 'a'", 4, "in a circle"),
        ("a.toml", "[colours]\nZ = 'black'", 2, "#20c0a0"),
        ("icon/club.png", b"GIF89a" * 9, 1, "not a PNG"),
        ("icon/club.png", png()[:-20], 1, "damaged"),
        ("icon/club.png", claiming(60000, 60000, png()), 1, "60000 by 60000"),
        ("icon/club.png", claiming(2, 2, png((99, 99))), 1, "damaged"),
        ("icon/club.png", png(colour=(0, 0, 0, 0)), 1, "wholly transparent"),
        ("icons/club.png", png(), 1, "Did you mean 'icon'?"),
        ("icon/club.jpg", b"", 1, "save it as a PNG"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "",
)
def test_a_broken_sprite_is_placed_and_explained_and_replaces_nothing(name, data, line, cause):
    sheets = read_sprite_files(assets({name: data}))
    (problem,) = sheets.problems
    assert (problem.file, problem.line) == (name, line)
    assert cause in problem.message
    assert sheets.definitions == sheets.own


def test_one_mod_cannot_draw_a_sprite_twice():
    grid = "[icon.imp]\ngrid = 'r'"
    sheets = read_sprite_files(assets({"a.toml": grid, "b.toml": grid, "icon/imp.png": png()}))
    assert [problem.message for problem in sheets.problems] == [
        "icon.imp is already drawn in a.toml; keep one",
        "icon.imp: it is also drawn by icon/imp.png; keep one",
    ]


def test_the_check_needs_no_pygame():
    probe = "import sys, game.ui.render.sprites.sprite_checks; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe], check=False).returncode == 0
