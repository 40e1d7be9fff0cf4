"""Water, pace and a name in town: the rules of the journey between fights."""

import copy

import pytest

from game.content.schema.items import Kit
from game.content.schema.rolls import Roll
from game.flow import runner
from game.flow.modes import routes
from game.flow.new_game import open_context
from game.protocol import commands as do
from game.protocol.setup import Setup
from game.rules.campaign import calendar, facts, travel_routes
from game.rules.checks import check
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.modifiers import Scope
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear
from tests.scene import duel, person, scripted, terms

SYMBSUIT = {"item": "light_carapace", "fittings": ["symbsuit"]}


@pytest.fixture(scope="module")
def opening(content):
    ctx = open_context(Setup("1", campaign=True), content)
    for command in (do.PickCharacter("lara"), do.Begin()):
        runner.answer(ctx, command)
        runner.run(ctx)
    return ctx.world


@pytest.fixture
def ctx(content, opening):
    """A hero with no gear or traits, in the first town."""
    ctx = GameContext(copy.deepcopy(opening), content)
    hero = ctx.hero
    hero.scores, hero.lf = dict.fromkeys(hero.scores, 0), 10
    hero.items, hero.skills, hero.abilities, hero.disadvantages = [], {}, {}, []
    return ctx


def equip(ctx, kit):
    for entry in kit:
        gear.issue(ctx, ctx.hero, Kit.model_validate({"item": entry} if isinstance(entry, str) else entry))


def reaction(ctx):
    return terms(check(Scope(ctx, ctx.hero), Roll(tags=["reaction"])))


@pytest.mark.parametrize(
    ("kit", "days"),
    [
        ([], 3),
        (["survival_suit"], 7),
        (["promethean_battlesuit"], 7),
        (["ikarean_battlesuit"], 7),
        ([SYMBSUIT], 30),
    ],
)
def test_days_of_water(ctx, kit, days):
    equip(ctx, kit)
    assert calendar.water_left(ctx) == days


def test_a_day_with_no_water_costs_2d6(ctx):
    campaign = ctx.world.campaign
    campaign.inside, campaign.cell, campaign.dry_days = None, (0, 0), 3
    with scripted(ctx, [2, 3, 4]):
        calendar.midnight(ctx)
        verbs.run_triggers(ctx)
    assert ctx.hero.lf == 10 - 7


@pytest.mark.parametrize(
    ("kit", "percent"),
    [
        (["wheeled_bike"], 50),
        (["dune_buggy"], 50),
        (["skimmerbike"], 40),
        (["reptar"], 70),
        (["ikarean_battlesuit", "drakonium_cell"], 50),
        (["ikarean_battlesuit"], 100),
    ],
)
def test_time_on_the_road_against_a_walkers(ctx, kit, percent):
    ctx.world.campaign.atlas.roads[9, 0] = 1
    walking = travel_routes.step_minutes(ctx, (0, 0), (9, 0))
    equip(ctx, kit)
    assert travel_routes.step_minutes(ctx, (0, 0), (9, 0)) == pytest.approx(walking * percent / 100, abs=1)


def test_half_of_standing_adds_to_reactions(content, ctx):
    ctx.world.campaign.standing = dict.fromkeys(content.faction, 6)
    assert reaction(ctx)["Standing"] == 3


def test_each_town_may_or_may_not_know_a_bad_name(ctx):
    ctx.hero.disadvantages = ["bad_reputation"]
    assert facts.in_town(ctx)
    for die, penalty in ((11, -3), (10, None)):
        with scripted(ctx, [die]):
            queue_triggers(ctx, ctx.hero, "arrived")
            verbs.run_triggers(ctx)
        assert reaction(ctx).get("Bad reputation") == penalty


def test_desert_senses_never_lose_the_way(content):
    def hours(fittings, dice):
        s = duel(content, person(kit=[{"item": "light_carapace", "fittings": fittings}]), person(), road=True)
        with s.dice(dice):
            return routes.draw(s.ctx)[0].hours

    assert hours(["desert_senses"], [2]) < hours([], [2, 2])
