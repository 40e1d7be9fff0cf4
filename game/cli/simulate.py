"""`wasteworld simulate`: bots play whole campaigns."""

import signal
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from game.base.errors import Refusal
from game.bots.runs import Run, play
from game.cli.output import counting, print_json, print_rows
from game.content.library import Content
from game.content.loading import load_content
from game.saves.slot import Slot
from game.session.game import Game, seed_word

LISTED = 20
CAUSES = 8


@cache
def _content(mods: tuple[str, ...]) -> Content:
    return load_content(mods)


@dataclass(frozen=True)
class Plan:
    """What the runs share. It is sent to each worker process, which loads the content for itself."""

    mods: tuple[str, ...]
    policy: str
    character: str | None
    checkpoints: bool
    stop_after: int | None

    def start(self, seed: str, content: Content) -> Game:
        return Game.new(seed, campaign=True, checkpoints=self.checkpoints, content=content)

    def play(self, game: Game) -> Run:
        return play(game, self.policy, self.character, self.stop_after)

    def in_worker(self, seed: str) -> Run:
        return self.play(self.start(seed, _content(self.mods)))


def run(args: Namespace) -> None:
    if (args.save is not None or args.resume is not None) and args.runs > 1:
        raise Refusal("--save and --resume are for one run, so they do not go with --runs.")
    content = load_content(args.mods)
    character = None if args.hero is None else content.find(args.hero, "pregen", "template")[1]
    plan = Plan(tuple(args.mods), args.policy or "careful", character, args.checkpoints, args.stop_after)
    with closing(_runs(args, plan, content)) as played:
        runs = [next(played) for _ in counting(args.runs, "Playing")]
    if args.json:
        print_json({"policy": plan.policy, "runs": [asdict(each) for each in runs]})
    else:
        _summarise(plan.policy, runs)


def _seeds(first: str, count: int) -> list[str]:
    """Each can be given to --seed to play that run alone."""
    if first.isascii() and first.isdecimal() and len(first) < 100:
        return [first, *(str(int(first) + number) for number in range(1, count))]
    return [first, *(f"{first}/{number}" for number in range(1, count))]


def _runs(args: Namespace, plan: Plan, content: Content) -> Generator[Run, None, None]:
    seeds = _seeds(seed_word(args.seed), args.runs)
    if args.save is not None or args.resume is not None:
        yield _kept(args, plan, content, seeds[0])
    elif (jobs := min(args.jobs, args.runs)) > 1:
        # At Ctrl-C a worker ends at once, with no traceback of its own.
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL))
        try:
            yield from pool.map(plan.in_worker, seeds)
        finally:
            pool.shutdown(cancel_futures=True)
    else:
        yield from (plan.play(plan.start(seed, content)) for seed in seeds)


def _kept(args: Namespace, plan: Plan, content: Content, seed: str) -> Run:
    """A resumed run is saved where it came from, unless --save names another file."""
    if args.resume is None:
        game = plan.start(seed, content)
    else:
        game = Game.load(args.resume, content=content if args.mods else None)
        if game.view().mode != "campaign":
            raise Refusal(f"{args.resume} is not a campaign, and the bots play nothing else.")
    path = Path(args.resume if args.save is None else args.save)
    # Written once outright, so that a file that cannot be saved to fails before the run and not during it.
    game.save(path)
    game.autosave(Slot(path))
    try:
        return plan.play(game)
    finally:
        game.close()
        for notice in game.notices:
            print(notice, file=sys.stderr)


def _summarise(policy: str, runs: list[Run]) -> None:
    if len(runs) <= LISTED:
        rows = [
            (r.seed, r.character, r.outcome, r.act, r.days, r.fights, r.commands, r.cause or "-")
            for r in runs
        ]
        print_rows([("Seed", "Character", "Outcome", "Act", "Days", "Fights", "Commands", "Cause"), *rows])
        print()

    def causes(*outcomes: str) -> str:
        counted = Counter(each.cause for each in runs if each.outcome in outcomes).most_common(CAUSES)
        return ", ".join(f"{cause} x{count}" for cause, count in counted)

    tally = Counter(each.outcome for each in runs).most_common()
    print_rows(
        [
            ("Policy", policy),
            ("Runs", len(runs)),
            *((outcome.capitalize(), f"{count} ({count / len(runs):.0%})") for outcome, count in tally),
            ("Median days", f"{median(each.days for each in runs):g}"),
            ("Median fights", f"{median(each.fights for each in runs):g}"),
            ("Endings", causes("won")),
            ("Killers", causes("dead")),
            ("Faults", causes("stuck", "error")),
            ("State hash", runs[0].state_hash if len(runs) == 1 else ""),
        ]
    )
