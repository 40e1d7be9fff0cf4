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
    found = _review(mods)
    if args.json:
        warnings = [*found.clashes, *found.warnings]
        print_json({"errors": list(map(asdict, found.errors)), "warnings": list(map(asdict, warnings))})
    else:
        _print(found)
    return 1 if found.errors else 0


def _review(mods: list[str]) -> Review:
    found = review_with_assets(mods)
    return found if found.errors else replace(found, errors=list(mod_checks.problems(found.loading)))


def _print(found: Review) -> None:
    warnings = [
        replace(each, message=f"warning: {each.message}") for each in (*found.clashes, *found.warnings)
    ]
    names = ", ".join(mod.id for mod in found.loading.mods)
    summary = f"No errors in {names}: {len(found.loading.entries)} entries"
    summary = counted(len(found.errors), "error") if found.errors else summary
    summary += f", {counted(len(warnings), 'warning')}." if warnings else "."
    print(*found.errors, *warnings, summary, sep="\n")


def _stamps(places: set[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for place in places:
        with suppress(OSError):
            for path in place.rglob("[!.]*") if place.is_dir() else [place]:
                stamps[path] = path.lstat().st_mtime_ns, path.lstat().st_size
    return stamps


def _watch(mods: list[str]) -> None:
    """Runs until interrupted."""
    places = set(map(find_mod, mods))
    while True:
        seen = _stamps(places)
        try:
            with showing_progress():
                found = _review(mods)
            _print(found)
            required = {mod.place for mod in found.loading.mods} - places
            seen |= _stamps(required)
            places |= required
        except UnknownId as error:
            # An editor may take a file away for a moment as it saves.
            print(error)
        print(f"Checked at {time.strftime('%H:%M:%S')}. Watching for changes; Ctrl+C stops.\n")
        sys.stdout.flush()
        while _stamps(places) == seen:
            time.sleep(WATCH_SECONDS)
