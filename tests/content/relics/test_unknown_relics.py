"""Finding relics, and the three ways of learning what one is."""

import pytest

from game.flow import runner
from game.protocol import commands as do
from game.rules.characters import create
from game.rules.effects import actions
from game.rules.effects.modifiers import max_lf
from game.rules.items import finds, gear
from game.view import party_offers, sheets
from tests.flow.campaign.test_campaign import give
from tests.flow.campaign.workshop import Workshop
from tests.scene import duel, person, scripted
from tests.town import Visit


def hand_of(content, seed):
    return finds.looks(duel(content, person(), person(), seed=seed).ctx)


def test_a_run_has_about_a_quarter_of_the_relics_under_looks_of_its_own(content):
    first, second = hand_of(content, 1), hand_of(content, 2)
    every = [item for item in content.item.values() if item.relic]
    assert len(set(first.values())) == content.road.finds["relic"].share
    assert 0.2 < len(first) / len(every) < 0.3
    assert first == hand_of(content, 1) and set(first) != set(second)


def test_looks_differ_only_in_their_words(content):
    looks = [item for item in content.item.values() if item.look]
    assert len({str(item.model_dump(exclude={"name", "text"})) for item in looks}) == 1


@pytest.fixture
def found(content):
    """A hero in a shop, with the first relic of the run still unknown, and that relic's id."""
    visit = Visit(content)
    ctx = visit.ctx
    visit.send(do.Interact(visit.fixture("trader").id))
    gear.add(ctx, ctx.hero, finds.deal(ctx, "relic"))
    return visit, finds.hand(ctx, "relic")[0]


def identify(visit, position, dice=None):
    ctx = visit.ctx
    deeds = actions.available_actions(ctx, ctx.hero)
    deed = next(
        each for each in deeds if getattr(each.source.effect, "look", 0) and each.position == position
    )
    with scripted(ctx, dice):
        runner.answer(ctx, do.Use(deed.key))
    runner.run(ctx)


def places(visit, relic):
    return [item.place for item in visit.ctx.hero.items if item.kind == relic]


def test_nothing_in_the_view_names_an_unknown_relic(content, found):
    visit, relic = found
    ctx, item = visit.ctx, visit.ctx.hero.items[-1]
    shown = str([sheets.sheet(ctx, ctx.hero), *party_offers.item_offers(ctx, ctx.hero, item)])
    assert content.item[item.kind].name in shown
    assert relic not in shown and content.item[relic].name not in shown


@pytest.mark.parametrize("lf", [1, 2, 7])
def test_trying_one_hurts_but_never_drops_the_hero(found, lf):
    visit, relic = found
    hero = visit.ctx.hero
    hero.lf, most = lf, max_lf(visit.ctx, hero)
    identify(visit, 0, dice=[6, 6])
    assert places(visit, relic) == ["worn"] and hero.status("relic_struck")
    assert (hero.lf, max_lf(visit.ctx, hero)) == (1, most - (lf > 1))


def test_lore_takes_hours_and_a_failure_bars_another_try(found):
    visit, relic = found
    ctx = visit.ctx
    ctx.hero.skills, start = ctx.hero.skills | {"lore_ancients": 1}, ctx.world.minutes
    identify(visit, 1, dice=[2])
    assert not places(visit, relic) and ctx.world.minutes == start + 480
    with pytest.raises(Exception, match="marks still swim"):
        identify(visit, 1)
    ctx.hero.statuses = []
    identify(visit, 1, dice=[19])
    assert places(visit, relic) == ["pack"]


def test_an_appraisal_takes_its_fee(found):
    visit, relic = found
    visit.ctx.hero.credits = 199
    with pytest.raises(Exception, match="costs 200C"):
        identify(visit, 2)
    visit.ctx.hero.credits = 250
    identify(visit, 2)
    assert (places(visit, relic), visit.ctx.hero.credits) == (["pack"], 50)


def test_only_leaders_wear_relics_and_no_two_the_same(content, found):
    ctx = found[0].ctx
    foes = [create.spawn(ctx, name) for name in ["skavenger_boss", "skavenger_raider"] * 25]
    worn = [(foe.origin, i.kind, i.place) for foe in foes for i in foe.items if content.item[i.kind].relic]
    assert {(origin, place) for origin, _, place in worn} == {("skavenger_boss", "worn")}
    assert len(set(worn)) == len(worn)


def test_the_heart_of_a_site_holds_one_unknown_relic(content):
    shop = Workshop(content)
    ctx, heart = shop.ctx, shop.put("heart")
    for _ in range(2):
        shop.open(heart)
        give(ctx, do.Choose(ctx.prompt.options[-1].id))
    assert [item.count for item in ctx.hero.items if content.item[item.kind].look] == [1]
