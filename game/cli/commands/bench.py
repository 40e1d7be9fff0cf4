"""`wasteworld bench`: runs each suite in a fresh process, with a home folder of its own."""

import json
import os
import subprocess
import sys
from argparse import Namespace
from tempfile import TemporaryDirectory

from game.base.errors import GameError, UnknownId, suggestion
from game.bench import SUITES, Figures
from game.cli.output import print_json, print_rows, progress_range
from game.content.loading import load_content


def run(args: Namespace) -> None:
    for name in args.names:
        if name not in SUITES:
            raise UnknownId(
                f"There is no benchmark '{name}': try {', '.join(SUITES)}.{suggestion(name, SUITES)}"
            )
    suites, mods = args.names or SUITES, list(load_content(args.mods).mods.values())
    figures: Figures = {}
    for index in progress_range(len(suites), "Measuring"):
        figures |= _measure(suites[index], mods)
    figures = {name: float(f"{figure:.3g}") for name, figure in figures.items()}
    if args.json:
        print_json(figures)
    else:
        print_rows((name, f"{figure:g}") for name, figure in figures.items())


def _measure(suite: str, mods: list[str]) -> Figures:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "game.bench", suite, *mods]
        env = os.environ | {"WASTEWORLD_HOME": folder}
        done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise GameError(f"The benchmark '{suite}' failed: {done.stderr.strip().rpartition(chr(10))[2]}")
    figures: Figures = json.loads(done.stdout)
    return figures
