"""`wasteworld check`: loads mods and lists every problem."""

import sys
import time
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from game.base.errors import Refusal, UnknownId
from game.base.words import counted
from game.cli.output import print_json, showing_progress
from game.content.mods import find_mod
from game.content.review import Review
from game.mapgen import mod_checks
from game.ui.asset_checks import review_with_assets

WATCH_SECONDS = 0.3


def run(args: Namespace) -> int:
    mods = [*args.mods, *args.checked]
    if args.watch and args.json:
        raise Refusal("--json prints one document, so it does not go with --watch.")
    if args.watch:
        _watch(mods)
    review = _review(mods)
    if args.json:
        warnings = [*review.clashes, *review.warnings]
        print_json({"errors": list(map(asdict, review.errors)), "warnings": list(map(asdict, warnings))})
    else:
        _print(review)
    return 1 if review.errors else 0


def _review(mods: list[str]) -> Review:
    """Reviews the mods and their assets. Map generation is checked only if that finds no errors."""
    review = review_with_assets(mods)
    return review if review.errors else replace(review, errors=list(mod_checks.problems(review.loading)))


def _print(review: Review) -> None:
    warnings = [
        replace(each, message=f"warning: {each.message}") for each in (*review.clashes, *review.warnings)
    ]
    names = ", ".join(mod.id for mod in review.loading.mods)
    summary = f"No errors in {names}: {len(review.loading.entries)} entries"
    summary = counted(len(review.errors), "error") if review.errors else summary
    summary += f", {counted(len(warnings), 'warning')}." if warnings else "."
    print(*review.errors, *warnings, summary, sep="\n")


def _file_stamps(mod_paths: set[Path]) -> dict[Path, tuple[int, int]]:
    """Returns the modification time and size of each of the mods' files, to detect changes by."""
    stamps = {}
    for place in mod_paths:
        with suppress(OSError):
            for path in place.rglob("[!.]*") if place.is_dir() else [place]:
                stamps[path] = path.lstat().st_mtime_ns, path.lstat().st_size
    return stamps


def _watch(mods: list[str]) -> None:
    """Checks the mods again whenever one of their files changes. Runs until interrupted."""
    mod_paths = set(map(find_mod, mods))
    while True:
        seen = _file_stamps(mod_paths)
        try:
            with showing_progress():
                review = _review(mods)
            _print(review)
            required = {mod.place for mod in review.loading.mods} - mod_paths
            seen |= _file_stamps(required)
            mod_paths |= required
        except UnknownId as error:
            # An editor may take a file away for a moment as it saves.
            print(error)
        print(f"Checked at {time.strftime('%H:%M:%S')}. Watching for changes; Ctrl+C stops.\n")
        sys.stdout.flush()
        while _file_stamps(mod_paths) == seen:
            time.sleep(WATCH_SECONDS)
