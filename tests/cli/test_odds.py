import pytest


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("magda_stern wastehound --weapon assault_rifle --burst --range 70", (0.340, 2.382, 0.063)),
        ("khia devil_scorpion --weapon forceblade --charge", (0.756, 7.346, 0.000)),
        ("shantach dv_108 --weapon heavy_machine_gun --range 80 --cover soft", (0.412, 1.130, 0.018)),
    ],
)
def test_the_reference_odds(wasteworld, line, figures):
    odds = wasteworld(f"odds {line} --json").json
    assert (odds["hit"], odds["mean_damage"], odds["down"]) == pytest.approx(figures, abs=0.0005)
    assert sum(odds["damage"].values()) == pytest.approx(1)
    assert sum(int(amount) * p for amount, p in odds["damage"].items()) == pytest.approx(odds["mean_damage"])


@pytest.mark.parametrize(
    ("line", "down", "within"),
    [
        ("wastehound magda_stern --weapon bite --charge", 0.15, 0.005),
        ("skavenger_raider magda_stern --weapon assault_rifle --burst --range 30", 0.12, 0.005),
        ("skavenger_raider magda_stern --weapon assault_rifle --burst --range 70", 0.037, 0.0005),
        (
            "skavenger_raider magda_stern --weapon assault_rifle --burst --range 70 --cover hard",
            0.009,
            0.0005,
        ),
    ],
)
def test_how_often_magda_is_dropped(wasteworld, line, down, within):
    assert wasteworld(f"odds {line} --json").json["down"] == pytest.approx(down, abs=within)


def test_her_rifle_barely_hurts_a_scorpion_and_cannot_touch_a_demon(wasteworld):
    rifle = "--weapon assault_rifle --burst --json"
    assert 0 < wasteworld(f"odds magda_stern devil_scorpion {rifle}").json["mean_damage"] < 2
    assert wasteworld(f"odds magda_stern demon {rifle}").json["damage"] == {"0": pytest.approx(1)}


@pytest.mark.parametrize(
    ("option", "change"),
    [
        ("--cover soft", -2),
        ("--cover HARD", -4),
        ("--light dim", -2),
        ("--light night", -4),
        ("--range 31", -4),
    ],
)
def test_each_option_shows_as_a_modifier(wasteworld, option, change):
    def bonus(more):
        odds = wasteworld(f"odds khia wastehound --weapon assault_rifle --json {more}").json
        return sum(modifier["value"] for modifier in odds["modifiers"])

    assert bonus(option) - bonus("") == change


def test_moving_and_defending_change_the_odds(wasteworld):
    def hit(more):
        return wasteworld(f"odds lara khia --weapon assault_rifle --json {more}").json["hit"]

    assert (
        hit("--moved run") < hit("--moved walk") < hit("") == hit("--defence dodge") < hit("--defence none")
    )


def test_ids_ignore_case_spaces_and_hyphens(wasteworld):
    loose = wasteworld("odds 'Magda Stern' DV-108 --weapon 'Assault Rifle' --json").json
    assert loose == wasteworld("odds magda_stern dv_108 --weapon assault_rifle --json").json


def test_a_simulation_repeats_with_its_seed(wasteworld):
    line = "odds khia wastehound --weapon sword --simulate 200 --json --seed"
    first, again, other = (wasteworld(line, seed).json for seed in ("-7", "-7", "dust"))
    assert first == again
    assert first["damage"] != other["damage"]


def test_the_table_shows_the_same_figures(wasteworld):
    out = wasteworld("odds magda_stern wastehound --weapon assault_rifle --burst --range 70").out
    assert all(text in out for text in ("34.0%", "2.38", "6.3%", "Long range -4"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--weapon assault_rifle --range 502", "reaches 500 m"),
        ("--weapon hea_grenade --range 200", "200 m away"),
        ("--weapon sword --range 10", "close weapon"),
        ("--weapon sword --charge --range 100", "with a charge"),
        ("--weapon railgun --burst", "cannot fire a burst"),
        ("--weapon sword --burst", "cannot fire a burst"),
        ("--weapon assault_rifle --defence parry", "cannot parry"),
        ("--weapon hea_grenade --defence parry", "cannot be parried"),
        ("--weapon assault_rifle --charge", "needs a close weapon"),
        ("--weapon assault_rifle --range 2", "Only a pistol"),
        ("--weapon autopistol --range 2 --cover hard", "no room for cover"),
        ("--weapon rebreather", "no attack"),
        ("--weapon psionic_blast", "Psyker"),
        ("--weapon asault_rifle", "Did you mean 'assault_rifle'"),
        ("--light nihgt", "Did you mean 'night'"),
        ("--cover sotf", "Did you mean 'soft'"),
        ("--range -4", "whole number"),
        ("--range far", "whole number"),
        ("--simulate 0", "whole number"),
    ],
)
def test_an_impossible_request_says_why(wasteworld, options, message):
    ran = wasteworld(f"odds magda_stern khia --json {options}")
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
