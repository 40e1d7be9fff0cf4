"""How the "masher" policy fights: it attacks, reloads and advances, and considers nothing else.

It is the baseline for measuring tactics. If it wins as often as the careful bot, tactics do not matter.
"""

from msgspec.structs import replace

from game.bots.combat.fighting import TARGETS, WEAK_ATTACK, Tactics
from game.bots.situation import Candidates, Situation
from game.protocol.commands import Command


def candidates(situation: Situation) -> Candidates:
    tactics = Tactics(situation)
    mean, attack = _best_attack(tactics)
    if attack and mean >= WEAK_ATTACK:
        yield attack
    yield from tactics.offered("reload")
    if attack and tactics.engaged:
        yield attack
    if tactics.foes and not tactics.engaged and not tactics.advance_is_stuck():
        yield from tactics.offered("advance")
    if attack:
        yield attack
    # It may be bare-handed, held fast or facing something that it cannot hurt. Even a player who never thinks
    # would do something about that, so it falls back on the careful bot's judgement.
    yield from tactics.candidates()


def _best_attack(tactics: Tactics) -> tuple[float, Command | None]:
    """The plain attack with the highest mean damage, or None if no attack can do any."""
    best: tuple[float, Command | None] = (0.0, None)
    for foe in tactics.foes[:TARGETS]:
        for offered in tactics.plain_attacks():
            attack = replace(offered, targets=(foe.id,))
            mean = sum(forecast.mean for forecast in tactics.situation.look.preview(attack).forecasts)
            if mean > best[0]:
                best = (mean, attack)
    return best
