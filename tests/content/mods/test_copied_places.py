"""Mods that copy or patch the base game's sites and districts."""

import pytest

from game.cli.main import main
from game.content.loading import load_content
from game.mapgen.sites import generate_level


def test_a_copy_with_an_open_layout_grows_to_fit_it(mod):
    layouts = {"rooms": "bunker", "hull": "wrecked_krawler", "burrows": "rat_warren", "rings": "mine"}
    text = "".join(
        f'[site.old_{name}]\ncopy_from = "{base}"\nlayout = "{name}"\n' for name, base in layouts.items()
    )
    content = load_content([mod(text)])
    for name in layouts:
        site = content.site[f"old_{name}"]
        level = generate_level(content, f"old_{name}", site.levels - 1, 1, 3)
        assert site.interior is None and level.placements
        assert "heart" in {fixture.kind for fixture in level.fixtures}


def test_a_copied_district_has_none_of_its_parents_people_and_a_site_takes_more_things(mod):
    text = (
        '[site.quay]\ncopy_from = "janus_district"\n'
        "[site.bunker]\npatch = true\nthings.shrine = 2\n"
        'extend.clutter = [{ terrain = "bones", count = 9 }]\n'
    )
    content = load_content([mod(text)])
    assert not generate_level(content, "quay", 0, 1, 1, ["trader"]).placements
    bunker = generate_level(content, "bunker", 0, 1, 1)
    assert "shrine" in {fixture.kind for fixture in bunker.fixtures} and "bones" in bunker.ground.palette


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("multiply.things.footlocker = 2", "`things` is not set"),
        ("remove.things = { corpse = true }", "`things` is not set"),
        ('remove.clutter = [{ terrain = "crates" }]', "the list has no"),
    ],
)
def test_an_edit_to_what_a_site_does_not_strew_is_an_error_at_its_line(mod, capsys, edit, cause):
    assert main(["check", mod(f"[site.bunker]\npatch = true\n{edit}")]) == 1
    assert any("a.toml:3" in line and cause in line for line in capsys.readouterr().out.splitlines())
