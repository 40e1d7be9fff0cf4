"""The danger warning, and the overlay of watched ground, count every foe that the party knows of."""

import pytest

from game.protocol import commands as do
from game.rules.combat.odds import Odds, combine_odds
from game.view.look import Look
from tests.scene import Scene, person, who

RIFLEMAN = person(kit=["assault_rifle"], skills={"rifle": 3}, dx=3)
OPEN = (2, 8)


def behind_a_wall(content, vipers):
    """The hero has seen three riflemen and stepped behind a wall. The vipers are nearer, but out of reach."""
    rows = [list("...#.............." if y < 7 else "." * 18) for y in range(20)]
    rows[8][2], cast = "a", {"a": person()}
    for number, letter in enumerate("BCDEFGHIJ"[:vipers]):
        rows[19 - number // 5][number % 5], cast[letter] = letter, who("glass_viper")
    for number, letter in enumerate("XYZ"):
        rows[7 + number][16], cast[letter] = letter, RIFLEMAN
    s = Scene(content, "\n".join(map("".join, rows)), **cast)
    s.begin(s.a)
    look = Look(s.ctx)
    shots = [look.threat(foe.id).forecasts[0] for foe in (s.X, s.Y, s.Z)]
    return s, combine_odds(Odds(shot.hit, shot.damage) for shot in shots).at_least(s.a.lf)


@pytest.mark.parametrize("vipers", [0, 9])
def test_harmless_foes_do_not_crowd_out_the_dangerous(content, vipers):
    s, chance = behind_a_wall(content, vipers)
    s.a.tile = (2, 5)
    assert chance > 0.8
    assert Look(s.ctx).peril(do.Move(OPEN)).chance == pytest.approx(chance)


def test_foes_that_have_just_gone_out_of_sight_still_count(content):
    s, chance = behind_a_wall(content, 0)
    s.move(s.a, 0, -3)
    s.end(s.a)
    s.begin(s.a)
    assert not any(s.sees(s.a, foe) for foe in (s.X, s.Y, s.Z))
    assert Look(s.ctx).peril(do.Move(OPEN)).chance == pytest.approx(chance)


def test_the_watched_ground_counts_the_farthest_foe_too(content):
    picture = "aBCDEFGHI#. .........#. .........#J"
    s = Scene(content, picture, **{letter: person() for letter in "aBCDEFGHIJ"})
    s.begin(s.a)
    assert Look(s.ctx).watched()[10, 0]
