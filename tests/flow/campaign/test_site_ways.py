"""The ways into a keep, and the names of rooms, as a hero meets them in play."""

import pytest

from game.base.geometry import neighbours
from game.flow.stealth import sneaking
from game.protocol import commands as do
from game.protocol.events import Noted
from game.rules.campaign import levels, rooms
from game.rules.map import changes, positioning
from game.state.map.rooms import room_at
from tests import premises
from tests.flow.campaign.test_campaign import give


def beside(ctx, kind):
    """Puts the hero next to a fixture, on the side that can be walked to, with the level charted."""
    level = levels.current(ctx)
    level.seen = level.seen | 1
    reach = levels.distances(ctx, level)
    fixture = next(each for each in level.fixtures if each.kind == kind)
    positioning.set_down(ctx, ctx.hero, min(neighbours(fixture.tile), key=lambda tile: reach[tile]))
    return fixture


@pytest.mark.parametrize(
    ("hero", "site", "way", "choice"),
    [
        ("krok", "raider_camp", "cracked_wall", "walk_through"),
        ("krok", "mine", "sump", "swim"),
        ("skavenger", "bunker", "crawlway", "slip_through"),
        ("wastelander", "mine", "sand_drift", "read_drift"),
        ("ikarean", "mine", "gulf", "glide"),
        ("cyborg", "mine", "gulf", "leap"),
        ("hydran", "demon_prison", "chimney", "climb_by_sight"),
        ("psycher", "demon_prison", "portcullis", "will_lever"),
        ("ronin", "demon_prison", "portcullis", "cut_bars"),
        ("panzer", "dead_factory", "flue", "walk_in"),
    ],
)
def test_a_hero_opens_a_way_of_their_own_with_no_roll(content, hero, site, way, choice):
    ctx = premises.inside(content, site, hero=hero)
    fixture = beside(ctx, way)
    assert not ctx.grid.walkable(fixture.tile)
    give(ctx, do.Interact(fixture.id))
    give(ctx, do.Choose(choice))
    assert ctx.grid.walkable(fixture.tile)


def test_a_room_is_described_on_first_entering_it(content):
    ctx = premises.inside(content, "bunker")
    level = levels.current(ctx)
    level.seen = level.seen | 1
    start, mess = premises.far_tiles(ctx)[-2], next(room for room in level.rooms if room.purpose == "mess")
    seat = mess.spots_for("seat")[0].tile

    def told(tile):
        events = give(ctx, do.Move(tile))
        return [event.text for event in events if isinstance(event, Noted) and event.source == "room.mess"]

    assert told(seat) == [f"Mess. {content.room['mess'].text}"]
    assert room_at(level.rooms, ctx.hero.tile) is mess
    assert told(start) == told(seat) == []


def test_a_level_from_before_rooms_has_no_names_and_can_be_walked(content):
    ctx = premises.inside(content, "bunker")
    levels.current(ctx).rooms = []
    start = ctx.hero.tile
    give(ctx, do.Explore())
    assert ctx.hero.tile != start and rooms.at(ctx, ctx.hero.tile) is None


@pytest.mark.parametrize(
    ("site", "machine", "way"), [("mine", "flood_pump", "sump"), ("dead_factory", "air_plant", "flue")]
)
def test_stopping_a_machine_opens_the_way_that_it_feeds(content, site, machine, way):
    ctx = premises.inside(content, site)
    barrier = beside(ctx, way)
    give(ctx, do.Interact(beside(ctx, machine).id))
    assert not ctx.grid.walkable(barrier.tile)
    give(ctx, do.Choose("stop"))
    assert ctx.grid.walkable(barrier.tile)


@pytest.mark.parametrize(("ground", "heard"), [("resin", False), ("husks", True)])
def test_a_step_on_dry_husks_wakes_a_sleeper(content, ground, heard):
    ctx = premises.inside(content, "swarm_hive")
    first, second = [tile for tile in premises.far_tiles(ctx)[::-1] if tile != ctx.hero.tile][:2]
    changes.change_tile(ctx, first, ground)
    sleeper = premises.settle(ctx, "swarm_drone", second, asleep=True)
    sneaking.step(ctx, first)
    assert ctx.has(sleeper, "asleep") != heard
