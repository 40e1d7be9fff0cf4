"""Contracts that are not bounties have their people and things on the level, with an objective."""

import pytest

from game.base.streams import Stream
from game.content.loading import load_content
from game.flow import resume, runner
from game.flow.campaign import exploration
from game.protocol import commands as do
from game.rules.campaign import levels
from game.rules.campaign.story import persons, quests, wards
from game.rules.effects import statuses
from game.rules.hunts import fates
from game.rules.perception import senses
from tests.hunt import Hunter

CONTENT = load_content()
WORK = [
    ("job_squatters", "evict", "turn_them_out", "claim"),
    ("job_silent_mast", "keeper", "turn_them_out", "wake"),
    ("job_brood", "brood", "kill_the_keeper", "ash"),
    ("job_larder", "lair", "kill_the_maneater", "claim"),
    ("job_larder", "shared", "kill_the_maneater", "split"),
]


def holding(contract, stage):
    hunter = Hunter(CONTENT)
    hunter.task.result, hunter.campaign.act = "dropped", 2
    hunter.task = quests.generate_quest(hunter.ctx, "contract", contract, Stream(1, contract))
    quests.take_on(hunter.ctx, hunter.task)
    quests.advance(hunter.ctx, hunter.task, stage)
    return hunter


def go_to_heart(hunter):
    """Enters the site, and goes down until the level has its heart."""
    hunter.go_to("lair")
    while stairs := [f for f in hunter.level.fixtures if levels.feature_of(hunter.ctx, f).role == "down"]:
        exploration.use(hunter.ctx, stairs[0])
        hunter.level.placements = []
        runner.run(hunter.ctx)
    hunter.mark = persons.in_role(hunter.ctx, hunter.task, "target")
    return hunter


def use_goal(hunter):
    goal = next(f for f in hunter.level.fixtures if quests.waiting_at(hunter.ctx, hunter.level, f))
    hunter.step_up_to(goal)
    senses.refresh(hunter.ctx)
    levels.reveal_visible(hunter.ctx, hunter.level, [hunter.ctx.hero])
    hunter.send(do.Interact(goal.id))
    return goal


@pytest.mark.parametrize(("contract", "stage", "objective", "following"), WORK)
def test_beating_the_one_at_the_heart_moves_the_contract_on(contract, stage, objective, following):
    hunter = go_to_heart(holding(contract, stage))
    assert hunter.is_here(hunter.mark)
    hunter.ctx.hero.natural_ar = 99
    hunter.step_up_to(hunter.mark)
    hunter.pick_fight(hunter.mark)
    hunter.send(do.EndPhase())
    assert (hunter.ctx.fight.objective.kind, hunter.ctx.fight.objective.mark) == (objective, hunter.mark.id)
    hunter.kill_foes()
    hunter.play_on()
    assert hunter.task.stage == following


def test_a_squatter_is_spoken_to_on_the_map_and_the_fight_brings_in_nobody():
    hunter = go_to_heart(holding("job_squatters", "evict"))
    hunter.ctx.hero.natural_ar, present = 99, set(hunter.ctx.world.actors)
    assert not hunter.ctx.shown(hunter.mark)
    use_goal(hunter)
    assert hunter.ctx.shown(hunter.mark)
    assert hunter.mark.peaceful
    assert hunter.asked.at is not None
    hunter.send(do.Choose("serve_notice_hard"))
    assert hunter.ctx.fight.objective.mark == hunter.mark.id
    assert set(hunter.ctx.world.actors) == present


def test_a_squatter_who_is_paid_to_move_is_gone_on_the_next_visit():
    hunter = go_to_heart(holding("job_squatters", "evict"))
    use_goal(hunter)
    hunter.send(do.Choose("pay_move"))
    assert hunter.task.stage == "claim"
    assert not go_to_heart(hunter).is_here(hunter.mark)


def test_the_ledger_is_taken_from_a_courier_who_lies_on_the_level():
    hunter = go_to_heart(holding("job_ledger", "find"))
    courier = use_goal(hunter)
    assert (courier.kind, hunter.asked.at) == ("dead_courier", courier.tile)
    hunter.send(do.Choose("take_case"))
    assert hunter.task.stage == "claim"


def test_the_driver_is_cut_out_of_the_brood_and_follows():
    hunter = go_to_heart(holding("job_brood", "ash"))
    assert use_goal(hunter).spent
    assert wards.following(hunter.ctx) == [persons.in_role(hunter.ctx, hunter.task, "ward")]


@pytest.mark.parametrize(("contract", "stage"), [row[:2] for row in WORK[:3]])
def test_a_contract_that_was_saved_without_a_mark_gets_one_and_can_be_finished(contract, stage):
    hunter = holding(contract, stage)
    ctx, task = hunter.ctx, hunter.task
    task.hunt, task.roles = None, {"patron": task.roles["patron"]}
    task.roles["target"] = persons.make(ctx, Stream(1, "old")).id
    resume.resume(ctx)
    assert go_to_heart(hunter).is_here(hunter.mark)
    fates.put_out(ctx, task, hunter.mark)
    if quests.stage_of(ctx, task).inside:
        use_goal(hunter)
    hunter.hand_in()
    while task.result is None:
        hunter.send(do.Choose(hunter.asked.options[0].id))
    assert task.result == "done"


def test_calling_out_a_beast_that_is_tied_up_already_wins_with_no_fight():
    hunter = go_to_heart(holding("job_larder", "lair"))
    use_goal(hunter)
    statuses.apply(hunter.ctx, hunter.mark, "bound")
    hunter.send(do.Choose("rattle_bones"))
    assert hunter.ctx.map.fight is None and hunter.task.stage == "claim"
