"""`wasteworld check`: loads mods and lists every problem."""

from argparse import Namespace
from dataclasses import asdict

from game.cli.output import print_json
from game.content.library import KINDS
from game.content.loading import load_content
from game.content.problems import ContentError, Problem


def run(args: Namespace) -> int:
    mods = [*args.mods, *args.checked]
    errors: list[Problem] = []
    warnings: list[Problem] = []
    try:
        warnings = []
        content = load_content(mods)
        entries = sum(len(content.entries(kind)) for kind in KINDS)
        summary = f"No errors in {', '.join(content.mods)}: {entries} entries."
    except ContentError as error:
        errors = error.problems
        summary = f"{len(errors)} {'error' if len(errors) == 1 else 'errors'}."
    if args.json:
        print_json({"errors": list(map(asdict, errors)), "warnings": list(map(asdict, warnings))})
    else:
        print(*errors, *(f"{w.file}:{w.line}: warning: {w.message}" for w in warnings), summary, sep="\n")
    return 1 if errors else 0
