"""A side whose members have all been taken over has not won."""

from game.flow import runner
from game.protocol import commands as do
from game.protocol.prompts import Camping
from game.rules.campaign.story import persons
from game.rules.characters import wounds
from game.rules.effects import statuses, verbs
from game.state.campaign.records import SceneCast
from game.state.modes.long_road import Route
from game.state.steps import BattleStep
from tests.flow.campaign.test_campaign import calm, give, job, start  # noqa: F401
from tests.scene import Scene, duel, person, who

DEMON = who("demon")


def settle(s, demon, host):
    statuses.apply(s.ctx, host, "possessed", 5, by=demon)
    statuses.remove(s.ctx, host, "possessed", expired=True)
    verbs.run_triggers(s.ctx)


def test_a_lone_host_has_lost(content):
    s = duel(content, person(), DEMON)
    settle(s, s.B, s.a)
    s.play()
    assert s.fight.outcome == "defeated"


def test_a_demon_that_takes_the_last_foe_has_won(content):
    s = duel(content, DEMON, person())
    settle(s, s.a, s.B)
    s.play()
    assert s.fight.outcome == "won"


def test_on_the_road_the_host_lives_on_with_no_reward(content):
    s = duel(content, person(), DEMON, road=True)
    s.world.road.route = Route(content.road.biomes[0], next(iter(content.encounter)), (1,), "clear", 4, 20)
    before = s.a.xp, s.a.credits
    settle(s, s.B, s.a)
    s.play()
    assert s.prompt.title == f"Demon has taken {s.a.name}" and "inside" in s.prompt.text
    s.submit(do.Choose("go_on"))
    assert isinstance(s.prompt, Camping) and s.a.status("ridden") and (s.a.xp, s.a.credits) == before


def test_one_free_companion_still_holds_the_field(content):
    s = Scene(content, "ab..B", a=person(), b=person(), B=DEMON)
    settle(s, s.B, s.b)
    s.play()
    assert s.fight.outcome == "won"


def test_a_demon_from_an_earlier_fight_does_not_cost_this_one(content):
    s = duel(content, person(statuses=["ridden"]), person())
    wounds.wound(s.ctx, s.B, s.B.lf, "A test")
    s.play()
    assert s.fight.outcome == "won"


def test_in_a_campaign_a_demon_that_takes_the_hero_is_neither_beaten_nor_caught(calm):  # noqa: F811
    ctx = start(calm)
    task = job(ctx)
    task.roles["target"] = persons.make(ctx, ctx.stream("story"), "demon").id
    ctx.push(BattleStep(SceneCast(task=task.id), [], [], True, "both", True, "paid", "after"))
    runner.run(ctx)
    demon = next(actor for actor in ctx.world.actors.values() if actor.side)
    statuses.apply(ctx, ctx.hero, "possessed", 5, by=demon)
    statuses.remove(ctx, ctx.hero, "possessed", expired=True)
    verbs.run_triggers(ctx)
    give(ctx, do.Choose("fight"))
    give(ctx, do.Choose("go_on"))
    assert (task.fate, ctx.prompt.title) == ("at_large", "after")
