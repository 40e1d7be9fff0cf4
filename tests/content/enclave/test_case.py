"""The investigation, taken to each of its ends by stepping from stage to stage."""

import pytest

from game.bots.results import runs
from game.flow import runner
from game.flow.campaign import narrator
from game.mapgen.sites import generate_level
from game.protocol import commands as do
from game.session.game import Game
from tests.story import Story, win_every_battle

LEADS = (
    ("inspect_fan", "look_blades_they"),
    ("question_pim_sallow", "ask_about_sixth"),
    ("question_dace_ashlar", "ask"),
    ("question_mother_tessaly", "ask_where_she"),
)


class Case(Story):
    """Lets the days pass until the hero is called to Nadir."""

    def __init__(self, content, hero):
        super().__init__(content, hero, ["nadir_case"])
        ctx = self.ctx
        self.dismiss()
        ctx.world.minutes += 3 * 24 * 60
        for _ in range(9):
            if not self.campaign.flags.get("nadir_called"):
                narrator.play_random_scene(ctx, "travel" if ctx.hero.origin == "lawkeeper" else "arrive", 0)
                runner.run(ctx)
                self.dismiss()
        self.task = next(task for task in self.campaign.tasks.values() if task.origin == "nadir_case")

    def dismiss(self):
        while self.asked:
            self.send(do.Choose([option for option in self.asked.options if not option.reason][-1].id))


@pytest.fixture
def case(enclave, monkeypatch):
    win_every_battle(monkeypatch)
    case = Case(enclave, "lara")
    case.say("be_sworn")
    return case


@pytest.mark.parametrize(
    ("way", "flag"),
    [
        (("call_hearing_have", "lucan_corvane_blade", "neither"), "mended"),
        (("ask_stopped_fan", "draw", "lucan_corvane", "the_guards"), "judged"),
        (("call_hearing_have", "ask_time_visit", "open_valve", "lucan_corvane", "the_purse"), "wronged"),
        (("call_hearing_have", "dace_ashlar"), "wronged"),
        (("call_hearing_have", "mother_tessaly"), "infirmary_shut"),
        (("call_hearing_have", "pim_sallow"), "hanged"),
    ],
)
def test_the_case_can_be_closed_in_each_way(case, way, flag):
    for lead in LEADS:
        case.say(*lead)
    case.say(*way)
    assert (case.task.result, case.campaign.flags[f"nadir_{flag}"]) == ("done", 1)


def test_a_detective_who_misses_every_clue_can_still_get_the_proof(case):
    for lead in LEADS:
        case.say(*lead, dice=[1])
    case.say("call_hearing_have")
    assert case.option("lucan_corvane_hope").reason
    case.say("ask_time_visit", "draw", "lucan_corvane")
    assert case.option("neither").reason
    case.say("the_guards")
    assert case.task.result == "done"


def test_a_scene_roll_can_be_pushed_once_at_the_odds_shown(case):
    case.say("question_pim_sallow")
    chance = case.option("ask_about_sixth").chance
    case.say("ask_about_sixth", dice=[6])
    assert case.option("rule.pushing#2").chance == chance
    case.say("rule.pushing#2", dice=[2, 15])
    assert (case.ctx.hero.status("confusion").level, case.campaign.flags["nadir_clues"]) == (2, 1)
    case.say("question_dace_ashlar")
    case.say("ask", dice=[9])
    case.say("rule.pushing#2", dice=[1, 9])
    assert (case.ctx.hero.status("confusion").level, case.campaign.flags["nadir_clues"]) == (3, 1)
    assert not case.asked


def test_a_lawkeeper_is_called_home_and_has_a_warrant(enclave):
    case = Case(enclave, "ines_calder")
    case.say("take_up_old", "question_dace_ashlar", "put_under_oath")
    assert case.campaign.flags["nadir_hold_ashlar"]
    origins = [case.campaign.atlas.places[case.task.spots[role].place].origin for role in ("home", "goal")]
    assert origins == ["nadir", "nadir_depot"]


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.soak) for n in range(2, 40))])
def test_the_concourse_has_every_door_and_the_depot_a_heart(enclave, seed):
    town = enclave.town["nadir"]
    streets = generate_level(enclave, town.district, 0, seed, 1, town.services)
    assert {fixture.kind for fixture in streets.fixtures} >= set(town.services)
    assert "heart" in {
        fixture.kind for fixture in generate_level(enclave, "nadir_depot", 0, seed, 2).fixtures
    }


@pytest.mark.soak
@pytest.mark.parametrize("hero", ["ines_calder", "khia"])
def test_a_bot_plays_a_campaign_to_its_end(enclave, hero):
    run = runs.play(Game.new(1, content=enclave, campaign=True), "careful", hero)
    assert run.outcome in ("won", "dead"), run.cause
