"""Showing that a slow command is still at work.

A thread reports on standard error once a command has been silent for a moment. A terminal gets a bar that
is wiped afterwards, and a pipe or a file gets a plain line now and then.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import TextIO

QUIET_SECONDS = 1.0
BAR_SECONDS = 0.2
LINE_SECONDS = 5.0
HINT = "Ctrl+C stops."


class _Reporter(Thread):
    def __init__(self, stream: TextIO) -> None:
        super().__init__(daemon=True)
        self.stream = stream
        self.began = time.monotonic()
        self.finished = Event()
        self.label, self.done = "Working", 0
        self.total: int | None = None

    def run(self) -> None:
        if self.finished.wait(QUIET_SECONDS):
            return
        # A closed stream ends the report, but must not stop the command.
        with suppress(OSError):
            if self.stream.isatty():
                self._draw_bar()
            else:
                self._write_lines()

    def _status(self) -> str:
        count = f" {self.done:,} of {self.total:,} done," if self.total else ""
        return f"{self.label}:{count} {time.monotonic() - self.began:.0f} s so far. {HINT}"

    def _write_lines(self) -> None:
        while not self.finished.is_set():
            print(self._status(), file=self.stream, flush=True)
            self.finished.wait(LINE_SECONDS)

    def _draw_bar(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress

        console = Console(file=self.stream)
        if not console.is_interactive:
            self._write_lines()
            return
        with Progress(
            BarColumn(20),
            "{task.description}",
            console=console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as bar:
            task = bar.add_task(self._status(), total=self.total)
            while not self.finished.wait(BAR_SECONDS):
                bar.update(
                    task, description=self._status(), completed=self.done, total=self.total, refresh=True
                )


_reporters: list[_Reporter] = []


@contextmanager
def reporting(stream: TextIO | None) -> Iterator[None]:
    """Reports on the stream until the block ends or `stop` is called."""
    if stream is not None:
        reporter = _Reporter(stream)
        reporter.start()
        _reporters.append(reporter)
    try:
        yield
    finally:
        stop()


def stop() -> None:
    """Wipes the bar, so that what is printed next has the line to itself."""
    while _reporters:
        reporter = _reporters.pop()
        reporter.finished.set()
        reporter.join()


def count(label: str, done: int, total: int) -> None:
    """Tells the report how far the work has come."""
    for reporter in _reporters:
        reporter.label, reporter.done, reporter.total = label, done, total
