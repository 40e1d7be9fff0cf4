"""Ways of getting something for nothing, or of dodging a price, that the systems might leave between them."""

import dataclasses
from copy import deepcopy

import pytest

from game import Refusal
from game import commands as do
from game.ai import standing_orders
from game.flow import runner
from game.flow.campaign import companions, enter_leave, narrator, succession
from game.protocol.events import Stopped
from game.rules import timetable
from game.rules.campaign.story import persons, quests
from game.rules.companions import hiring, limits, pasts
from game.rules.context import GameContext
from game.rules.hunts import verdicts
from game.rules.items import gear, market, weapons
from game.rules.towns import townsfolk
from game.state.campaign.records import Checkpoint, SceneCast
from game.state.characters.actor import ItemInstance
from game.state.map.local_map import StandingOrder
from game.state.steps import OverStep
from game.view.combat.odds import previews
from tests.bots.soundness import broken
from tests.flow.company.test_companions import on_the_road
from tests.flow.company.test_pasts import rolled
from tests.hunt import Hunter
from tests.story import with_scenes
from tests.town import Visit


def give(ctx, kind, **fields):
    return gear.add(ctx, ctx.hero, ItemInstance(ctx.world.new_id(), kind, **fields))


def test_a_relic_that_is_put_on_stays_on_until_midnight(content):
    story = on_the_road(content)
    relic = give(story.ctx, "last_kings_face", place="worn")
    story.send(do.Equip(relic.id, "pack"))
    story.send(do.Equip(relic.id, "worn"))
    for command in (do.Equip(relic.id, "pack"), do.Drop(relic.id)):
        with pytest.raises(Refusal, match="until midnight"):
            story.send(command)
    story.ctx.world.minutes = timetable.end_of_day(story.ctx.world.day)
    story.send(do.Equip(relic.id, "pack"))
    assert story.ctx.hero.item(relic.id).place == "pack"


def test_a_stolen_part_fetches_no_more_for_being_fitted(content):
    visit = Visit(content)
    visit.use("bar")
    ctx = visit.ctx
    gun, part = give(ctx, "assault_rifle"), give(ctx, "silencer", stolen=True)
    apart = market.offer(ctx, [gun], gun) + market.offer(ctx, [part], part)
    gear.put_on(ctx, ctx.hero, part, gun)
    assert market.offer(ctx, ctx.hero.items, gun) == pytest.approx(apart, abs=2)


def beside_a_guard(content):
    """Moth, who will be no party to a crime, is watching."""
    visit = Visit(content)
    enter_leave.close(visit.ctx)
    hiring.take_on(visit.ctx, "moth")
    runner.run(visit.ctx)
    guard = townsfolk.guards(visit.ctx)[0]
    visit.go_up_to(guard)
    visit.send(do.EndPhase())
    visit.go_up_to(guard)
    return visit, guard


def test_a_grenade_crosses_a_companions_line_and_says_so_first(content):
    visit, guard = beside_a_guard(content)
    give(visit.ctx, "web_grenade")
    source = next(each for each in visit.ctx.traits(visit.ctx.hero).sources if each.id == "web_grenade")
    throw = do.Use(f"{source.key}#0", tile=guard.tile)
    assert previews.preview(visit.ctx, throw).objection.startswith("Moth objects")
    visit.send(throw)
    assert limits.times_crossed(visit.ctx, "moth") == 1


@pytest.mark.parametrize("begun", [False, True])
def test_a_standing_order_crosses_a_line_only_with_the_attack_that_was_previewed(content, monkeypatch, begun):
    visit, guard = beside_a_guard(content)
    ctx, phase = visit.ctx, visit.ctx.world.stack[-1]
    attack = do.Attack((guard.id,), weapons.ready(ctx, ctx.hero)[0].key)
    monkeypatch.setattr(standing_orders, "next_command", lambda *_: attack)
    monkeypatch.setattr(standing_orders, "stop_reason", lambda *_: "")
    snapshot = standing_orders.take_snapshot(ctx, ctx.hero, guard.id)
    ctx.map.standing_order = StandingOrder(ctx.hero.id, "hold", snapshot, guard.id, phases=int(begun))
    runner.advance(ctx, phase)
    assert limits.times_crossed(ctx, "moth") == (0 if begun else 1)
    assert (Stopped("Moth would object to the next attack.") in ctx.events) == begun


def test_a_world_pays_for_each_past_once(content):
    game = rolled(content, 5, "ronin")
    game.submit(do.Begin())
    ctx = game._ctx
    assert pasts.compose(ctx, ctx.hero) == ctx.hero.past
    for task in quests.under_way(ctx):
        task.result = "done"
    tied = {line.kind for line in ctx.hero.past if line.person}
    assert tied and tied.isdisjoint(line.kind for line in pasts.compose(ctx, ctx.hero))


def test_a_rolled_heros_face_suits_the_name(content):
    heroes = [rolled(content, seed, "ronin")._ctx.hero for seed in range(12)]
    women = content.template["ronin"].womens_names
    assert {(hero.name in women, hero.face % 2) for hero in heroes} == {(True, 1), (False, 0)}


@pytest.mark.parametrize(
    ("scene", "dead", "plays"),
    [
        ({"person": "debtor"}, False, True),
        ({"person": "debtor"}, True, False),
        ({"text": "{person} waves.", "art": "skavenger_raider"}, True, False),
        ({"text": "They are burying {person}.", "art": "wastehound"}, True, True),
    ],
)
def test_a_waiting_scene_may_speak_of_the_dead_but_not_bring_them_on(content, scene, dead, plays):
    ctx = on_the_road(with_scenes(content, sequel=scene)).ctx
    person = persons.make(ctx, ctx.stream("narrator"), "skavenger_raider")
    person.gone = "dead" if dead else None
    timetable.schedule_scene(ctx.world, 0, "sequel", SceneCast(person=person.id))
    assert narrator.play_due_scene(ctx) == plays
    assert not ctx.world.campaign.agenda


def test_a_companion_who_is_hired_twice_has_one_story_to_come(content):
    ctx = on_the_road(content, "moth").ctx
    hiring.let_go(ctx, ctx.party[1])
    companions.review(ctx)
    hiring.take_on(ctx, "moth")
    (due,) = [each for each in timetable.scenes_to_come(ctx.world) if each.event == "moth_confides"]
    assert due.cast.task == hiring.quest_of(ctx, "moth").id


def test_companions_outlive_the_hero(content):
    ctx = on_the_road(content, "moth").ctx
    moth = ctx.party[1]
    ctx.push(step := OverStep())
    succession.start_successor(ctx, step)
    assert hiring.find(ctx, "moth") is moth


def test_a_checkpoint_leaves_everyone_in_one_place(content):
    ctx = on_the_road(content, "moth").ctx
    campaign = ctx.world.campaign
    campaign.checkpoint = Checkpoint(next(iter(campaign.atlas.places)), deepcopy(ctx.party))
    hiring.let_go(ctx, ctx.party[1])
    hiring.take_on(ctx, "goro")
    succession.restore_checkpoint(ctx)
    assert [actor.name for actor in ctx.party[1:]] == ["Moth"] and hiring.find(ctx, "goro")
    assert not list(broken(ctx))


def test_only_a_judged_contract_has_its_pay_changed(content):
    hunter = Hunter(content)
    ctx, task = hunter.ctx, hunter.task
    verdicts.conduct_of(task).bystanders = [1]
    assert verdicts.pay(ctx, task, 100) < task.reward
    plain = content.contract[task.origin].model_copy(update={"judged": False})
    ctx = GameContext(ctx.world, dataclasses.replace(content, contract={task.origin: plain}))
    assert verdicts.pay(ctx, task, 100) == task.reward
    assert all(contract.judged for contract in content.contract.values())
