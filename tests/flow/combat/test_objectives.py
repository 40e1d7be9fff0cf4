"""Objectives: each kind can be won with foes still standing, can fail, and shows what is on its way."""

import pytest

from game import Game
from game.base.distances import FAR, distance_map
from game.base.errors import Refusal
from game.content.loading import load
from game.flow import runner
from game.flow.campaign import dwellers, enter_leave, narrator
from game.flow.combat import fight_setup, objectives
from game.flow.modes import meetings
from game.flow.new_game import open_context
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.protocol.setup import Arena, Setup
from game.rules.campaign import levels
from game.rules.characters import create, wounds
from game.rules.combat import end_rules, sides
from game.rules.map import changes
from game.rules.map.pathfinding import free_tile
from game.rules.objectives import goals, progress
from game.rules.substances import hazards
from game.state.campaign.records import SceneCast
from game.state.modes.journey import Meeting
from game.view.combat import objective_offer
from game.view.combat.objective import objective_view
from tests.premises import inside


def toughen(ctx):
    ctx.hero.printed_lf = ctx.hero.lf = 900
    return ctx


def arena(content, encounter, metres=70, seed="1"):
    setup = Arena(("lara",), (), "salt_flats", metres=metres, encounter=encounter)
    return toughen(open_context(Setup(seed, arena=setup), content))


def on_the_road(content, encounter):
    ctx = open_context(Setup("1"), content)
    for command in (do.PickCharacter("lara"), do.Begin()):
        runner.answer(ctx, command)
        runner.run(ctx)
    meetings.start_encounter(ctx, Meeting("ruins", encounter, (3,), "clear"))
    runner.run(toughen(ctx))
    return ctx


def wait(ctx, until=lambda: False):
    """The hero does nothing until the test holds or the fight ends."""
    for _ in range(80):
        if until() or ctx.fight.outcome:
            return
        prompt = ctx.prompt
        if isinstance(prompt, Choice):
            open_options = [option.id for option in prompt.options if not option.reason]
            runner.answer(ctx, do.Choose("refuse" if prompt.topic == "toll" else open_options[0]))
        else:
            runner.answer(ctx, do.EndPhase())
        runner.run(ctx)
    raise AssertionError("Nothing came of waiting.")


def standing_foes(ctx):
    return sides.fighting(ctx, end_rules.foes(ctx))


def drop_the_mark(ctx, now):
    wounds.wound(ctx, now.mark, 99, None)


def walk_to_the_zone(ctx, now):
    ctx.hero.tile = free_tile(ctx, now.state.zone)


def carry_the_prize_out(ctx, now):
    walk_to_the_zone(ctx, now)
    assert end_rules.outcome(ctx) is None
    pile = now.prize_pile()
    ctx.map.piles.remove(pile)
    ctx.hero.items = [*ctx.hero.items, pile.item]


def break_the_thing(ctx, now):
    changes.damage_tiles(ctx, [now.state.thing], 99, ["blast"])


def corner_the_mark(ctx, now):
    now.mark.lf = 2
    assert end_rules.outcome(ctx) is None
    ctx.hero.tile = free_tile(ctx, now.mark.tile)


def beat_the_rivals(ctx, now):
    for rival in sides.members(ctx, 2):
        wounds.wound(ctx, rival, 99, None, ctx.hero)


def bring_the_mark_in(ctx, now):
    now.mark.tile = now.state.zone


@pytest.mark.parametrize(
    ("encounter", "deed"),
    [
        ("levy_patrol", drop_the_mark),
        ("war_band", drop_the_mark),
        ("gene_survey", corner_the_mark),
        ("well_guards", carry_the_prize_out),
        ("outrider", walk_to_the_zone),
        ("spitting_pair", walk_to_the_zone),
        ("lurkers_alley", walk_to_the_zone),
        ("gun_buggy", walk_to_the_zone),
        ("prowling_drones", break_the_thing),
        ("rat_foragers", break_the_thing),
        ("hounds_and_raiders", beat_the_rivals),
        ("lone_netter", bring_the_mark_in),
    ],
)
def test_an_objective_wins_the_fight_with_foes_still_standing(content, encounter, deed):
    ctx = arena(content, encounter)
    now = progress.standing(ctx)
    assert end_rules.outcome(ctx) is None
    deed(ctx, now)
    objectives.review(ctx)
    assert (end_rules.outcome(ctx), now.state.result) == ("won", "done")
    assert standing_foes(ctx)


def test_foes_race_for_the_place_that_the_hero_makes_for_and_bar_it(content):
    ctx = arena(content, "lurkers_alley")
    guard, other = standing_foes(ctx)
    assert goals.goal_of(ctx, guard) is None
    walk_to_the_zone(ctx, progress.standing(ctx))
    assert (goals.goal_of(ctx, guard).kind, goals.goal_of(ctx, other).kind) == ("hold", "hold")
    guard.tile = free_tile(ctx, ctx.hero.tile)
    assert end_rules.outcome(ctx) is None
    wounds.wound(ctx, guard, 99, None)
    assert end_rules.outcome(ctx) == "won"


def test_a_picket_is_in_the_gap_before_the_hero_can_run_there(content):
    ctx = arena(content, "lurkers_alley")
    now = progress.standing(ctx)
    ctx.map.round += 1
    objectives.end_round(ctx)
    walk_to_the_zone(ctx, now)
    assert progress.sides_in_zone(now) == (True, True)
    assert end_rules.outcome(ctx) is None


def test_wounding_both_sides_is_not_taking_one(content):
    ctx = arena(content, "hounds_and_raiders")
    raider = sides.members(ctx, 1)[0]
    assert ctx.world.actors[goals.goal_of(ctx, raider).actor].side == 2
    wounds.wound(ctx, raider, 1, None, ctx.hero)
    assert goals.goal_of(ctx, raider) is None
    beat_the_rivals(ctx, None)
    assert end_rules.outcome(ctx) is None


def test_a_held_pump_wins_after_the_rounds_that_were_shown_once_no_foe_is_beside_it(content):
    ctx = arena(content, "repossession")
    for foe in standing_foes(ctx):
        foe.items = []
    walk_to_the_zone(ctx, progress.standing(ctx))
    needed = objective_view(ctx, ctx.hero).needed
    wait(ctx, lambda: ctx.fight.objective.held == needed)
    assert (ctx.fight.outcome, needed) == (None, 6)
    beside = [foe for foe in standing_foes(ctx) if progress.standing(ctx).in_zone(foe)]
    for foe in beside:
        foe.tile = free_tile(ctx, ctx.fight.objective.there)
    assert beside and end_rules.outcome(ctx) == "won"


def test_what_is_coming_comes_when_and_where_the_view_said(content):
    ctx = arena(content, "prowling_drones")
    (coming,), before = objective_view(ctx, ctx.hero).coming, len(ctx.world.actors)
    while ctx.fight.objective.rounds < coming.rounds:
        assert len(ctx.world.actors) == before
        ctx.map.round += 1
        objectives.end_round(ctx)
    assert len(ctx.world.actors) == before + 1 and end_rules.foes(ctx)[-1].tile == coming.tile


def test_no_round_counts_while_the_foes_are_unaware(content):
    ctx = arena(content, "outrider")
    ctx.map.round, ctx.map.quiet = 5, True
    objectives.end_round(ctx)
    assert ctx.fight.objective.rounds == 0


def test_the_storm_breaks_on_whoever_stays_in_the_open(content):
    ctx = arena(content, "outrider")
    limit = objective_view(ctx, ctx.hero).rounds_left
    wait(ctx, lambda: ctx.fight.objective.result)
    assert (ctx.fight.objective.result, ctx.fight.objective.rounds) == ("failed", limit)
    assert ctx.map.weather == "storm"


def test_the_fire_comes_nearer_each_time(content):
    ctx = arena(content, "spitting_pair")
    first = objective_view(ctx, ctx.hero).coming[0].tile
    wait(ctx, lambda: ctx.fight.objective.rounds)
    second = objective_view(ctx, ctx.hero).coming[0].tile
    assert hazards.danger_at(ctx, ctx.hero, first) > 0
    assert ctx.metres(ctx.hero.tile, second) < ctx.metres(ctx.hero.tile, first)


def test_a_companion_stops_shooting_a_mark_who_is_hurt(content):
    setup = Arena(("lara", "lara"), (), "salt_flats", metres=40, encounter="deserter")
    ctx = toughen(open_context(Setup("1", arena=setup), content))
    companion, mark = ctx.party[1], progress.standing(ctx).mark
    companion.commanded, companion.printed_lf, companion.lf = False, 900, 900
    mark.printed_lf, mark.lf, mark.profile = 100, 50, "turret"
    wait(ctx, lambda: ctx.fight.objective.rounds == 4)
    assert (mark.lf, ctx.fight.objective.rounds) == (50, 4)


def test_a_runner_who_is_left_alone_fetches_friends_and_that_has_a_price(content):
    ctx = on_the_road(content, "levy_patrol")
    assert not objective_view(ctx, ctx.hero).coming
    wait(ctx, lambda: len(end_rules.foes(ctx)) > 3)
    assert ctx.fight.objective.result == "failed" and len(end_rules.foes(ctx)) == 6
    for foe in end_rules.foes(ctx):
        wounds.wound(ctx, foe, 99, None)
    wait(ctx)
    assert "That costs you 1 hour." in ctx.prompt.text
    before = ctx.world.minutes
    runner.answer(ctx, do.Choose("go_on"))
    assert ctx.world.minutes - before > 60


def test_the_reward_paid_is_the_reward_shown(content):
    ctx = on_the_road(content, "lurkers_alley")
    shown, before = objective_view(ctx, ctx.hero).reward, ctx.hero.credits
    walk_to_the_zone(ctx, progress.standing(ctx))
    wait(ctx)
    assert shown.startswith(f"{ctx.hero.credits - before}C and") and ctx.hero.credits > before
    assert ctx.prompt.title == "You get away"


@pytest.mark.parametrize(("unplugged", "scene"), [(True, "Stood down"), (False, "Relieved")])
def test_the_scene_that_follows_agrees_with_how_the_fight_ended(content, unplugged, scene):
    ctx = toughen(inside(content, "mine"))
    narrator.play(ctx, "arc_warden_wakes", SceneCast())
    runner.run(ctx)
    runner.answer(ctx, do.Choose("fight_it"))
    for _ in range(3):
        runner.run(ctx)
        if not (ctx.world.map and ctx.map.fight):
            runner.answer(ctx, do.Choose(ctx.prompt.options[0].id))
    if unplugged:
        ctx.fight.objective.held = 2
    else:
        wounds.wound(ctx, standing_foes(ctx)[0], 99, None)
    wait(ctx)
    runner.answer(ctx, do.Choose("go_on"))
    runner.run(ctx)
    assert ctx.prompt.title == scene


@pytest.mark.parametrize("site", ["mine", "bunker"])
def test_on_a_level_every_marked_place_can_be_walked_to(content, site):
    ctx = inside(content, site)
    dwellers.place_foes(ctx, [create.spawn(ctx, "skavenger_raider")], enter_leave.foe_spawn_tile(ctx))
    for name in content.objective:
        objectives.set_out(ctx, name)
        state, walk = ctx.fight.objective, distance_map(ctx.hero.tile, ctx.grid.cost, 2, 3)
        assert all(walk[tile] < FAR for tile in (state.zone, *state.entries) if tile), name


def test_a_staging_stands_between_the_sides_and_blocks_no_way(content):
    ctx = arena(content, "lone_netter")
    foes = standing_foes(ctx)
    fight_setup.set_up_fight(ctx, "ruins", "day", "clear", [foes], 60, staging="caravan_toll")
    ground = ctx.map.ground
    count = {name: int((ground.terrain == code).sum()) for code, name in enumerate(ground.palette)}
    assert (count["chain"], count["wagon"]) == (5, 1)
    assert distance_map(ctx.hero.tile, ctx.grid.cost, 2, 3)[foes[0].tile] < FAR


def test_an_objective_survives_a_save(content, tmp_path):
    game = Game.new("1", arena=Arena(("lara",), (), metres=70, encounter="well_guards"), content=content)
    game.save(tmp_path / "fight.save")
    assert Game.load(tmp_path / "fight.save").view().field.objective == game.view().field.objective


def test_a_case_about_a_missing_part_is_named(tmp_path):
    tmp_path.joinpath("mod.toml").write_text('id = "aims"')
    tmp_path.joinpath("aims.toml").write_text(
        '[objective.x]\nname = "X"\norder = "Go."\ncases = [{ result = "done", test = "held", text = "Ok" }]'
    )
    assert any("needs a `zone`" in problem.message for problem in load([str(tmp_path)]).problems)


@pytest.mark.parametrize("encounter", ["well_guards", "outrider", "prowling_drones"])
def test_one_key_pressed_again_and_again_does_the_objective(content, encounter):
    ctx = arena(content, encounter)
    for foe in standing_foes(ctx):
        foe.profile = "turret"
    for _ in range(40):
        wait(ctx, lambda: not isinstance(ctx.prompt, Choice))
        if ctx.fight.outcome:
            break
        _, command = objective_offer.next_step(ctx, ctx.world.stack[-1])
        empty = [item for item in ctx.hero.items if not item.loaded]
        try:
            runner.answer(ctx, do.Reload(empty[0].id) if empty else command)
        except Refusal:
            runner.answer(ctx, do.EndPhase())
        runner.run(ctx)
    assert (ctx.fight.outcome, ctx.fight.objective.case) == ("won", 0)


def test_winning_one_dens_objective_does_not_drive_off_another_faction(content):
    ctx = inside(content, "mine")
    for name in ("king_rat", "hunter_drone"):
        dwellers.place_foes(ctx, [create.spawn(ctx, name)], enter_leave.foe_spawn_tile(ctx))
    objectives.set_out(ctx, "slip_past")
    ctx.fight.outcome = "won"
    enter_leave.leave_map(ctx)
    assert [a.origin for a in levels.current(ctx).people] == ["hunter_drone"]


@pytest.mark.parametrize("site", ["mine", "bunker"])
def test_on_a_level_the_far_side_is_more_than_one_run_away(content, site):
    ctx = inside(content, site)
    walk = distance_map(ctx.hero.tile, ctx.grid.cost, 2, 3)
    foe = create.spawn(ctx, "king_rat")
    dwellers.place_foes(ctx, [foe], enter_leave.foe_spawn_tile(ctx))
    for x, y in zip(*((walk >= 10) & (walk <= 14)).nonzero(), strict=True):
        foe.tile = int(x), int(y)
        objectives.set_out(ctx, "slip_past")
        assert walk[ctx.fight.objective.zone] >= 28
