"""Every way of leaving foes who have not noticed the party takes the same Stealth roll."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Checked
from game.rules import sides
from game.rules.campaign import levels
from game.state.level import Fixture
from game.view.look import Look
from tests.flow.test_campaign import give, read_on
from tests.premises import inside, see_first
from tests.scene import Scene, every, person, scripted, terms

WAYS = ["leave", "break_off", "exit", "down"]


def stalking(content, asleep=False):
    """The hero has seen a dweller first and chosen to open fire. Gives the odds that slipping away had."""
    table = inside(content, "bunker")
    see_first(table, "levy_trooper", asleep=asleep)
    chance = next(option.chance for option in table.world.prompt.options if option.id == "slip_away")
    give(table, do.Choose("open_fire"))
    return table, chance


def command_for(table, way):
    if way in ("leave", "break_off"):
        return do.Leave() if way == "leave" else do.BreakOff()
    kind = next(name for name, feature in table.content.feature.items() if feature.role == way)
    levels.current(table).fixtures.append(Fixture(9999, kind, table.hero.tile))
    return do.Interact(9999)


@pytest.mark.parametrize("asleep", [False, True])
@pytest.mark.parametrize("way", WAYS)
def test_a_failed_roll_keeps_the_party_there_and_gives_it_away(content, way, asleep):
    table, _ = stalking(content, asleep)
    level, command = levels.current(table), command_for(table, way)
    with scripted(table, [1, *([] if asleep else [19]), ...]):
        events = give(table, command)
    assert not every(events, Checked, label="Stealth")[0].passed
    assert levels.current(table) is level
    assert sides.hunted(table)
    assert not any(table.has(actor, "asleep") for actor in table.world.actors.values())


@pytest.mark.parametrize("way", WAYS)
def test_a_success_gets_away(content, way):
    table, _ = stalking(content)
    level, command = levels.current(table), command_for(table, way)
    with scripted(table, [19, 1, ...]):
        assert every(give(table, command), Checked, label="Stealth")[0].passed
    read_on(table)
    assert levels.current(table) is not level


def test_opening_fire_first_changes_neither_the_odds_nor_the_hours(content):
    table, chance = stalking(content)
    look, before = Look(table), table.world.minutes
    assert look.preview(do.BreakOff()).chance == pytest.approx(chance)
    assert f"{chance:.0%}" in next(offer.label for offer in look.campaign().offers if offer.role == "leave")
    with scripted(table, [19, 1, ...]):
        give(table, do.Leave())
    read_on(table)
    assert table.world.minutes - before >= content.road.detour_hours * 60


def test_an_empty_site_is_left_with_no_roll(content):
    table = inside(content, "bunker")
    assert not every(give(table, do.Leave()), Checked, label="Stealth")
    assert levels.current(table) is None


@pytest.mark.parametrize(
    ("between", "helps"),
    [
        ("....", {}),
        (".#..", {"Out of sight": 4}),
        (".#" + "." * 20, {"Out of sight": 4, "Out of earshot": 6}),
    ],
)
def test_walls_and_distance_help(content, between, helps):
    s = Scene(content, f"a{between}B", a=person(skills={"stealth": 0}), B=person(), aware=False)
    s.begin(s.a)
    assert terms(Look(s.table).preview(do.BreakOff())) == helps
