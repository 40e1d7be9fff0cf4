"""The plain facts about each creature: its hands, speech, nerve, senses and natural weapons."""

import pytest

from game.flow.combat import parley
from game.protocol import commands as do
from game.protocol.events import Attacked, Checked
from game.rules.combat import morale
from game.rules.perception import detection, senses
from tests.scene import Scene, duel, every, only, person, who

MACHINES = ["sentry_gun", "reaper_machine", "crawler_mine", "hunter_drone", "mender_machine", "siege_walker"]
BEASTS = [
    *("devil_scorpion", "demon_kat", "demon", "king_rat", "skavenger_kondor", "wastehound", "waste_worm"),
    *("wild_reptar", "glass_viper", "rat_runecaster", "ash_leech"),
    *("mutant_brute", "mutant_spitter", "mutant_bloater", "mutant_howler", "mutant_lurker"),
    *("swarm_drone", "swarm_warrior", "swarm_burrower", "hivelord"),
]
FEARLESS = [
    *MACHINES,
    *("demon", "waste_worm", "ash_leech", "mutant_bloater", "hivelord"),
    *("cyborg_legionary", "promethean_juggernaut", "witch_hunter", "samurai", "karma_monk"),
]
LEADERS = [
    *("rat_runecaster", "numera_savant", "promethean_juggernaut", "puppeteer", "samurai"),
    *("skavenger_boss", "skavenger_houndmaster", "hivelord", "wastelander_seer"),
]
PSYKERS = ["demon", "rat_runecaster", "rogue_psycher", "puppeteer", "karma_monk", "wastelander_seer"]


def morale_rolls(s, actor, dice):
    """With 1 LF left, and a raider's readiness to break."""
    actor.lf, actor.profile = 1, s.content.creature["skavenger_raider"].profile
    with s.dice(dice):
        morale.check_morale(s.ctx, actor)
    return [event.roll for event in every(s.ctx.events, Checked, label="Morale")]


def unnoticed(content, a, b, metres):
    s = duel(content, a, b, metres)
    for side in s.map.sides:
        side.sightings.clear()
    return s


@pytest.mark.parametrize("creature", [*BEASTS, *MACHINES])
def test_it_has_no_hands(content, creature):
    s = duel(content, person(), who(creature, kit=[]))
    assert s.refused(s.B, s.deed(s.B, "Grab", s.a)) == "A grab needs a free hand."


TALKERS = ("king_rat", "rat_runecaster", "skavenger_kondor")


@pytest.mark.parametrize(
    "creature", [name for name in (*BEASTS, *MACHINES, "spydra_assassin", "sekutor") if name not in TALKERS]
)
def test_it_cannot_be_talked_to(content, creature):
    s = duel(content, person(), creature, 20)
    assert "cannot be talked to" in s.refused(s.a, do.Parley())


@pytest.mark.parametrize(
    "foe", [*FEARLESS, *(who("skavenger_raider", statuses=[rage]) for rage in ("berserk", "furious"))]
)
def test_the_fearless_never_test_their_nerve(content, foe):
    s = Scene(content, "a.........BC", a=person(), B=foe, C="skavenger_raider")
    assert not morale_rolls(s, s.B, [])
    assert morale_rolls(s, s.C, [15])


@pytest.mark.parametrize(("creature", "bonus"), [*((leader, 4) for leader in LEADERS), ("ashigaru", 0)])
def test_a_leader_steadies_its_side(content, creature, bonus):
    s = Scene(content, "a.........BC", a=person(), B=creature, C="skavenger_raider")
    assert morale_rolls(s, s.C, [15])[0].successes == 5 + bonus


@pytest.mark.parametrize("creature", PSYKERS)
def test_a_witch_hunters_bell_finds_every_psyker(content, creature):
    s = duel(content, "witch_hunter", creature, 20)
    s.use(s.a, "Ring the bell", s.B, [])
    assert s.B.status("nulled")


@pytest.mark.parametrize("creature", MACHINES)
def test_an_emp_scrambles_every_machine(content, creature):
    s = duel(content, person(kit=["emp_grenade"], skills={"thrown_weapons": 0}), who(creature, lf=50), 20)
    s.use(s.a, "Throw EMP grenade", s.B.tile, [15, 3, 4])
    assert s.B.lf == 43 and s.B.status("scrambled")


@pytest.mark.parametrize(
    ("creature", "follows"),
    [("devil_scorpion", True), ("demon_kat", True), ("wastehound", True), ("wild_reptar", False)],
)
def test_a_tracker_that_gives_up_a_chase_follows_the_trail(content, creature, follows):
    s = duel(content, person(), creature, 200, road=True)
    parley.break_off(s.ctx, s.B)
    assert s.world.journey.trackers == [creature] * follows


@pytest.mark.parametrize(
    ("creature", "weapon", "metres", "blows", "damage"),
    [
        ("wild_reptar", "Bite", 2, 1, 4 + 2),
        ("rat_runecaster", "Sling", 10, 1, 2),
        ("rat_runecaster", "Bite", 2, 1, 4 - 1),
        ("reaper_machine", "Scythe", 2, 2, 4 + 3),
        ("hunter_drone", "Laser", 10, 1, 4 - 1),
        ("mender_machine", "Welding arc", 10, 1, 4),
        ("siege_walker", "Stamp", 2, 1, 4 + 6),
        ("mutant_brute", "Fist", 2, 1, 4 + 4),
        ("mutant_spitter", "Nails", 2, 1, 2),
        ("mutant_bloater", "Smother", 2, 1, 4 + 1),
        ("mutant_howler", "Bite", 2, 1, 4 + 1),
        ("mutant_lurker", "Claw", 2, 2, 4 + 2),
        ("swarm_warrior", "Sickle", 2, 2, 4 + 2),
        ("hivelord", "Foreleg", 2, 2, 4 + 1 + 5),
    ],
)
def test_natural_weapons_at_four_successes(content, creature, weapon, metres, blows, damage):
    s = duel(content, person(lf=99), who(creature, dx=0), metres)
    hits = every(s.attack(s.B, s.a, weapon=weapon, dice=[14, 2] * blows), Attacked)
    assert [hit.damage for hit in hits] == [damage] * blows


def test_a_krok_bites_and_lashes_as_well_as_striking(content):
    s = duel(content, person(lf=99), who("krok_mercenary", kit=["sword"], skills={"blade": 0}))
    assert [hit.weapon for hit in every(s.attack(s.B, s.a, dice=[2] * 3), Attacked)] == [
        "Sword",
        "Fangs",
        "Tail",
    ]


@pytest.mark.parametrize("creature", ["glass_viper", "mutant_lurker"])
def test_it_is_hard_to_spot(content, creature):
    s = duel(content, person(), creature, 20)
    assert detection.perception(s.ctx, s.a, s.B, "sight").bonus == -4


def test_a_crawler_mine_is_a_small_target(content):
    s = duel(content, person(kit=["autopistol"], skills={"handgun": 0}), "crawler_mine", 10)
    assert only(s.attack(s.a, s.B, dice=[12]), Attacked).roll.successes == 0


@pytest.mark.parametrize(
    ("creature", "sense", "light", "bonus"),
    [("mutant_howler", "hearing", "day", 2), ("mutant_lurker", "sight", "night", 0)],
)
def test_sharp_senses(content, creature, sense, light, bonus):
    s = duel(content, person(), who(creature, in_=0), 20, light=light)
    assert detection.perception(s.ctx, s.B, s.a, sense).bonus == bonus


@pytest.mark.parametrize(
    ("creature", "reach", "sense", "dice"),
    [
        ("ash_leech", 60, "life", []),
        ("swarm_burrower", 300, "life", []),
        ("wastelander_seer", 300, "life", []),
        ("wastehound", 60, "scent", [19, 2]),
    ],
)
def test_finding_the_living_through_a_wall(content, creature, reach, sense, dice):
    for metres, found in ((reach, [sense]), (reach + 2, [])):
        s = Scene(content, "a#" + "." * (metres // 2 - 2) + "B", a=person(), B=creature, aware=False)
        s.map.sides[1].alert = True
        with s.dice(dice if found else []):
            detection.look_around(s.ctx)
        assert [sighting.sense for sighting in s.map.sides[1].sightings.values()] == found


def test_a_burrower_feels_a_runner_beyond_its_sense_of_life(content):
    s = duel(content, person(), "swarm_burrower", 400)
    s.move(s.a, 0, 5, [])
    s.end(s.a, [])
    sighting = s.map.sides[1].sightings[s.a.id]
    assert (sighting.sense, sighting.tile) == ("tremor", s.a.tile)


@pytest.mark.parametrize(("metres", "seen"), [(120, True), (122, False)])
def test_a_sentry_sees_120_metres(content, metres, seen):
    s = duel(content, person(), "sentry_gun", metres)
    assert senses.can_see(s.ctx, s.B, s.a) == seen


def test_a_demon_sees_the_invisible(content):
    s = duel(content, person(statuses=["chameleon_skin"]), "demon", 20)
    assert senses.can_see(s.ctx, s.B, s.a)


@pytest.mark.parametrize(
    ("mover", "reach"),
    [
        ("glass_viper", 20),
        ("reaper_machine", 200),
        ("siege_walker", 600),
        (person(kit=["skimmerbike"]), 300),
        (person(kit=["dune_buggy"]), 300),
    ],
)
def test_its_every_move_is_heard(content, mover, reach):
    for metres, heard in ((reach, True), (reach + 2, False)):
        s = unnoticed(content, person(), mover, metres + 2)
        s.move(s.B, -1, dice=[])
        s.end(s.B, [])
        assert (s.B.id in s.map.sides[0].sightings) == heard


@pytest.mark.parametrize(
    ("mover", "felt"),
    [("reaper_machine", True), ("siege_walker", True), (person(kit=["dune_buggy"]), True), (person(), False)],
)
def test_a_worm_feels_heavy_machinery_even_at_a_walk(content, mover, felt):
    s = unnoticed(content, mover, "waste_worm", 700)
    s.move(s.a, 1, dice=[])
    s.end(s.a, [])
    assert (s.a.id in s.map.sides[1].sightings) == felt


@pytest.mark.parametrize("creature", ["demon", "hunter_drone"])
def test_it_flies_over_embers(content, creature):
    s = Scene(content, "a....B", a=person(), B=who(creature, on="%"))
    s.begin(s.B, [])
    assert s.ctx.has(s.B, "flying")
