"""From the start of a process to the frame that answers its first key, each time with an empty home."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from statistics import median
from tempfile import TemporaryDirectory

from game.bench import Figures
from game.bench.desk import choose_drivers

RUNS = 5


def measure(mods: Sequence[str]) -> Figures:
    choose_drivers()
    flags = [f"--mod={mod}" for mod in mods]
    return {
        "launch_title_s": median(_launch("down", flags) for _ in range(RUNS)),
        "launch_first_move_s": median(_launch("1", [*flags, "--quick", f"--seed={n}"]) for n in range(RUNS)),
    }


def _launch(key: str, flags: list[str]) -> float:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "game.bench.first_key", key, *flags]
        env = os.environ | {"WASTEWORLD_HOME": folder}
        start = time.perf_counter()
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
            assert process.stdout
            answered, seconds = process.stdout.readline(), time.perf_counter() - start
    if not answered:
        raise RuntimeError("the game did not answer its first key")
    return seconds
