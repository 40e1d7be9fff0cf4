"""What it costs to record each command's result. The figures in docs/saves.md come from here."""

import time
from pathlib import Path
from statistics import median

import pytest

from game import Game
from game.bots.results import runs
from game.saves import tail
from game.saves.slot import Slot
from tests.saves.crafting import settled

OLD = Path(__file__).parents[1] / "frozen" / "format-1"


@pytest.mark.soak
def test_a_late_campaign_recovers_throughout_and_the_cost_is_printed(content, tmp_path, monkeypatch):
    line_for, costs = tail.line_for, []

    def timed(*args):
        start = time.thread_time()
        line = line_for(*args)
        costs.append(((time.thread_time() - start) * 1000, len(line) / 1000))
        return line

    monkeypatch.setattr(tail, "line_for", timed)
    game = Game.load(OLD / "late.wwsave", content=content)
    game.autosave(Slot(tmp_path / "save"))
    for _ in range(20):
        runs.play(game, "careful", stop_after=10)
        loaded = Game.load(settled(game).save_path, content=content)
        assert (loaded.state_hash, loaded.log, loaded.notices) == (game.state_hash, game.log, [])
    game.close()
    for unit, figures in zip(("ms", "kB"), zip(*costs, strict=True), strict=True):
        print(f"A line takes {median(figures):.1f} {unit}, and at most {max(figures):.1f}.")
