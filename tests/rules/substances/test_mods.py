"""A mod adds a substance and its reactions with TOML alone, and is told of its mistakes."""

from game.content.review import review
from tests.rules.substances.ground import covered, field, spill

TAR = """
[status.tarred]
name = "In tar"
grants = ["rooted"]

[substance.tar]
name = "Tar"
status = "tarred"
form = "liquid"
tags = ["oil"]

[reaction.tar_sets]
name = "The tar sets"
substance = "tar"
meets = "ice"
uses_up = "both"
"""
MISTAKES = """
[substance.pitch]
copy_from = "tar"

[reaction.walls_up]
name = "A wall rises"
substance = "tar"
meets = "tindr"
leaves = "wall"
"""


def reviewed(folder, text):
    (folder / "mod.toml").write_text('id = "tar"\nname = "Tar"\nversion = "1"\n')
    (folder / "tar.toml").write_text(text)
    return review([str(folder)])


def test_a_mods_substance_meets_the_base_games_reactions_and_its_own(tmp_path):
    found = reviewed(tmp_path, TAR)
    assert not found.errors and not found.warnings
    s = field(found.loading.content)
    spill(s, "tar", s.a.tile, 4)
    assert s.ctx.has(s.a, "rooted")
    spill(s, "ice", (2, 0))
    assert (2, 0) not in covered(s)
    tar = covered(s, "tar")
    spill(s, "fire", (0, 2), rounds=0)
    assert covered(s, "fire") == tar and not s.ctx.has(s.a, "rooted")


def test_mistakes_in_the_table_are_named(tmp_path):
    found = reviewed(tmp_path, TAR + MISTAKES)
    shared, walled = (problem.message for problem in found.errors)
    assert "each needs its own" in shared and "could cut a goal off" in walled
    assert ["tinder" in problem.message for problem in found.warnings] == [True]
