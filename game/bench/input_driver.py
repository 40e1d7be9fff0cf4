"""Stands in for a player in the benchmarks: it picks a display, presses keys and pauses between them."""

import os
import sys
import time

import pygame

from game.base.errors import GameError
from game.bench import Figures
from game.ui.display import open_display
from game.ui.window import Window

_NAMED = {"enter": pygame.K_RETURN, "space": pygame.K_SPACE}


def choose_drivers() -> None:
    """Picks SDL's drivers for this process and its children: the real display if any, and no sound."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or a request to stop would only close the window
    try:
        open_display("Waste World", (0, 0), fit_desktop=False).destroy()
    except GameError:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.quit()


def press(window: Window, name: str) -> bool:
    """Presses and releases a key, and steps the window once. Returns whether a frame was drawn."""
    letter = len(name) == 1
    key = ord(name) if letter else _NAMED.get(name) or getattr(pygame, f"K_{name.upper()}")
    text = name if letter else ""
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=key, scancode=0, mod=0, unicode=text))
    return window.step()


def pause(window: Window, seconds: float) -> None:
    """Runs the window's loop for this long, at the same pace as in play."""
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        window.step(window.pacer.wait())


def peak_memory(name: str) -> Figures:
    """The peak resident memory so far, in MiB, as a figure of this name. Empty on Windows, which lacks it."""
    if sys.platform == "win32":
        return {}
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return {name: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20}
