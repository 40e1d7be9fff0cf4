"""Theft, witnesses, arrests and brawls."""

from dataclasses import replace

import pytest

from game.base.geometry import span
from game.content.checks import crimes
from game.content.schema.campaign.story import Event
from game.protocol import commands as do
from game.rules.combat import sides
from game.rules.items import market
from game.rules.people import hostility
from game.rules.towns import theft, townsfolk
from tests.town import FAIL, PASS, Visit


def rob(visit, what="shelf", die=PASS, shop="trader"):
    visit.use("shop_shelves", shop)
    visit.choose(what, die)


def caught(content):
    visit = Visit(content)
    rob(visit, die=FAIL)
    visit.wait(200)
    assert visit.asked.title == "Stand where you are"
    return visit


def test_the_first_choice_of_a_street_scene_is_never_a_crime(content):
    rules = content.campaign.towns
    for name in (*rules.watched.values(), rules.talk, rules.plea, rules.challenge, "street_attack"):
        first = content.event[name].choices[0]
        assert first.roll is None
        assert not any(
            verb.verb in ("steal", "offence") or getattr(verb, "does", "") == "brawl"
            for verb in first.success.do
        )


def test_a_theft_that_nobody_notices_costs_nothing_and_comes_out_of_the_stock(content):
    visit = Visit(content)
    visit.use("shop_shelves", "trader")
    assert "Watching you: " in visit.asked.text and "Storekeeper" in visit.asked.text
    stock = visit.campaign.stalls[f"{visit.campaign.inside}/trader"].counter.stock
    before = sum(item.count for item in stock)
    visit.choose("shelf")
    visit.wait(30)
    assert len(theft.hot_goods(visit.ctx)) == 1 and sum(item.count for item in stock) == before - 1
    assert not visit.asked and (visit.book.fine, visit.standing) == (0, 0)


def test_a_shop_runs_out_of_things_to_steal(content):
    visit = Visit(content)
    for what in ("till", "shelf", "shelf", "shelf"):
        rob(visit, what)
    visit.use("shop_shelves", "trader")
    assert [option.id for option in visit.asked.options] == ["leave"]


def test_a_town_locks_up_after_a_run_of_thefts(content):
    visit = Visit(content)
    for shop in ("trader", "armorer", "bank", "bar", "clinic"):
        rob(visit, "till", shop=shop)
    visit.use("shop_shelves", "cybershop")
    assert [option.id for option in visit.asked.options] == ["leave"]


def test_a_thief_who_is_caught_keeps_none_of_the_till(content):
    visit = Visit(content)
    rob(visit, "till", FAIL, "bank")
    assert visit.ctx.hero.credits > 1000
    visit.wait(200)
    visit.choose("go_quietly")
    assert visit.ctx.hero.credits == 1000


def test_only_a_fence_pays_much_for_hot_goods(content):
    visit = Visit(content)
    rob(visit)
    (item,), offers = theft.hot_goods(visit.ctx), []
    usual = market.worth(visit.ctx, [item], item) * content.road.sell_percent // 100
    for shop in ("armorer", "black_market"):
        visit.use(shop)
        offers.append(market.offer(visit.ctx, [item], item))
        visit.send(do.Leave())
    assert offers == [usual * 20 // 100, usual * 60 // 100]


def test_a_crime_counts_only_once_it_is_told(content):
    visit = Visit(content)
    rob(visit, die=FAIL)
    assert visit.book.deeds and (visit.book.fine, visit.standing) == (0, 0)
    visit.wait(200)
    assert not visit.book.deeds and visit.book.fine > 60 and visit.standing == -1


def test_witnesses_can_be_paid_but_the_keeper_remembers(content):
    visit = Visit(content)
    rob(visit, die=FAIL)
    for witness in list(visit.book.deeds[0].witnesses):
        visit.go_up_to(visit.ctx.world.actors[witness])
        visit.send(do.Talk(witness))
        visit.choose("pay")
    visit.wait(30)
    assert not visit.asked and (visit.book.fine, visit.standing) == (0, 0)
    visit.use("trader")
    assert {term.id: term.value for term in market.caravan(visit.ctx).price_terms}["robbed_keeper"] == 40


@pytest.mark.parametrize("choice", ["pay", "go_quietly", "talk"])
def test_settling_with_a_guard_clears_the_fine_and_returns_the_goods(content, choice):
    visit = caught(content)
    fine = visit.book.fine
    visit.choose(choice)
    assert not visit.book.fine and not theft.hot_goods(visit.ctx)
    assert visit.ctx.hero.credits == 1000 - (fine if choice == "pay" else 0)


def test_running_keeps_both_the_goods_and_the_fine(content):
    visit = caught(content)
    visit.choose("run")
    visit.wait(20)
    assert not visit.asked and visit.book.fine and theft.hot_goods(visit.ctx)


def test_the_case_is_robbed_by_breaking_in_at_night(content):
    visit = Visit(content, hour=2)
    visit.use("armorer")
    visit.choose("break_in")
    visit.choose("pick_lock")
    rob(visit, "case", shop="armorer")
    assert market.worth(visit.ctx, visit.ctx.hero.items, theft.hot_goods(visit.ctx)[0]) > 300
    assert not visit.book.deeds


def test_a_pocket_can_be_picked_once(content):
    visit = Visit(content)
    broker = visit.person("janus_broker")
    purse = broker.credits
    visit.go_up_to(broker)
    visit.send(do.Talk(broker.id))
    visit.say("pick_pocket", dice=(19, 2, ...))
    assert (visit.ctx.hero.credits, broker.credits) == (1000 + purse, 0) and purse


def test_an_attack_is_fought_in_the_street_and_scatters_the_crowd(content):
    visit = Visit(content, hour=20)
    ctx, ground = visit.ctx, visit.ctx.map.ground
    barkeep = visit.person("barkeep")
    visit.go_up_to(barkeep)
    visit.send(do.Talk(barkeep.id))
    visit.choose("attack")
    assert ctx.map.fight is None
    visit.choose("attack")
    assert ctx.map.fight and ctx.map.ground is ground and sides.aware(ctx, barkeep, ctx.hero)
    drinkers = [a for a in townsfolk.everyone(ctx) if a.bystander and span(a.tile, ctx.hero.tile) < 4]
    visit.send(do.EndPhase())
    assert drinkers and any(actor.errand for actor in drinkers)


def test_a_dead_keeper_is_a_killing_and_is_replaced(content):
    visit = Visit(content)
    keeper = visit.person("gunsmith")
    hostility.hold_grudge(visit.ctx, keeper, "assault")
    keeper.lf, keeper.gone = 0, "dead"
    visit.wait(1)
    assert not keeper.grudge
    visit.arrive("janus", 10)
    assert townsfolk.keeper_of(visit.ctx, "armorer") is None
    visit.ctx.world.minutes += 3 * 24 * 60
    visit.book.fine, visit.book.deeds = 0, []
    visit.arrive("janus", 10)
    visit.use("armorer")
    assert visit.campaign.stall.endswith("/armorer")


def test_a_misspelt_crime_is_reported(content):
    plea = Event.model_validate({"name": "A", "text": "B", "do": [{"verb": "offence", "crime": "thef"}]})
    towns = content.campaign.towns.model_copy(update={"killing": "murder"})
    campaign = content.campaign.model_copy(update={"towns": towns})
    changed = replace(content, campaign=campaign, event=content.event | {"street_witness": plea})
    first, second = map(str, crimes.problems(changed))
    assert "no 'murder'" in first and "no 'thef'" in second and "theft" in second
    assert not list(crimes.problems(content))
