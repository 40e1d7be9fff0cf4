"""Each weapon in the book, used once: five successes, against a dodge that fails."""

import pytest

from game.protocol.events import Attacked
from tests.scene import duel, only, person


def armed(content, weapon, skill, metres):
    return duel(content, person(kit=[weapon], skills={skill: 0}), person(lf=40), metres)


@pytest.mark.parametrize(
    ("weapon", "skill", "damage"),
    [
        ("chainsword", "blade", 9),
        ("dagger", "blade", 5),
        ("sword", "blade", 5),
        ("greatsword", "blade", 6),
        ("forceblade", "forceblade", 5),
        ("power_gauntlet", "unarmed_combat", 12),
        ("axe", "bludgeon", 5),
        ("club", "bludgeon", 5),
        ("spear", "bludgeon", 5),
        ("greataxe", "bludgeon", 6),
        ("halberd", "bludgeon", 6),
    ],
)
def test_a_blow(content, weapon, skill, damage):
    s = armed(content, weapon, skill, 2)
    hit = only(s.attack(s.a, s.B, dice=[15, 2]), Attacked)
    assert (hit.weapon, s.B.lf) == (content.item[weapon].name, 40 - damage)


@pytest.mark.parametrize(
    ("weapon", "skill", "damage"),
    [
        ("assault_rifle", "rifle", 5),
        ("autopistol", "handgun", 5),
        ("blaster", "rifle", 7),
        ("blaster_pistol", "handgun", 7),
        ("laser_pistol", "handgun", 5),
        ("laser_rifle", "rifle", 5),
        ("railgun", "rifle", 10),
        ("shotgun", "rifle", 7),
    ],
)
def test_a_single_shot(content, weapon, skill, damage):
    s = armed(content, weapon, skill, 10)
    s.attack(s.a, s.B, dice=[15, 2])
    assert s.B.lf == 40 - damage


def test_each_hit_from_a_heavy_machine_gun(content):
    s = armed(content, "heavy_machine_gun", "heavy_weapon", 100)
    burst = only(s.attack(s.a, s.B, burst=True, dice=[15, 2, 2]), Attacked)
    assert (burst.hits, s.B.lf) == (2, 40 - 2 * 7)
