"""Statistics over many runs. These records are `simulate`'s JSON, so their field names are public."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import NormalDist, fmean, median

from game.bots.results.runs import Run
from game.bots.results.tally import Tally
from game.content.library import Content

CONFIDENCE = 0.95
COUNTED = ("skill", "power", "event")


@dataclass(frozen=True)
class Rate:
    """A win rate, with the `low` and `high` ends of its confidence interval."""

    runs: int
    won: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Summary:
    wins: Rate
    templates: dict[str, Rate]
    outcomes: dict[str, int]
    deaths: dict[str, int]  # by cause, the commonest first
    deaths_by_act: dict[int, int]
    died_before_first_contract: int
    encounters: int
    undecided_drops: int  # party members knocked out before the player could answer an encounter's opening
    worth_day_30: int | None  # the median net worth, over the runs that reached day 30 or won sooner
    worth_runs: int  # how many runs that median covers
    fights: int  # those in which anyone attacked
    fights_with_a_trick: int  # in which the party gained by cover, an object, a substance or a manoeuvre
    tricks: dict[str, int]  # each trick, to the number of fights in which it worked
    came_up: dict[str, dict[str, int]]  # kind to id to count, the commonest first
    never: dict[str, list[str]]  # for each kind, the ids that came up in no run
    damage_shares: dict[str, float]  # each weapon's or power's share of the party's damage, the most first
    main_weapons: dict[str, float]  # the share of the winners who ended with each weapon, the most first
    shared_finds: float | None  # the mean share of a run's finds that a run on another seed also found


def wilson(won: int, runs: int) -> Rate:
    """Wilson's score interval, which stays accurate for few runs and for rates near 0 or 1."""
    z, rate = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), won / runs
    middle = (rate + z * z / (2 * runs)) / (1 + z * z / runs)
    half = z * math.sqrt(rate * (1 - rate) / runs + z * z / (4 * runs * runs)) / (1 + z * z / runs)
    return Rate(runs, won, *(round(min(1, max(0, x)), 4) for x in (rate, middle - half, middle + half)))


def _rate(runs: Sequence[Run]) -> Rate:
    return wilson(sum(run.outcome == "won" for run in runs), len(runs))


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))


def _shares(counts: Counter[str], whole: int) -> dict[str, float]:
    return {name: round(count / whole, 4) for name, count in _ranked(counts).items()}


def shared_finds(runs: Sequence[Run]) -> float | None:
    """Runs on one seed are dealt the same finds, so only runs on different seeds are compared."""
    finds = [(run.seed, set(run.found)) for run in runs if run.found]
    shares = [len(a & b) / len(a) for (seed, a), (other, b) in permutations(finds, 2) if seed != other]
    return round(fmean(shares), 4) if shares else None


def summarise(content: Content, runs: Sequence[Run], tallies: Sequence[Tally]) -> Summary:
    dead = [run for run in runs if run.outcome == "dead"]
    worths = [tally.worth for tally in tallies if tally.worth is not None]
    pages = sum((tally.pages for tally in tallies), Counter[str]())
    counts = {kind: Counter({n: pages[f"{kind}.{n}"] for n in content.entries(kind)}) for kind in COUNTED}
    for family in content.skill_families:
        del counts["skill"][family]
    played = {name: [run for run in runs if run.template == name] for name in content.template}
    damage = sum((Counter(run.damage) for run in runs), Counter[str]())
    winners = [run for run in runs if run.outcome == "won"]
    return Summary(
        wins=_rate(runs),
        templates={name: _rate(own) for name, own in played.items() if own},
        outcomes=_ranked(Counter(run.outcome for run in runs)),
        deaths=_ranked(Counter(run.cause for run in dead)),
        deaths_by_act=dict(sorted(Counter(run.act for run in dead).items())),
        died_before_first_contract=sum(not run.contracts for run in dead),
        encounters=sum(tally.encounters for tally in tallies),
        undecided_drops=sum(tally.undecided_drops for tally in tallies),
        worth_day_30=round(median(worths)) if worths else None,
        worth_runs=len(worths),
        fights=sum(tally.tricks.fights for tally in tallies),
        fights_with_a_trick=sum(tally.tricks.with_a_trick for tally in tallies),
        tricks=_ranked(sum((tally.tricks.by_trick for tally in tallies), Counter[str]())),
        came_up={kind: _ranked(+counted) for kind, counted in counts.items()},
        never={
            kind: sorted(n for n, count in counted.items() if not count) for kind, counted in counts.items()
        },
        damage_shares=_shares(damage, damage.total()),
        main_weapons=_shares(Counter(run.main_weapon for run in winners if run.main_weapon), len(winners)),
        shared_finds=shared_finds(runs),
    )
