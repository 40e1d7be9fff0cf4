import math

import pytest

from game import Refusal
from game.odds import calculator
from game.odds.duel import Duel, DuelSetup

CASES = {
    "single shot": DuelSetup("lara", "khia", "railgun"),
    "semi-automatic": DuelSetup("lara", "wastehound", "autopistol", burst=True),
    "fully automatic": DuelSetup("magda_stern", "wastehound", "assault_rifle", 70, burst=True),
    "bursts only": DuelSetup("shantach", "dv_108", "heavy_machine_gun", 80, cover="soft"),
    "a shotgun against armor": DuelSetup("lara", "dv_108", "shotgun", burst=True),
    "hopeless": DuelSetup("lara", "khia", "assault_rifle", 90, True, "hard", "ran", light="night"),
    "undefended charge": DuelSetup("khia", "devil_scorpion", "forceblade", gait="charged", defence="none"),
    "no megasuccesses": DuelSetup("khia", "shantach", "forceblade", options=("no_megasuccess",)),
    "parried": DuelSetup("wastehound", "khia", "bite", defence="parry"),
    "dodged": DuelSetup("lara", "khia", "unarmed", defence="dodge"),
    "thrown": DuelSetup("magda_stern", "king_rat", "shuriken"),
    "grenade": DuelSetup("magda_stern", "wastehound", "hea_grenade", 10),
    "undodged grenade": DuelSetup("magda_stern", "demon", "plasma_grenade", 8, defence="none"),
    "psi": DuelSetup("psycher", "dv_108", "psionic_blast"),
    "psi on the living": DuelSetup("psycher", "shantach", "psionic_blast"),
}


@pytest.mark.parametrize("question", CASES.values(), ids=CASES)
@pytest.mark.parametrize("attacks", [300, pytest.param(10_000, marks=pytest.mark.soak)])
def test_real_attacks_agree_with_the_exact_odds(content, question, attacks):
    duel = Duel(content, question)
    exact, counted = calculator.exact(duel), calculator.simulated(duel, range(attacks))

    def near(chance, share):
        return abs(chance - share) <= 4 * math.sqrt(max(0, chance * (1 - chance)) / attacks) + 1 / attacks

    variance = sum(chance * (amount - exact.mean) ** 2 for amount, chance in exact.damage.items())
    assert sum(exact.damage.values()) == pytest.approx(1)
    assert near(exact.hit, counted.hit)
    assert near(exact.at_least(duel.defender.lf), counted.at_least(duel.defender.lf))
    assert abs(exact.mean - counted.mean) <= 4 * math.sqrt(variance / attacks)
    assert all(exact.damage.get(amount) for amount in counted.damage)
    assert calculator.exact(duel) == exact


@pytest.mark.parametrize("cover", ["none", "soft", "hard"])
def test_the_defender_stands_at_exactly_the_range_asked_for(content, cover):
    for metres in (4, 5, 7, 30, 31, 77, 499, 500):
        duel = Duel(content, DuelSetup("magda_stern", "khia", "assault_rifle", metres, cover=cover))
        assert duel.metres == metres
        assert duel.ctx.grid.cover(duel.attacker.tile, duel.defender.tile) == cover


def test_every_weapon_can_be_issued_and_is_within_close_range_by_default(content):
    weapons = [name for name, item in content.item.items() if item.attack and item.slot == "hand"]
    assert len(weapons) > 15
    for name in weapons:
        duel = Duel(content, DuelSetup("shantach", "king_rat", name))
        assert "long_range" not in duel.aim().check.tags
        assert "off_hand" not in duel.aim().check.tags
        assert calculator.exact(duel).hit > 0


def test_a_beast_cannot_be_issued_a_gun(content):
    with pytest.raises(Refusal, match="no hands"):
        Duel(content, DuelSetup("wastehound", "khia", "assault_rifle"))
