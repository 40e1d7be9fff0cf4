"""Rest, the wastes' hazards, trade and training."""

import pytest

from game.flow import runner
from game.flow.modes import routes
from game.protocol import commands as do
from game.rules.items import market
from game.state.characters.actor import ItemInstance
from game.state.modes.journey import Camp, Caravan
from tests.scene import duel, person, who

AIR = ["rebreather", "survival_suit"]


def camp(content, hero, stock=None, hour=8):
    s = duel(content, hero, person(), 20, road=True)
    world = s.world
    world.map, world.minutes, world.actors = None, hour * 60, {s.a.id: s.a}
    world.stack.pop()
    goods = [ItemInstance(world.new_id(), kind) for kind in stock or ()]
    world.journey.camp = Camp(hidden=True, caravan=None if stock is None else Caravan(goods, 0))
    runner.run(s.ctx)
    return s


@pytest.mark.parametrize(
    ("hero", "lf"),
    [
        (person(kit=AIR, lf=1), 3),
        (person(kit=AIR, lf=1, st=1), 5),
        (person(kit=AIR, lf=1, st=-2), 3),
        (person(kit=AIR, lf=1, st=1, abilities={"fast_healing": 1}), 9),
        (person(kit=AIR, lf=9), 10),
        (who("dv_108", lf=1), 1),
    ],
)
def test_two_hours_of_rest(content, hero, lf):
    s = camp(content, hero)
    s.submit(do.Rest(2), [])
    assert s.a.lf == lf


@pytest.mark.parametrize(
    ("kit", "hour", "dice", "lf"),
    [
        ([], 8, [11], 10),
        ([], 8, [10, 4], 7),
        (["wheeled_bike"], 8, [10, 4], 7),
        (["rebreather"], 23, [16, 4], 6),
        (AIR, 23, [], 10),
        (["ikarean_battlesuit"], 23, [], 10),
        (["rebreather", {"item": "light_carapace", "fittings": ["symbsuit"]}], 23, [], 10),
    ],
)
def test_bad_air_and_thirst(content, kit, hour, dice, lf):
    s = camp(content, person(kit=kit), hour=hour)
    s.submit(do.Rest(1), dice)
    assert (s.a.lf, s.a.statuses) == (lf, [])


def test_the_hunted_are_found_and_cannot_talk_their_way_out(content):
    s = camp(content, person(kit=AIR, disadvantages=["hunted"]), hour=23)
    s.submit(do.Rest(1), [17])
    assert s.world.journey.trackers
    s.world.journey.trackers = ["skavenger_raider"]  # one that would otherwise talk
    s.submit(do.Rest(4))
    assert s.prompt.topic == "ambushed"
    s.submit(do.Choose("dive"))
    assert "cannot be bought" in s.refused(s.a, do.Parley())


def test_a_robot_is_repaired_with_parts_and_time(content):
    s = camp(content, who("dv_108", lf=1))
    s.submit(s.deed(s.a, "Repair", s.a), [13])
    assert (s.a.lf, s.item(s.a, "spare_parts").count, s.world.minutes) == (5, 3, 9 * 60)
    assert "Robomancy" in s.refused(None, s.deed(s.a, "First aid", s.a))


def test_a_hired_robomancer_costs_50_a_point(content):
    s = camp(content, who("dv_108", lf=1, credits=170), stock=[])
    s.submit(do.Repair())
    assert (s.a.lf, s.a.credits, s.world.minutes) == (4, 20, 8 * 60 + 45)


def test_a_beacon_brings_a_caravan(content):
    s = camp(content, person(kit=[*AIR, "emergency_beacon"]))
    s.submit(s.deed(s.a, "Set off beacon"))
    assert market.caravan(s.ctx).stock
    assert (s.world.hour, [item.kind for item in s.a.items]) == (12, AIR)


def test_buying_and_selling(content):
    s = camp(content, person(credits=700), stock=["assault_rifle", "railgun"])
    rifle, railgun = (item.id for item in market.caravan(s.ctx).stock)
    assert "1200C" in s.refused(None, do.Buy(railgun))
    s.submit(do.Buy(rifle))
    s.submit(do.BuyReload("assault_rifle"))
    assert (s.a.credits, s.weapon(s.a).name, s.a.reloads) == (80, "Assault rifle", {"assault_rifle": 1})
    s.submit(do.Sell(rifle))
    assert (s.a.credits, s.a.items) == (80 + 6 * content.road.sell_percent, [])


@pytest.mark.parametrize(("skills", "fee"), [({}, 50), ({"battlesuit_ikarean": 0}, 0)])
def test_fitting_a_suit_costs_a_tenth_more_without_its_skill(content, skills, fee):
    s = camp(content, person(kit=["ikarean_battlesuit", "iris"], skills=skills, credits=100), stock=[])
    s.submit(do.Equip(s.item(s.a, "iris").id, "fitted", s.item(s.a, "ikarean_battlesuit").id))
    assert (s.a.credits, s.ctx.has(s.a, "heat_sight")) == (100 - fee, True)


def test_raising_strength_raises_lf(content):
    s = camp(content, person(xp=12))
    s.submit(do.Improve("characteristic", "st"))
    assert (s.a.scores["st"], s.a.lf, s.a.xp) == (1, 12, 2)


@pytest.mark.parametrize(
    ("hero", "command", "reason"),
    [
        (person(xp=1), do.Improve("skill", "rifle"), "costs 2 XP"),
        (person(xp=99), do.Improve("power", "heal"), "Psyker"),
        (who("psycher", xp=99, pw=1, in_=-1), do.Improve("power", "heal"), "at most 3"),
        (who("dv_108", xp=99, skills={"blade": 6}), do.Improve("skill", "blade"), "above 6"),
        (who("dv_108", xp=99), do.Improve("characteristic", "dx"), "robomancer"),
        (person(xp=99), do.Improve("ability", "hardy"), "teacher"),
        (person(xp=99), do.Improve("ability", "fangs"), "cannot be taught"),
        (person(xp=99), do.Improve("skill", "lore"), "one kind at a time"),
        (person(), do.Improve("skill", "juggling"), "no skill"),
        (person(), do.Buy(1), "nobody here to deal with"),
        (person(), do.Rest(0), "A rest lasts"),
        (person(), do.Travel(7), "no such route"),
        (person(), do.EndPhase(), "in camp"),
    ],
)
def test_refusals(content, hero, command, reason):
    assert reason in camp(content, hero).refused(None, command)


@pytest.mark.parametrize(("die", "lf", "left"), [(15, 9, "ridden"), (16, 10, "steeled")])
def test_a_demon_burns_its_host_past_healing_unless_thrown_out(content, die, lf, left):
    s = camp(content, person(kit=AIR, statuses=["ridden"]), hour=23)
    s.submit(do.Rest(5), [die])
    assert (s.a.lf, [status.kind for status in s.a.statuses]) == (lf, [left])


@pytest.mark.parametrize(("deed", "die", "hours"), [("Wrestle with the demon", 15, 6), ("Cast out", 13, 1)])
def test_a_settled_demon_can_be_driven_out_in_camp(content, deed, die, hours):
    host = person(kit=AIR, pw=1, powers={"dispel": 2}, abilities={"psyker": 1}, statuses=["ridden"])
    s = camp(content, host)
    command = s.deed(s.a, deed, s.a if deed == "Cast out" else None)
    s.submit(command, [die - 1])
    assert s.a.status("ridden")
    s.submit(command, [die])
    assert (s.a.status("ridden"), s.world.hour) == (None, 8 + 2 * hours)


@pytest.mark.parametrize(("die", "read"), [(10, "nothing"), (11, "kind"), (13, "numbers")])
def test_three_successes_at_tracking_also_tell_numbers(content, die, read):
    s = camp(content, person(skills={"tracking": 0}))
    with s.dice([die, 19]):
        assert {route.read for route in routes.draw(s.ctx)} == {read}


def test_a_sense_of_direction_is_never_lost(content):
    def hours(abilities, dice):
        s = camp(content, person(abilities=abilities))
        with s.dice(dice):
            return routes.draw(s.ctx)[0].hours

    assert hours({}, [2, 2]) == hours({"sense_of_direction": 1}, [2]) + content.road.detour_hours
