"""The benchmarks run and report. What they measure is never asserted."""

import pytest

from game.bench import maps
from game.cli.commands import bench


def test_figures_are_printed_by_name(wasteworld, monkeypatch, content):
    monkeypatch.setattr(maps, "SEEDS", [1])
    monkeypatch.setattr(maps, "MAX_RANGE", 60)
    for module in (bench, maps):
        monkeypatch.setattr(module, "load_content", lambda mods: content)
    monkeypatch.setattr(bench, "_measure", lambda suite, mods: maps.measure(mods))
    figures = wasteworld("bench maps --json").json
    assert {"field_ms", "overworld_ms"} <= figures.keys()
    assert all(isinstance(figure, float) for figure in figures.values())


def test_an_unknown_benchmark_is_refused(wasteworld):
    ran = wasteworld("bench lanch")
    assert ran.status == 2
    assert "Did you mean 'launch'" in ran.err


@pytest.mark.soak
def test_the_real_game_is_launched_and_drawn(wasteworld):
    figures = wasteworld("bench launch frames --json").json
    assert {"launch_title_s", "launch_first_move_s", "frame_median_ms"} <= figures.keys()
