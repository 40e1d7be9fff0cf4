"""A map holds its people and keeps time whether or not a fight is on."""

import pytest

from game.base.errors import Refusal
from game.flow import runner
from game.flow.campaign import battles, enter_leave
from game.protocol import commands as do
from game.protocol.events import Moved, Stopped
from game.rules import camp_legality, map_time
from game.rules.campaign import levels
from game.rules.characters import create, stats
from game.rules.combat import end_rules
from game.rules.effects import statuses
from game.rules.substances import spilling
from game.state.campaign.records import SceneCast
from game.state.map.level import Den, Residents
from game.state.steps import BattleStep, PhaseStep
from tests.flow.campaign.test_campaign import give, read_on
from tests.premises import copy_of, inside, see_first
from tests.scene import every, only


def far_tiles(ctx):
    """Open tiles that the hero can reach, the farthest first."""
    reach = levels.cached_distance_map(ctx.grid.cost, ctx.hero.tile, 2, 3)
    width, height = ctx.map.ground.size
    tiles = [(x, y) for x in range(width) for y in range(height) if ctx.grid.cost[x, y] == 1]
    return sorted((t for t in tiles if reach[t] < levels.FAR), key=lambda tile: -reach[tile])


def settled(content, *creatures):
    """The hero in a mine, with one resident of each kind far out of sight."""
    ctx = inside(content, "mine")
    level, tiles = levels.current(ctx), far_tiles(ctx)
    enter_leave.close(ctx)
    people = [create.spawn(ctx, name) for name in creatures]
    ctx.world.actors = {ctx.hero.id: ctx.hero}
    for actor, tile in zip(people, tiles[::40], strict=False):
        actor.tile = tile
    level.residents = [Residents(content.creature[actor.origin].faction, [actor]) for actor in people]
    runner.run(ctx)
    return ctx, people


def walk_to(ctx, tile):
    """Charts the whole level, so that the hero knows the way, and walks."""
    levels.current(ctx).seen = levels.current(ctx).seen | 1
    return give(ctx, do.Move(tile))


def test_a_map_holds_people_of_several_factions_with_no_fight(content):
    ctx, (rat, raider) = settled(content, "king_rat", "skavenger_raider")
    give(ctx, do.EndPhase())
    assert levels.exploring(ctx) and ctx.map.fight is None
    assert ctx.world.actors[rat.id] is rat and ctx.world.actors[raider.id] is raider
    assert [ctx.map.sides[actor.side].faction for actor in (rat, raider)] == [
        content.creature[actor.origin].faction for actor in (rat, raider)
    ]
    assert len({0, rat.side, raider.side}) == 3


def test_unalert_people_get_a_phase_and_do_nothing_in_it(content, monkeypatch):
    ctx, (raider,) = settled(content, "skavenger_raider")
    raider.lf, before, phases = 1, raider.tile, []
    push = ctx.push
    monkeypatch.setattr(ctx, "push", lambda *steps: phases.extend(steps) or push(*steps))
    give(ctx, do.EndPhase())
    assert [step.actor for step in phases if isinstance(step, PhaseStep)] == [raider.id, ctx.hero.id]
    assert (raider.tile, raider.statuses, raider.gone) == (before, [], None)


def test_a_fight_is_won_without_the_bystanders_and_they_stay(content):
    ctx, (raider,) = settled(content, "skavenger_raider")
    see_first(ctx, "king_rat")
    (rat,) = end_rules.foes(ctx)
    rat.lf = 0
    give(ctx, do.Choose("open_fire"))
    assert ctx.fight.outcome == "won"
    read_on(ctx)
    assert levels.exploring(ctx) and list(ctx.world.actors.values()) == [ctx.hero, raider]


def test_walking_into_view_of_a_resident_starts_a_fight_with_the_same_actor(content):
    ctx, (raider,) = settled(content, "skavenger_raider")
    told = walk_to(ctx, raider.tile)
    assert only(told, Stopped).reason == "You are not alone."
    assert end_rules.foes(ctx) == [raider] and ctx.map.round > 0 == ctx.map.fight_round


def test_a_survivor_keeps_its_wounds_and_gear_through_leaving_a_save_and_coming_back(content):
    ctx = inside(content, "mine")
    level = levels.current(ctx)
    see_first(ctx, "skavenger_raider")
    (raider,) = end_rules.foes(ctx)
    raider.lf, raider.items = 3, raider.items[:1]
    ctx.fight.outcome = "escaped"
    give(ctx, do.Choose("open_fire"))
    read_on(ctx)
    assert ctx.world.map is None and list(ctx.world.actors) == ctx.world.party
    assert (level.dens, [group.members for group in level.residents]) == ([], [[raider]])

    ctx = copy_of(ctx)
    runner.run(ctx)
    give(ctx, do.Enter())
    again = ctx.world.actors[raider.id]
    assert (again.name, again.lf, again.items, again.tile) == (raider.name, 3, raider.items, raider.tile)


def test_a_sleeper_who_is_crept_past_sleeps_on(content):
    ctx = inside(content, "mine")
    see_first(ctx, "king_rat", asleep=True)
    (rat,) = end_rules.foes(ctx)
    enter_leave.close(ctx)
    assert levels.current(ctx).residents[0].members == [rat] and rat.status("asleep")


def test_a_scenes_foes_leave_with_it(content):
    ctx = inside(content, "mine")
    ctx.push(BattleStep(SceneCast(), ["king_rat"], [], False, "both", True, None, None))
    runner.run(ctx)
    assert len(end_rules.foes(ctx)) == 1
    enter_leave.close(ctx)
    assert levels.current(ctx).residents == []


def test_residents_can_find_a_party_that_rests(content):
    ctx, (raider,) = settled(content, "skavenger_raider")
    give(ctx, do.Halt())
    assert camp_legality.raid_percent(ctx) == content.campaign.halt_percent
    battles.raid_on_level(ctx, levels.current(ctx))
    assert end_rules.foes(ctx) == [raider] and ctx.grid.clear(ctx.hero.tile, raider.tile)


def test_walking_takes_a_round_for_each_mr_of_metres(content):
    ctx = inside(content, "mine")
    pace, (round_before, minutes_before) = stats.walk(ctx, ctx.hero), (ctx.map.round, ctx.world.minutes)
    for _ in range(pace * 45):
        map_time.walk_on(ctx, 1)
    assert (ctx.map.round - round_before, ctx.world.minutes - minutes_before, ctx.map.seconds) == (45, 2, 15)


def test_statuses_and_clouds_run_out_during_a_walk(content):
    ctx = inside(content, "mine")
    start, minutes = ctx.hero.tile, ctx.world.minutes
    statuses.apply(ctx, ctx.hero, "surprised", rounds=2)
    spilling.spill(ctx, "smoke", far_tiles(ctx)[1], 0, 3)
    assert ctx.map.layers
    walked = sum(move.metres for move in every(walk_to(ctx, far_tiles(ctx)[0]), Moved))
    assert ctx.hero.tile != start and (ctx.hero.statuses, ctx.map.layers) == ([], ())
    seconds = (ctx.world.minutes - minutes) * 60 + ctx.map.seconds
    assert seconds >= walked // stats.walk(ctx, ctx.hero) * content.ruleset.scale.round_seconds > 0


def test_a_walk_stops_when_a_status_does_harm(content):
    ctx = inside(content, "mine")
    statuses.apply(ctx, ctx.hero, "bleeding", rounds=9)
    lf = ctx.hero.lf
    told = walk_to(ctx, far_tiles(ctx)[0])
    assert only(told, Stopped).reason == f"You stop, because {ctx.hero.name} is losing LF."
    assert ctx.hero.lf == lf - 2


def test_waiting_out_rounds_moves_the_clock(content):
    ctx = inside(content, "mine")
    minutes = ctx.world.minutes
    for _ in range(20):
        give(ctx, do.EndPhase())
    assert ctx.world.minutes == minutes + 1


def test_there_is_nothing_to_break_off_from_while_exploring(content):
    with pytest.raises(Refusal, match="no fight"):
        give(inside(content, "mine"), do.BreakOff())


def test_dens_of_two_factions_are_two_sides_of_one_fight(content):
    ctx = inside(content, "mine")
    levels.current(ctx).dens.append(Den(enter_leave.foe_spawn_tile(ctx), ["skavenger_raider"], asleep=True))
    see_first(ctx, "king_rat", asleep=True)
    assert sorted(foe.side for foe in end_rules.foes(ctx)) == ctx.fight.foe_sides == [1, 2]
    assert all(foe.status("asleep") for foe in end_rules.foes(ctx))
