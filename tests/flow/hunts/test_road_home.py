"""The prisoner's road home, and the patron's verdict on any contract."""

import pytest

from game.base.streams import Stream
from game.content.loading import load_content
from game.flow import runner
from game.flow.hunts import trail
from game.rules import timetable
from game.rules.campaign.story import quests, wards
from game.rules.characters import wounds
from game.rules.hunts import verdicts
from game.state.campaign.hunt import Conduct
from game.state.map.local_map import PARTY
from tests.hunt import Hunter

CONTENT = load_content()


def on_the_road(lied=False, told=(), camped=False):
    hunter = Hunter(CONTENT).take_alive()
    hunter.hunt.paper_lied, hunter.hunt.told = lied, [*told]
    hunter.stand_at(hunter.task.spots["other"])
    assert trail.with_prisoner(hunter.ctx, camped)
    runner.run(hunter.ctx)
    return hunter


def coming(hunter):
    return [scene.event for scene in timetable.scenes_to_come(hunter.ctx.world)]


def test_a_bribe_pays_at_once_and_costs_the_contract():
    hunter = on_the_road()
    hunter.say("take_bribe")
    assert hunter.ctx.hero.credits == 1000 + hunter.hunt.bribe
    assert (hunter.task.result, wards.following(hunter.ctx), coming(hunter)) == ("dropped", [], [])
    assert hunter.campaign.standing[hunter.task.faction] == -1


def test_delivering_someone_whom_the_paper_wronged_brings_their_kin():
    hunter = on_the_road(lied=True)
    hunter.say("paper_is_paper")
    assert coming(hunter) == ["hunt_kin"]


def test_a_hearing_clears_them_and_makes_a_contact():
    hunter = on_the_road(lied=True)
    hunter.say("go_to_guild")
    hunter.hand_in()
    hunter.say("argue")
    assert hunter.task.result == "done"
    assert hunter.campaign.people["hunt_freed"].person == hunter.mark.id


def test_a_prisoner_who_slips_the_rope_will_be_back():
    hunter = on_the_road(camped=True)
    hunter.ctx.hero.skills = {}
    hunter.say("retie", dice=(2, ...))
    assert (hunter.task.result, coming(hunter)) == ("failed", ["hunt_return"])


def test_the_crew_that_was_left_standing_comes_for_the_prisoner():
    hunter = on_the_road(told=["hunt_bribe"])
    hunter.say("stand")
    assert hunter.crew("lieutenant").side in hunter.ctx.fight.foe_sides
    assert hunter.mark.side not in (PARTY, *hunter.ctx.fight.foe_sides)
    hunter.kill_foes()
    hunter.play_on()
    assert wards.following(hunter.ctx) == [hunter.mark]
    assert not trail.with_prisoner(hunter.ctx)


def test_a_prisoner_who_is_killed_in_the_rescue_is_not_paid_for_as_a_live_one():
    hunter = on_the_road(told=["hunt_bribe"])
    hunter.say("stand")
    wounds.kill(hunter.ctx, hunter.mark)
    hunter.kill_foes()
    hunter.play_on()
    assert (hunter.task.fate, hunter.task.stage) == ("dead", "dead")


@pytest.fixture(scope="module")
def delivery():
    hunter = Hunter(CONTENT)
    name = next(name for name, contract in CONTENT.contract.items() if contract.kind == "deliver")
    task = quests.generate_quest(hunter.ctx, "contract", name, Stream(1, name))
    task.reward = 1000
    return hunter.ctx, task


@pytest.mark.parametrize(
    ("conduct", "time_left", "pay", "standing"),
    [
        (Conduct(), 0.5, 1000, 1),
        (Conduct(trespassed=True), 0.5, 1200, 2),
        (Conduct(fights=1, trespassed=True), 0.5, 1000, 1),
        (Conduct(fights=2, felled=[*range(6)]), 0.5, 900, 0),
        (Conduct(fights=1, bystanders=[7]), 0.5, 750, -1),
        (Conduct(), 0, 850, 1),
    ],
)
def test_how_a_job_was_done_changes_its_pay_and_standing(delivery, conduct, time_left, pay, standing):
    ctx, task = delivery
    task.conduct, task.due = conduct, ctx.world.day + int(time_left * CONTENT.contract[task.origin].days)
    assert (verdicts.pay(ctx, task, 100), verdicts.standing(ctx, task, done=True)) == (pay, standing)
    assert (verdicts.remarks(ctx, task) is None) == (pay == 1000)
