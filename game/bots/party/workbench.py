"""What a bot does at a workbench: it strips the parts off spare gear, and fits those that suit it."""

from collections.abc import Sequence

from game.bots.party import upkeep
from game.bots.situation import Candidates, Situation
from game.view.trade.records import BenchJob, Measure, OddsChange

# What a gain of 100% in each kind of chance is worth.
WEIGHTS: dict[Measure, float] = {"hit": 0.3, "drop": 1.0, "dropped": 1.5, "skill": 0.1}
# What a part is worth for all that the odds do not measure, such as setting a foe alight.
UNMEASURED = 0.04
MOST_RISK = 0.25  # of breaking the part
MOST_TRIES = 3


def worth(changes: Sequence[OddsChange]) -> float:
    return sum(WEIGHTS.get(change.measure, 0) * change.gain for change in changes)


def _suits(situation: Situation, job: BenchJob) -> bool:
    if job.host.place == "pack":
        return False
    # A swap must gain something that can be measured, or two parts would take turns for ever.
    allowance = -UNMEASURED if job.replaces else UNMEASURED
    return worth(situation.look.odds_if(job.offer.command)) + allowance > 0


def candidates(situation: Situation) -> Candidates:
    for member in situation.view.party:
        if not any(situation.kind(item).part for item in member.items):
            continue
        bench, spare = situation.look.bench(member.id), upkeep.items_to_sell(situation, member)
        for job in bench.jobs if bench else ():
            if job.offer.reason or job.breaks > MOST_RISK or situation.here[job.offer.command] >= MOST_TRIES:
                continue
            if job.host in spare if job.strips else _suits(situation, job):
                yield job.offer.command
