"""Fitting and stripping parts, selling junk, the odds that shops show, and what a run finds."""

from itertools import combinations

import pytest

from game.protocol import commands as do
from game.protocol.setup import Setup
from game.rules.campaign.story import quests
from game.rules.characters import create
from game.rules.combat import odds
from game.rules.context import GameContext
from game.rules.items import finds, market
from game.state.characters.actor import ItemInstance
from game.state.world import World
from game.view.look import Look
from tests.flow.modes.test_camp import AIR, camp
from tests.scene import duel, person
from tests.town import Visit

SILENCED = {"item": "assault_rifle", "fittings": ["silencer"]}


def tinker(content, *kit, stock=None, **hero):
    return camp(content, person(kit=[*kit, *AIR], st=9, **{"credits": 1000, **hero}), stock)


def fit(s, part, host="assault_rifle"):
    return do.Equip(s.item(s.a, part).id, "fitted", s.item(s.a, host).id, s.a.id)


def place_of(s, kind):
    return next((item.place for item in s.a.items if item.kind == kind), "broken")


@pytest.mark.parametrize("mek", [0, 4])
def test_the_odds_shown_for_a_job_in_camp_are_those_rolled(content, mek):
    s = tinker(content, "assault_rifle", "sabot_feed", skills={"mek": mek})
    (job,), kit, results = Look(s.ctx).bench(s.a.id).jobs, s.a.items, []
    for die in range(1, 21):
        s.a.items, s.world.minutes = kit, 480
        s.submit(job.offer.command, [die, ...])
        results.append(place_of(s, "sabot_feed"))
        assert s.world.minutes == 520
    assert job.chance == pytest.approx(results.count("fitted") / 20) == pytest.approx(0.45 + mek / 20)
    assert job.breaks == pytest.approx(results.count("broken") / 20)
    assert bool(job.breaks) == ("to break" in job.offer.text)


@pytest.mark.parametrize(("credits", "left", "place"), [(100, 25, "fitted"), (74, 74, "pack")])
def test_a_trader_finishes_a_failed_job_for_a_fee(content, credits, left, place):
    s = tinker(content, "assault_rifle", "silencer", stock=[], credits=credits)
    s.submit(fit(s, "silencer"), [1])
    assert (s.a.credits, place_of(s, "silencer")) == (left, place)


def test_a_socket_takes_one_part(content):
    s = tinker(content, SILENCED, "long_barrel", "acid_feed")
    for part in ("long_barrel", "acid_feed"):
        s.submit(fit(s, part), [19])
    assert [place_of(s, part) for part in ("silencer", "long_barrel", "acid_feed")] == [
        "pack",
        "fitted",
        "fitted",
    ]
    rifle = Look(s.ctx).view().party[0].items[0]
    assert (rifle.name, rifle.fittings, rifle.summary[-9:]) == ("Long caustic assault rifle", 2, "60/1000 m")


def test_a_part_comes_off_only_at_a_bench(content):
    s = tinker(content, SILENCED, stock=[])
    part = s.item(s.a, "silencer").id
    assert s.refused(None, do.Drop(part)) == s.refused(None, do.Sell(part)) == "Strip it first."
    s = duel(content, person(kit=[SILENCED]), person(), 8)
    assert "workbench" in s.refused(s.a, do.Equip(s.item(s.a, "silencer").id, "pack"))


def test_a_part_that_clips_on_takes_no_roll_in_camp_and_a_phase_in_a_fight(content):
    scoped = {"item": "assault_rifle", "fittings": ["guncam"]}
    s = tinker(content, scoped, "bipod")
    before = s.world.minutes, dict(s.world.streams)
    assert {job.chance for job in Look(s.ctx).bench(s.a.id).jobs} == {1}
    s.submit(fit(s, "bipod"))
    assert (place_of(s, "guncam"), place_of(s, "bipod")) == ("pack", "fitted")
    assert (s.world.minutes, s.world.streams) == before
    s = duel(content, person(kit=["assault_rifle", "guncam"]), person(), 8)
    s.do(s.a, fit(s, "guncam"))
    assert place_of(s, "guncam") == "fitted"


def shown(s, command):
    return {row.label: (row.before, row.after) for row in Look(s.ctx).odds_if(command)}


def test_a_shop_shows_the_odds_that_a_fight_would_have(content):
    s = tinker(content, "autopistol", stock=["railgun", "heavy_ceramic"], skills={"rifle": 3})
    gun, armor = (do.Buy(item.id) for item in market.caravan(s.ctx).stock)
    before = s.ctx.world.last_id, dict(s.world.streams), s.a.items
    chances = []
    for kind, burst in (("autopistol", True), ("railgun", False)):
        real = duel(content, person(kit=[kind], skills={"rifle": 3}), "levy_trooper", 20)
        chance = odds.attack_odds(real.ctx, real.aim(real.a, real.B), burst).at_least(real.B.lf)
        chances.append(f"{chance:.0%}")
    assert shown(s, gun)["To drop a levy trooper"] == tuple(chances)
    assert any(row.measure == "dropped" and row.gain > 0 for row in Look(s.ctx).odds_if(armor))
    assert before == (s.ctx.world.last_id, s.world.streams, s.a.items)


def test_a_lesson_and_a_part_show_what_they_change(content):
    s = tinker(content, "assault_rifle", "silencer", skills={"mek": 1})
    assert shown(s, do.Improve("skill", "mek")) == {"A Mek roll": ("55%", "60%")}
    assert shown(s, fit(s, "silencer"))["Attack heard at"] == ("1500 m", "10 m")


def test_junk_spares_what_has_a_use(content):
    kept = [
        "sword",
        "hide_armor",
        "railgun",
        "chainsword",
        "light_ceramic",
        "drakonium_cell",
        "rune_stone",
        "silencer",
    ]
    parted = {"item": "autopistol", "fittings": ["acid_feed"]}
    s = tinker(content, *kept, parted, "shotgun", "club", {"item": "bank_bond", "count": 2}, stock=[])
    junk = Look(s.ctx).junk()
    assert [item.page for item in junk.items] == ["item.bank_bond", "item.shotgun", "item.club"]
    for sale in junk.sales:
        s.submit(sale.command)
    assert s.a.credits == 1000 + junk.credits
    assert [item.kind for item in s.a.items] == [*kept, "autopistol", "acid_feed", *AIR]


def test_two_runs_share_at_most_a_third_of_their_parts(content):
    worlds = [GameContext(World(Setup(str(seed))), content) for seed in range(30)]
    hands = [set(finds.hand(ctx, "part")) for ctx in worlds]
    shared = [len(a & b) / len(a) for a, b in combinations(hands, 2)]
    assert sum(shared) / len(shared) <= 1 / 3
    dealt = [finds.deal(worlds[0], "part") for _ in range(len(hands[0]) + 1)]
    assert dealt.pop() is None and {item.kind for item in dealt} == hands[0]


def test_some_foes_use_parts_from_the_runs_hand(content):
    s = tinker(content)
    foes = [create.spawn(s.ctx, "skavenger_raider") for _ in range(150)]
    parts = [item for foe in foes for item in foe.items if content.item[item.kind].find == "part"]
    assert 5 < len(parts) < 35 and {item.place for item in parts} == {"fitted"}
    assert {item.kind for item in parts} <= set(finds.hand(s.ctx, "part"))


def test_a_task_is_rewarded_with_the_next_part_and_a_workshop_has_a_bench(content):
    visit = Visit(content)
    ctx, task = visit.ctx, next(iter(visit.campaign.tasks.values()))
    task.result = None
    quests.finish(ctx, task, "done")
    assert finds.hand(ctx, "part")[0] in [item.kind for item in ctx.hero.items]
    room = visit.level.rooms[0]
    room.purpose, ctx.hero.tile = "workshop", room.tiles[0]
    visit.send(do.Halt())
    assert Look(ctx).bench(ctx.hero.id).name == content.road.benches["workshop"].name


def price_range(content):
    """The deepest discount and the highest markup that any counter of any town could have, in percent."""
    haggles = [content.road.haggle_percent.given(successes=n) for n in range(-60, 61)]
    markups = [0] + [
        feature.counter.markup + town.markup.get(name, 0)
        for town in content.town.values()
        for name, feature in content.feature.items()
        if feature.counter
    ]
    return max(haggles) - min(markups), max(markups) - min(haggles)


def test_no_trader_pays_what_any_other_asks_for_an_item_whole_or_in_parts(content):
    s = tinker(content, stock=[])
    ctx, shop, (deepest, dearest) = s.ctx, market.caravan(s.ctx), price_range(content)
    new = ItemInstance

    def prices(items, discount):
        shop.discount = discount
        whole = [items[0]]
        loose = [new(each.id, each.kind, level=each.level) for each in items]  # stripped, and mended
        asked = [
            sum(market.asking_price(ctx, market.worth(ctx, among, i)) for i in tops)
            for tops, among in ((whole, items), (loose, loose))
        ]
        mended = [loose[0], *items[1:]]
        paid = [
            sum(market.offer(ctx, among, i) for i in tops)
            for tops, among in (([loose[0]], mended), (loose, loose))
        ]
        return min(asked), max(paid)

    lots = [
        [new(1, name, level=level, wear=wear)]
        for name, kind in content.item.items()
        for level in range(len(kind.level_costs) + 1)
        for wear in (0, ctx.rules.combat.most_wear)
    ]
    lots += [
        [new(1, host), new(2, name, "fitted", host=1)]
        for name, kind in content.item.items()
        for host in content.item
        if kind.fits and kind.goes_on(content.item[host])
    ]
    assert deepest >= 30 and len(lots) > 1000
    for items in lots:
        # What is asked falls as the discount deepens, and what is paid never rises, so the ends are enough.
        assert prices(items, -dearest)[1] <= prices(items, deepest)[0], items


@pytest.mark.parametrize("die", [1, 19])
def test_buying_fitting_stripping_and_selling_each_part_loses_money(content, die):
    s = tinker(content, stock=[])
    shop, kit = market.caravan(s.ctx), s.a.items
    shop.discount = price_range(content)[0]
    for part, kind in content.item.items():
        if kind.part is None:
            continue
        host = next(name for name, each in content.item.items() if kind.goes_on(each))
        s.a.items, s.a.credits, s.world.minutes = kit, 50_000, 480
        shop.stock = [ItemInstance(s.world.new_id(), name) for name in (host, part)]
        ids = [item.id for item in shop.stock]
        for item in ids:
            s.submit(do.Buy(item))
        dice = [die, ...] if content.item[part].needs_bench else None
        s.submit(fit(s, part, host), dice)
        s.submit(do.Equip(ids[1], "pack"), dice)
        for item in ids:
            s.submit(do.Sell(item))
        assert s.a.credits < 50_000 and s.a.items == kit, part
