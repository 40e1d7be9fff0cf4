"""Decides how long the main loop sleeps between steps.

A press wakes the loop at once. It runs 60 times a second while anything is happening, and 4 times a second
when idle.
"""

import math
import sys
import time
from collections.abc import Callable
from functools import cache

import pygame

RATE = 60
_ACTIVE_SECONDS = 2.0  # at full rate after an event or frame, for fades, held sticks and background work
_IDLE_INTERVAL = 0.25  # seconds between steps after that
_MAX_STEP = 0.1  # the most seconds by which one slow frame advances an animation
_MOTION_EVENTS = (pygame.MOUSEMOTION, pygame.CONTROLLERAXISMOTION, pygame.JOYAXISMOTION)


@cache
def _sleeper() -> Callable[[int], object]:
    """Returns a function that sleeps for some milliseconds, or until an event arrives.

    `pygame.event.wait` polls a thousand times a second, which takes 2% of a core, so SDL's own wait is called
    directly. If that cannot be found, the function sleeps for at most one frame.
    """
    import ctypes

    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.event.__file__)
        wait = sdl.SDL_WaitEventTimeout
    except (OSError, AttributeError):
        return lambda milliseconds: pygame.time.wait(min(milliseconds, 1000 // RATE))
    return lambda milliseconds: wait(None, milliseconds)


class Pacer:
    """Times the main loop.

    It uses `perf_counter`, because `monotonic` ticks only every 15.6 ms on Windows before Python 3.13.
    """

    def __init__(self) -> None:
        self._last_step = self._last_active = time.perf_counter()

    def mark_active(self) -> None:
        """Notes that something has happened, which keeps the loop at its full rate for a while."""
        self._last_active = time.perf_counter()

    def wait(self) -> float:
        """Sleeps until the next step is due. Returns the seconds by which that step should advance."""
        interval = 1 / RATE if time.perf_counter() - self._last_active < _ACTIVE_SECONDS else _IDLE_INTERVAL
        _sleeper()(self._milliseconds_left(interval))
        if pygame.event.peek(_MOTION_EVENTS):
            # A mouse can report far more often than frames are worth drawing.
            pygame.time.wait(self._milliseconds_left(1 / RATE))
        before, self._last_step = self._last_step, time.perf_counter()
        if interval == _IDLE_INTERVAL and pygame.event.peek():
            return 1 / RATE  # an animation that this press starts must not skip ahead by the idle time
        return min(self._last_step - before, max(interval, _MAX_STEP))

    def _milliseconds_left(self, interval: float) -> int:
        return max(0, math.ceil((self._last_step + interval - time.perf_counter()) * 1000))
