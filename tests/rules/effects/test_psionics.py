"""Each action of the eleven powers, and the rules that they share."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked, Checked
from game.rules.characters import stats
from game.rules.combat import morale
from game.rules.combat.sides import side_of
from game.rules.effects import statuses
from game.rules.perception import detection, senses
from tests.scene import Scene, duel, every, only, person, terms


def psyker(pw=1, kit=(), lf=10, **powers):
    return person(pw=pw, powers=powers, abilities={"psyker": 1}, kit=list(kit), lf=lf)


SCREEN = {"item": "psiscreen", "level": 3}
RIFLEMAN = person(skills={"rifle": 0}, kit=["assault_rifle"])


def test_a_blast_is_resisted_and_ignores_every_armor(content):
    s = duel(content, psyker(2, psionic_blast=3), psyker(1, ["heavy_ceramic"], psionic_shield=3), 60)
    s.use(s.B, "Psionic shield", dice=[15])
    blast = only(s.use(s.a, "Psionic blast", s.B, [10, 11]), Attacked)
    assert (blast.net, s.B.lf) == (3, 10 - 3 - 2)


@pytest.mark.parametrize(("level", "metres"), [(0, 20), (3, 60)])
def test_a_range_counts_a_level_as_at_least_one(content, level, metres):
    s = duel(content, psyker(psionic_blast=level), person(), metres + 2)
    assert f"reaches {metres} m" in s.refused(s.a, s.deed(s.a, "Psionic blast", s.B))


def test_a_positronic_brain_is_inert_but_debris_is_not_psi(content):
    s = duel(content, psyker(2, psionic_blast=3, telepathy=3, domination=3, telekinesis=3), "dv_108", 10)
    assert s.refused(s.a, s.deed(s.a, "Read mind", s.B))
    assert s.refused(s.a, s.deed(s.a, "Dominate: fight for me", s.B))
    assert only(s.use(s.a, "Psionic blast", s.B, [19, 2]), Attacked).outcome == "immune"
    hurled = only(s.use(s.a, "Hurl debris", s.B, [19, 2]), Attacked)
    assert (hurled.defence, hurled.damage) == ("Dodge", 14 + 2 - 10)


def test_pw_powers_a_round_and_nothing_else(content):
    s = duel(content, psyker(2, psionic_blast=3), person(), 10)
    s.use(s.a, "Psionic blast", s.B, [2])
    assert "cannot be mixed" in s.refused(s.a, do.Move((5, 6)))
    s.use(s.a, "Psionic blast", s.B, [2])
    assert not s.acting(s.a)
    s.move(s.a, 1)
    assert "cannot be mixed" in s.refused(s.a, s.deed(s.a, "Psionic blast", s.B))


@pytest.mark.parametrize("caster", [psyker(0, psionic_blast=3), person(pw=2, powers={"psionic_blast": 3})])
def test_powers_need_the_ability_and_pw(content, caster):
    s = duel(content, caster, person(), 10)
    assert "Psyker" in s.refused(s.a, s.deed(s.a, "Psionic blast", s.B))


def test_a_psiscreen_guards_and_hinders(content):
    s = duel(content, psyker(1, [SCREEN], psionic_blast=3), person(kit=[SCREEN]), 10)
    blast = only(s.use(s.a, "Psionic blast", s.B, [19, 2]), Attacked)
    assert (terms(blast.roll)["Psiscreen"], terms(blast.defence_roll)) == (-3, {"Psiscreen": 3})


def test_a_shield_adds_to_armor_and_does_not_stack(content):
    s = duel(content, psyker(1, ["hide_armor"], psionic_shield=3), RIFLEMAN, 10)
    s.use(s.a, "Psionic shield", dice=[7])
    assert only(s.attack(s.B, s.a, dice=[16, 2]), Attacked).damage == 2
    assert "is up" in s.refused(s.a, s.deed(s.a, "Psionic shield"))


def test_a_screen_covers_its_level_in_friends_who_stay_beside_it(content):
    cast = {"a": psyker(3, psionic_screen=1, telepathy=1), "b": person(), "c": person()}
    s = Scene(content, "..bac..D", D=psyker(psionic_blast=3), **cast)

    def resistance(target):
        return terms(only(s.use(s.D, "Psionic blast", target, [7, 19]), Attacked).defence_roll)

    s.use(s.a, "Read mind", s.D, [19, 2])
    s.use(s.a, "Extend screen", s.b, [19])
    assert "no further" in s.refused(s.a, s.deed(s.a, "Extend screen", s.c))
    assert (resistance(s.a)["Psionic Screen"], resistance(s.b)) == (1, {"Screened": 1})
    s.move(s.b, -2)
    assert resistance(s.b) == {}


def test_clairvoyance_sees_past_walls_but_not_screens_and_needs_concentration(content):
    s = Scene(
        content, "a.#..B.C", a=psyker(2, clairvoyance=1, psionic_blast=1), B=person(), C=person(kit=[SCREEN])
    )
    s.map.sides[0].sightings.clear()
    s.use(s.a, "Clairvoyance", (4, 0), [19])
    assert (s.sees(s.a, s.B), s.sees(s.a, s.C), s.acting(s.a)) == (True, False, False)
    assert "clairvoyant" in s.refused(s.a, do.Move((1, 0)))
    s.use(s.a, "Move the eye", (1, 0), [])
    assert not s.sees(s.a, s.B)
    s.use(s.a, "Close the eye")
    assert (s.a.statuses, s.acting(s.a)) == ([], True)


def test_the_eye_goes_100_m_for_each_level(content):
    s = duel(content, psyker(clairvoyance=1), person(), 200)
    s.use(s.a, "Clairvoyance", (56, 6), [19])
    assert "that far" in s.refused(s.a, s.deed(s.a, "Move the eye", (57, 6)))


@pytest.mark.parametrize(
    ("aware", "dice", "ended"), [(True, [12, 13], False), (True, [12, 12], True), (False, [9], True)]
)
def test_dispel_ends_a_power(content, aware, dice, ended):
    s = duel(content, psyker(dispel=1), psyker(psionic_shield=1), 10, aware=aware)
    statuses.apply(s.ctx, s.B, "shielded")
    s.use(s.a, "Dispel", s.B, dice)
    assert (not s.B.statuses) == ended


def test_dispel_frees_a_friend_against_the_psyker_who_holds_them(content):
    s = Scene(content, "a..b.C", a=psyker(dispel=1), b=person(), C=psyker(domination=1))
    s.use(s.C, "Dominate: fight for me", s.b, [19, 2])
    assert side_of(s.b) == 1
    freed = only(s.use(s.a, "Free a mind", s.b, [19, 2]), Checked)
    assert (freed.other.id, side_of(s.b)) == (s.C.id, 0)


def test_dispel_frees_ones_own_mind(content):
    s = duel(content, psyker(dispel=1), psyker(telepathy=1), 10)
    s.use(s.B, "Read mind", s.a, [19, 2])
    assert only(s.use(s.a, "Free a mind", s.a, [19, 2]), Checked).other.id == s.B.id
    assert not s.a.statuses


def dominated(content, name="fight for me"):
    s = Scene(content, "a...B...C.........", a=psyker(domination=2), B=RIFLEMAN, C=RIFLEMAN)
    s.use(s.a, f"Dominate: {name}", s.B, [9, 6])
    return s


def test_the_dominated_fight_their_friends_who_defend_themselves(content):
    s = dominated(content)
    s.B.profile = "turret"
    shot = only(s.ai(s.B, [2, 12, 2, 2]), Attacked)
    assert (shot.target.id, shot.defence, s.sees(s.C, s.B)) == (s.C.id, "Dodge", True)


def test_domination_lasts_one_more_round_than_its_successes(content):
    s = dominated(content)
    for _ in range(3):
        assert side_of(s.B) == 0
        s.end(s.B, [13])
    assert side_of(s.B) == 1


@pytest.mark.parametrize("order", ["fight for me", "run"])
def test_domination_can_be_shaken_off_each_phase(content, order):
    s = dominated(content, order)
    assert s.B.statuses
    s.begin(s.B, [14])
    assert not s.B.statuses


def test_a_suicidal_fight_frees_the_dominated(content):
    s = dominated(content)
    s.attack(s.C, s.B, dice=[17, 2])
    assert (s.B.lf, side_of(s.B)) == (3, 1)
    assert "suicidal" in s.refused(s.a, s.deed(s.a, "Dominate: fight for me", s.B))


def test_the_other_two_commands(content):
    s = dominated(content, "drop it")
    assert (s.B.items, s.ctx.has(s.B, "prone")) == ([], True)
    s = dominated(content, "run")
    s.ai(s.B, [2])
    assert s.B.tile[0] > 12


@pytest.mark.parametrize(("aware", "bonus"), [(True, {"Already fighting": 4}), (False, {})])
def test_a_foe_already_fighting_resists_domination_better(content, aware, bonus):
    s = duel(content, psyker(domination=2), person(), 10, aware=aware)
    assert terms(only(s.use(s.a, "Dominate: run", s.B, [19, 2]), Checked).other_roll) == bonus


def test_heal_gives_level_and_pw_to_another_human_for_1_lf(content):
    s = Scene(content, "bac..D", a=psyker(2, lf=9, heal=3), b=person(lf=0), c="shantach", D=person())
    s.c.lf = 1
    assert "humans" in s.refused(s.a, s.deed(s.a, "Heal", s.c))
    assert "someone else" in s.refused(s.a, s.deed(s.a, "Heal", s.a))
    s.use(s.a, "Heal", s.b, [6])
    assert (s.a.lf, s.b.lf, s.acting(s.a)) == (8, 5, False)


def test_levitation_flies_and_allows_nothing_else(content):
    s = Scene(content, "a.=....B", a=psyker(1, levitation=3, psionic_blast=1), B=person())
    s.use(s.a, "Levitate", dice=[19])
    assert stats.run(s.ctx, s.a) == pytest.approx(3 * 20_000 / 1200, rel=0.1)
    s.move(s.a, 4)
    s.use(s.a, "Rise high")
    assert "levitating" in s.refused(s.a, s.deed(s.a, "Psionic blast", s.B))
    assert "out of reach" in s.refused(s.B, s.strike(s.B, s.a))
    s.use(s.a, "Come down")
    assert (s.a.tile, s.a.statuses) == ((4, 0), [])


def test_levitation_lifts_100_kg_a_level(content):
    s = duel(content, psyker(1, ["heavy_ceramic", "heavy_machine_gun"], levitation=1), person(), 10)
    assert "too much" in s.refused(s.a, s.deed(s.a, "Levitate"))


@pytest.mark.parametrize(
    ("watcher", "metres", "found"),
    [
        (person(), 40, False),
        (psyker(psi_sense=1), 100, True),
        (psyker(psi_sense=1), 102, False),
        (person(kit=["psi_detector"]), 50, True),
        (person(kit=["psi_detector"]), 52, False),
        (person(kit=[{"item": "bionic_eye", "fittings": ["energy_scan"]}]), 200, True),
    ],
)
def test_psi_in_use_gives_its_user_away(content, watcher, metres, found):
    s = duel(content, watcher, psyker(psionic_shield=1), metres)
    s.map.sides[0].sightings.clear()
    s.use(s.B, "Psionic shield", dice=[19])
    assert s.sees(s.a, s.B) == found


def test_psi_sense_finds_a_psiscreen_through_a_wall(content):
    s = Scene(content, "a#.BC", a=psyker(psi_sense=1), B=person(kit=[SCREEN]), C=person())
    s.map.sides[0].sightings.clear()
    detection.look_around(s.ctx)
    assert list(s.map.sides[0].sightings) == [s.B.id]


def test_a_probe_is_resisted_and_forewarns(content):
    s = duel(content, psyker(psi_sense=1), psyker(psionic_blast=1), 10)
    s.use(s.a, "Probe", s.B, [19, 2])
    assert s.map.sides[0].studied == [s.B.id]
    assert terms(only(s.use(s.B, "Psionic blast", s.a, [10, 19]), Attacked).defence_roll)["Forewarned"] == 4


def test_telekinesis_throws_a_foe_until_a_wall_stops_it(content):
    s = Scene(content, "a.B....#.", a=psyker(telekinesis=2), B=person())
    s.use(s.a, "Throw foe", s.B, [19, 2, 1])
    assert (s.B.tile, s.ctx.has(s.B, "prone")) == ((6, 0), True)


@pytest.mark.parametrize(("level", "foe"), [(1, person()), (5, "demon_kat"), (9, "devil_scorpion")])
def test_telekinesis_has_a_weight_limit(content, level, foe):
    s = duel(content, psyker(telekinesis=level), foe, 10)
    assert "heavy" in s.refused(s.a, s.deed(s.a, "Throw foe", s.B))


@pytest.mark.parametrize(("die", "kept"), [(12, True), (11, False)])
def test_strength_helps_to_keep_hold_of_a_weapon(content, die, kept):
    s = duel(content, psyker(telekinesis=1), person(st=2, kit=["sword"]), 10)
    s.use(s.a, "Wrench weapon", s.B, [12, die])
    assert [pile.tile for pile in s.map.piles] == ([] if kept else [s.a.tile])


def test_a_read_mind_betrays_its_friends_and_its_moves_to_the_reader_alone(content):
    s = Scene(
        content,
        "ab..B#C",
        a=psyker(telepathy=1, domination=1),
        b=psyker(domination=1),
        B=RIFLEMAN,
        C=person(),
    )
    del s.map.sides[0].sightings[s.C.id]
    s.use(s.a, "Read mind", s.B, [19, 2])
    senses.refresh(s.ctx)
    assert s.map.sides[0].sightings[s.C.id].tile == s.C.tile
    for actor, edge in ((s.a, 1), (s.b, 0)):
        assert s.aim(s.B, actor).defences[0].check.bonus == 4 * edge
        assert terms(morale.parley(s.ctx, actor)[1].check).get("Mind read", 0) == 4 * edge
        resisted = every(s.use(actor, "Dominate: run", s.B, [9, 19]), Checked)[0].other_roll
        assert terms(resisted).get("Mind read", 0) == -2 * edge
