"""What the law makes of a broken door and a beaten guard, and how the cities' trials spare a loser."""

import pytest

from game.flow.combat import spoils
from game.protocol import commands as do
from game.rules.journey import journey_of
from game.rules.map import changes
from game.rules.stealth import alertness
from game.rules.towns import brawls, law, theft, townsfolk
from tests.town import Visit


def test_breaking_down_a_shops_door_is_a_break_in(content):
    visit = Visit(content, hour=23)
    visit.wait(2)
    door, keeper = visit.fixture("shop_door", "armorer"), visit.person("gunsmith")
    assert not door.spent and not visit.book.deeds
    changes.change_tile(visit.ctx, door.tile, "debris")
    visit.wait(1)
    (deed,) = visit.book.deeds
    assert deed.crimes == ["burglary"] and keeper.id in deed.witnesses and door.spent


def test_what_is_taken_from_a_beaten_guard_is_hot_and_is_taken_back(content):
    visit = Visit(content)
    ctx, guard = visit.ctx, townsfolk.guards(visit.ctx)[0]
    visit.go_up_to(guard)
    brawls.start(ctx, guard)
    guard.lf, guard.credits = 0, 50
    spoils.loot_bodies(ctx, journey_of(ctx))
    loot = journey_of(ctx).spoils
    assert loot and all(item.stolen for item in loot)
    ctx.hero.items = [*ctx.hero.items, *loot]
    law.settle(ctx, visit.book)
    assert ctx.hero.credits == 1000 and not theft.hot_goods(ctx)


def test_a_guard_who_joins_in_and_is_struck_is_a_victim_too(content):
    visit = Visit(content)
    guard = townsfolk.guards(visit.ctx)[0]
    alertness.provoke(visit.ctx, guard, "attack")
    alertness.attacked(visit.ctx, guard, visit.ctx.hero)
    assert guard.grudge


TRIALS = [
    ("hydra", "birthing_tree", "assassin"),
    ("shogunate", "karma_pagoda", "twice"),
    ("ikarus", "sky_yacht", "live_rounds"),
]


@pytest.mark.parametrize(("town", "landmark", "trial"), TRIALS)
def test_a_trial_warns_and_neither_kills_nor_robs_the_loser(content, town, landmark, trial):
    visit = Visit(content, town)
    ctx = visit.ctx
    visit.use(landmark)
    assert "half your LF" in visit.asked.text
    visit.choose(trial)
    visit.send(do.Choose("fight"))
    assert not ctx.fight.objective.result
    gear, ctx.hero.lf = len(ctx.hero.items), 0
    ctx.die = lambda sides: 1  # a death roll would fail
    while not (visit.asked and visit.asked.topic == "aftermath"):
        visit.send(do.Choose(visit.asked.options[-1].id) if visit.asked else do.EndPhase())
    assert ctx.hero.conscious and ctx.fight.objective.result == "failed"
    assert ctx.hero.credits >= 900 and len(ctx.hero.items) == gear
