"""The text report of `wasteworld simulate`. This is a helper module, not a subcommand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median

from game.bots.results.runs import Run
from game.bots.results.summary import CONFIDENCE, Rate, Summary
from game.bots.results.tally import NET_WORTH_DAY
from game.cli.output import print_rows

# The most items to print in a list, and in a list of causes. The JSON output is never shortened.
LISTED = 20
CAUSES = 8


def _share(count: int, whole: int) -> str:
    return f"{count} ({count / whole:.0%})"


def _join_at_most(parts: Iterable[str], most: int) -> str:
    every = list(parts)
    return ", ".join(every[:most]) + (f", and {len(every) - most} more" if len(every) > most else "")


def _largest(shares: dict[str, float]) -> str:
    return _join_at_most((f"{name.rpartition('.')[2]} {part:.0%}" for name, part in shares.items()), CAUSES)


def _rate_row(name: str, rate: Rate) -> tuple[object, ...]:
    return name, rate.runs, _share(rate.won, rate.runs), f"{rate.low:.0%} to {rate.high:.0%}"


def _summary_rows(policy: str, runs: Sequence[Run], summary: Summary) -> list[tuple[str, object]]:
    def causes(*outcomes: str) -> str:
        counted = Counter(each.cause for each in runs if each.outcome in outcomes)
        return _join_at_most(
            (f"{cause}: {_share(n, counted.total())}" for cause, n in counted.most_common()), CAUSES
        )

    worth = f"{summary.worth_day_30}C, the median of {summary.worth_runs}" if summary.worth_runs else ""
    return [
        ("Policy", policy),
        ("Runs", len(runs)),
        *((outcome.capitalize(), _share(count, len(runs))) for outcome, count in summary.outcomes.items()),
        ("Median days", f"{median(each.days for each in runs):g}"),
        ("Median fights", f"{median(each.fights for each in runs):g}"),
        ("Died before a first contract", _share(summary.died_before_first_contract, len(runs))),
        ("Dropped before a decision", f"{summary.undecided_drops}, in {summary.encounters} encounters"),
        (f"Worth on day {NET_WORTH_DAY}", worth),
        ("Endings", causes("won")),
        ("Killers", causes("dead")),
        ("Deaths", ", ".join(f"{count} in act {act}" for act, count in summary.deaths_by_act.items())),
        ("Damage", _largest(summary.damage_shares)),
        ("Winners' weapons", _largest(summary.main_weapons)),
        ("Finds that two seeds share", "" if summary.shared_finds is None else f"{summary.shared_finds:.0%}"),
        ("Faults", causes("stuck", "error")),
        ("State hash", runs[0].state_hash if len(runs) == 1 else ""),
    ]


def print_report(policy: str, runs: Sequence[Run], summary: Summary) -> None:
    if len(runs) <= LISTED:
        rows = [
            (r.seed, r.character, r.outcome, r.act, r.days, r.fights, r.commands, r.cause or "-")
            for r in runs
        ]
        print_rows([("Seed", "Character", "Outcome", "Act", "Days", "Fights", "Commands", "Cause"), *rows])
        print()
    if len(runs) > 1:
        rates = (
            {**summary.templates, "all": summary.wins} if len(summary.templates) > 1 else summary.templates
        )
        heading = "Template", "Runs", "Won", f"{CONFIDENCE:.0%} interval"
        print_rows([heading, *(_rate_row(name, rate) for name, rate in rates.items())])
        print()
    print_rows(_summary_rows(policy, runs, summary))
    print()
    usage = []
    for kind, counts in summary.came_up.items():
        usage.append(
            (f"{kind.capitalize()}s", _join_at_most((f"{n} x{count}" for n, count in counts.items()), LISTED))
        )
        usage.append(("  never", _join_at_most(summary.never[kind], LISTED)))
    print_rows(usage)
