"""Each use of a Drakonium cell, and that cells stay scarce."""

from dataclasses import replace

import numpy as np
import pytest

from game.base.geometry import neighbours
from game.content.schema.items import Kit
from game.flow import runner
from game.flow.campaign import enter_leave, overworld
from game.protocol import commands as do
from game.rules.campaign import calendar, levels, shortage
from game.rules.effects import actions
from game.rules.items import gear
from game.rules.machines import power
from game.rules.map import changes
from game.state.steps import VisitStep
from tests import premises
from tests.flow.campaign.test_campaign import give
from tests.flow.campaign.workshop import LAMP, Workshop
from tests.scene import Scene, person
from tests.town import Visit

CELL = "drakonium_cell"


def cells(actor):
    return sum(item.count for item in actor.items if item.kind == CELL)


def command(ctx, name):
    return do.Use(next(d.key for d in actions.available_actions(ctx, ctx.hero) if d.action.name == name))


@pytest.mark.parametrize("name", ["ikarean_battlesuit", "stopped_watch"])
def test_a_cell_recharges_a_suit_or_a_relic(content, name):
    visit = Visit(content)
    ctx, hero = visit.ctx, visit.ctx.hero
    visit.send(do.Interact(visit.fixture("trader").id))
    item = gear.issue(ctx, hero, Kit(item=name, place=content.item[name].slot))
    gear.issue(ctx, hero, Kit(item=CELL, count=2))
    gear.change(hero, item, drained=content.item[name].charges)
    visit.send(command(ctx, "Feed it a cell"))
    assert (hero.item(item.id).drained, cells(hero)) == (0, 1)
    with pytest.raises(Exception, match="fully charged"):
        visit.send(command(ctx, "Feed it a cell"))


def test_a_cell_is_a_bomb(content):
    s = Scene(content, "a.......B.#.", a=person(kit=[CELL], st=3), B=person(lf=40))
    s.use(s.a, "Crack and throw a cell", s.B.tile, dice=[19, 4, 4, 4, 4])
    assert (s.B.lf, cells(s.a)) == (24, 0) and s.map.ground.terrain_at((10, 0)) == "rubble"


def test_a_cell_runs_a_dead_machine_for_good(content):
    shop = Workshop(content)
    ctx = shop.ctx
    shop.circuit("breaker_panel")
    gear.issue(ctx, ctx.hero, Kit(item=CELL))
    runner.run(ctx)
    with pytest.raises(Exception, match="no dead machine"):
        give(ctx, command(ctx, "Wire a cell in"))
    changes.damage_tiles(ctx, [shop.source.tile], 100, ())
    assert shop.terrain(LAMP) == "dead_lamp"
    give(ctx, command(ctx, "Wire a cell in"))
    assert (shop.terrain(LAMP), cells(ctx.hero)) == ("lamp", 0)


def test_a_site_that_is_found_dry_is_dead_until_its_generator_gets_a_cell(content):
    site = content.site["bunker"]
    circuits = [
        each.model_copy(update={"dead_percent": 100 * bool(each.guns)}) for each in site.interior.circuits
    ]
    dry = site.model_copy(update={"interior": site.interior.model_copy(update={"circuits": circuits})})
    ctx = premises.inside(replace(content, site={**content.site, "bunker": dry}), "bunker")
    level = levels.current(ctx)
    generator = next(fixture for fixture in level.fixtures if fixture.kind == "generator")

    def lamps():
        return {ctx.map.ground.terrain_at(tile) for _, tile in power.downstream(level, generator)} & {
            "lamp",
            "dead_lamp",
        }

    assert lamps() == {"dead_lamp"}
    premises.clear_out(ctx)
    ctx.hero.tile = next(tile for tile in neighbours(generator.tile) if ctx.grid.walkable(tile))
    level.seen = np.ones_like(level.seen)
    gear.issue(ctx, ctx.hero, Kit(item=CELL))
    give(ctx, do.Interact(generator.id))
    assert [option.id for option in ctx.prompt.options] == ["wire_cell", "leave_it"]
    give(ctx, do.Choose("wire_cell"))
    assert (lamps(), cells(ctx.hero)) == ({"lamp"}, 0)


def day_it_goes_dark(content, choice):
    visit = Visit(content)
    ctx, away = visit.ctx, visit.campaign.cell
    place = shortage.out_of_fuel(ctx, 12)[0]
    gear.issue(ctx, ctx.hero, Kit(item=CELL))
    enter_leave.close(ctx)
    ctx.world.stack = [step for step in ctx.world.stack if not isinstance(step, VisitStep)]
    visit.campaign.cell, visit.campaign.inside = place.cell, None
    overworld.enter(ctx, 0)
    runner.run(ctx)
    visit.send(do.Choose(choice))
    visit.campaign.cell = away
    while not place.dark:
        ctx.world.minutes += 24 * 60
        calendar.midnight(ctx)
    return ctx.world.day, cells(ctx.hero), "air_warden" in visit.campaign.people


def test_a_cell_keeps_a_settlement_breathing_for_a_week_and_is_remembered(content):
    assert day_it_goes_dark(content, "keep_cell") == (12, 1, False)
    assert day_it_goes_dark(content, "give_cell") == (19, 0, True)


def test_no_shop_stocks_a_cell_and_none_is_sold_for_less_than_it_fetches(content):
    counters = [feature.counter for feature in content.feature.values() if feature.counter]
    assert content.item[CELL].tier == 0
    assert not any(CELL in each.staples for each in [content.road, *counters])
    assert not any(kit.item == CELL for creature in content.creature.values() for kit in creature.kit)

    def with_cell(verb):
        choices = [choice for event in content.event.values() for choice in event.choices]
        return [
            c for c in choices if any((v.verb, getattr(v, "item", "")) == (verb, CELL) for v in c.success.do)
        ]

    prices = [choice.cost.value() for choice in with_cell("give") if choice.cost.value()]
    paid = [
        v.amount.value() for choice in with_cell("spend") for v in choice.success.do if v.verb == "credits"
    ]
    assert min(prices) > max(*paid, content.item[CELL].cost * content.road.sell_percent // 100)
