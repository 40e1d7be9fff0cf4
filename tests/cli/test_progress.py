"""A slow command shows that it is at work, and stops cleanly at Ctrl+C."""

import io
import json
import sys
from threading import Event

import pytest

from game.cli import progress
from game.odds import calculator


class Watched(io.StringIO):
    """Standard error, as a terminal or a pipe, which tells when the count has been shown."""

    def __init__(self, terminal):
        super().__init__()
        self.terminal, self.counted = terminal, Event()

    def isatty(self):
        return self.terminal

    def write(self, text):
        if "Attacking: 0 of 3 done" in text:
            self.counted.set()
        return super().write(text)


@pytest.fixture
def slowly(monkeypatch, wasteworld):
    """Runs three attacks, of which the first lasts until progress is shown. Returns standard error too."""
    monkeypatch.setenv("TERM", "xterm")
    for name in ("QUIET_SECONDS", "BAR_SECONDS", "LINE_SECONDS"):
        monkeypatch.setattr(progress, name, 0.01)

    def run(terminal, interrupted=False):
        stream = Watched(terminal)

        def strike(duel):
            assert stream.counted.wait(30)
            if interrupted:
                raise KeyboardInterrupt
            return True, 1

        with monkeypatch.context() as patch:
            patch.setattr(calculator, "_strike", strike)
            patch.setattr(sys, "stderr", stream)
            return wasteworld("odds lara wastehound --simulate 3 --json"), stream.getvalue()

    return run


def test_a_pipe_gets_plain_lines_and_the_document_stays_whole(slowly):
    ran, said = slowly(terminal=False)
    assert json.loads(ran.out)["simulated"] == 3
    assert all(line.endswith("s so far. Ctrl+C stops.") and line.isprintable() for line in said.splitlines())


def test_an_interruption_wipes_the_bar_and_gives_the_cursor_back(slowly):
    ran, said = slowly(terminal=True, interrupted=True)
    assert (ran.status, ran.out) == (130, "")
    ending = said.rpartition("Ctrl+C stops.")[2]
    assert "\x1b[?25h" in ending
    assert ending.endswith("\x1b[2K")


def test_a_quick_command_says_nothing(wasteworld):
    assert wasteworld("odds lara wastehound --simulate 3").err == ""
