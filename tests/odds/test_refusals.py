"""When an attack cannot be staged for want of sight, the refusal gives the true cause."""

import pytest

from game import load_content
from game.base.errors import Refusal
from game.odds.duel import Duel, DuelSetup

MOD = """
[item.far_rifle]
copy_from = "assault_rifle"
attack.range = 5000

[creature.ghost_hound]
copy_from = "wastehound"
extend.grants = ["invisible"]
"""


@pytest.fixture(scope="module")
def modded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("far")
    (folder / "mod.toml").write_text('id = "far"')
    (folder / "a.toml").write_text(MOD)
    return load_content([str(folder)])


def test_a_target_in_range_but_beyond_sight(modded):
    with pytest.raises(Refusal, match="is 5000 m away, and Lara Na Valka can see only 2000 m"):
        Duel(modded, DuelSetup("lara", "wastehound", "far_rifle", 5000))
    assert Duel(modded, DuelSetup("lara", "wastehound", "far_rifle", 2000)).metres == 2000


def test_an_invisible_target(modded):
    with pytest.raises(Refusal, match="Ghost hound is invisible to Lara"):
        Duel(modded, DuelSetup("lara", "ghost_hound", metres=30))
