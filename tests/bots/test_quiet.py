"""The quiet bot: it goes round watchers, takes them down, waits for night, talks, and kills few."""

from game import Arena, Game
from game.bots.policies import POLICIES, move
from game.bots.quiet import timing
from game.bots.quiet.prowling import Prowl
from game.bots.quiet.sparing import SparingTactics
from game.bots.situation import Situation
from game.flow import runner
from game.flow.combat import objectives
from game.protocol import commands as do
from game.protocol.prompts import Choice, Over
from game.rules.characters import create, wounds
from game.rules.combat import end_rules, sides
from game.rules.effects import statuses
from game.rules.map.pathfinding import free_tile
from game.rules.perception import senses
from game.rules.stealth import alertness
from game.state.steps import ContactStep
from tests.flow.combat.test_objectives import arena, on_the_road
from tests.flow.stealth.drawn import EAST, level, loaded
from tests.flow.stealth.test_noise_and_alarms import fight

HALL = """
    ##############
    #............#
    #....@.....A.#
    #............#
    ######.#######
    #............#
    ##############
"""


def in_sight(s):
    senses.refresh(s.ctx)
    return Game(s.ctx)


def prowl(game):
    return Prowl(Situation(game, POLICIES["quiet"]), game.campaign().level)


def test_it_takes_down_and_binds_a_guard_whom_the_careful_bot_would_attack(content):
    s = level(content, "######## #..@A..# ########")
    s.A.facing = EAST
    s.ctx.hero.skills = {**s.ctx.hero.skills, "unarmed_combat": 8}
    game = in_sight(s)
    assert isinstance(game.suggest("careful"), do.Attack | do.Use)
    loaded(s.ctx, 19)
    for _ in range(2):
        move(game, "quiet")
    assert [entry.command.deed for entry in game.journal] == ["take_down", "bind"]
    assert s.A.conscious and s.ctx.map.fight is None


def test_it_leaves_a_cone_and_hides_from_someone_who_is_stirred(content):
    s = level(content, HALL)
    alertness.stir(s.ctx, s.A, s.ctx.hero.tile, "noise")
    game = in_sight(s)
    watched = game.look.watch().chances
    assert s.ctx.hero.tile in watched
    assert game.suggest("quiet").to not in watched


def test_with_a_guard_in_the_way_it_waits_and_then_throws_a_stone_past_him(content):
    s = level(content, "#" * 26 + " #@..........A............# " + "#" * 26)
    game = in_sight(s)
    plans = list(prowl(game)._clear_the_way(game.look.watch().chances))
    assert plans[0] == do.EndPhase()
    assert plans[1].deed == "throw_stone" and s.A.id in game.look.earshot_at(plans[1].tile, 10).hearers


def test_it_gives_a_gun_the_slip_and_stays_in_the_site(content):
    s = level(content, "############ #.@.......A# ##.######### #..######### ############", A="sentry_gun")
    s.ctx.hero.printed_lf = s.ctx.hero.lf = 900
    fight(s, s.A)
    game = in_sight(s)
    while not isinstance(game.prompt, Choice):
        game.submit(next(SparingTactics(Situation(game, POLICIES["quiet"]))._break_contact()))
    assert game.prompt.title == "You give them the slip"


def test_on_the_road_it_takes_the_likeliest_way_out_of_a_fight(content):
    for encounter in ("lone_netter", "rat_foragers"):
        game = Game(on_the_road(content, encounter))
        assert game.suggest("quiet").option in ("slip_away", "hide", "hail", "run", "pay", "dive")
        assert game.suggest("reckless").option in ("open_fire", "fight", "refuse", "dive")


def test_it_plays_an_arena_fight_to_its_end(content):
    game = Game.new(1, content=content, arena=Arena(("lara",), (), metres=30, encounter="gene_survey"))
    while not isinstance(game.prompt, Over) and len(game.journal) < 200:
        move(game, "quiet")
    assert isinstance(game.prompt, Over)


def test_it_wrestles_a_foe_who_is_wanted_alive_and_does_not_shoot(content):
    s = level(content, "######## #..@A..# ########")
    s.ctx.hero.skills = {**s.ctx.hero.skills, "unarmed_combat": 8}
    s.ctx.hero.printed_lf = s.ctx.hero.lf = 900
    fight(s, s.A)
    objectives.set_out(s.ctx, "take_alive")
    game = in_sight(s)
    situation = Situation(game, POLICIES["quiet"])
    best = max(SparingTactics(situation)._attacks(), key=lambda pair: pair[0])[1]
    assert isinstance(best, do.Use) and best.action.startswith("rule.wrestling")


def test_it_waits_for_night_to_enter_a_site_unless_that_is_far_off(content):
    game = Game.new(1308, campaign=True, content=content)
    while not (game.suggest() == do.Enter() and game.campaign().here.kind == "site"):
        move(game, "careful")
    world = game._ctx.world
    for hour, expected in ((20, do.Rest(3)), (23, do.Enter()), (2, do.Enter()), (8, do.Enter())):
        world.minutes += 60 * (hour - world.hour)
        situation = Situation(Game(game._ctx, game.journal), POLICIES["quiet"])
        assert next(timing.at_a_site(situation, iter([do.Enter()]))) == expected


def test_the_receiver_can_be_beaten_with_nobody_dropped(content):
    ctx = arena(content, "war_band")
    objectives.set_out(ctx, "deny_the_claim")
    mark = ctx.world.actors[ctx.fight.objective.mark]
    statuses.apply(ctx, mark, "prone")
    companion = create.spawn(ctx, "guild_hunter")
    companion.side, companion.tile = ctx.hero.side, free_tile(ctx, mark.tile)
    ctx.world.party.append(companion.id)
    assert end_rules.outcome(ctx) is None
    ctx.hero.tile = free_tile(ctx, mark.tile)
    assert end_rules.outcome(ctx) == "won" and all(foe.conscious for foe in end_rules.foes(ctx))


def test_a_foe_whom_another_foe_dropped_is_not_the_partys_kill(content):
    ctx = on_the_road(content, "rat_foragers")
    first, second, *rest = sides.members(ctx, 1)
    wounds.wound(ctx, first, 99, None, second)
    for foe in (second, *rest):
        wounds.wound(ctx, foe, 99, None, ctx.hero)
    ctx.world.stack = [step for step in ctx.world.stack if not isinstance(step, ContactStep)]
    runner.run(ctx)
    assert isinstance(ctx.prompt, Choice) and ctx.prompt.topic == "aftermath"
    assert sum(count for _, count in ctx.world.journey.felled) == 1 + len(rest)
