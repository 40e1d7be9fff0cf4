"""Hiring, sharing gear, prices, and rolls that must not be had twice."""

from contextlib import suppress
from copy import deepcopy

import pytest

from game.base.errors import Refusal
from game.content.schema.campaign.story_verbs import Recruit
from game.flow import runner
from game.flow.campaign import overworld, shops, succession
from game.flow.combat import spoils
from game.flow.new_game import open_context
from game.protocol import commands as do
from game.protocol import events as ev
from game.protocol.prompts import Choice
from game.protocol.setup import Setup
from game.rules.campaign import calendar, company
from game.rules.campaign.story import quests, verbs
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.modifiers import Scope
from game.rules.items import market
from game.state.campaign.records import Spot
from game.state.characters.actor import ItemInstance
from game.state.steps import TrekStep
from game.ui.widgets.log.digest import digest
from game.view.look import Look
from tests.flow.modes.test_camp import AIR, camp
from tests.scene import Scene, duel, every, person, scripted, who


def give(ctx, command):
    ctx.events = []
    runner.answer(ctx, command)
    runner.run(ctx)
    return ctx.events


def attempt(ctx, command):
    with suppress(Refusal):
        give(ctx, command)


def with_recruit(content, template, hero=None, stock=()):
    """A camp with a caravan, and one recruit for hire."""
    s = camp(content, hero or person(kit=AIR, st=9, credits=5000), stock=list(stock))
    recruit = company.make_recruit(s.ctx, template)
    market.caravan(s.ctx).recruit, market.caravan(s.ctx).fee = recruit, 450
    return s, recruit


def hired(content, template, hero=None, stock=()):
    s, recruit = with_recruit(content, template, hero, stock)
    s.submit(do.Hire())
    return s, recruit


def sell_everything(ctx, member):
    """Tries each item in place, on the ground and in the hero's hands, with and without its fittings."""
    for stripped in (False, True):
        for item in list(member.items):
            if stripped:
                attempt(ctx, do.Equip(item.id, "pack", by=member.id))
            for command in (do.Sell(item.id, member.id), do.Drop(item.id, member.id)):
                attempt(ctx, command)
            for command in (
                do.Sell(item.id),
                do.Take(item.id),
                do.Sell(item.id),
                do.Take(item.id, member.id),
            ):
                attempt(ctx, command)


def kinds(actor):
    return [item.kind for item in actor.items]


def test_no_recruit_can_be_stripped_for_money_or_gear(content):
    for template in content.template:
        s, recruit = hired(content, template)
        sell_everything(s.ctx, recruit)
        # Stripping a part may cost a fee.
        assert s.a.credits <= 5000 - 450 and kinds(s.a) == AIR, template


def test_kit_that_a_recruit_leaves_behind_is_still_not_for_sale(content):
    s, recruit = hired(content, "hydran")
    rifle = s.item(recruit, "assault_rifle")
    s.submit(do.Drop(rifle.id, recruit.id))
    s.world.remove_actor(s.world.party.pop())
    assert "not yours to sell" in s.refused(None, do.Sell(rifle.id))
    assert "not yours to take" in s.refused(None, do.Take(rifle.id))


def test_a_recruits_fitting_cannot_be_sold_on_a_bought_suit(content):
    s, recruit = hired(content, "hydran", stock=["light_carapace"])
    suit = market.caravan(s.ctx).stock[0].id
    s.submit(do.Buy(suit, recruit.id))
    s.submit(do.Equip(s.item(recruit, "symbsuit").id, "pack", by=recruit.id))
    s.submit(do.Equip(s.item(recruit, "symbsuit").id, "fitted", suit, recruit.id))
    assert "symbsuit" in s.refused(None, do.Sell(suit, recruit.id))


def test_what_a_companion_is_given_can_be_sold_and_their_own_cannot(content):
    s, krok = hired(content, "krok", stock=["hea_grenade"])
    s.submit(do.Buy(market.caravan(s.ctx).stock[0].id, krok.id))
    purse = s.a.credits
    sell_everything(s.ctx, krok)
    assert s.a.credits == purse + 3
    assert [item.count for item in krok.items if item.kind == "hea_grenade"] == [10]


def test_a_dead_recruit_leaves_only_what_they_were_given(content):
    s, recruit = hired(content, "hydran", stock=["dagger", "guncam"])
    dagger, guncam = (item.id for item in market.caravan(s.ctx).stock)
    s.submit(do.Buy(dagger, recruit.id))
    s.submit(do.Buy(guncam, recruit.id))
    s.submit(do.Equip(guncam, "fitted", s.item(recruit, "assault_rifle").id, recruit.id))
    s.world.map, recruit.tile = s.map, (1, 1)  # bodies are looted on the field where they fell
    recruit.lf, recruit.gone = 0, "dead"
    spoils.loot_bodies(s.ctx, s.world.journey)
    assert {(item.kind, item.host) for item in s.world.journey.spoils} == {("dagger", None), ("guncam", None)}


def hand_over(s, item, giver, taker):
    s.submit(do.Drop(item.id, giver.id))
    s.submit(do.Take(item.id, taker.id))


def test_reloads_follow_a_gun_there_and_back(content):
    s, krok = hired(content, "krok", person(kit=["autopistol"], credits=500, reloads={"autopistol": 4}))
    pistol = s.item(s.a, "autopistol")
    hand_over(s, pistol, s.a, krok)
    assert (s.a.reloads.get("autopistol", 0), krok.reloads.get("autopistol")) == (0, 4)
    hand_over(s, pistol, krok, s.a)
    assert (s.a.reloads["autopistol"], krok.reloads.get("autopistol", 0)) == (4, 0)


def test_two_who_carry_one_kind_of_gun_can_share_reloads(content):
    hero = person(kit=["assault_rifle"], credits=500, reloads={"assault_rifle": 1})
    s, recruit = hired(content, "hydran", hero)
    had, command = recruit.reloads["assault_rifle"], do.TakeReload("assault_rifle", s.a.id, recruit.id)
    assert command in Look(s.ctx).legal()
    s.submit(command)
    assert (s.a.reloads["assault_rifle"], recruit.reloads["assault_rifle"]) == (0, had + 1)
    assert "no reload" in s.refused(None, command)
    assert "no such gun" in s.refused(None, do.TakeReload("railgun", recruit.id))
    assert "another member" in s.refused(None, do.TakeReload("assault_rifle", 999))


def test_someone_disarmed_in_a_fight_keeps_their_reloads(content):
    armed = person(kit=["autopistol"], reloads={"autopistol": 2})
    s = Scene(content, "ab....C", a=armed, b=armed, C=person())
    for actor in (s.a, s.b):
        s.do(actor, do.Drop(s.item(actor, "autopistol").id))
    s.do(s.a, do.Take(s.map.piles[0].item.id))
    assert s.a.reloads == s.b.reloads == {"autopistol": 2}


def rolls(ctx):
    hero = ctx.hero
    return ctx.world.draft.dice, sorted(hero.skills.values()), hero.reloads, hero.credits


def test_picking_again_gives_the_same_rolls(content):
    ctx, first = open_context(Setup("5"), content), {}
    for name in [*content.template, *content.pregen, None, None, None] * 2:
        give(ctx, do.PickCharacter(name))
        assert first.setdefault(ctx.world.draft.source, rolls(ctx)) == rolls(ctx)


def test_a_skavengers_sheet_gives_mr_on_foot_and_the_bikes_beside_it(content):
    s = camp(content, who("skavenger", st=1))
    sheet = Look(s.ctx).view().party[0]
    assert (sheet.mr.value, sheet.ride_mr.value) == (5, 16)
    s.submit(do.Drop(s.item(s.a, "wheeled_bike").id))
    sheet = Look(s.ctx).view().party[0]
    assert (sheet.mr.value, sheet.ride_mr) == (5, None)


def compared(content, kit, ware):
    s = camp(content, person(kit=kit), stock=[ware])
    look = Look(s.ctx)
    comparison = look.compare(s.a.id, look.view().camp.caravan.stock[0].item)
    return comparison and comparison.rival


def test_a_weapon_is_compared_only_with_its_own_kind(content):
    assert compared(content, ["assault_rifle"], "dagger") is None
    assert compared(content, ["assault_rifle", "chainsword"], "dagger") == "Chainsword"
    assert compared(content, ["assault_rifle", "autopistol"], "railgun") == "Assault rifle"


def test_a_new_power_is_offered_with_the_reach_that_it_will_have(content):
    s = camp(content, who("psycher", pw=3, xp=6))
    lessons = {offer.label: offer for offer in Look(s.ctx).training(s.a.id)}
    assert "At level 0 it reaches 10 m." in lessons["Telekinesis 0"].text
    assert "At level 4 it reaches 80 m." in lessons["Telepathy 4"].text
    s = duel(content, who("psycher", powers={"telekinesis": 0}), person())
    deeds = [deed for deed in actions.available_actions(s.ctx, s.a) if deed.source.id == "telekinesis"]
    assert {actions.reach(s.ctx, s.a, deed) for deed in deeds} == {10}


def test_repairs_and_fitting_name_their_whole_cost_first(content):
    s = camp(content, who("dv_108", lf=1, credits=170), stock=[])
    (repair,) = (o for o in Look(s.ctx).view().camp.caravan.services if isinstance(o.command, do.Repair))
    assert repair.text == "Mends 3 LF for 150C in all, and takes 45 minutes."
    s = camp(content, person(kit=["ikarean_battlesuit", "iris"], credits=100), stock=[])
    assert Look(s.ctx).item_offers(s.a.id, s.item(s.a, "iris").id)[0].cost == "50C"


def test_a_ware_says_what_else_its_buyer_needs(content):
    s = camp(content, person(), stock=["railgun", "symbsuit", "hide_armor"])
    gun, fitting, armor = (ware.offers[0].text for ware in Look(s.ctx).view().camp.caravan.stock)
    assert "lacks its skill, Rifle" in gun and "no reloads" in gun
    assert "nothing that it fits" in fitting
    assert armor == ""


@pytest.fixture(scope="module")
def opening(content):
    ctx = open_context(Setup("4", campaign=True), content)
    for command in (do.PickCharacter("lara"), do.Begin()):
        give(ctx, command)
    while isinstance(ctx.prompt, Choice):
        give(ctx, do.Choose(next(option.id for option in ctx.prompt.options if not option.reason)))
    return ctx.world


@pytest.fixture
def ctx(content, opening):
    """Lara's campaign, just after its opening."""
    return GameContext(deepcopy(opening), content)


def visit(ctx, town, service):
    """Restocks a counter and stands at it."""
    campaign = ctx.world.campaign
    place = next(place for place in campaign.atlas.places.values() if place.origin == town)
    campaign.stalls, campaign.cell, campaign.inside = {}, place.cell, place.id
    ctx.events = []
    shops.open_shop(ctx, place, service)
    ctx.prompt = shops.advance(ctx, ctx.world.stack.pop())
    campaign.inside = None  # its streets have not been made
    return market.caravan(ctx)


def stocked(ctx, town, service):
    return {item.kind for item in visit(ctx, town, service).stock}


def test_hydra_always_sells_carapace_and_symbsuits(ctx):
    for _ in range(5):
        ctx.world.minutes += ctx.content.campaign.restock_days * 24 * 60
        assert stocked(ctx, "hydra", "armorer") >= {"light_carapace", "heavy_carapace", "symbsuit"}


def test_no_lawful_shop_stocks_what_its_town_bans(ctx):
    content = ctx.content
    for name, town in content.town.items():
        for service in {"armorer", "trader"} & set(town.services):
            tags = {tag for kind in stocked(ctx, name, service) for tag in content.item[kind].tags}
            assert tags.isdisjoint(town.banned), name


def test_nothing_can_be_bought_in_one_shop_for_less_than_another_pays(ctx):
    content, asked, paid = ctx.content, [], []
    ctx.hero.skills = {**ctx.hero.skills, "trade": 30}
    suit = ItemInstance(0, "heavy_ceramic")
    for name, town in content.town.items():
        for service in town.services:
            if content.feature[service].counter and visit(ctx, name, service).stock:
                asked.append(market.asking_price(ctx, market.worth(ctx, [suit], suit)))
                paid.append(market.offer(ctx, [suit], suit))
    assert max(paid) < min(asked)


@pytest.mark.parametrize(("die", "told"), [(2, "adds"), (19, "takes")])
def test_haggling_is_told_apart_from_a_towns_own_rates(ctx, die, told):
    with scripted(ctx, [die]):
        shop = visit(ctx, "janus", "armorer")
    (roll,) = every(ctx.events, ev.Checked)
    local, haggled = shop.price_terms
    assert (local.value, haggled.value < 0) == (-10, roll.passed)
    assert shop.discount == 10 - haggled.value
    assert f"{told} {abs(haggled.value)}%" in ctx.events[-1].text


def hire_offer(ctx, template):
    bar = visit(ctx, "janus", "bar")
    bar.recruit = company.make_recruit(ctx, template)
    return next(o for o in Look(ctx).view().camp.caravan.services if o.command == do.Hire())


def test_a_hire_says_first_what_it_does_to_the_water(ctx):
    assert "water" not in hire_offer(ctx, "hydran").text
    offer = hire_offer(ctx, "krok")
    assert "water will last 3 days instead of 30" in offer.text
    assert "30C a day" in offer.text
    company.enlist(ctx, market.caravan(ctx).recruit)
    assert calendar.water_left(ctx) == 3


def test_a_hire_says_first_that_it_slows_a_rider(ctx):
    ctx.hero.items = [*ctx.hero.items, ItemInstance(ctx.world.new_id(), "wheeled_bike", "ride")]
    assert "up to 100% longer" in hire_offer(ctx, "ronin").text
    assert "longer" not in hire_offer(ctx, "skavenger").text


def test_a_change_of_armor_shows_what_it_does_to_the_water(ctx):
    visit(ctx, "janus", "armorer")
    hide = next(
        ware.item for ware in Look(ctx).view().camp.caravan.stock if ware.item.page == "item.hide_armor"
    )
    rows = {row.label: row for row in Look(ctx).compare(ctx.hero.id, hide).rows}
    assert (rows["Water"].old, rows["Water"].better) == ("30 days", -1)


def test_someone_who_joins_in_a_scene_keeps_their_kit_too(ctx):
    verbs.do(Recruit(verb="recruit", template="krok"), Scope(ctx, ctx.hero))
    assert "water will last 3 days" in ctx.events[-1].text
    visit(ctx, "janus", "trader")
    krok = ctx.party[-1]
    with pytest.raises(Refusal, match="not yours to sell"):
        market.check_sell(ctx, krok, krok.items[0].id)


def test_a_camp_is_hidden_once_and_only_when_the_party_rests(ctx):
    campaign, atlas = ctx.world.campaign, ctx.world.campaign.atlas
    taken = {place.cell for place in atlas.places.values()}
    campaign.cell = next(
        cell for x in range(1, 9) if (cell := (campaign.cell[0] + x, campaign.cell[1])) not in taken
    )
    campaign.quiet, ctx.world.journey.camp = 0, None
    runner.run(ctx)
    assert not every(ctx.events, ev.Checked, label="Hiding the camp")
    assert 0 < Look(ctx).view().camp.hide_chance < 1
    with scripted(ctx, [19, ...]):
        overworld.rest(ctx, 1)
        overworld.rest(ctx, 1)
    assert len(every(ctx.events, ev.Checked, label="Hiding the camp")) == 1
    assert Look(ctx).view().camp.raid_percent == 0


def test_a_loss_of_standing_is_not_in_the_colour_of_a_gain(ctx):
    quests.change_standing(ctx, "janus", 1)
    quests.change_standing(ctx, "janus", -1)
    assert [row.colour for row in digest(ctx.events, 10)] == ["ink", "red"]


def test_the_long_road_also_hides_a_camp_only_for_a_rest(content):
    ctx = open_context(Setup("1"), content)
    give(ctx, do.PickCharacter("lara"))
    assert not every(give(ctx, do.Begin()), ev.Checked, label="Hiding the camp")
    assert every(give(ctx, do.Rest(1)), ev.Checked, label="Hiding the camp")


def test_a_successor_rolls_once_and_finds_the_reloads_in_the_grave(ctx):
    reloads, grave = ctx.hero.reloads["assault_rifle"], ctx.world.campaign.cell
    succession.start_successor(ctx, ctx.world.stack[-1])
    runner.run(ctx)
    give(ctx, do.PickCharacter("krok"))
    first = rolls(ctx)
    give(ctx, do.PickCharacter("krok"))
    assert rolls(ctx) == first
    give(ctx, do.Begin())
    ctx.world.campaign.cell = grave
    ctx.push(step := TrekStep(Spot(grave), by_night=True))
    overworld.trek(ctx, step)
    assert ctx.hero.reloads["assault_rifle"] == reloads > 0
