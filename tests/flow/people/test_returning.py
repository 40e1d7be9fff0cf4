"""What a site is like when the party comes back to it."""

import pytest

from game.base.distances import FAR
from game.flow import runner
from game.flow.campaign import enter_leave, exploration, residents
from game.protocol import commands as do
from game.protocol.events import Noted
from game.rules import clock, map_time
from game.rules.campaign import levels
from game.rules.characters import wounds
from game.rules.effects import statuses
from game.rules.effects.modifiers import max_lf
from game.rules.people import hostility, walking
from game.rules.stealth import alertness
from game.rules.substances import spilling
from game.state.map.level import Placement
from game.view.look import Look
from tests.flow.campaign.test_campaign import give, read_on, stand_at
from tests.premises import copy_of, far_tiles, inside
from tests.scene import every

HOUR, DAY = 60, 24 * 60


def held_by(content, *creatures):
    """The hero just inside a mine, whose people live at its far end."""
    ctx = inside(content, "mine")
    level = levels.current(ctx)
    level.placements = [
        Placement(name, tile) for name, tile in zip(creatures, far_tiles(ctx)[::9], strict=False)
    ]
    residents.bring_newcomers(ctx, level)
    return ctx, [actor for actor in ctx.world.actors.values() if actor is not ctx.hero]


def fight(ctx, people):
    for actor in people:
        alertness.provoke(ctx, actor, "attack")


def run_out(ctx):
    """Leaves at once, with any fight still on. Returns what was told."""
    ctx.events = []
    enter_leave.close(ctx)
    ctx.world.campaign.inside = None
    told = [note.text for note in every(ctx.events, Noted)]
    runner.run(ctx)
    return told


def come_back(ctx, minutes, die=None):
    """Lets time go by, through a save and a load, and goes in again. `die` is every d20 from here on."""
    ctx = copy_of(ctx)
    if die:
        seeded = ctx.die
        ctx.die = lambda sides: die if sides == 20 else seeded(sides)
    for _ in range(minutes // HOUR):
        ctx.world.campaign.dry_days = 0
        clock.pass_time(ctx, HOUR)
    clock.pass_time(ctx, minutes % HOUR)
    ctx.events = []
    runner.answer(ctx, do.Enter())
    enter_leave.ensure_open(ctx)
    return ctx, [note.text for note in every(ctx.events, Noted)]


def sandbags(ctx):
    width, height = ctx.map.ground.size
    return {
        (x, y) for x in range(width) for y in range(height) if ctx.map.ground.terrain_at((x, y)) == "sandbags"
    }


@pytest.fixture(scope="module")
def abandoned(content):
    """A fight left half done: of five raiders, one is dead, one has given up and one has 1 LF."""
    ctx, people = held_by(content, *["skavenger_raider"] * 5)
    dead, captive, hurt, *_ = people
    fight(ctx, people)
    wounds.kill(ctx, dead)
    statuses.apply(ctx, captive, "surrendered")
    hurt.lf, hurt.items = 1, hurt.items[:1]
    spilling.spill(ctx, "smoke", far_tiles(ctx)[0], 2, 30)
    bags = sandbags(ctx)
    return ctx, people, bags, run_out(ctx)


def test_the_party_is_warned_of_the_plans_as_it_leaves(content, abandoned):
    plans = content.survivor_plan
    assert abandoned[3] == [plans["barricade"].omen, plans["send_for_help"].omen]


def test_a_minute_later_nothing_has_changed_but_the_smoke(abandoned):
    left, (_, captive, hurt, *_), _, _ = abandoned
    ctx, told = come_back(left, 1)
    assert (ctx.world.actors[hurt.id].lf, ctx.world.actors[hurt.id].tile) == (1, hurt.tile)
    assert ctx.world.actors[captive.id].status("surrendered")
    assert [int(layer.rounds.max()) for layer in ctx.map.layers] == [30 - 20]
    assert told == []


def test_an_hour_later_wounds_have_healed_by_the_books_rate_and_the_dead_lie_where_they_fell(abandoned):
    left, (dead, captive, hurt, *_), bags, _ = abandoned
    ctx, told = come_back(left, HOUR)
    body, healed = ctx.world.actors[dead.id], ctx.world.actors[hurt.id]
    assert healed.lf == 1 + max(1, 1 + hurt.scores["st"]) < max_lf(ctx, healed)
    assert (healed.items, healed.grudge.cause) == (hurt.items, "killing")
    assert (body.gone, body.tile, body.items) == ("dead", dead.tile, dead.items) and body.items
    assert dead.tile in levels.current(ctx).blood
    assert not ctx.world.actors[captive.id].status("surrendered")
    assert (ctx.map.layers, sandbags(ctx), told) == ((), bags, [])


def test_a_week_later_they_are_whole_dug_in_and_reinforced(content, abandoned):
    left, (dead, *living), bags, _ = abandoned
    ctx, told = come_back(left, 7 * DAY)
    plans = content.survivor_plan
    assert told == [plans["barricade"].report, plans["send_for_help"].report]
    people = [actor for actor in ctx.world.actors.values() if actor is not ctx.hero]
    assert dead.id not in ctx.world.actors and len(people) == 5
    assert {actor.id for actor in living} < {actor.id for actor in people}
    assert all(actor.lf == max_lf(ctx, actor) for actor in people)
    built = sandbags(ctx) - bags
    guards = [actor for actor in people if actor.schedule.routine == "barricade_watch"]
    assert built and guards
    assert all(min(ctx.metres(guard.tile, bag) for bag in built) <= 3 for guard in guards)
    assert all(walking.distances_to(ctx, ctx.hero.tile)[actor.tile] < FAR for actor in people)


def test_a_broken_band_moves_out_and_leaves_its_dead(content):
    ctx, people = held_by(content, *["skavenger_raider"] * 4)
    fight(ctx, people)
    for actor in people[:3]:
        wounds.kill(ctx, actor)
    run_out(ctx)
    ctx, told = come_back(ctx, DAY)
    assert list(ctx.world.actors) == [ctx.hero.id, *(actor.id for actor in people[:3])]
    assert told == [content.survivor_plan["move_out"].report]


def test_those_whom_the_party_never_troubled_make_no_plans(content):
    ctx, _ = held_by(content, "skavenger_raider", "skavenger_raider")
    assert run_out(ctx) == []
    assert come_back(ctx, 4 * DAY)[1] == []


@pytest.mark.parametrize(("die", "gone"), [(20, None), (1, "dead")])
def test_the_fallen_make_the_death_roll_in_the_first_hour(content, die, gone):
    ctx, (fallen,) = held_by(content, "skavenger_raider")
    wounds.wound(ctx, fallen, 99, None)
    run_out(ctx)
    ctx, _ = come_back(ctx, HOUR, die)
    again = ctx.world.actors[fallen.id]
    assert (again.gone, bool(again.lf), bool(again.status("surrendered"))) == (gone, not gone, not gone)


def test_machines_do_not_heal_until_they_have_made_repairs(content):
    ctx, (drone,) = held_by(content, "hunter_drone")
    fight(ctx, [drone])
    drone.lf = 1
    run_out(ctx)
    assert come_back(ctx, 11 * HOUR)[0].world.actors[drone.id].lf == 1
    assert come_back(ctx, 12 * HOUR)[0].world.actors[drone.id].lf == drone.printed_lf


def test_survivors_wait_for_the_party_to_be_out_of_the_place(content):
    ctx, people = held_by(content, "skavenger_raider", "skavenger_raider")
    fight(ctx, people)
    level = levels.current(ctx)
    enter_leave.close(ctx)
    clock.pass_time(ctx, 6 * HOUR)
    assert level.news == []
    exploration.leave(ctx)
    assert [report.id for report in level.news] == ["barricade"]


def test_a_won_fight_leaves_the_map_open_and_its_dead_are_counted_once(content):
    ctx, people = held_by(content, "skavenger_raider", "skavenger_raider")
    local_map = ctx.map
    for count, actor in enumerate(people, 1):
        fight(ctx, [actor])
        wounds.kill(ctx, actor)
        runner.run(ctx)
        read_on(ctx)
        assert ctx.map is local_map and levels.exploring(ctx) and ctx.world.actors[actor.id] is actor
        assert sum(dict(ctx.world.journey.felled).values()) == count
        assert any(pile.tile == actor.tile for pile in ctx.map.piles)


def test_coming_up_to_a_body_searches_it_once(content):
    ctx, (body,) = held_by(content, "skavenger_raider")
    wounds.kill(ctx, body)
    body.credits, body.tile, credits = 40, ctx.hero.tile, ctx.hero.credits
    for _ in range(2):
        map_time.walk_on(ctx, 1)
    assert ctx.hero.credits == credits + 40
    assert ctx.map.piles and len(every(ctx.events, Noted)) == 1


def test_a_body_that_was_seen_is_shown_again(content):
    ctx, (body,) = held_by(content, "skavenger_raider")
    wounds.kill(ctx, body)
    body.tile = ctx.hero.tile
    run_out(ctx)
    give(ctx, do.Enter())
    assert [token.state for token in Look(ctx).view().field.tokens] == ["active", "dead"]


@pytest.mark.parametrize(("standing", "hostile"), [(-4, False), (-5, True)])
def test_a_truce_lasts_unless_their_faction_has_come_to_hate_the_party(content, standing, hostile):
    ctx, (raider,) = held_by(content, "skavenger_raider")
    raider.peaceful = True
    run_out(ctx)
    ctx.world.campaign.standing[raider.faction] = standing
    ctx, _ = come_back(ctx, HOUR)
    assert hostility.is_hostile(ctx, ctx.world.actors[raider.id]) == hostile


def test_a_plan_is_carried_out_while_another_map_is_open(content):
    ctx, people = held_by(content, "skavenger_raider", "skavenger_raider")
    fight(ctx, people)
    level = levels.current(ctx)
    run_out(ctx)
    stand_at(ctx, "bunker")
    give(ctx, do.Enter())
    people[0].lf, people[0].tile = 1, ctx.map.ground.size  # no tile of the open map
    clock.pass_time(ctx, 4 * HOUR)
    assert people[0].lf > 1 and [report.id for report in level.news] == ["barricade"]
