"""Every way of leaving foes who have not noticed the party takes the same Stealth roll."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Checked
from game.rules.campaign import levels
from game.rules.combat import sides
from game.state.map.level import MapObject
from game.view.look import Look
from tests.flow.campaign.test_campaign import give, read_on
from tests.premises import inside, see_first
from tests.scene import Scene, every, person, scripted, terms

WAYS = ["leave", "break_off", "exit", "down"]


def stalking(content, asleep=False):
    """The hero has seen a dweller first and chosen to open fire. Gives the odds that slipping away had."""
    ctx = inside(content, "bunker")
    see_first(ctx, "levy_trooper", asleep=asleep)
    chance = next(option.chance for option in ctx.prompt.options if option.id == "slip_away")
    give(ctx, do.Choose("open_fire"))
    return ctx, chance


def command_for(ctx, way):
    if way in ("leave", "break_off"):
        return do.Leave() if way == "leave" else do.BreakOff()
    kind = next(name for name, feature in ctx.content.feature.items() if feature.role == way)
    levels.current(ctx).fixtures.append(MapObject(9999, kind, ctx.hero.tile))
    return do.Interact(9999)


@pytest.mark.parametrize("asleep", [False, True])
@pytest.mark.parametrize("way", WAYS)
def test_a_failed_roll_keeps_the_party_there_and_gives_it_away(content, way, asleep):
    ctx, _ = stalking(content, asleep)
    level, command = levels.current(ctx), command_for(ctx, way)
    with scripted(ctx, [1, *([] if asleep else [19]), ...]):
        events = give(ctx, command)
    assert not every(events, Checked, label="Stealth")[0].passed
    assert levels.current(ctx) is level
    assert sides.party_detected(ctx)
    assert not any(ctx.has(actor, "asleep") for actor in ctx.world.actors.values())


@pytest.mark.parametrize("way", WAYS)
def test_a_success_gets_away(content, way):
    ctx, _ = stalking(content)
    level, command = levels.current(ctx), command_for(ctx, way)
    with scripted(ctx, [19, 1, ...]):
        assert every(give(ctx, command), Checked, label="Stealth")[0].passed
    read_on(ctx)
    assert levels.current(ctx) is not level


def test_opening_fire_first_changes_neither_the_odds_nor_the_hours(content):
    ctx, chance = stalking(content)
    look, before = Look(ctx), ctx.world.minutes
    assert look.preview(do.BreakOff()).chance == pytest.approx(chance)
    assert f"{chance:.0%}" in next(offer.label for offer in look.campaign().offers if offer.role == "leave")
    with scripted(ctx, [19, 1, ...]):
        give(ctx, do.Leave())
    read_on(ctx)
    assert ctx.world.minutes - before >= content.road.detour_hours * 60


def test_an_empty_site_is_left_with_no_roll(content):
    ctx = inside(content, "bunker")
    assert not every(give(ctx, do.Leave()), Checked, label="Stealth")
    assert levels.current(ctx) is None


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
    assert terms(Look(s.ctx).preview(do.BreakOff())) == helps
