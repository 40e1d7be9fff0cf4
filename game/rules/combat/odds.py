"""Exact odds, from the same terms and the same scoring that the dice use. Draws no dice.

The AI chooses by these figures, so they are added with `fsum`: `sum` rounds differently from Python 3.12 on.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import fsum

from game.base.damage import Damage
from game.protocol.rolls import total
from game.rules import d20
from game.rules.combat import bursts
from game.rules.combat.attacks import Aim, hit_damage
from game.rules.context import GameContext
from game.rules.d20 import D20, Spread
from game.rules.items import weapons


@dataclass(frozen=True, slots=True)
class Odds:
    """The chance that an attack hits, and the chance of each amount of damage."""

    hit: float  # beats the defence
    damage: Spread  # not capped at LF
    _sums: dict[int, tuple[float, float]] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def mean(self) -> float:
        return fsum(amount * chance for amount, chance in self.damage.items())

    def at_least(self, lf: int) -> float:
        """The chance of doing at least this much damage."""
        return self._against(lf)[0]

    def taken(self, lf: int) -> float:
        """The mean LF lost by a target that has this much left."""
        return self._against(lf)[1]

    def _against(self, lf: int) -> tuple[float, float]:
        if lf not in self._sums:
            self._sums[lf] = (
                fsum(chance for amount, chance in self.damage.items() if amount >= lf),
                fsum(min(amount, lf) * chance for amount, chance in self.damage.items()),
            )
        return self._sums[lf]


NOTHING = Odds(0.0, {0: 1.0})


@lru_cache(maxsize=8192)
def _odds(
    rule: D20,
    bonus: int,
    defence: int | None,
    penalty: int,
    rating: Damage | None,
    offset: int,
    hits: tuple[tuple[int, float], ...],
) -> Odds:
    damage: Spread = defaultdict(float)
    hit = 0.0
    for net, chance in d20.net_spread(rule, bonus, defence, penalty).items():
        each = hit_damage(rating, offset, net)
        for count, share in hits:
            if count:
                hit += chance * share
                damage[each * count] += chance * share
    damage[0] += max(0.0, 1 - hit)
    return Odds(hit, dict(sorted(damage.items())))


def shared_odds(ctx: GameContext, aims: Sequence[Aim], burst: bool) -> list[Odds]:
    """Returns the odds for each target of a single attack roll. The aims are ordered nearest first."""
    easiest = max(aim.check.bonus for aim in aims)
    fire = weapons.fire_type(ctx, aims[0].weapon)
    counts = bursts.hit_spread(fire) if burst and fire else {}
    tiles = [aim.target.tile for aim in aims]
    if len(aims) == 1:
        shares = [tuple(counts.items())]
    else:
        dealt = [(bursts.deal(count, tiles), share) for count, share in counts.items()]
        shares = [tuple((hits[index], share) for hits, share in dealt) for index in range(len(aims))]
    return [
        _odds(
            d20.d20(ctx),
            easiest,
            aim.defences[0].check.bonus if aim.defences else None,
            easiest - aim.check.bonus,
            None if aim.blow.harmless else aim.blow.rating,
            total(aim.blow.bonus) - total(aim.blow.armor),
            hits or ((1, 1.0),),
        )
        for aim, hits in zip(aims, shares, strict=True)
    ]


def joint_odds(ctx: GameContext, aims: Sequence[Aim], burst: bool) -> Iterator[tuple[float, list[Odds]]]:
    """Yields each way that one attack's shared dice can fall: its chance, and then each target's odds.

    Those depend only on the target's own defence, so they are independent of each other.
    """
    rule, easiest = d20.d20(ctx), max(aim.check.bonus for aim in aims)
    fire, tiles = weapons.fire_type(ctx, aims[0].weapon), [aim.target.tile for aim in aims]
    counts = bursts.hit_spread(fire) if burst and fire else {}
    deals = [(bursts.deal(count, tiles), share) for count, share in counts.items()]

    def given(aim: Aim, successes: int, hits: int) -> Odds:
        rating = None if aim.blow.harmless else aim.blow.rating
        offset, hit = total(aim.blow.bonus) - total(aim.blow.armor), 0.0
        damage: Spread = defaultdict(float)
        defences = d20.spread(rule, aim.defences[0].check.bonus) if aim.defences else {0: 1.0}
        for defence, chance in defences.items():
            if hits and (net := d20.net(successes - (easiest - aim.check.bonus), defence)) > 0:
                hit += chance
                damage[hit_damage(rating, offset, net) * hits] += chance
        damage[0] += max(0.0, 1 - hit)
        return Odds(hit, damage)

    for successes, chance in d20.spread(rule, easiest).items():
        for dealt, share in deals or [([1] * len(aims), 1.0)]:
            yield chance * share, [given(aim, successes, hits) for aim, hits in zip(aims, dealt, strict=True)]


def attack_odds(ctx: GameContext, aim: Aim, burst: bool) -> Odds:
    return shared_odds(ctx, [aim], burst)[0]


def with_limited_defences(parts: Sequence[tuple[Odds, Odds]], defences: int) -> Odds:
    """Combines attacks on a target that can defend against only the first `defences` of them to land.

    Each part is one attack's odds when it is defended, and its odds when it is not.
    """
    if not parts or not defences:
        return combine_odds(undefended for _, undefended in parts)
    (defended, undefended), rest = parts[0], parts[1:]
    after_miss = with_limited_defences(rest, defences)
    if not undefended.hit:
        return after_miss
    miss = 1 - undefended.hit
    landed = {n: max(0.0, chance - miss * (n == 0)) / undefended.hit for n, chance in defended.damage.items()}
    after_hit = combine_odds(
        [Odds(defended.hit / undefended.hit, landed), with_limited_defences(rest, defences - 1)]
    )
    damage = {
        amount: miss * after_miss.damage.get(amount, 0) + undefended.hit * after_hit.damage.get(amount, 0)
        for amount in sorted({*after_miss.damage, *after_hit.damage})
    }
    return Odds(miss * after_miss.hit + undefended.hit * after_hit.hit, damage)


def combine_odds(parts: Iterable[Odds]) -> Odds:
    """Combines the odds of several independent attacks on one target."""
    result: Odds | None = None
    for part in parts:
        if result is None:
            result = part
            continue
        damage: Spread = defaultdict(float)
        for a, chance in result.damage.items():
            for b, other in part.damage.items():
                damage[a + b] += chance * other
        result = Odds(1 - (1 - result.hit) * (1 - part.hit), dict(sorted(damage.items())))
    return result or NOTHING
