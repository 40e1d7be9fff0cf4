"""A map holds its people and keeps time whether or not a fight is on."""

import pytest

from game.base.errors import Refusal
from game.flow import runner
from game.flow.campaign import battles, enter_leave
from game.protocol import commands as do
from game.protocol.events import Moved, Stopped
from game.rules import camp_legality, map_time
from game.rules.campaign import levels
from game.rules.characters import stats
from game.rules.combat import end_rules
from game.rules.effects import statuses
from game.rules.stealth import alertness
from game.rules.substances import spilling
from game.state.campaign.records import SceneCast
from game.state.steps import BattleStep
from tests.flow.campaign.test_campaign import give, read_on
from tests.premises import far_tiles, inside, see_first, settle
from tests.scene import every, only


def settled(content, *creatures):
    """The hero in a mine, with one resident of each kind far out of sight."""
    ctx = inside(content, "mine")
    people = [settle(ctx, name, tile) for name, tile in zip(creatures, far_tiles(ctx)[::40], strict=False)]
    enter_leave.close(ctx)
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


def test_someone_unwary_and_without_a_routine_does_nothing(content):
    ctx, (raider,) = settled(content, "skavenger_raider")
    raider.lf, before = 1, raider.tile
    give(ctx, do.EndPhase())
    assert (raider.tile, raider.statuses, raider.gone) == (before, [], None)


def test_a_fight_is_won_without_the_bystanders_and_they_stay(content):
    ctx, (raider,) = settled(content, "skavenger_raider")
    see_first(ctx, "king_rat")
    (rat,) = end_rules.foes(ctx)
    rat.lf = 0
    give(ctx, do.Choose("open_fire"))
    assert ctx.fight.outcome == "won"
    read_on(ctx)
    assert levels.exploring(ctx) and list(ctx.world.actors.values()) == [ctx.hero, raider, rat]


def test_walking_into_view_of_a_resident_stops_the_walk(content):
    ctx, (raider,) = settled(content, "skavenger_raider")
    told = walk_to(ctx, raider.tile)
    assert "noticed" in only(told, Stopped).reason and raider.vigil.met and ctx.map.round > 0


def test_a_sleeper_who_is_crept_past_sleeps_on(content):
    ctx = inside(content, "mine")
    see_first(ctx, "king_rat", asleep=True)
    (rat,) = end_rules.foes(ctx)
    enter_leave.close(ctx)
    assert levels.current(ctx).people == [rat] and rat.status("asleep")


def test_a_scenes_foes_leave_with_it(content):
    ctx = inside(content, "mine")
    ctx.push(BattleStep(SceneCast(), ["king_rat"], [], False, "both", True, None, None))
    runner.run(ctx)
    assert len(end_rules.foes(ctx)) == 1
    enter_leave.close(ctx)
    assert levels.current(ctx).people == []


def test_residents_can_find_a_party_that_rests(content):
    ctx, (raider,) = settled(content, "skavenger_raider")
    give(ctx, do.Halt())
    assert camp_legality.raid_percent(ctx) == content.campaign.halt_percent
    battles.raid_on_level(ctx)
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


def test_people_of_two_factions_are_two_sides_of_one_fight(content):
    ctx, people = settled(content, "king_rat", "skavenger_raider")
    for actor in people:
        alertness.provoke(ctx, actor, "attack")
    assert sorted(foe.side for foe in end_rules.foes(ctx)) == ctx.fight.foe_sides == [1, 2]
