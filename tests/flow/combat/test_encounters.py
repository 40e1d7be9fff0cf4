"""Who sees first, and the choice before any shot."""

import pytest

from game.flow import runner
from game.flow.combat import encounters
from game.flow.modes import meetings
from game.flow.new_game import open_context
from game.protocol import commands as do
from game.protocol.events import Attacked, Harmed
from game.protocol.prompts import Choice
from game.protocol.setup import Arena, Setup
from game.rules.perception import detection
from game.state.modes.journey import Meeting
from tests.scene import Scene, duel, every, only, person, who

RAIDER = who("skavenger_raider", kit=["assault_rifle"])
SCOUT = person(skills={"rifle": 0, "stealth": 0}, kit=["assault_rifle"])
WE_SEE, BOTH_SEE, THEY_SEE = [15, 5], [15, 15], [5, 15]


def meeting(s, looks):
    s.map.round, s.fight.range_metres = 0, s.ctx.metres(s.a.tile, s.B.tile)
    s.world.stack.pop()
    with s.dice(looks):
        encounters.begin(s.ctx)
        runner.run(s.ctx)
    return s


def met(content, looks, hero=SCOUT, foe=RAIDER):
    return meeting(duel(content, hero, foe, 90, aware=False, road=True), looks)


@pytest.mark.parametrize(
    ("looks", "options"),
    [
        (WE_SEE, "open_fire ambush hide slip_away hail"),
        ([9, 3, *WE_SEE], "open_fire ambush hide slip_away hail"),
        (BOTH_SEE, "fight run hail"),
        (THEY_SEE, "dive run give_up"),
    ],
)
def test_the_choices_depend_on_who_saw_first(content, looks, options):
    assert [option.id for option in met(content, looks).prompt.options] == options.split()


def test_opening_fire_is_a_free_phase_with_no_defence(content):
    s = met(content, WE_SEE)
    s.submit(do.Choose("open_fire"), [])
    s.play([])
    assert only(s.attack(s.a, s.B, dice=[19]), Attacked).defence == ""


def test_an_ambush_brings_them_close_and_surprises_them_for_the_whole_party(content):
    picture = "a" + "." * 44 + "B\nb" + "." * 45
    s = meeting(Scene(content, picture, a=SCOUT, b=SCOUT, B=RAIDER, aware=False), WE_SEE)
    s.submit(do.Choose("ambush"), [10, 10])
    assert s.ctx.metres(s.a.tile, s.B.tile) <= 30
    assert [only(s.attack(actor, s.B, dice=[11]), Attacked).defence for actor in (s.a, s.b)] == ["", ""]


def test_a_spotted_ambush_starts_half_way(content):
    s = met(content, WE_SEE)
    s.submit(do.Choose("ambush"), [2, 10])
    assert (s.ctx.metres(s.a.tile, s.B.tile), s.sees(s.B, s.a)) == (56, True)


@pytest.mark.parametrize(
    ("choice", "dice", "outcome", "detour"),
    [
        ("hide", [7, 10], "avoided", False),
        ("hide", [6, 10], None, False),
        ("slip_away", [11, 10], "avoided", True),
        ("slip_away", [10, 10], None, False),
    ],
)
def test_avoiding_a_fight(content, choice, dice, outcome, detour):
    s = met(content, WE_SEE)
    s.submit(do.Choose(choice), dice)
    assert (s.fight.outcome, s.world.journey.detour, s.sees(s.B, s.a)) == (outcome, detour, not outcome)


def test_the_ambushed_dive_for_cover(content):
    s = meeting(Scene(content, "a............B\n..=...........", a=SCOUT, B=RAIDER, aware=False), THEY_SEE)
    s.submit(do.Choose("dive"), [])
    assert s.ctx.grid.cover(s.B.tile, s.a.tile) == "hard"


def test_a_failed_run_is_met_with_no_defence(content):
    s = met(content, THEY_SEE)
    s.submit(do.Choose("run"), [2])
    assert (s.map.queue, s.aim(s.B, s.a).defences) == ([s.B.id], ())


@pytest.mark.parametrize(("looks", "choice", "dice"), [(BOTH_SEE, "fight", [19]), (THEY_SEE, "dive", [])])
def test_a_psycher_raises_a_shield_unless_ambushed(content, looks, choice, dice):
    s = met(content, looks, "psycher")
    s.submit(do.Choose(choice), dice)
    assert s.ctx.has(s.a, "shielded") == bool(dice)


def test_rats_that_see_first_leave(content):
    s = met(content, THEY_SEE, foe="king_rat")
    assert s.fight.outcome == "avoided"


@pytest.mark.parametrize(
    ("abilities", "looks", "topic"), [({}, [15], "ambushed"), ({"lightsleep": 1}, WE_SEE, "contact")]
)
def test_a_light_sleeper_can_see_a_raid_first(content, abilities, looks, topic):
    s = met(content, looks, person(abilities=abilities, statuses=["asleep"]))
    assert s.prompt.topic == topic


def test_no_encounter_does_damage_before_the_players_first_decision(content):
    for name, encounter in content.encounter.items():
        ctx = open_context(Setup(name), content)
        for command in (do.PickCharacter("lara"), do.Begin()):
            runner.answer(ctx, command)
            runner.run(ctx)
        meetings.start_encounter(ctx, Meeting("ruins", name, (1,) * len(encounter.groups), "clear"))
        runner.run(ctx)
        assert isinstance(ctx.prompt, Choice), name
        assert not every(ctx.events, (Attacked, Harmed)), name


def test_sleepers_are_easy_to_creep_past(content):
    s = duel(content, person(skills={"stealth": 0}), person(statuses=["asleep"]), 20)
    assert detection.sneaking(s.ctx, 0, 1).check.bonus == 10


def test_an_arena_opens_with_a_choice_so_that_no_blow_comes_first(content):
    arena = Arena(("magda_stern",), ("demon_kat",), "dunes", metres=20)
    for seed in range(5):
        ctx = open_context(Setup(str(seed), arena=arena), content)
        assert ctx.prompt.topic == "contact"
        assert not every(ctx.events, (Attacked, Harmed))
