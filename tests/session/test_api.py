"""What `from game import Game` promises."""

import re
from pathlib import Path

import pytest

from game import Arena, Game, GameError, Refusal, commands
from game.base.streams import Stream

PAGE = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")


def test_the_bot_in_the_manual_fights_its_way_down_the_road(capsys):
    (code,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)

    def record_of(seed):
        names = {}
        exec(code.replace("seed=1", f"seed={seed}"), names)
        return names["game"].view().record

    record = record_of(1)
    assert record.fights and (record.legs == 2 or record.cause)
    assert str(record) in capsys.readouterr().out
    # Any one run may meet only foes who flee.
    assert record.felled or any(record_of(seed).felled for seed in range(2, 6))


def test_the_manual_lists_the_public_members():
    public = re.findall(r"`(\w+)`", Game.__doc__.partition("Public:")[2])
    section = PAGE.partition("## Python API")[2]
    assert set(re.findall(r"`[gG]ame\.(\w+)", section)) == set(public)


def test_a_preview_gives_the_answer_that_submitting_would(content):
    game, picks, met = Game.new(1, campaign=True, content=content), Stream("1", "script"), set()
    for _ in range(14):
        before, kinds = game.state_hash, {type(command): command for command in game.legal()}
        assert [game.preview(command).reason for command in kinds.values()] == [""] * len(kinds)
        for wrong in (commands.Go((-1, -1)), commands.Choose("no such option")):
            reason = game.preview(wrong).reason
            with pytest.raises(Refusal, match=f"^{re.escape(reason)}$"):
                game.submit(wrong)
        assert game.state_hash == before
        met |= kinds.keys()
        game.submit(kinds.get(commands.Begin) or picks.pick(list(kinds.values())))
    assert {commands.PickCharacter, commands.Choose, commands.Go} <= met


def test_arguments_that_would_be_ignored_are_refused(content):
    duel = Arena(("lara",), ("wastehound",))
    for wrong in ({"mods": ["enclave"]}, {"options": "ask_defence"}, {"arena": duel, "campaign": True}):
        with pytest.raises(GameError, match=r"mods|both"):
            Game.new(1, content=content, **wrong)
