"""The d20 roll. Rolls and their exact odds both come from `score`."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from game.protocol.rolls import Result, Terms, total
from game.rules.context import GameContext

Spread = dict[int, float]


class D20(NamedTuple):
    """The rule for the die: `fumble` or less always fails, and `megasuccess` or more earns an extra die."""

    sides: int
    threshold: int
    fumble: int
    megasuccess: int | None

    def score(self, bonus: int, die: int, extra: int | None) -> int:
        """Returns the successes, which are 0 or less on a failure. `extra` is the megasuccess die."""
        successes = die + bonus - self.threshold
        if die <= self.fumble:
            return min(0, successes)
        if extra is not None:
            return max(1, successes) + max(0, extra - self.threshold)
        return successes

    def is_mega(self, die: int) -> bool:
        return self.megasuccess is not None and die >= self.megasuccess


def d20(ctx: GameContext) -> D20:
    die = ctx.rules.d20
    return D20(
        die.sides, die.threshold, die.fumble, None if ctx.switched("no_megasuccess") else die.megasuccess
    )


def roll(ctx: GameContext, terms: Terms) -> Result:
    rule = d20(ctx)
    die = ctx.die(rule.sides)
    extra = ctx.die(rule.sides) if rule.is_mega(die) else None
    return Result(die, terms, rule.score(total(terms), die, extra), die <= rule.fumble, extra)


def net(successes: int, defence: int) -> int:
    """Returns the successes left after a defence. A failed defence takes off nothing."""
    return successes - max(0, defence)


@lru_cache(maxsize=512)
def spread(rule: D20, bonus: int) -> Spread:
    """The chance of each number of successes."""
    chances: Spread = defaultdict(float)
    faces = range(1, rule.sides + 1)
    for die in faces:
        extras: list[int | None] = [*faces] if rule.is_mega(die) else [None]
        for extra in extras:
            chances[rule.score(bonus, die, extra)] += 1 / rule.sides / len(extras)
    return dict(chances)


@lru_cache(maxsize=4096)
def net_spread(
    rule: D20, bonus: int, against: int | None, penalty: int = 0, contested: bool = False
) -> Spread:
    """Returns the chance of each winning margin. The remainder up to 1 is the chance of failure.

    `against` is the opponent's bonus, or None if unopposed. If `contested`, the opponent's failures add to
    the margin, and `penalty` is not used.
    """
    defences: Spread = defaultdict(float)
    for defence, chance in ({0: 1.0} if against is None else spread(rule, against)).items():
        defences[defence if contested else penalty - net(0, defence)] += chance
    chances: Spread = defaultdict(float)
    for successes, chance in spread(rule, bonus).items():
        for taken_off, other in defences.items():
            if successes > taken_off:
                chances[successes - taken_off] += chance * other
    return dict(chances)
