"""People keep posts, rounds and hours."""

from dataclasses import replace

from game.base.geometry import adjacent, bearing, neighbours
from game.content.schema.places.rooms import RoomPurpose
from game.flow import runner
from game.flow.campaign import enter_leave, residents
from game.protocol.events import Moved
from game.rules import clock
from game.rules.campaign import levels
from game.rules.characters import create
from game.rules.map import changes
from game.rules.people import hostility, routines, walking
from game.rules.perception import senses
from game.rules.substances import spilling
from game.state.map.level import Placement
from game.state.map.local_map import PARTY
from game.state.map.rooms import Room, RoomSpot
from tests.premises import copy_of, far_tiles, inside
from tests.scene import every


def furnished(content, hour, *routine_ids):
    """A mine with one bench, one seat and one bed at its far end, and a raider for each routine."""
    ctx = inside(content, "mine")
    ctx.content = replace(ctx.content, room={"workshop": RoomPurpose(name="Workshop")})
    clock.pass_time(ctx, (hour * 60 - ctx.world.minutes) % (24 * 60))
    level, home = levels.current(ctx), far_tiles(ctx)[0]
    field = walking.distances_to(ctx, home)
    near = sorted((tile for tile in far_tiles(ctx) if field[tile] <= 24), key=lambda tile: field[tile])
    near = [tile for tile in near if all(each.tile != tile for each in level.fixtures)]
    spots = {
        kind: RoomSpot(kind, tile, home)
        for kind, tile in zip(("work", "seat", "bed"), near[-1::-4], strict=False)
    }
    level.rooms = [Room("workshop", tuple(near), tuple(spots.values()))]
    level.placements = [Placement("skavenger_raider", near[n], name) for n, name in enumerate(routine_ids)]
    residents.bring_newcomers(ctx, level)
    return ctx, spots, [actor for actor in ctx.world.actors.values() if actor is not ctx.hero]


def walk(ctx, actor, rounds):
    trail = [actor.tile]
    for _ in range(rounds):
        walking.pass_round(ctx)
        trail.append(actor.tile)
    return trail


def test_a_map_opens_with_everyone_where_the_hour_has_them(content):
    ctx, spots, (worker,) = furnished(content, 8, "labourer")
    bench = spots["work"]
    assert (worker.tile, worker.facing) == (bench.tile, bearing(bench.tile, bench.faces))
    assert routines.doing(ctx, worker) == "Working"
    enter_leave.close(ctx)
    clock.pass_time(ctx, 15 * 60)
    runner.run(ctx)
    assert (worker.tile, routines.doing(ctx, worker)) == (spots["bed"].tile, "Asleep") and worker.status(
        "asleep"
    )


def test_on_the_open_map_a_new_shift_is_walked_to_a_tile_a_round(content):
    ctx, spots, (worker,) = furnished(content, 21, "labourer")
    clock.pass_time(ctx, 60)
    assert (worker.tile, routines.doing(ctx, worker)) == (spots["seat"].tile, "Going to bed")
    trail = walk(ctx, worker, 40)
    assert all(map(adjacent, trail, trail[1:])) and trail[-1] == spots["bed"].tile and worker.status("asleep")
    clock.pass_time(ctx, 8 * 60)
    assert walk(ctx, worker, 40)[-1] == spots["seat"].tile and not worker.status("asleep")


def test_two_of_one_watch_do_not_share_a_bed(content):
    _, spots, people = furnished(content, 23, "labourer", "labourer")
    assert [actor.tile == spots["bed"].tile for actor in people] == [True, False]
    assert all(actor.status("asleep") for actor in people)


def test_one_watch_is_up_while_the_other_sleeps(content):
    _, _, people = furnished(content, 23, "sentry", "sentry")
    assert [bool(actor.status("asleep")) for actor in people] == [True, False]


def test_a_round_calls_at_every_stop_and_goes_the_same_way_after_a_load(content):
    ctx, _, (guard,) = furnished(content, 8, "patrol")
    stops = {stop.tile for stop in guard.schedule.stops[0]}
    walk(ctx, guard, 9)
    loaded = copy_of(ctx)
    trail = walk(ctx, guard, 200)
    assert len(stops) > 2 and stops <= set(trail)
    assert walk(loaded, loaded.world.actors[guard.id], 200) == trail


def test_an_errand_wakes_a_sleeper_and_ends_beside_whoever_is_there(content):
    ctx, _, (runner_, other) = furnished(content, 23, "labourer", "labourer")
    runner_.errand = other.tile
    for _ in range(30):
        if runner_.errand:
            walking.pass_round(ctx)
    assert runner_.errand is None and adjacent(runner_.tile, other.tile) and not runner_.status("asleep")


def test_only_the_unwary_keep_their_routine(content):
    ctx, _, (guard,) = furnished(content, 8, "patrol")
    guard.alertness = "searching"
    assert len(set(walk(ctx, guard, 20))) == 1 and routines.doing(ctx, guard) == ""


def test_nobody_strolls_into_fire(content):
    ctx, spots, (worker,) = furnished(content, 21, "labourer")
    clock.pass_time(ctx, 60)
    spilling.spill(ctx, "fire", spots["bed"].tile, 0, 50)
    assert spots["bed"].tile not in walk(ctx, worker, 40)


def test_steps_in_sight_are_told_as_one_walk_and_others_not_at_all(content):
    ctx, _, (worker,) = furnished(content, 8, "labourer")
    start, worker.errand = worker.tile, ctx.hero.tile
    unseen = copy_of(ctx)
    assert walk(unseen, unseen.world.actors[worker.id], 1)[-1] != start
    assert every(unseen.events, Moved) == []
    ctx.hero.tile = start  # the one tile that is sure to be in sight, and out of the way
    senses.record_sighting(ctx, PARTY, worker, "sight", notice=True)
    ctx.events = []
    for _ in range(2):
        walking.step_towards(ctx, worker, worker.errand, tiles=1)
    (move,) = every(ctx.events, Moved)
    assert (move.path[0], len(move.path), move.path[-1]) == (start, 3, worker.tile)


def test_every_dweller_of_every_site_has_a_routine(content):
    ctx = inside(content, "mine")
    kinds = sorted({row.creature for site in content.site.values() for row in site.dwellers})
    levels.current(ctx).placements = list(map(Placement, kinds, far_tiles(ctx)))
    residents.bring_newcomers(ctx, levels.current(ctx))
    assert [actor.origin for actor in ctx.world.actors.values() if actor.schedule] == kinds


def test_the_peaceful_are_hostile_only_with_a_grudge(content):
    ctx = inside(content, "mine")
    person = create.spawn(ctx, "levy_trooper")
    assert hostility.is_hostile(ctx, person) and not hostility.is_hostile(ctx, ctx.hero)
    person.peaceful = True
    assert not hostility.is_hostile(ctx, person)
    hostility.hold_grudge(ctx, person, "killing")
    hostility.hold_grudge(ctx, person, "theft")
    assert hostility.is_hostile(ctx, person) and person.grudge.cause == "killing"


def test_a_truce_in_a_site_ends_for_all_when_it_is_broken_with_one(content):
    ctx, _, (first, second) = furnished(content, 8, "patrol", "patrol")
    first.peaceful = second.peaceful = True
    hostility.hold_grudge(ctx, first, "assault")
    assert hostility.is_hostile(ctx, second)


def test_a_walker_squeezes_past_a_sleeper_in_a_passage(content):
    ctx, _, (walker, sleeper) = furnished(content, 23, "labourer", "labourer")
    passage = [(x, 5) for x in range(4, 9)]
    around = {near: "sandbags" for tile in passage for near in neighbours(tile)}
    changes.change_tiles(ctx, around | dict.fromkeys(passage, ctx.map.ground.terrain_at(ctx.hero.tile)))
    walker.tile, sleeper.tile, walker.errand = passage[0], passage[2], passage[-1]
    for _ in range(3):
        walking.step_towards(ctx, walker, passage[-1])
        walker.statuses = []
    assert (walker.tile, sleeper.tile) == (passage[-1], passage[2]) and sleeper.status("asleep")
