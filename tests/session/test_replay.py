import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game import Game, commands
from game.bots.results import runs
from game.cli.main import main
from game.flow import runner
from game.session.error_reports import write_report
from tests.saves.crafting import rewrite
from tests.session.script import on_the_road, play

ROOT = Path(__file__).parents[2]
WATCH = """
import json, sys
from pathlib import Path
from tests.ui.driver import launch
from game.ui.screens.menus.saves import watch_replay
app, ui = launch(None)
watch_replay(app, Path(sys.argv[1]))
replay = ui.screen.replay
while not replay.over:
    ui.press("right")
print(json.dumps({"commands": replay.played, "matches": not replay.difference, "difference": ""}))
"""


def verify(path, capsys):
    status = main(["replay", str(path), "--verify", "--json"])
    return status, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("change", "words"),
    [({"state_hash": "0"}, "leads to the state"), ({"command": {"do": "end_phase"}}, "is refused")],
)
def test_verify_names_the_first_command_that_differs(content, tmp_path, capsys, change, words):
    path = tmp_path / "save"
    play(on_the_road(content), 1, 4).save(path)

    def tamper(text):
        return json.dumps(
            [entry | change if n in (1, 3) else entry for n, entry in enumerate(json.loads(text))]
        )

    rewrite(path, "journal.json", tamper)
    status, result = verify(path, capsys)
    assert (status, result["matches"], result["commands"]) == (1, False, 6)
    assert result["difference"].startswith("Command 2 of 6") and words in result["difference"]


def test_a_report_meets_its_error_again_until_that_is_mended(content, home, monkeypatch, capsys):
    game = on_the_road(content, "dust")
    with monkeypatch.context() as patch:
        answer = runner.answer
        patch.setattr(
            runner, "answer", lambda t, c: 1 / 0 if isinstance(c, commands.Travel) else answer(t, c)
        )
        with pytest.raises(ZeroDivisionError) as fault:
            game.submit(commands.Travel(0))
        message = write_report(fault.value, game)
        (path,) = (home / "reports").iterdir()
        assert str(path) in message
        assert json.loads(path.read_text())["game"]["setup"]["seed"] == "dust"
        status, result = verify(path, capsys)
        assert status == 1 and "Command 3 of 3" in result["difference"]
        assert "ZeroDivisionError" in result["difference"]
    assert verify(path, capsys) == (0, {"commands": 3, "matches": True, "difference": ""})


def test_a_report_that_cannot_be_written_says_so(home):
    home.mkdir(exist_ok=True)
    (home / "reports").write_text("in the way")
    assert "No report could be written" in write_report(ValueError("x"))


@pytest.mark.parametrize(
    ("length", "hash_seeds"), [(25, ["7"]), pytest.param(1500, ["0", "1", "4242"], marks=pytest.mark.soak)]
)
@pytest.mark.parametrize(
    "window", [False, pytest.param(True, marks=pytest.mark.soak)], ids=["bare", "window"]
)
def test_a_replay_matches_in_a_fresh_process(content, tmp_path, length, hash_seeds, window):
    game, path = Game.new("again", campaign=True, content=content), tmp_path / "save"
    runs.play(game, "careful", stop_after=length)
    game.save(path)
    words = ["-c", WATCH, path] if window else ["-m", "game", "replay", path, "--verify", "--json"]
    for value in hash_seeds:
        env = os.environ | {"PYTHONHASHSEED": value}
        done = subprocess.run([sys.executable, *words], cwd=ROOT, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert json.loads(done.stdout) == {"commands": len(game.journal), "matches": True, "difference": ""}
