"""When the window takes its next step: at once for a press, often while things move, and seldom at rest."""

import math
import sys
import time
from collections.abc import Callable
from functools import cache

import pygame

RATE = 60
_STIRRED = 2.0  # seconds after an event or a frame, for which fades, held sticks and chores may go on
_RESTING = 0.25  # seconds between steps after that
_LONGEST = 0.1  # seconds that one slow frame may take from an animation
_MOVES = (pygame.MOUSEMOTION, pygame.CONTROLLERAXISMOTION, pygame.JOYAXISMOTION)


@cache
def _sleeper() -> Callable[[int], object]:
    """Sleeps for so many milliseconds, or until an event is waiting.

    `pygame.event.wait` looks a thousand times a second, which takes 2% of a core. SDL's own really sleeps.
    """
    import ctypes

    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.event.__file__)
        wait = sdl.SDL_WaitEventTimeout
    except (OSError, AttributeError):
        return lambda milliseconds: pygame.time.wait(min(milliseconds, 1000 // RATE))
    return lambda milliseconds: wait(None, milliseconds)


class Pacer:
    """It reads `perf_counter`, as `monotonic` ticks only every 15.6 ms on Windows before Python 3.13."""

    def __init__(self) -> None:
        self._stepped = self._stirred = time.perf_counter()

    def stir(self) -> None:
        self._stirred = time.perf_counter()

    def wait(self) -> float:
        """Until the next step is due. Returns the seconds that it should let pass."""
        gap = 1 / RATE if time.perf_counter() - self._stirred < _STIRRED else _RESTING
        _sleeper()(self._left(gap))
        if pygame.event.peek(_MOVES):
            # A mouse can report far more often than frames are worth drawing.
            pygame.time.wait(self._left(1 / RATE))
        before, self._stepped = self._stepped, time.perf_counter()
        if gap == _RESTING and pygame.event.peek():
            return 1 / RATE  # what a press starts must not be aged by the rest that came before it
        return min(self._stepped - before, max(gap, _LONGEST))

    def _left(self, gap: float) -> int:
        return max(0, math.ceil((self._stepped + gap - time.perf_counter()) * 1000))
