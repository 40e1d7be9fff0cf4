"""The careful bot uses the field, the masher does not, and the tricks that work are counted."""

import pytest
from msgspec.structs import replace

from game import Arena, Game, commands, events
from game.bots.combat.thinking import ThinkingTactics
from game.bots.policies import POLICIES, move
from game.bots.results.tricks import TrickCount
from game.bots.situation import Situation
from game.rules.combat import end_rules
from game.rules.effects import statuses
from game.rules.map import changes
from game.rules.map.pathfinding import free_tile
from game.rules.substances.spilling import spill
from tests.ai.fields import field
from tests.scene import person

RIFLEMAN = person(kit=["assault_rifle"], skills={"rifle": 2}, profile="rifleman")
DODGER = person(skills={"dodge": 12})
BOTH = pytest.mark.parametrize(("policy", "thinks"), [("careful", True), ("masher", False)])


def in_play(s):
    s.begin(s.a)
    return Game(s.ctx)


def drum_among_foes(content):
    s = field(content, a=(RIFLEMAN, 5, 5), B=(DODGER, 21, 4), C=(DODGER, 21, 6))
    changes.change_tile(s.ctx, (20, 5), "fuel_drum")
    return s


@BOTH
def test_only_the_careful_bot_leaves_a_fire(content, policy, thinks):
    s = field(content, a=(RIFLEMAN, 5, 5), B=(person(), 30, 5))
    game = in_play(s)
    spill(s.ctx, "fire", (5, 5), 0, 20)
    command = game.suggest(policy)
    assert isinstance(command, commands.Move if thinks else commands.Attack)
    if thinks:
        assert not any(layer.rounds_at(command.to) for layer in game.view().field.layers)


@BOTH
def test_only_the_careful_bot_shoots_a_drum_beside_its_foes(content, policy, thinks):
    command = in_play(drum_among_foes(content)).suggest(policy)
    assert (isinstance(command, commands.AttackTile) and command.tile == (20, 5)) == thinks


@BOTH
def test_only_the_careful_bot_makes_for_the_shelter(content, policy, thinks):
    arena = Arena(("lara",), (), "salt_flats", metres=200, contact=False, encounter="outrider")
    game = Game.new(1, content=content, arena=arena)
    # With the shelter one run away, getting there is a quicker end than shooting.
    shelter = game.view().field.objective.markers[0]
    ctx = game._ctx
    ctx.fight.objective.zone = near = free_tile(ctx, (ctx.hero.tile[0], ctx.hero.tile[1] - 10))
    assert shelter.purpose == "reach"
    for foe in end_rules.foes(ctx):
        foe.skills["dodge"] = 12
    assert (Game(ctx).suggest(policy) == commands.Move(near)) == thinks


def test_the_careful_bot_walks_to_cover_that_it_can_shoot_from(content):
    marksman = {**RIFLEMAN, "skills": {"rifle": 5, "dodge": 4}}
    game = in_play(field(content, {(7, 6): "="}, a=(RIFLEMAN, 5, 5), B=(marksman, 25, 6)))
    command = game.suggest("careful")
    assert isinstance(command, commands.Move) and game.preview(command).walks
    assert game.look.spot(command.to, game.view().field.tokens[1].id).cover == "hard"


@BOTH
def test_a_burst_drum_counts_as_a_trick_and_plain_shooting_does_not(content, policy, thinks):
    s = drum_among_foes(content)
    s.a.skills["rifle"] = 9
    s.B.lf = s.C.lf = 1
    game, count, told = in_play(s), TrickCount(), []
    while not any(isinstance(event, events.FightEnded) for event in told):
        told = move(game, policy)
        count.watch(game, told, {s.a.id})
    assert (count.fights, count.with_a_trick, count.by_trick["object"]) == (1, thinks, thinks)


@pytest.mark.parametrize(
    ("striker", "source", "trick"),
    [
        ("a", "rule.collisions", "ground"),
        ("a", "terrain.fuel_drum", "object"),
        ("C", "terrain.fuel_drum", None),
    ],
)
def test_harm_from_the_field_counts_only_if_the_party_set_it_off(content, striker, source, trick):
    s = drum_among_foes(content)
    game, count = in_play(s), TrickCount()
    shot = next(event for event in move(game, "masher") if isinstance(event, events.Attacked))
    shot = replace(shot, who=events.Who(getattr(s, striker).id, ""), outcome="miss")
    harm = events.Harmed(events.Who(s.B.id, ""), "", source, (), 3, None, (), 3)
    count.watch(game, [shot, harm, events.FightEnded("escaped")], {s.a.id})
    assert list(count.by_trick) == ([trick] if trick else [])


def test_the_careful_bot_shoots_first_at_the_foe_who_has_made_ready(content):
    for ready in "BC":
        s = field(content, a=(RIFLEMAN, 2, 5), B=("samurai", 11, 3), C=("samurai", 11, 7))
        statuses.apply(s.ctx, getattr(s, ready), "blade_raised")
        tactics = ThinkingTactics(Situation(in_play(s), POLICIES["careful"]))
        assert max(tactics._attacks(), key=lambda pair: pair[0])[1].targets == (getattr(s, ready).id,)
