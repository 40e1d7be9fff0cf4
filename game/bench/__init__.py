"""The benchmarks. Each suite is a module with `measure(mods)`, and runs in a process of its own."""

Figures = dict[str, float]

SUITES = ("launch", "window", "frames", "fights", "maps", "campaign")
