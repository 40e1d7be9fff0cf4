"""Plays the same bounties with three bots: one walks straight in, one chooses legwork, and one does it all.

    python -m tests.bots.hunts [HUNTS [FIRST_SEED [BOT ...]]]

Only the taking of the contract is arranged. From there to the hand-in, a bot sees what a player sees.
"""

import sys
from collections import Counter
from typing import NamedTuple

from game.bots.policies import move
from game.content.loading import load_content
from game.protocol.prompts import Over
from tests.bounty import on_a_bounty

BOTS = ("hasty", "careful", "thorough")
CONTRACTS = ("hunt_robber", "hunt_deserter")
# Enough for one companion and some gear, as after a first contract.
PURSE = 1200
MOST_COMMANDS = 2500


class Result(NamedTuple):
    end: str
    earned: int  # the pay, less what the legwork cost
    days: float
    errands: int


def play_hunt(content, seed, policy):
    heroes = list(content.pregen)
    game, task = on_a_bounty(
        content, seed, heroes[seed % len(heroes)], CONTRACTS[seed // len(heroes) % 2], PURSE
    )
    start, reward, earned = game._ctx.world.minutes, task.reward, 0
    while task.result is None and not isinstance(game.prompt, Over) and len(game.journal) < MOST_COMMANDS:
        purse = game.view().party[0].credits
        if move(game, policy) is None:
            break
        task = game._ctx.world.campaign.tasks[task.id]
        if task.result == "done":
            earned = game.view().party[0].credits - purse
    notes = task.hunt.dossier.notes
    spent = sum(content.legwork[note.inquiry.legwork].cost.given(reward=reward, act=1) for note in notes)
    return Result(_end(game, task), earned - spent, (game._ctx.world.minutes - start) / 1440, len(notes))


def _end(game, task):
    if task.result == "done":
        return "taken"
    if task.result is None:
        return "died" if isinstance(game.prompt, Over) else "stuck"
    if task.hunt.escapes:
        return "got away"
    if task.hunt.raided:
        return "scared off"
    beaten = any(rival.until <= game._ctx.world.minutes for rival in task.hunt.dossier.rivals)
    if beaten:
        return "rival"
    seen_waiting = task.result == "failed" and game.day <= task.due
    return "seen waiting" if seen_waiting else "given up"


def compare(content, seeds, bots=BOTS):
    """Each bot's results, in the order of the seeds."""
    return {policy: [play_hunt(content, seed, policy) for seed in seeds] for policy in bots}


def taken(results):
    return sum(result.end == "taken" for result in results)


def pay_a_day(results):
    return sum(result.earned for result in results) / sum(result.days for result in results)


def main(hunts=200, first=1301, bots=BOTS):
    for policy, results in compare(load_content(), range(first, first + hunts), bots).items():
        ends = ", ".join(
            f"{end} {count}" for end, count in Counter(each.end for each in results).most_common()
        )
        days, errands = (sum(getattr(each, name) for each in results) / hunts for name in ("days", "errands"))
        print(f"{policy}: {pay_a_day(results):.0f}C a day, {days:.1f} days, {errands:.1f} errands; {ends}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), bots=sys.argv[3:] or BOTS)
