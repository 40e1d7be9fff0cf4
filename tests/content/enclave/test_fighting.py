"""One initiative, one defence, stunts and pushing."""

from collections import Counter
from itertools import product

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked, RoundBegan, Used
from game.protocol.prompts import Choice
from game.rules.combat import targeting
from game.rules.effects import statuses
from game.saves.codec import WorldCodec, decode_world
from game.state.steps import PhaseStep
from game.view.combat.field import field_view
from tests.scene import Scene, duel, every, only, person, terms


def fencer(**changes):
    return person(**{"kit": ["sword"], "skills": {"blade": 0}, "lf": 40, **changes})


def gunman(**changes):
    return person(**{"kit": ["autopistol"], "skills": {"handgun": 0}, "lf": 40, **changes})


def offered(s):
    return {option.label: option for option in s.prompt.options} if isinstance(s.prompt, Choice) else {}


def choose(s, label, dice=None):
    return s.submit(do.Choose(offered(s)[label].id), dice)


def next_round(s, dice):
    s.map.queue = []
    return [(each.who.id, each.die) for each in only(s.play(dice, ai=False), RoundBegan).order]


def test_initiative_is_rolled_once_until_a_stunt_seizes_it(enclave):
    s = duel(enclave, fencer(), fencer())
    assert next_round(s, [3, 18]) == [(s.B.id, 18), (s.a.id, 3)]
    s.attack(s.a, s.B, dice=[14, 2])
    choose(s, "Seize the initiative", [6 - 1])
    while s.acting(s.B):
        s.end(s.B)
    assert next_round(s, []) == [(s.a.id, 3), (s.B.id, 18)]


@pytest.mark.parametrize(("kit", "defences"), [([], 1), (["riot_shield"], 2), (["assize_shield"], 2)])
def test_defences_run_out_until_the_next_round(enclave, kit, defences):
    s = duel(enclave, gunman(), person(kit=kit, lf=40), metres=10)
    s.attack(s.a, s.B, dice=[2])
    for _ in range(defences):
        assert only(s.attack(s.a, s.B, dice=[11, 11]), Attacked).outcome == "defended"
    assert not s.aim(s.a, s.B).defences
    assert only(s.attack(s.a, s.B, dice=[11, ...]), Attacked).net == 1
    next_round(s, [10, 5])
    assert s.aim(s.a, s.B).defences


def test_the_odds_of_two_blows_count_the_one_defence(enclave):
    """Against every fall of the dice. A second blow is defended only if the first went wide."""
    swords = ["sword", {"item": "sword", "place": "left_hand"}]
    s = duel(enclave, fencer(kit=swords), person(lf=99), options=["no_megasuccess"])
    plan = targeting.plan_attack(s.ctx, PhaseStep(s.a.id, start=s.a.tile), s.strike(s.a, s.B))
    (main,), (off,) = plan.aims(s.ctx)
    counted = Counter()
    for first, second, dodge in product(range(1, 21), repeat=3):
        landed = [
            (n, aim) for die, aim in ((first, main), (second, off)) if (n := die + aim.check.bonus - 10) > 0
        ]
        nets = [(n - max(0, dodge - 10) * (index == 0), aim) for index, (n, aim) in enumerate(landed)]
        counted[sum(aim.blow.damage(net) for net, aim in nets if net > 0)] += 1 / 20**3
    shown = {amount: chance for amount, chance in plan.odds(s.ctx)[0].damage.items() if chance}
    assert shown == pytest.approx(dict(counted))


@pytest.mark.parametrize(
    ("stunt", "cost", "done"),
    [
        ("Strike home", 0, lambda s: not s.B.statuses),
        ("Knock down", 3, lambda s: s.B.status("prone")),
        ("Disarm", 4, lambda s: not s.B.items and s.map.piles[0].tile == s.B.tile),
    ],
)
def test_a_stunt_is_paid_for_out_of_the_damage(enclave, stunt, cost, done):
    s = duel(enclave, fencer(), fencer())
    full = s.aim(s.a, s.B).blow.damage(6)
    s.attack(s.a, s.B, dice=[16, 2])
    assert f"{full - cost} damage" in offered(s)[stunt].text
    hit = only(choose(s, stunt, [1]), Attacked)
    assert hit.damage == 40 - s.B.lf == full - cost == sum(terms(hit.per_hit).values())
    assert done(s)


def test_a_hit_keeps_one_success_and_a_felling_blow_asks_nothing(enclave):
    s = duel(enclave, fencer(), fencer())
    s.attack(s.a, s.B, dice=[14, 2])
    assert "Knock down" in offered(s)
    assert "Disarm" not in offered(s)
    s = duel(enclave, fencer(), fencer(lf=2))
    s.attack(s.a, s.B, dice=[19, 2])
    assert not offered(s)
    assert not s.B.conscious


def test_a_shot_can_pin_down(enclave):
    s = duel(enclave, gunman(), gunman(), metres=10)
    s.attack(s.a, s.B, dice=[15, 2])
    choose(s, "Pin down", [1])
    assert terms(s.aim(s.B, s.a).check) == {"Pinned down": -3}
    assert "cannot move" in s.refused(s.B, do.Move((s.B.tile[0] + 1, s.B.tile[1])))


def test_a_counter_attack_is_free_and_is_not_countered(enclave):
    s = duel(enclave, fencer(), fencer())
    s.attack(s.B, s.a, dice=[12, 15])
    stopped, counter = every(choose(s, "Counter-attack", [11, 19]), Attacked)
    assert (stopped.outcome, counter.who.id, counter.outcome) == ("defended", s.a.id, "defended")
    assert not offered(s)


def test_the_ai_buys_a_stunt_that_is_worth_more_than_the_damage(enclave):
    s = duel(enclave, fencer(kit=["heavy_ceramic"]), fencer())
    assert only(s.attack(s.B, s.a, dice=[15, 2]), Used).name == "Knock down"
    assert s.a.status("prone")


def test_pushing_rolls_again_at_the_odds_shown_and_costs_fatigue(enclave):
    s = duel(enclave, gunman(statuses=["helped"]), gunman(), metres=10)
    hit = (
        targeting.plan_attack(s.ctx, PhaseStep(s.a.id, start=s.a.tile), s.strike(s.a, s.B)).odds(s.ctx)[0].hit
    )
    s.attack(s.a, s.B, dice=[6])
    assert offered(s)["Push yourself"].chance == pytest.approx(hit)
    again = only(choose(s, "Push yourself", [2, 9, 2, 1]), Attacked)
    assert (again.roll.die, again.net, terms(again.roll)) == (9, 2, {"Helped": 3})
    assert s.a.status("fatigue").level == 2


def test_forcing_a_weapon_wears_it_until_it_can_take_no_more(enclave):
    s = duel(enclave, gunman(skills={"handgun": 3}), gunman(), metres=10)
    for wear in (1, 2, 3):
        s.attack(s.a, s.B, dice=[7])
        choose(s, "Force the weapon", [5])
        assert terms(s.aim(s.a, s.B).check)["Wear"] == -wear
    s.attack(s.a, s.B, dice=[7])
    assert "Force the weapon" not in offered(s)


@pytest.mark.parametrize(("die", "borne"), [(6, []), (1, []), (12, ["broken"])])
def test_wide_misses_fumbles_and_the_broken_are_not_asked(enclave, die, borne):
    s = duel(enclave, gunman(dx=8 * (die == 1), statuses=borne), gunman(), metres=10)
    assert only(s.attack(s.a, s.B, dice=[die]), Attacked).outcome == "miss"


def test_the_player_can_stop_the_asking(enclave):
    s = duel(enclave, gunman(), gunman(), metres=10)
    s.attack(s.a, s.B, dice=[9])
    choose(s, "Let it go, and stop asking", [])
    assert only(s.attack(s.a, s.B, dice=[9]), Attacked).outcome == "miss"


def test_the_ai_pushes_for_a_kill_but_not_for_a_scratch(enclave):
    s = duel(enclave, gunman(), gunman(kit=["blaster_pistol"], skills={"handgun": 8}), metres=10)
    assert only(s.attack(s.B, s.a, dice=[2, 1, 2]), Used).name == "Push yourself"
    s = duel(enclave, gunman(kit=["heavy_ceramic"]), gunman(), metres=10)
    assert not every(s.attack(s.B, s.a, dice=[9]), Used)


@pytest.mark.parametrize("dice", [[9], [16, 2]])
def test_a_reaction_survives_a_save(enclave, dice):
    s = Scene(enclave, "aB", a=fencer(), B=fencer())
    statuses.apply(s.ctx, s.a, "fatigue", level=1)
    s.attack(s.a, s.B, dice=dice)
    saved, answer = WorldCodec().encode(s.world), do.Choose(s.prompt.options[1].id)
    events = s.submit(answer)
    resumed = Scene(enclave, "aB", a=fencer(), B=fencer())
    resumed.world = decode_world(*saved)
    resumed.ctx = type(s.ctx)(resumed.world, enclave)
    assert every(events, Used)
    assert resumed.submit(answer) == events


def test_a_companions_question_is_seen_through_the_companions_eyes(enclave):
    s = Scene(enclave, "a....cB", a=fencer(), c=fencer(), B=fencer())
    s.c.commanded = True
    s.attack(s.c, s.B, dice=[14, 2])
    assert offered(s) and field_view(s.ctx).actor == s.c.id != s.ctx.hero.id
