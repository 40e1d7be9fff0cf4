"""The careful bot answers telegraphed threats, commands its party and goes for what ends a fight."""

from game import Arena, Game, commands
from game.bots.combat import ambush
from game.bots.policies import POLICIES
from game.bots.situation import Situation
from game.rules.combat import end_rules
from game.rules.map.pathfinding import free_tile
from game.rules.objectives import progress
from tests.ai.fields import field
from tests.bots.test_field_tactics import BOTH, RIFLEMAN, drum_among_foes, in_play
from tests.scene import person


def arena(content, encounter, party=("lara",), metres=40):
    setup = Arena(party, (), "salt_flats", metres=metres, contact=False, encounter=encounter)
    return Game.new(1, content=content, arena=setup)


@BOTH
def test_only_the_careful_bot_takes_command_of_a_companion(content, policy, thinks):
    game = arena(content, "well_guards", party=("lara", "khia"))
    friend = game._ctx.party[1]
    friend.commanded = False
    game = Game(game._ctx)
    while game.view().field.actor == friend.id:
        game.submit(commands.EndPhase())
    assert (game.suggest(policy) == commands.Direct(friend.id, True)) == thinks


@BOTH
def test_only_the_careful_bot_kicks_in_a_nest_beside_it(content, policy, thinks):
    ctx = arena(content, "swarm_foragers")._ctx
    nest = progress.standing(ctx).state.thing
    ctx.hero.tile = free_tile(ctx, nest)
    for foe in end_rules.foes(ctx):
        foe.tile = free_tile(ctx, ctx.fight.objective.here)
    command = Game(ctx).suggest(policy)
    assert (isinstance(command, commands.Work | commands.AttackTile) and command.tile == nest) == thinks


def test_the_careful_bot_runs_to_cover_from_a_gun_that_it_can_hardly_answer(content):
    marksman = {**RIFLEMAN, "skills": {"rifle": 5, "dodge": 6}}
    game = in_play(field(content, {(12, 6): "="}, a=(RIFLEMAN, 5, 5), B=(marksman, 25, 6)))
    foe = game.view().field.tokens[1].id
    command = game.suggest("careful")
    assert isinstance(command, commands.Move) and not game.preview(command).walks
    assert game.look.fire_line(foe, command.to).cover == "hard"


def test_the_careful_bot_stays_put_to_shoot_a_foe_who_cannot_hurt_it(content):
    game = in_play(field(content, {(12, 6): "="}, a=(RIFLEMAN, 5, 5), B=(person(), 18, 6)))
    assert isinstance(game.suggest("careful"), commands.Attack)


@BOTH
def test_only_the_careful_bot_opens_an_ambush_with_a_drum(content, policy, thinks):
    s = drum_among_foes(content)
    s.B.lf = s.C.lf = 1
    game = in_play(s)
    situation = Situation(game, POLICIES[policy])
    foe = situation.view.field.tokens[1]
    openings = list(ambush.better_opening(situation, foe, 0))
    assert [each.tile for each in openings if isinstance(each, commands.AttackTile)] == (
        [(20, 5)] if thinks else []
    )
    assert not list(ambush.better_opening(situation, foe, 2))
