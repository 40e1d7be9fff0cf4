"""The nature of each creature in the book, played by the real AI where it chooses."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked, Checked, Harmed, Noted
from game.rules.characters import stats, wounds
from game.rules.combat.sides import side_of
from game.rules.effects import statuses, verbs
from game.rules.effects.triggers import queue_triggers
from game.rules.perception import senses
from tests.scene import Scene, duel, every, only, person, terms, who

DEMON = who("demon")
MISS_MISS_STING = [2, 2, 12, 2]


def bodiless(content, a, metres):
    s = duel(content, a, DEMON, metres)
    s.B.powers = {}
    return s


def test_scorpion_venom_works_through_armor_for_its_rounds(content):
    s = duel(content, person(lf=40, kit=["light_ceramic"]), "devil_scorpion")
    blows = every(s.attack(s.B, s.a, dice=[*MISS_MISS_STING, 14, 3]), Attacked)
    assert [blow.weapon for blow in blows] == ["Claw", "Claw", "Sting"]
    for _ in range(2):
        assert only(s.end(s.a, [1, 2, 3]), Harmed).damage == 6
    assert (s.a.lf, s.a.statuses) == (40 - 4 - 12, [])


@pytest.mark.parametrize(
    ("victim", "dice"),
    [
        (person(), [15]),
        (person(), [14, 1]),
        (person(kit=["heavy_ceramic"]), []),
        (person(kit=[{"item": "light_carapace", "fittings": ["symbsuit"]}]), []),
        (person(kit=["ikarean_battlesuit"]), []),
        (who("dv_108", kit=[]), []),
    ],
)
def test_what_escapes_the_venom(content, victim, dice):
    s = duel(content, victim, "devil_scorpion")
    s.attack(s.B, s.a, dice=[*MISS_MISS_STING, *dice])
    assert not s.a.statuses


@pytest.mark.parametrize(("lf", "bonus"), [(31, 0), (30, 4)])
def test_a_kat_goes_berserk_at_25_lf(content, lf, bonus):
    s = duel(content, person(skills={"forceblade": 0}, kit=["forceblade"]), who("demon_kat", lf=lf))
    s.attack(s.a, s.B, dice=[15, 2])
    wounds.heal(s.ctx, s.B, 20)
    assert s.aim(s.B, s.a).check.bonus == s.aim(s.a, s.B).defences[0].check.bonus == 3 + bonus


@pytest.mark.parametrize(("picture", "bonus"), [("....\naB..\n....", 0), ("..#.\naB#.\n..#.", 4)])
def test_a_cornered_rat(content, picture, bonus):
    s = Scene(content, picture, a=person(), B="king_rat")
    assert only(s.ai(s.B, [2]), Attacked).roll.successes == bonus - 8


def test_a_pack_runs_down_one_prey(content):
    picture = "..a.......B\n..........C\n...........\n..b.......D"
    s = Scene(content, picture, a=person(), b=person(), **dict.fromkeys("BCD", "wastehound"))
    bites = [only(s.ai(hound, [2, ...]), Attacked) for hound in (s.B, s.C, s.D)]
    assert [(b.target.id, terms(b.roll).get("Allies", 0)) for b in bites] == [(s.a.id, n) for n in range(3)]


def snatched(content):
    s = duel(content, person(lf=40), "skavenger_kondor", 200)
    s.ai(s.B, [8, 2])
    assert (s.a.lf, s.ctx.has(s.a, "carried")) == (31, True)
    return s


def test_a_kondor_carries_its_prey_off_and_drops_it(content):
    s = snatched(content)
    for _ in range(2):
        s.ai(s.B, [])
        s.use(s.a, "Break free", dice=[2, 10])
    assert s.a.tile == s.B.tile != (6, 6)
    s.use(s.a, "Break free", dice=[2, 10, 3, 3, 3])
    assert (s.a.lf, s.ctx.has(s.a, "prone"), s.ctx.has(s.B, "high")) == (22, True, False)


def test_breaking_free_of_a_kondor_is_a_short_fall(content):
    s = snatched(content)
    s.use(s.a, "Break free", dice=[19, 2, 3])
    assert (s.a.lf, s.ctx.has(s.a, "carried")) == (28, False)


def test_a_kondor_that_flees_lets_go(content):
    s = snatched(content)
    statuses.apply(s.ctx, s.B, "routed")
    s.play()
    assert (s.B.gone, s.fight.outcome, s.ctx.has(s.a, "carried")) == ("fled", "won", False)


@pytest.mark.parametrize(("weather", "mr"), [("clear", 60), ("storm", 4)])
def test_a_storm_grounds_a_kondor(content, weather, mr):
    s = duel(content, person(), "skavenger_kondor", 20, weather=weather)
    assert stats.walk(s.ctx, s.B) == mr


@pytest.mark.parametrize(("gun", "outcome"), [("railgun", "immune"), ("laser_pistol", "wound")])
def test_only_energy_harms_a_bodiless_demon(content, gun, outcome):
    s = bodiless(content, person(dx=9, kit=[gun]), 10)
    assert only(s.attack(s.a, s.B, dice=[19, 2]), Attacked).outcome == outcome


def test_a_demon_passes_through_a_wall_to_possess(content):
    s = Scene(content, "a.........#..B", a=person(), B=who("demon"))
    s.B.powers = {}
    s.ai(s.B)
    assert s.B.tile[0] < 10
    s.ai(s.B, [10, 2])
    assert (side_of(s.a), s.ctx.has(s.B, "absent"), s.B.tile) == (1, True, s.a.tile)


def test_resisting_a_demon_once_is_worth_four_for_good(content):
    s = bodiless(content, person(), 10)
    rolls = [only(s.use(s.B, "Possess", s.a, [6, 19]), Checked).other_roll for _ in range(3)]
    assert [terms(roll) for roll in rolls] == [{}, {"Steeled": 4}, {"Steeled": 4}]


def test_the_possessed_roll_each_phase(content):
    s = bodiless(content, person(), 10)
    s.use(s.B, "Possess", s.a, [10, 2])
    s.end(s.a, [15])
    assert side_of(s.a) == 1
    s.begin(s.a, [16])
    assert (side_of(s.a), s.ctx.has(s.B, "absent")) == (0, False)
    assert s.ctx.metres(s.a.tile, s.B.tile) in (2, 3), "it comes out beside its host, not on the same tile"


def test_a_demon_that_is_not_thrown_off_leaves_the_fight_with_its_host(content):
    s = duel(content, person(), DEMON, 10, road=True)
    s.use(s.B, "Possess", s.a, [10, 2])
    for _ in range(5):
        assert side_of(s.a) == 1
        s.end(s.a, [2])
    s.play()
    assert s.prompt.topic == "aftermath"
    s.submit(do.Choose("go_on"))
    assert ([status.kind for status in s.a.statuses], s.world.journey.trackers) == (["ridden"], [])


@pytest.mark.parametrize("how", ["expelled", "dropped"])
def test_a_demon_leaves_a_host(content, how):
    exorcist = person(pw=1, powers={"dispel": 1}, abilities={"psyker": 1})
    s = Scene(content, "a..b..C", a=exorcist, b=person(), C=DEMON)
    s.use(s.C, "Possess", s.b, [10, 2])
    if how == "expelled":
        assert terms(only(s.use(s.a, "Expel", s.b, [19, 2]), Checked).other_roll)["Psychic power"] >= 5
    else:
        wounds.wound(s.ctx, s.b, 10, "")
    assert (side_of(s.b), s.ctx.has(s.C, "absent")) == (0, False)


@pytest.mark.parametrize("ward", [{"kit": [{"item": "psiscreen", "level": 1}]}, {"statuses": ["shielded"]}])
def test_a_screen_or_a_shield_bars_a_demon(content, ward):
    s = Scene(content, "....a...B", a=person(**ward), B=DEMON)
    s.B.powers = {}
    assert s.refused(s.B, s.deed(s.B, "Possess", s.a))
    assert "bars the way" in s.refused(s.B, do.Move((5, 0)))
    s.do(s.B, do.Move((0, 0)))
    s.ai(s.B)
    assert s.B.tile[0] >= 6


@pytest.mark.parametrize(
    ("kit", "tiles", "felt"), [([], 2, False), ([], 3, True), (["wheeled_bike"], 1, True)]
)
def test_a_worm_feels_runners_and_wheels_but_not_walkers(content, kit, tiles, felt):
    s = Scene(content, "ab" + "." * 200 + "C", a=person(), b=person(kit=kit), C="waste_worm", aware=False)
    s.move(s.b, tiles)
    s.end(s.b)
    assert list(s.map.sides[1].sightings) == [s.b.id] * felt


def test_a_worm_warns_surfaces_bites_and_swallows(content):
    s = duel(content, person(lf=99), "waste_worm", 20)
    assert only(s.ai(s.B, []), Noted).warning
    assert stats.walk(s.ctx, s.a) == 2
    # Initiative can give it two phases running, and the warning must outlast that.
    assert not every(s.ai(s.B, []), Attacked)
    assert s.ctx.has(s.B, "underground")
    assert not every(s.ai(s.B, []), Attacked)
    s.play(ai=False)
    s.map.queue = []
    assert only(s.ai(s.B, [11, 2]), Attacked).damage == 5 + 20
    s.use(s.a, "Twist free", dice=[10])
    assert only(s.use(s.a, "Cut your way out", dice=[17, 12]), Harmed).damage == 17
    assert not every(s.ai(s.B, []), Attacked)
    s.use(s.a, "Cut your way out", dice=[1, 13])
    assert s.a.statuses == s.B.statuses == []


def test_a_worm_cannot_come_up_through_rock(content):
    s = Scene(content, "___....\n_a_...B\n___....", a=person(on="_"), B="waste_worm")
    for _ in range(4):
        s.ai(s.B)
    assert s.ctx.has(s.B, "underground")


def test_a_surfaced_worm_dives_when_its_prey_has_gone(content):
    s = duel(content, person(), "waste_worm", 20)
    statuses.remove(s.ctx, s.B, "burrowed")
    assert not senses.can_see(s.ctx, s.B, s.a)
    s.ai(s.B, [])
    assert s.ctx.has(s.B, "underground")


def test_a_demon_with_no_host_burns_itself(content):
    s = bodiless(content, person(), 20)
    queue_triggers(s.ctx, s.B, "day")
    verbs.run_triggers(s.ctx)
    wounds.heal(s.ctx, s.B, 5)
    assert s.B.lf == 9


def test_a_kat_bites_once_and_claws_twice(content):
    s = duel(content, person(lf=99), "demon_kat")
    blows = every(s.attack(s.B, s.a, dice=[11, 2] * 3), Attacked)
    assert [(b.weapon, b.damage) for b in blows] == [("Bite", 8 + 6), ("Claw", 4 + 6), ("Claw", 4 + 6)]


def test_a_worm_moves_only_under_the_sand(content):
    s = duel(content, person(), "waste_worm", 20)
    assert stats.walk(s.ctx, s.B) == 6
    statuses.remove(s.ctx, s.B, "burrowed")
    assert stats.walk(s.ctx, s.B) == 0
