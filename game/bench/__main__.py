"""Runs one suite, with any mods, and prints its figures as JSON."""

import json
import sys
from importlib import import_module

if __name__ == "__main__":
    suite, *mods = sys.argv[1:]
    print(json.dumps(import_module(f"game.bench.{suite}").measure(mods)))
