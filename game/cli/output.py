"""Writing to the terminal: JSON, aligned rows and progress bars."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from game.protocol.rolls import Terms


def print_json(document: object) -> None:
    """In ASCII, so that it survives any terminal encoding."""
    print(json.dumps(document, indent=2))


def print_rows(rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, the last one wrapped. A row whose last cell is empty is left out."""
    cells = [[str(cell) for cell in row] for row in rows if row[-1] != ""]
    widths = [max(map(len, column)) + 2 for column in zip(*cells, strict=True)][:-1]
    room = max(30, shutil.get_terminal_size((100, 24)).columns - sum(widths) - 1)
    for *labels, last in cells:
        start = "".join(label.ljust(width) for label, width in zip(labels, widths, strict=True))
        lines = textwrap.wrap(last, room, break_long_words=False, break_on_hyphens=False)
        print(start + ("\n" + " " * len(start)).join(lines))


def terms_text(terms: Terms) -> str:
    return ", ".join(f"{term.label} {term.value:+d}" for term in terms)


def terms_json(terms: Terms) -> list[dict[str, object]]:
    return [{"label": term.label, "value": term.value} for term in terms]


def counting(count: int, label: str) -> Iterable[int]:
    """`range(count)`, with a progress bar if someone is watching."""
    if not (sys.stderr and sys.stderr.isatty()):
        return range(count)
    from rich.console import Console
    from rich.progress import track

    return track(range(count), label, console=Console(stderr=True), transient=True)
