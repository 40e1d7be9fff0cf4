"""The AI uses a drug, smoke or an antidote when it would help, and keeps it otherwise."""

import pytest

from game.rules.effects import statuses
from tests.scene import duel, person


def used(content, item, foe, metres=24, poisoned=False, gun="assault_rifle", **changes):
    s = duel(content, foe, person(kit=[gun, item], profile="rifleman", **changes), metres)
    if poisoned:
        statuses.apply(s.ctx, s.B, "envenomed", 3)
    s.ai(s.B)
    return all(owned.kind != item for owned in s.B.items)


def gunman():
    return person(kit=["assault_rifle", "light_ceramic"], skills={"rifle": 3}, lf=60)


@pytest.mark.parametrize("poisoned", [False, True])
def test_antivenom_is_for_the_poisoned(content, poisoned):
    assert used(content, "antivenom", person(lf=60), poisoned=poisoned) == poisoned


@pytest.mark.parametrize("hurt", [False, True])
def test_smoke_is_for_the_hurt_under_fire(content, hurt):
    skills = {"thrown_weapons": 1}
    assert (
        used(content, "smoke_grenade", gunman(), 60, gun="dagger", skills=skills, lf=8 if hurt else 80)
        == hurt
    )


def test_a_drug_is_taken_only_if_it_suits_the_fight(content):
    rifle = {"rifle": 3}
    assert used(content, "deadeye", gunman(), skills=rifle)
    assert not used(content, "fury", gunman(), skills=rifle)
    assert not used(content, "deadeye", person(lf=60), 100, skills=rifle)
