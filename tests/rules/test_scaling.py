"""The work in a round grows about linearly with the number of combatants. It is counted, not timed."""

import sys
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import game
from game.flow import runner
from game.flow.combat import fight_setup
from game.protocol.setup import Arena, Setup
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.map import changes
from game.state.world import World

SOURCE = str(Path(game.__file__).parent)
FEW, MANY = 24, 192


def lines_run_in_a_round(content, combatants):
    """Counts the lines run in each file. Each pass of a loop or a comprehension counts."""
    names = (list(content.pregen)[:4], list(content.creature)[:4])
    party, foes = (tuple(islice(cycle(each), combatants // 2)) for each in names)
    arena = Arena(party, foes, metres=400, light="day", automatic=True)
    ctx = GameContext(World(Setup("scaling", arena=arena)), content)
    fight_setup.open_arena(ctx, arena)
    # One fuel drum could fell a quarter of the small fight, and the two rounds would not be alike.
    objects = map(tuple, np.argwhere(ctx.grid.bursts).tolist())
    changes.change_tiles(ctx, dict.fromkeys(objects, "debris"))
    counts = Counter()

    def play_until(number):
        while ctx.map.round < number:
            verbs.run_triggers(ctx)
            runner.advance(ctx, ctx.world.stack[-1])

    def count(frame, event, arg):
        counts[frame.f_code.co_filename.removeprefix(SOURCE)] += 1
        return count

    play_until(1)
    before = sys.gettrace()
    sys.settrace(lambda frame, event, arg: count if frame.f_code.co_filename.startswith(SOURCE) else None)
    try:
        play_until(2)
    finally:
        sys.settrace(before)
    assert len(ctx.map.queue) > combatants * 0.7
    return counts


def test_eight_times_the_combatants_take_about_eight_times_the_work(content):
    few, many = lines_run_in_a_round(content, FEW), lines_run_in_a_round(content, MANY)
    assert many.total() / MANY < 1.5 * few.total() / FEW
    # One pass over everyone in each phase would hide in the total, so each file is held to account too.
    extra_per_phase = {name: many[name] // MANY - 2 * few[name] // FEW for name in many}
    assert {name: extra for name, extra in extra_per_phase.items() if extra > (MANY - FEW) / 2} == {}
