"""Rounds of a large fight on the largest field, with the AI playing everyone."""

import time
from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from statistics import median

from game.bench import Figures
from game.content.library import Content
from game.content.loading import load_content
from game.flow import runner, staging
from game.flow.opening import MAX_RANGE
from game.protocol.setup import Arena, Setup
from game.rules import verbs
from game.rules.table import Table
from game.state.world import World

ROUNDS = 30


def measure(mods: Sequence[str]) -> Figures:
    content = load_content(mods)
    usual, large = _rounds(content, 50, ROUNDS), _rounds(content, 500, 4)
    return {
        "round_50_ms": median(usual),
        "round_50_slowest_ms": max(usual),
        "round_50_opening_ms": median(usual[:4]),
        "round_500_opening_ms": median(large),
    }


def _rounds(content: Content, combatants: int, most: int) -> list[float]:
    """Pregenerated characters against a mix of the creatures that are met in the wild."""
    wild = dict.fromkeys(group.creature for meeting in content.encounter.values() for group in meeting.groups)
    party, foes = (tuple(islice(cycle(names), combatants // 2)) for names in (content.pregen, wild))
    arena = Arena(party, foes, metres=MAX_RANGE, automatic=True)
    table = Table(World(Setup("bench", arena=arena)), content)
    staging.open_arena(table, arena)
    starts: list[float] = []
    while len(starts) <= most and not table.fight.outcome:
        before = time.perf_counter()
        verbs.settle(table)
        runner.advance(table, table.world.stack[-1])
        if table.fight.round > len(starts):
            starts.append(before)
    return [(end - start) * 1000 for start, end in pairwise(starts)]
