"""One queue holds everything that is due in the world."""

from game.rules import clock, timetable
from game.state.campaign.records import SceneCast
from game.state.timetable import Midnight, Restock, SceneFallsDue
from tests.premises import copy_of, inside


def test_things_happen_at_their_minute_and_in_order_even_after_a_load(content):
    ctx = inside(content, "mine")
    now, (first, second, third) = ctx.world.minutes, list(content.event)[:3]
    ctx.world.campaign.agenda.clear()
    for later, name in ((50, second), (7, first), (50, third)):
        timetable.schedule(ctx.world, now + later, SceneFallsDue(name, SceneCast()))
    ctx = copy_of(ctx)
    clock.pass_time(ctx, 6)
    assert ctx.world.campaign.agenda == []
    clock.pass_time(ctx, 100)
    due = [(each.event, each.minute - now) for each in ctx.world.campaign.agenda]
    assert due == [(first, 7), (second, 50), (third, 50)]


def test_each_midnight_comes_once(content, monkeypatch):
    ctx, days = inside(content, "mine"), []
    monkeypatch.setattr("game.rules.campaign.calendar.midnight", lambda ctx: days.append(ctx.world.minutes))
    day = ctx.world.day
    clock.pass_time(ctx, 3 * timetable.DAY)
    assert days == [timetable.end_of_day(day + n) for n in range(3)]
    assert sum(isinstance(each.what, Midnight) for each in ctx.world.timetable) == 1


def test_a_shop_does_not_restock_while_it_is_open(content):
    ctx = inside(content, "mine")
    campaign = ctx.world.campaign
    campaign.stalls["here"], campaign.stall = object(), "here"
    timetable.schedule(ctx.world, ctx.world.minutes + 1, Restock("here"))
    clock.pass_time(ctx, 5)
    assert "here" in campaign.stalls
    campaign.stall = None
    clock.pass_time(ctx, 1)
    assert "here" not in campaign.stalls
