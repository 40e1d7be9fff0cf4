"""Runs the engine's work on another thread, so that the window keeps drawing when the work is slow.

To its caller `EngineThread.run` is an ordinary call that returns the result or raises the error. Most work is
over within a few milliseconds, and then no extra frame is drawn. Otherwise the call draws frames until the
work is done. Those frames take no input: presses, and a request to quit, stay queued and are handled
afterwards, under the input guard's usual rules.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, nullcontext
from threading import Thread
from typing import TypeVar

from game.ui.window import Window

_Result = TypeVar("_Result")

QUICK_SECONDS = 0.05  # Work that is done this soon is answered in the frame of its key press.
SIGN_SECONDS = 0.15  # After this long, the window shows that it is working.
_REST_SECONDS = 0.025  # between frames. Drawing and the engine share one interpreter, so this is its turn.


class EngineThread:
    def __init__(self, window: Window) -> None:
        self._window = window

    def run(
        self, work: Callable[[], _Result], meanwhile: AbstractContextManager[None] | None = None
    ) -> _Result:
        """Returns what `work` returns. Any frames are drawn inside the `meanwhile` block."""
        began = time.perf_counter()
        job = _start(work)
        if not wait([job], QUICK_SECONDS).done:
            with meanwhile or nullcontext():
                self._draw_until_done(job, began)
        return job.result()

    def _draw_until_done(self, job: Future[_Result], began: float) -> None:
        last_frame = began
        while not job.done():
            now = time.perf_counter()
            self._window.step_while_busy(
                now - last_frame, now - began if now - began >= SIGN_SECONDS else None
            )
            last_frame = now
            wait([job], _REST_SECONDS)


def _start(work: Callable[[], _Result]) -> Future[_Result]:
    """Starts the work on a daemon thread, which Ctrl-C can leave behind. A pool's would delay the exit."""
    job: Future[_Result] = Future()

    def run() -> None:
        try:
            job.set_result(work())
        except BaseException as error:
            job.set_exception(error)

    Thread(target=run, name="engine", daemon=True).start()
    return job
