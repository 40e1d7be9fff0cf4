"""The benchmarks, which the `bench` subcommand runs.

Each suite is a module with a function `measure(mods)` that returns its figures by name. Each runs in a
process of its own, through `__main__.py`. `timing.py` and `input_driver.py` are shared helpers.
"""

Figures = dict[str, float]

SUITES = ("launch", "window", "frames", "fights", "maps", "people", "campaign")
