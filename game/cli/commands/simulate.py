"""`wasteworld simulate`: bots play whole campaigns."""

import gc
import signal
import sys
from argparse import Namespace
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import cache
from itertools import product
from multiprocessing import get_context
from pathlib import Path

from game.base.errors import Refusal
from game.bots.results.runs import Run, play
from game.bots.results.summary import summarise
from game.bots.results.tally import Tally
from game.cli.commands.simulate_text import print_report
from game.cli.output import print_json, progress_range
from game.content.library import Content
from game.content.loading import load_content
from game.content.problems import printable
from game.saves.archive import read_header
from game.saves.slot import BACKUP, SUFFIX, Slot, free_slot
from game.session.game import Game, seed_string

Played = tuple[Run, Tally]


@cache
def _content(mods: tuple[str, ...]) -> Content:
    content = load_content(mods)
    gc.freeze()  # a worker keeps its content to the end
    return content


@dataclass(frozen=True)
class SimulationPlan:
    """The settings shared by all runs. Each worker process gets a copy, and loads the content itself."""

    mods: tuple[str, ...]
    policy: str
    checkpoints: bool
    stop_after: int | None
    last_day: int | None

    def start(self, seed: str, content: Content) -> Game:
        return Game.new(seed, campaign=True, checkpoints=self.checkpoints, content=content)

    def play(self, game: Game, character: str | None) -> Played:
        tally = Tally()
        return play(game, self.policy, character, self.stop_after, last_day=self.last_day, tally=tally), tally

    def in_worker(self, seed: str, character: str | None) -> Played:
        return self.play(self.start(seed, _content(self.mods)), character)


def run(args: Namespace) -> None:
    if (args.save is not None or args.resume is not None) and (args.runs > 1 or args.each_template):
        raise Refusal(
            "--save and --resume are for one run, so they do not go with --runs or --each-template."
        )
    if args.each_template and args.hero is not None:
        raise Refusal("--each-template chooses the characters, so it does not go with --character.")
    content = load_content(args.mods)
    character = None if args.hero is None else content.find(args.hero, "pregen", "template")[1]
    characters: list[str | None] = [*content.template] if args.each_template else [character]
    starts = list(product(_seeds(seed_string(args.seed), args.runs), characters))
    plan = SimulationPlan(
        tuple(args.mods), args.policy or "careful", args.checkpoints, args.stop_after, args.days
    )
    with closing(_runs(args, plan, content, starts)) as playing:
        runs, tallies = zip(*(next(playing) for _ in progress_range(len(starts), "Playing")), strict=True)
    summary = summarise(content, runs, tallies)
    if args.json:
        print_json(
            {"policy": plan.policy, "runs": [asdict(each) for each in runs], "summary": asdict(summary)}
        )
    else:
        print_report(plan.policy, runs, summary)


def _seeds(first: str, count: int) -> list[str]:
    """Returns a seed for each run. Passing one of them to --seed repeats that run alone."""
    if first.isascii() and first.isdecimal() and len(first) < 100:
        return [first, *(str(int(first) + number) for number in range(1, count))]
    return [first, *(f"{first}/{number}" for number in range(1, count))]


def _runs(
    args: Namespace, plan: SimulationPlan, content: Content, starts: list[tuple[str, str | None]]
) -> Generator[Played, None, None]:
    """Plays each (seed, character) in `starts`, in parallel if --jobs allows. Yields results in order."""
    if args.save is not None or args.resume is not None:
        yield _play_with_autosave(args, plan, content, *starts[0])
    elif (jobs := min(args.jobs, len(starts))) > 1:
        # At Ctrl-C a worker ends at once, with no traceback of its own.
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL))
        try:
            yield from pool.map(plan.in_worker, *zip(*starts, strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
    else:
        yield from (plan.play(plan.start(seed, content), character) for seed, character in starts)


def _play_with_autosave(
    args: Namespace, plan: SimulationPlan, content: Content, seed: str, character: str | None
) -> Played:
    """Plays the single run that --save or --resume asks for."""
    if args.resume is None:
        game = plan.start(seed, content)
    else:
        game = Game.load(args.resume, content=content if args.mods else None)
        if game.view().mode != "campaign":
            raise Refusal(f"{args.resume} is not a campaign, and the bots play nothing else.")
    slot, game.by_bot = _slot(args.save, args.resume), True
    # Save once up front, so that an unwritable file fails before the run and not during it.
    slot.release()
    game.save(slot.path)
    game.autosave(slot)
    try:
        return plan.play(game, character)
    finally:
        game.close()
        for notice in game.notices:
            print(printable(notice), file=sys.stderr)


def _slot(save: str | None, resume: str | None) -> Slot:
    """Chooses where the run is saved. A bot never overwrites a file, except a bot's save that it resumes."""
    if resume is not None:
        source = Path(resume)
        bots_own = read_header(source).by_bot and not source.name.endswith(BACKUP)
        if bots_own and (save is None or Path(save).resolve() == source.resolve()):
            return Slot(source)
        if save is None:
            slot = free_slot(source.parent, f"{source.name.removesuffix(BACKUP).removesuffix(SUFFIX)}-bot")
            notice = f"{source} is left as it is. The bot plays on in a copy: {slot.path}"
            print(printable(notice), file=sys.stderr)
            return slot
    slot = Slot(Path(save or ""))
    if slot.path.name.endswith(BACKUP):
        raise Refusal(f"A name that ends in {BACKUP} is for a backup. Give --save another.")
    if not slot.path.is_dir() and (occupant := slot.occupant()):
        raise Refusal(f"{occupant} exists already, and --save replaces nothing. Give it a new name.")
    return slot
