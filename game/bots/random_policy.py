"""Plays legal commands at random.

It picks a type of command first, and then a command of that type. Otherwise a shop's hundred `Buy` commands
would crowd out the single command that leaves.
"""

from game.bots.situation import Candidates, Situation
from game.protocol import commands as do
from game.protocol.commands import Command

DEFAULT_WEIGHT = 10
WEIGHTS: dict[type, int] = {
    do.Attack: 200, do.Explore: 100, do.Interact: 80, do.Accept: 60, do.Enter: 50, do.Go: 40, do.Order: 30,
    do.BreakOff: 3, do.Surrender: 1, do.Drop: 1, do.Sell: 1, do.Equip: 1, do.Abandon: 1,
}  # fmt: skip


def candidates(situation: Situation) -> Candidates:
    kinds: dict[type, list[Command]] = {}
    for command in situation.game.legal():
        kinds.setdefault(type(command), []).append(command)
    while kinds:
        kind = situation.rng.weighted(list(kinds), [WEIGHTS.get(kind, DEFAULT_WEIGHT) for kind in kinds])
        yield from situation.rng.shuffled(kinds.pop(kind))
