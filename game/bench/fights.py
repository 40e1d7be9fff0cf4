"""Times the rounds of a large fight on the largest field, with the AI playing everyone."""

import time
from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from statistics import median

from game.bench import Figures
from game.content.library import Content
from game.content.loading import load_content
from game.flow import runner
from game.flow.combat import fight_setup
from game.flow.new_game import MAX_RANGE
from game.protocol.setup import Arena, Setup
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.substances import spilling
from game.state.world import World

USUAL, LARGE = 50, 500  # combatants
MOST_ROUNDS = 60
# A whole fight of the larger size would take minutes, so the sizes are compared over this many rounds.
OPENING_ROUNDS = 2
# A fire of this radius in metres covers a little over 2,000 tiles.
FIRE_METRES = 52
BURNING_ROUNDS = 8


def measure(mods: Sequence[str]) -> Figures:
    content = load_content(mods)
    usual, large = _rounds(content, USUAL, MOST_ROUNDS), _rounds(content, LARGE, OPENING_ROUNDS)
    # Leave out the rounds after half of the combatants have fallen, which are much smaller.
    full = [taken for taken, standing in usual if standing > USUAL // 2]
    ablaze = _rounds(content, USUAL, BURNING_ROUNDS, burning=True)
    return {
        "round_50_burning_ms": median(taken for taken, _ in ablaze),
        "round_50_ms": median(full),
        "round_50_slowest_ms": max(full),
        "round_50_opening_ms": median(full[:OPENING_ROUNDS]),
        "round_500_opening_ms": median(taken for taken, _ in large),
    }


def _start_fire(ctx: GameContext, rounds: int) -> None:
    """Lights a great fire halfway between the sides, so that all of them must see past it and go round it."""
    tiles = [actor.tile for actor in ctx.world.actors.values()]
    middle = sum(x for x, _ in tiles) // len(tiles), sum(y for _, y in tiles) // len(tiles)
    fire = max(ctx.content.substance, key=lambda name: ctx.content.substance[name].glow)
    spilling.spill(ctx, fire, middle, FIRE_METRES, rounds)


def _rounds(
    content: Content, combatants: int, max_rounds: int, burning: bool = False
) -> list[tuple[float, int]]:
    """Runs a fight of pregenerated characters against creatures from the encounter tables.

    Returns each round's time in milliseconds, and the number of combatants who began it.
    """
    wild = dict.fromkeys(
        group.creature for encounter in content.encounter.values() for group in encounter.groups
    )
    party, foes = (tuple(islice(cycle(names), combatants // 2)) for names in (content.pregen, wild))
    arena = Arena(party, foes, metres=MAX_RANGE, automatic=True)
    ctx = GameContext(World(Setup("bench", arena=arena)), content)
    fight_setup.open_arena(ctx, arena)
    if burning:
        _start_fire(ctx, max_rounds + 2)
    starts: list[tuple[float, int]] = []
    while len(starts) <= max_rounds and not ctx.fight.outcome:
        before = time.perf_counter()
        verbs.run_triggers(ctx)
        runner.advance(ctx, ctx.world.stack[-1])
        if ctx.map.round > len(starts):
            starts.append((before, len(ctx.map.queue)))
    return [((end - start) * 1000, standing) for (start, standing), (end, _) in pairwise(starts)]
