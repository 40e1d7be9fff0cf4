"""How the masher fights: it attacks, reloads and advances, and thinks about nothing else.

It is the yardstick for tactics. If it wins as often as the careful bot, thinking does not pay.
"""

from msgspec.structs import replace

from game.bots.fighting import TARGETS, TRIFLING, Tactics
from game.bots.situation import Situation, Wishes
from game.protocol.commands import Command


def wishes(now: Situation) -> Wishes:
    phase = Tactics(now)
    mean, attack = _best_attack(phase)
    if attack and mean >= TRIFLING:
        yield attack
    yield from phase.offered("reload")
    if attack and phase.engaged:
        yield attack
    if phase.foes and not phase.engaged and not phase.advance_is_stuck():
        yield from phase.offered("advance")
    if attack:
        yield attack
    # It may be bare-handed, held fast or facing something that it cannot hurt. Even a player who never thinks
    # would do something about that, so it falls back on the careful bot's judgement.
    yield from phase.wishes()


def _best_attack(phase: Tactics) -> tuple[float, Command | None]:
    """The plain attack with the highest mean damage, or None if no attack can do any."""
    best: tuple[float, Command | None] = (0.0, None)
    for foe in phase.foes[:TARGETS]:
        for offered in phase.plain_attacks():
            attack = replace(offered, targets=(foe.id,))
            mean = sum(forecast.mean for forecast in phase.now.look.preview(attack).forecasts)
            if mean > best[0]:
                best = (mean, attack)
    return best
