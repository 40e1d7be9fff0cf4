"""What sets each of our own creatures apart, and the counter that its entry promises."""

import pytest

from game.protocol.events import Attacked, Noted
from game.protocol.rolls import total
from game.rules.characters import stats, wounds
from game.rules.effects import verbs
from game.rules.perception import senses
from tests.scene import Scene, duel, every, only, person, terms, who


def fighter(*kit, **changes):
    return person(**{"kit": list(kit), "lf": 40, "skills": {"blade": 0, "rifle": 0}, **changes})


def facing(content, creature, metres, *kit, **setting):
    return duel(content, fighter(*kit), creature, metres, **setting)


def wound(s, victim, damage=1, dice=None):
    with s.dice(dice):
        wounds.wound(s.ctx, victim, damage, "", s.a)
        verbs.run_triggers(s.ctx)


def wait_out(s, actor, dice=None):
    """The two phases of a wind-up, in neither of which it can act."""
    s.begin(actor, [])
    assert not s.acting(actor)
    return s.begin(actor, dice)


def warned(events):
    return bool(every(events, Noted, warning=True))


def kinds(s):
    return [actor.origin for actor in s.world.actors.values() if actor.side]


def test_a_boss_bellows_runners_back(content):
    runner = who("skavenger_raider", statuses=["routed"])
    s = Scene(content, "a.........BC", a=fighter(), B="skavenger_boss", C=runner)
    s.use(s.B, "Bellow", s.a)
    assert [status.kind for status in s.C.statuses] == ["rallied"]


def test_a_biker_shoots_as_well_at_speed(content):
    s = facing(content, "skavenger_biker", 10)
    assert s.aim(s.B, s.a, gait="ran").check.bonus == s.aim(s.B, s.a).check.bonus


@pytest.mark.parametrize(("metres", "bonus"), [(20, -4), (22, 0)])
def test_one_can_get_under_a_buggy_gun(content, metres, bonus):
    s = facing(content, "skavenger_gunner", metres)
    assert s.aim(s.B, s.a, "Buggy gun").check.bonus == bonus


def test_a_bomber_takes_his_neighbours_with_him(content):
    s = Scene(content, "a.........BC", a=fighter(), B="skavenger_bomber", C="skavenger_raider")
    wound(s, s.B, 10, [3, 3, 2])
    assert (s.a.lf, s.C.lf) == (40, 5)


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_whistle_brings_a_hound_unless_a_wound_cuts_it_short(content, interrupted):
    s = facing(content, "skavenger_houndmaster", 40)
    assert warned(s.use(s.B, "Whistle", s.a))
    wound(s, s.B, interrupted)
    s.begin(s.B)
    s.begin(s.B)
    assert ("wastehound" in kinds(s)) != interrupted


def test_a_net_holds_until_it_is_slipped(content):
    s = facing(content, "skavenger_netter", 20)
    s.use(s.B, "Cast net", s.a, [15, 2])
    assert stats.walk(s.ctx, s.a) == 0 and s.item(s.B, "weighted_net").count == 1
    s.use(s.a, "Slip the net", dice=[9])
    assert stats.walk(s.ctx, s.a) == 4


def test_a_wound_spoils_a_stalkers_aim(content):
    s = facing(content, "wastelander_stalker", 100)
    s.use(s.B, "Take aim")
    assert terms(s.aim(s.B, s.a).check)["Aiming"] == 4
    wound(s, s.B)
    assert "Aiming" not in terms(s.aim(s.B, s.a).check)


def test_a_lancer_wheels_out_of_close_combat(content):
    s = facing(content, "wastelander_lancer", 2, "sword")
    events = s.ai(s.B, [2, ...])
    assert "break_away" in only(events, Attacked).tags
    assert s.ctx.metres(s.a.tile, s.B.tile) > 4 and not s.B.statuses


def test_a_seer_guards_her_friends_and_not_herself(content):
    s = Scene(content, "a.........BC", a=fighter("assault_rifle"), B="wastelander_seer", C="levy_trooper")
    s.use(s.B, "Foretell", s.a)
    assert [s.aim(s.a, foe).defences[0].check.bonus for foe in (s.B, s.C)] == [0, 4]


def test_running_shakes_off_covering_fire(content):
    s = facing(content, "levy_trooper", 20, "assault_rifle")
    s.use(s.B, "Pinning fire", s.a, [7, 2])
    assert s.aim(s.a, s.B).check.bonus == -4
    s.move(s.a, 0, 5)
    s.end(s.a)
    assert not s.a.statuses


def test_a_legionary_gets_up_once(content):
    s = facing(content, "cyborg_legionary", 20)
    wound(s, s.B, 99)
    assert s.B.lf == 4


def test_a_juggernaut_vents_for_two_phases_in_six(content):
    s, armor = facing(content, "promethean_juggernaut", 20), []
    for _ in range(8):
        armor.append(total(stats.armor_terms(s.ctx, s.B)))
        s.begin(s.B)
        if s.acting(s.B):
            s.end(s.B)
    assert armor == [10, 10, 10, 10, 5, 5, 10, 10]


@pytest.mark.parametrize(("afflictions", "dice", "lf"), [([], [], 7), (["burning"], [1], 4)])
def test_a_valka_regenerates_unless_she_burns(content, afflictions, dice, lf):
    s = facing(content, who("valka_warrior", lf=5, statuses=afflictions), 20)
    s.begin(s.B, dice)
    assert s.B.lf == lf


def test_a_spydra_is_invisible_until_wounded_and_gives_warning(content):
    s = facing(content, "spydra_assassin", 20)
    assert warned(s.ai(s.B)) and s.a.lf == 40
    assert not senses.can_see(s.ctx, s.a, s.B)
    wound(s, s.B)
    assert senses.can_see(s.ctx, s.a, s.B)


def test_a_wound_makes_a_savant_lose_the_thread(content):
    s = facing(content, "numera_savant", 20, "assault_rifle")
    s.use(s.B, "Solve", s.a, [10, 2])
    assert (s.aim(s.a, s.B).check.bonus, s.aim(s.B, s.a).defences[0].check.bonus) == (-2, -4)
    wound(s, s.B)
    assert not s.a.statuses


def test_an_enforcer_shatters_the_iced(content):
    s = facing(content, "bank_enforcer", 20)
    assert [only(s.attack(s.B, s.a, dice=[10, 2]), Attacked).damage for _ in range(2)] == [3, 7]


def test_a_braced_krok_shoots_better_and_cannot_move(content):
    s = facing(content, "krok_mercenary", 60)
    s.use(s.B, "Brace", s.a)
    assert (s.aim(s.B, s.a).check.bonus, stats.walk(s.ctx, s.B)) == (2, 0)


def test_a_samurai_ripostes_until_he_is_wounded(content):
    s = facing(content, "samurai", 2, "sword", "heavy_ceramic")
    assert only(s.attack(s.a, s.B, dice=[2, 12, 2]), Attacked, weapon="Riposte").damage == 6
    wound(s, s.B)
    assert only(s.attack(s.a, s.B, dice=[2]), Attacked).weapon == "Sword"


def test_ashigaru_stop_a_charge_and_cover_each_other(content):
    s = Scene(content, "aBC", a=fighter("sword"), B="ashigaru", C="ashigaru")
    assert s.aim(s.a, s.B, gait="charged").check.bonus == 0
    assert total(s.aim(s.a, s.B).blow.armor) == 3
    assert total(stats.armor_terms(s.ctx, s.B, frozenset({"blast"}))) == 1


@pytest.mark.parametrize(("damage", "dice", "lf"), [(1, [10, 5], 35), (1, [11], 40), (99, [], 40)])
def test_karma_answers_a_wound_but_not_a_felling_blow(content, damage, dice, lf):
    s = facing(content, "karma_monk", 20, "heavy_ceramic")
    wound(s, s.B, damage, dice)
    assert s.a.lf == lf


def test_a_reaver_takes_wing_and_fury_before_she_dives(content):
    s = facing(content, "ikarean_reaver", 100)
    assert warned(s.ai(s.B))
    assert s.B.status("flying") and s.B.status("furious") and s.a.lf == 40


@pytest.mark.parametrize(
    ("creature", "action", "dice", "lost"),
    [("mutant_brute", "Heave a slab", [3, 3, 3, 2], 9), ("crawler_mine", "Arm", [3, 3, 3, 3, 2, ...], 12)],
)
def test_a_wound_up_blast_spares_whoever_gets_clear(content, creature, action, dice, lost):
    s = Scene(content, "b.....aB", a=fighter(), b=fighter(), B=creature)
    assert warned(s.use(s.B, action, s.a))
    wait_out(s, s.B, dice)
    assert (s.a.lf, s.b.lf) == (40 - lost, 40)
    assert s.B.conscious == (creature == "mutant_brute")


def test_acid_softens_armor_that_it_cannot_pierce(content):
    s = facing(content, "mutant_spitter", 10, "medium_ceramic")
    s.attack(s.B, s.a, weapon="Acid", dice=[11, 2])
    assert (s.a.lf, total(stats.armor_terms(s.ctx, s.a))) == (40, 3)


def test_a_bloater_bursts(content):
    s = facing(content, "mutant_bloater", 2, "heavy_ceramic")
    wound(s, s.B, 99, [4])
    assert s.a.lf == 36 and s.ctx.has(s.a, "toxin")


def test_a_howl_shakes_unless_a_wound_lets_the_air_out(content):
    s = facing(content, "mutant_howler", 40)
    assert warned(s.use(s.B, "Draw breath", s.a))
    wait_out(s, s.B, [12])
    assert s.a.status("shaken")
    s = facing(content, "mutant_howler", 40)
    s.use(s.B, "Draw breath", s.a)
    wound(s, s.B)
    assert not s.B.status("inhaling")


@pytest.mark.parametrize(
    ("creature", "action", "metres", "after"),
    [("mutant_lurker", "Tongue", 24, 2), ("puppeteer", "Pull strings", 30, 22)],
)
def test_being_hauled_in(content, creature, action, metres, after):
    s = facing(content, creature, metres)
    assert warned(s.use(s.B, action, s.a, [15, 2]))
    assert s.ctx.metres(s.a.tile, s.B.tile) == after


def test_a_sentry_fires_only_at_what_it_has_painted(content):
    s = facing(content, "sentry_gun", 60)
    assert not every(s.ai(s.B), Attacked)
    assert only(s.ai(s.B, [10, 2]), Attacked).damage == 5
    s.move(s.a, 0, 5)
    s.end(s.a)
    assert not every(s.ai(s.B), Attacked)


@pytest.mark.parametrize(("tiles", "felt"), [(2, False), (5, True)])
def test_a_reaper_feels_a_runner_and_misses_a_walker(content, tiles, felt):
    s = facing(content, "reaper_machine", 60)
    s.move(s.a, 0, tiles)
    s.end(s.a)
    assert (s.map.sides[1].sightings[s.a.id].tile == s.a.tile) == felt and not s.sees(s.B, s.a)


def test_a_drone_calls_a_reaper_after_five_rounds(content):
    s = facing(content, "hunter_drone", 40, road=True)
    assert warned(s.use(s.B, "Transmit", s.a))
    for _ in range(5):
        assert s.world.journey.trackers == []
        s.end(s.B)
    assert s.world.journey.trackers == ["reaper_machine"]


def test_a_mender_raises_a_wreck(content):
    s = Scene(content, "a.........B.C", a=fighter(), B="mender_machine", C=who("reaper_machine", lf=0))
    s.ai(s.B, [3])
    assert s.C.lf == 5


def test_a_siege_cannon_charges_for_two_phases(content):
    s = facing(content, "siege_walker", 100)
    assert warned(s.ai(s.B))
    wait_out(s, s.B, [])
    assert only(s.ai(s.B, [12, 2]), Attacked).damage == 12
    s = facing(content, who("siege_walker", statuses=["cannon_ready"]), 20)
    assert s.refused(s.B, s.deed(s.B, "Siege cannon", s.a))


@pytest.mark.parametrize(("picture", "bonus"), [("Ca..B", 3), ("Ca...B", 0)])
def test_a_drone_marks_a_near_killer_for_the_swarm(content, picture, bonus):
    s = Scene(content, picture, a=fighter(), B="swarm_drone", C="swarm_drone")
    wound(s, s.B, 99)
    assert terms(s.aim(s.C, s.a).check).get("Alarm scent", 0) == bonus


@pytest.mark.parametrize(
    ("gun", "picture", "armor"),
    [("assault_rifle", "a...B.b", 9), ("assault_rifle", "a...Bb", 3), ("flamer", "a...B.b", 3)],
)
def test_a_swarm_warriors_skull_stops_shots_until_it_fights(content, gun, picture, armor):
    s = Scene(content, picture, a=fighter(gun), b=fighter(), B="swarm_warrior")
    assert total(s.aim(s.a, s.B).blow.armor) == armor


def test_a_burrower_warns_then_drags_its_prey_down(content):
    s = facing(content, "swarm_burrower", 2)
    assert warned(s.use(s.B, "Rise"))
    while s.B.status("burrowed"):
        s.begin(s.B)
    senses.refresh(s.ctx)
    s.attack(s.B, s.a, dice=[15, 2])
    assert s.a.status("half_buried")


def test_a_hivelord_hatches_drones_that_scatter_when_it_falls(content):
    s = facing(content, "hivelord", 60)
    s.use(s.B, "Lay", s.a)
    for _ in range(4):
        s.end(s.B)
    assert kinds(s) == ["hivelord", "swarm_drone"]
    wound(s, s.B, 99)
    assert list(s.world.actors.values())[-1].status("routed")


def test_a_wounded_psycher_hurls_people_away(content):
    s = facing(content, "rogue_psycher", 2)
    wound(s, s.B)
    assert s.ctx.metres(s.a.tile, s.B.tile) == 12


def test_a_puppeteers_escort_gives_up_when_she_falls(content):
    s = Scene(content, "a.........BC", a=fighter(), B="puppeteer", C="levy_trooper")
    wound(s, s.B, 99)
    assert s.C.status("surrendered")


def test_a_witch_hunters_bell_strips_a_psyker(content):
    s = duel(content, fighter(abilities={"psyker": 1}, statuses=["shielded"]), "witch_hunter", 50)
    assert warned(s.ai(s.B))
    assert [status.kind for status in s.a.statuses] == ["nulled"]


def test_a_reptar_sweeps_the_legs_of_whoever_strikes_it(content):
    s = facing(content, "wild_reptar", 2, "sword")
    s.attack(s.a, s.B, dice=[2, 15, 2])
    assert s.a.status("prone")


def test_a_viper_is_hard_to_shoot_and_venomous(content):
    s = facing(content, "glass_viper", 10, "assault_rifle")
    assert s.aim(s.a, s.B).check.bonus == -3
    s = facing(content, "glass_viper", 2)
    s.attack(s.B, s.a, dice=[15, 2, 10])
    assert s.a.status("envenomed")


def test_one_can_step_out_of_a_rune_circle(content):
    s = facing(content, "rat_runecaster", 20, "assault_rifle")
    s.use(s.B, "Cast runes", s.a)
    assert terms(s.aim(s.a, s.B).check) == {"Rune circle": -3}
    s.move(s.a, 2)
    assert terms(s.aim(s.a, s.B).check) == {}


def test_a_leech_drinks_through_armor_until_it_is_torn_off(content):
    s = facing(content, who("ash_leech", lf=1), 2, "heavy_ceramic")
    s.attack(s.B, s.a, dice=[15, 2])
    s.use(s.a, "Tear it off", dice=[3, 7])
    assert (s.a.lf, s.B.lf, s.a.statuses) == (37, 3, [])
