"""Bots play every template, policy, mode and bundled mod, and the world is checked after each command."""

from functools import cache

import pytest

from game import load_content
from game.base.folders import CONTENT
from game.base.streams import Stream
from game.bots.results import runs
from game.cli.arguments import POLICIES
from tests.bots.soundness import Checked

MODS = [path.parent.name for path in sorted(CONTENT.glob("*/mod.toml"))]
CAMPAIGNS = [{"campaign": True}, {"campaign": True, "checkpoints": True}]
content_with = cache(lambda mod: load_content([mod]))


def test_a_broken_world_is_noticed(content):
    game = Checked.new(1, campaign=True, content=content)
    runs.play(game, "careful", stop_after=5)
    game._ctx.hero.credits = -(10**6)
    assert "less than nothing" in runs.play(game, "careful", stop_after=5).cause


def case(number):
    """The careful bot's runs are much the longest, so they are drawn half as often as the others."""
    picks, (turn, mod) = Stream(str(number), "invariants"), divmod(number, len(MODS))
    policy = picks.pick([*POLICIES, *(policy for policy in POLICIES if policy != "careful")])
    # Only the random bot can walk the Long Road.
    return MODS[mod], *((policy, picks.pick(CAMPAIGNS)) if number < 300 else ("random", {})), turn


@pytest.mark.parametrize(
    ("number", "length"),
    [*((n, 60) for n in range(4)), *(pytest.param(n, None, marks=pytest.mark.soak) for n in range(328))],
)
def test_the_world_stays_sound_and_no_bot_is_stuck(number, length):
    mod, policy, mode, turn = case(number)
    content = content_with(mod)
    template = list(content.template)[turn % len(content.template)]
    game = Checked.new(number, content=content, **mode)
    run = runs.play(game, policy, template, length, last_day=45)
    print(mod, policy, mode, template, run.outcome, run.commands)
    assert run.outcome not in ("error", "stuck"), (mod, policy, mode, run)
