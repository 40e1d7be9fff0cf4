"""Previews and suggestions check a command without a copy of the world, and agree with carrying it out."""

from pathlib import Path

import pytest

from game import Game, commands, prompts
from game.base.errors import Refusal
from game.flow import runner
from game.rules.context import GameContext
from game.saves.codec import WorldCodec, decode_world

OLD = Path(__file__).parents[1] / "frozen" / "format-1"


def refusal(function, ctx, command):
    try:
        function(ctx, command)
    except Refusal as error:
        return str(error)
    return None


@pytest.mark.parametrize("name", ["site", "town", "road", "fight", "contact", "journey", "late"])
def test_the_check_refuses_exactly_what_the_game_would(name, content):
    game, outcomes = Game.load(OLD / f"{name}.wwsave", content=content), set()
    tried = [commands.Rest(1), commands.Rest(0), commands.Travel(0), commands.Hire(), commands.Leave()]
    for _ in range(5):
        if isinstance(game.prompt, prompts.Over):
            break
        level = game.campaign() and game.campaign().level
        walks = [commands.Move(each.tile) for each in level.fixtures[:4]] if level else []
        tried += game.legal()[::8]
        before, packed = game.state_hash, WorldCodec().encode(game._ctx.world)
        for command in (*tried[:5], *tried[5:][-12:], *walks):
            expected = refusal(runner.answer, GameContext(decode_world(*packed), content), command)
            assert refusal(runner.prepare, game._ctx, command) == expected, command
            outcomes.add(expected is None)
        assert game.state_hash == before
        game.submit(game.suggest())
    assert outcomes == {True, False}


def test_a_suggestion_and_a_refused_preview_decode_no_world(content, monkeypatch):
    game = Game.load(OLD / "late.wwsave", content=content)
    monkeypatch.delattr("game.session.game.decode_world")
    assert not game.preview(game.suggest()).reason
    assert game.preview(commands.Rest(0)).reason
