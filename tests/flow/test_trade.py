"""Hiring, sharing gear, prices, and rolls that must not be had twice."""

from contextlib import suppress
from copy import deepcopy

import pytest

from game.base.errors import Refusal
from game.content.schema.story_verbs import Recruit
from game.flow import runner, spoils
from game.flow.campaign import counters, overworld, succession
from game.flow.opening import open_table
from game.protocol import commands as do
from game.protocol import events as ev
from game.protocol.prompts import Choice
from game.protocol.setup import Setup
from game.rules import actions, making, market
from game.rules.campaign import calendar, quests, verbs
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.state.actor import Possession
from game.state.campaign import Spot
from game.state.level import Fixture
from game.state.steps import TrekStep
from game.ui.log.digest import digest
from game.view.look import Look
from tests.flow.test_camp import AIR, camp
from tests.scene import Scene, duel, every, person, scripted, who


def give(table, command):
    table.events = []
    runner.answer(table, command)
    runner.run(table)
    return table.events


def attempt(table, command):
    with suppress(Refusal):
        give(table, command)


def with_recruit(content, template, hero=None, stock=()):
    """A camp with a caravan, and one recruit for hire."""
    s = camp(content, hero or person(kit=AIR, st=9, credits=5000), stock=list(stock))
    recruit = making.make(s.table, template)
    market.caravan(s.table).recruit, market.caravan(s.table).fee = recruit.id, 450
    return s, recruit


def hired(content, template, hero=None, stock=()):
    s, recruit = with_recruit(content, template, hero, stock)
    s.submit(do.Hire())
    return s, recruit


def sell_everything(table, member):
    """Tries each item in place, on the ground and in the hero's hands, with and without its fittings."""
    for stripped in (False, True):
        for item in list(member.items):
            if stripped:
                attempt(table, do.Equip(item.id, "pack", by=member.id))
            for command in (do.Sell(item.id, member.id), do.Drop(item.id, member.id)):
                attempt(table, command)
            for command in (
                do.Sell(item.id),
                do.Take(item.id),
                do.Sell(item.id),
                do.Take(item.id, member.id),
            ):
                attempt(table, command)


def kinds(actor):
    return [item.kind for item in actor.items]


def test_no_recruit_can_be_stripped_for_money_or_gear(content):
    for template in content.template:
        s, recruit = hired(content, template)
        sell_everything(s.table, recruit)
        assert (s.a.credits, kinds(s.a)) == (5000 - 450, AIR), template


def test_kit_that_a_recruit_leaves_behind_is_still_not_for_sale(content):
    s, recruit = hired(content, "hydran")
    rifle = s.item(recruit, "assault_rifle")
    s.submit(do.Drop(rifle.id, recruit.id))
    del s.world.actors[s.world.party.pop()]
    assert "not yours to sell" in s.refused(None, do.Sell(rifle.id))
    assert "not yours to take" in s.refused(None, do.Take(rifle.id))


def test_a_recruits_fitting_cannot_be_sold_on_a_bought_suit(content):
    s, recruit = hired(content, "hydran", stock=["light_carapace"])
    suit = market.caravan(s.table).stock[0].id
    s.submit(do.Buy(suit, recruit.id))
    s.submit(do.Equip(s.item(recruit, "symbsuit").id, "fitted", suit, recruit.id))
    assert "symbsuit" in s.refused(None, do.Sell(suit, recruit.id))


def test_what_a_companion_is_given_can_be_sold_and_their_own_cannot(content):
    s, krok = hired(content, "krok", stock=["hea_grenade"])
    s.submit(do.Buy(market.caravan(s.table).stock[0].id, krok.id))
    purse = s.a.credits
    sell_everything(s.table, krok)
    assert s.a.credits == purse + 3
    assert [item.count for item in krok.items if item.kind == "hea_grenade"] == [10]


def test_a_dead_recruit_leaves_only_what_they_were_given(content):
    s, recruit = hired(content, "hydran", stock=["dagger", "guncam"])
    dagger, guncam = (item.id for item in market.caravan(s.table).stock)
    s.submit(do.Buy(dagger, recruit.id))
    s.submit(do.Buy(guncam, recruit.id))
    s.submit(do.Equip(guncam, "fitted", s.item(recruit, "assault_rifle").id, recruit.id))
    recruit.lf, recruit.gone = 0, "dead"
    spoils.strip(s.table, s.world.journey)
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
    assert command in Look(s.table).legal()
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
    s.do(s.a, do.Take(s.fight.piles[0].item.id))
    assert s.a.reloads == s.b.reloads == {"autopistol": 2}


def rolls(table):
    hero = table.hero
    return table.world.draft.dice, sorted(hero.skills.values()), hero.reloads, hero.credits


def test_picking_again_gives_the_same_rolls(content):
    table, first = open_table(Setup("5"), content), {}
    for name in [*content.template, *content.pregen, None, None, None] * 2:
        give(table, do.PickCharacter(name))
        assert first.setdefault(table.world.draft.source, rolls(table)) == rolls(table)


def test_a_skavengers_sheet_gives_mr_on_foot_and_the_bikes_beside_it(content):
    s = camp(content, who("skavenger", st=1))
    sheet = Look(s.table).view().party[0]
    assert (sheet.mr.value, sheet.ride_mr.value) == (5, 16)
    s.submit(do.Drop(s.item(s.a, "wheeled_bike").id))
    sheet = Look(s.table).view().party[0]
    assert (sheet.mr.value, sheet.ride_mr) == (5, None)


def compared(content, kit, ware):
    s = camp(content, person(kit=kit), stock=[ware])
    look = Look(s.table)
    comparison = look.compare(s.a.id, look.view().camp.caravan.stock[0].item)
    return comparison and comparison.rival


def test_a_weapon_is_compared_only_with_its_own_kind(content):
    assert compared(content, ["assault_rifle"], "dagger") is None
    assert compared(content, ["assault_rifle", "chainsword"], "dagger") == "Chainsword"
    assert compared(content, ["assault_rifle", "autopistol"], "railgun") == "Assault rifle"


def test_a_new_power_is_offered_with_the_reach_that_it_will_have(content):
    s = camp(content, who("psycher", pw=3, xp=6))
    lessons = {offer.label: offer for offer in Look(s.table).training(s.a.id)}
    assert "At level 0 it reaches 10 m." in lessons["Telekinesis 0"].text
    assert "At level 4 it reaches 80 m." in lessons["Telepathy 4"].text
    s = duel(content, who("psycher", powers={"telekinesis": 0}), person())
    deeds = [deed for deed in actions.deeds(s.table, s.a) if deed.source.id == "telekinesis"]
    assert {actions.reach(s.table, s.a, deed) for deed in deeds} == {10}


def test_repairs_and_fitting_name_their_whole_cost_first(content):
    s = camp(content, who("dv_108", lf=1, credits=170), stock=[])
    (repair,) = (o for o in Look(s.table).view().camp.caravan.services if isinstance(o.command, do.Repair))
    assert repair.text == "Mends 3 LF for 150C in all, and takes 45 minutes."
    s = camp(content, person(kit=["ikarean_battlesuit", "iris"], credits=100), stock=[])
    assert Look(s.table).item_offers(s.a.id, s.item(s.a, "iris").id)[0].cost == "50C"


def test_a_ware_says_what_else_its_buyer_needs(content):
    s = camp(content, person(), stock=["railgun", "symbsuit", "hide_armor"])
    gun, fitting, armor = (ware.offers[0].text for ware in Look(s.table).view().camp.caravan.stock)
    assert "lacks its skill, Rifle" in gun and "no reloads" in gun
    assert "nothing that it fits" in fitting
    assert armor == ""


@pytest.fixture(scope="module")
def opening(content):
    table = open_table(Setup("4", campaign=True), content)
    for command in (do.PickCharacter("lara"), do.Begin()):
        give(table, command)
    while isinstance(table.world.prompt, Choice):
        give(table, do.Choose(next(option.id for option in table.world.prompt.options if not option.reason)))
    return table.world


@pytest.fixture
def table(content, opening):
    """Lara's campaign, just after its opening."""
    return Table(deepcopy(opening), content)


def visit(table, town, service):
    """Restocks a counter and stands at it."""
    saga = table.world.saga
    place = next(place for place in saga.atlas.places.values() if place.origin == town)
    saga.stalls, saga.cell, saga.inside = {}, place.cell, place.id
    table.events = []
    counters.open_counter(table, place, Fixture(0, service, (0, 0)))
    counters.advance(table, table.world.stack.pop())
    saga.inside = None  # its streets have not been made
    return market.caravan(table)


def stocked(table, town, service):
    return {item.kind for item in visit(table, town, service).stock}


def test_hydra_always_sells_carapace_and_symbsuits(table):
    for _ in range(5):
        table.world.minutes += table.content.campaign.restock_days * 24 * 60
        assert stocked(table, "hydra", "armorer") >= {"light_carapace", "heavy_carapace", "symbsuit"}


def test_no_lawful_shop_stocks_what_its_town_bans(table):
    content = table.content
    for name, town in content.town.items():
        for service in {"armorer", "trader"} & set(town.services):
            tags = {tag for kind in stocked(table, name, service) for tag in content.item[kind].tags}
            assert tags.isdisjoint(town.banned), name


def test_nothing_can_be_bought_in_one_shop_for_less_than_another_pays(table):
    content, asked, paid = table.content, [], []
    table.hero.skills["trade"] = 30
    suit = Possession(0, "heavy_ceramic")
    for name, town in content.town.items():
        for service in town.services:
            if content.feature[service].counter and visit(table, name, service).stock:
                asked.append(market.asking(table, market.worth(table, [suit], suit)))
                paid.append(market.offer(table, [suit], suit))
    assert max(paid) < min(asked)


@pytest.mark.parametrize(("die", "told"), [(2, "adds"), (19, "takes")])
def test_haggling_is_told_apart_from_a_towns_own_rates(table, die, told):
    with scripted(table, [die]):
        shop = visit(table, "janus", "armorer")
    (roll,) = every(table.events, ev.Checked)
    local, haggled = shop.price_terms
    assert (local.value, haggled.value < 0) == (-10, roll.passed)
    assert shop.discount == 10 - haggled.value
    assert f"{told} {abs(haggled.value)}%" in table.events[-1].text


def hire_offer(table, template):
    bar = visit(table, "janus", "bar")
    bar.recruit = making.make(table, template).id
    return next(o for o in Look(table).view().camp.caravan.services if o.command == do.Hire())


def test_a_hire_says_first_what_it_does_to_the_water(table):
    assert "water" not in hire_offer(table, "hydran").text
    offer = hire_offer(table, "krok")
    assert "water will last 3 days instead of 30" in offer.text
    assert "30C a day" in offer.text
    table.world.party.append(market.caravan(table).recruit)
    assert calendar.water_left(table) == 3


def test_a_hire_says_first_that_it_slows_a_rider(table):
    table.hero.items.append(Possession(table.world.new_id(), "wheeled_bike", "ride"))
    assert "up to 100% longer" in hire_offer(table, "ronin").text
    assert "longer" not in hire_offer(table, "skavenger").text


def test_a_change_of_armor_shows_what_it_does_to_the_water(table):
    visit(table, "janus", "armorer")
    hide = next(
        ware.item for ware in Look(table).view().camp.caravan.stock if ware.item.page == "item.hide_armor"
    )
    rows = {row.label: row for row in Look(table).compare(table.hero.id, hide).rows}
    assert (rows["Water"].old, rows["Water"].better) == ("30 days", -1)


def test_someone_who_joins_in_a_scene_keeps_their_kit_too(table):
    verbs.do(Recruit(verb="recruit", template="krok"), Scope(table, table.hero))
    assert "water will last 3 days" in table.events[-1].text
    visit(table, "janus", "trader")
    krok = table.party[-1]
    with pytest.raises(Refusal, match="not yours to sell"):
        market.check_sell(table, krok, krok.items[0].id)


def test_a_camp_is_hidden_once_and_only_when_the_party_rests(table):
    saga, atlas = table.world.saga, table.world.saga.atlas
    taken = {place.cell for place in atlas.places.values()}
    saga.cell = next(cell for x in range(1, 9) if (cell := (saga.cell[0] + x, saga.cell[1])) not in taken)
    saga.quiet, table.world.journey.camp = 0, None
    runner.run(table)
    assert not every(table.events, ev.Checked, label="Hiding the camp")
    assert 0 < Look(table).view().camp.hide_chance < 1
    with scripted(table, [19, ...]):
        overworld.rest(table, 1)
        overworld.rest(table, 1)
    assert len(every(table.events, ev.Checked, label="Hiding the camp")) == 1
    assert Look(table).view().camp.raid_percent == 0


def test_a_loss_of_standing_is_not_in_the_colour_of_a_gain(table):
    quests.change_standing(table, "janus", 1)
    quests.change_standing(table, "janus", -1)
    assert [row.colour for row in digest(table.events, 10)] == ["ink", "red"]


def test_the_long_road_also_hides_a_camp_only_for_a_rest(content):
    table = open_table(Setup("1"), content)
    give(table, do.PickCharacter("lara"))
    assert not every(give(table, do.Begin()), ev.Checked, label="Hiding the camp")
    assert every(give(table, do.Rest(1)), ev.Checked, label="Hiding the camp")


def test_a_successor_rolls_once_and_finds_the_reloads_in_the_grave(table):
    reloads, grave = table.hero.reloads["assault_rifle"], table.world.saga.cell
    succession.succeed(table, table.world.stack[-1])
    runner.run(table)
    give(table, do.PickCharacter("krok"))
    first = rolls(table)
    give(table, do.PickCharacter("krok"))
    assert rolls(table) == first
    give(table, do.Begin())
    table.world.saga.cell = grave
    table.push(step := TrekStep(Spot(grave), by_night=True))
    overworld.trek(table, step)
    assert table.hero.reloads["assault_rifle"] == reloads > 0
