"""Water, pace and a name in town: the rules of the journey between fights."""

import copy

import pytest

from game.content.schema.items import Kit
from game.content.schema.verbs import Roll
from game.flow import road, runner
from game.flow.opening import open_table
from game.protocol import commands as do
from game.protocol.setup import Setup
from game.rules import gear, verbs
from game.rules.campaign import calendar, facts, trekking
from game.rules.checks import check
from game.rules.modifiers import Scope
from game.rules.moments import happen
from game.rules.table import Table
from tests.scene import duel, person, scripted, terms

SYMBSUIT = {"item": "light_carapace", "fittings": ["symbsuit"]}


@pytest.fixture(scope="module")
def opening(content):
    table = open_table(Setup("1", campaign=True), content)
    for command in (do.PickCharacter("lara"), do.Begin()):
        runner.answer(table, command)
        runner.run(table)
    return table.world


@pytest.fixture
def table(content, opening):
    """A hero with no gear or traits, in the first town."""
    table = Table(copy.deepcopy(opening), content)
    hero = table.hero
    hero.scores, hero.lf = dict.fromkeys(hero.scores, 0), 10
    hero.items, hero.skills, hero.abilities, hero.disadvantages = [], {}, {}, []
    return table


def equip(table, kit):
    for entry in kit:
        gear.issue(
            table, table.hero, Kit.model_validate({"item": entry} if isinstance(entry, str) else entry)
        )


def reaction(table):
    return terms(check(Scope(table, table.hero), Roll(tags=["reaction"])))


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
def test_days_of_water(table, kit, days):
    equip(table, kit)
    assert calendar.water_left(table) == days


def test_a_day_with_no_water_costs_2d6(table):
    saga = table.world.saga
    saga.inside, saga.cell, saga.dry_days = None, (0, 0), 3
    with scripted(table, [2, 3, 4]):
        calendar.midnight(table)
        verbs.settle(table)
    assert table.hero.lf == 10 - 7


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
def test_time_on_the_road_against_a_walkers(table, kit, percent):
    table.world.saga.atlas.roads[9, 0] = 1
    walking = trekking.step_minutes(table, (0, 0), (9, 0))
    equip(table, kit)
    assert trekking.step_minutes(table, (0, 0), (9, 0)) == pytest.approx(walking * percent / 100, abs=1)


def test_half_of_standing_adds_to_reactions(content, table):
    table.world.saga.standing = dict.fromkeys(content.faction, 6)
    assert reaction(table)["Standing"] == 3


def test_each_town_may_or_may_not_know_a_bad_name(table):
    table.hero.disadvantages = ["bad_reputation"]
    assert facts.in_town(table)
    for die, penalty in ((11, -3), (10, None)):
        with scripted(table, [die]):
            happen(table, table.hero, "arrived")
            verbs.settle(table)
        assert reaction(table).get("Bad reputation") == penalty


def test_desert_senses_never_lose_the_way(content):
    def hours(fittings, dice):
        s = duel(content, person(kit=[{"item": "light_carapace", "fittings": fittings}]), person(), road=True)
        with s.dice(dice):
            return road.routes(s.table)[0].hours

    assert hours(["desert_senses"], [2]) < hours([], [2, 2])
