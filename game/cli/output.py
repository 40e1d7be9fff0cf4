"""Writing to the terminal: JSON and aligned rows, with no control characters."""

import io
import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, TextIO

from game.cli import progress
from game.content.problems import one_line, printable

if TYPE_CHECKING:
    from game.protocol.rolls import Terms


class _PlainStream(io.TextIOBase):
    """Wraps a stream, replacing control characters. It stops the progress report before each write."""

    def __init__(self, stream: TextIO | None) -> None:
        # Python has no standard streams when a program is started without a console.
        self.stream = stream

    def write(self, text: str) -> int:
        progress.stop()
        if self.stream:
            self.stream.write(printable(text))
        return len(text)

    def flush(self) -> None:
        if self.stream:
            self.stream.flush()

    def close(self) -> None:
        """The stream is only borrowed, so it is neither flushed nor closed."""


@contextmanager
def plain_streams() -> Iterator[None]:
    """Filters every `print` in the block, so no seed, name or path can send the terminal an escape code."""
    with redirect_stdout(_PlainStream(sys.stdout)), redirect_stderr(_PlainStream(sys.stderr)):
        yield


@contextmanager
def showing_progress() -> Iterator[None]:
    """Shows progress on standard error until the block ends or prints something.

    The bar is drawn with escape codes, so it writes to the real stream and bypasses `plain_streams`.
    """
    with progress.reporting(sys.stderr.stream if isinstance(sys.stderr, _PlainStream) else sys.stderr):
        yield


def print_json(document: object) -> None:
    """Prints a JSON document in ASCII, so that it survives any terminal encoding."""
    print(json.dumps(document, indent=2))


def print_rows(rows: Iterable[Sequence[object]]) -> None:
    """Prints aligned columns, and wraps the last one. A row whose last cell is empty is left out."""
    cells = [[one_line(str(cell)) for cell in row] for row in rows if row[-1] != ""]
    widths = [max(map(len, column)) + 2 for column in zip(*cells, strict=True)][:-1]
    room = max(30, shutil.get_terminal_size((100, 24)).columns - sum(widths) - 1)
    for *labels, last in cells:
        start = "".join(label.ljust(width) for label, width in zip(labels, widths, strict=True))
        lines = textwrap.wrap(last, room, break_long_words=False, break_on_hyphens=False)
        print(start + ("\n" + " " * len(start)).join(lines))


def terms_text(terms: "Terms") -> str:
    return ", ".join(f"{term.label} {term.value:+d}" for term in terms)


def terms_json(terms: "Terms") -> list[dict[str, object]]:
    return [{"label": term.label, "value": term.value} for term in terms]


def progress_range(count: int, label: str) -> Iterator[int]:
    """Yields the numbers of `range(count)`, and updates the progress report with each."""
    for done in range(count):
        progress.count(label, done, count)
        yield done
