"""Play at random: first a kind of command, so that a hundred wares do not drown one way out."""

from game.bots.situation import Situation, Wishes
from game.protocol import commands as do
from game.protocol.commands import Command

USUAL = 10
WEIGHTS: dict[type, int] = {
    do.Attack: 200, do.Explore: 100, do.Interact: 80, do.Accept: 60, do.Enter: 50, do.Go: 40, do.Order: 30,
    do.BreakOff: 3, do.Surrender: 1, do.Drop: 1, do.Sell: 1, do.Equip: 1, do.Abandon: 1,
}  # fmt: skip


def wishes(now: Situation) -> Wishes:
    kinds: dict[type, list[Command]] = {}
    for command in now.game.legal():
        kinds.setdefault(type(command), []).append(command)
    while kinds:
        kind = now.dice.weighted(list(kinds), [WEIGHTS.get(kind, USUAL) for kind in kinds])
        yield from now.dice.shuffled(kinds.pop(kind))
