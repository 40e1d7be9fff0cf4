"""What it costs to record a command, apart from its rules. The figures in docs/saves.md come from here."""

import time
from itertools import cycle
from pathlib import Path
from statistics import median

import pytest

from game import Game, prompts
from game.flow import runner
from game.mapgen.sites import generate_level
from game.saves.slot import Slot, tail_of
from tests.saves.crafting import settled

OLD = Path(__file__).parents[1] / "frozen" / "format-1"


@pytest.mark.soak
@pytest.mark.parametrize("times", [1, 10])
def test_a_late_campaign_recovers_and_the_cost_is_printed(content, tmp_path, monkeypatch, times):
    in_rules, costs, sizes = [], [], []

    def timed(function):
        def wrapper(*args):
            start = time.thread_time()
            function(*args)
            in_rules.append(time.thread_time() - start)

        return wrapper

    for name in ("answer", "run"):
        monkeypatch.setattr(runner, name, timed(getattr(runner, name)))
    game, path = Game.load(OLD / "late.wwsave", content=content), tmp_path / "save"
    levels, sites = game._ctx.world.campaign.levels, cycle(content.site)
    for number in range(len(levels), len(levels) * times):
        levels[f"visited/{number}"] = generate_level(content, next(sites), 0, number, 1)
    game.autosave(Slot(path))
    for _ in range(200):
        command = game.suggest()
        in_rules.clear()
        start = time.thread_time()
        game.submit(command)
        costs.append((time.thread_time() - start - sum(in_rules)) * 1000)
        if isinstance(game.prompt, prompts.Over) or not tail_of(path).exists():
            break
        sizes.append(len(tail_of(path).read_bytes().splitlines()[-1]) / 1000)
    loaded = Game.load(settled(game).save_path, content=content)
    assert (loaded.state_hash, loaded.log, loaded.notices) == (game.state_hash, game.log, [])
    game.close()
    print(f"\n{len(levels)} levels, {len(costs)} commands: {median(costs):.2f} ms, {median(sizes):.1f} kB.")
