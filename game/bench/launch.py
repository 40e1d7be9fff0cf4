"""Times a new process to its first screen and to its response to a key, always with an empty home folder."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from statistics import median
from tempfile import TemporaryDirectory

from game.bench import Figures
from game.bench.input_driver import choose_drivers
from game.content.reading import parsed

RUNS = 5


def measure(mods: Sequence[str]) -> Figures:
    choose_drivers()
    flags = [f"--mod={mod}" for mod in mods]
    shutil.rmtree(parsed.FOLDER, ignore_errors=True)
    unparsed, _ = _launch("1", [*flags, "--quick", "--seed=0"])
    titles = [_launch("down", flags) for _ in range(RUNS)]
    campaigns = [_launch("1", [*flags, "--quick", f"--seed={seed}"]) for seed in range(RUNS)]
    return {
        "launch_title_s": median(answered for _, answered in titles),
        "launch_first_move_s": median(ready for ready, _ in campaigns),
        "launch_first_move_unparsed_s": unparsed,
        "launch_first_move_answered_s": median(answered for _, answered in campaigns),
    }


def _launch(key: str, flags: list[str]) -> tuple[float, float]:
    """Returns the seconds until the first frame, and until the frame that responds to the key."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "game.bench.first_key", key, *flags]
        env = os.environ | {"WASTEWORLD_HOME": folder}
        start = time.perf_counter()
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
            assert process.stdout
            seconds = [time.perf_counter() - start for _ in process.stdout]
    if len(seconds) != 2:
        raise RuntimeError("the game did not answer its first key")
    return seconds[0], seconds[1]
