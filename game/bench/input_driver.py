"""Stands in for a player: a display, presses of keys, and the pauses between them."""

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
    """The real display if there is one, for this process and those that it starts. Nothing is heard."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or a request to stop would only close the window
    try:
        open_display("Waste World", (0, 0), fit_desktop=False).destroy()
    except GameError:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.quit()


def press(window: Window, name: str) -> bool:
    """Returns whether a frame was drawn."""
    letter = len(name) == 1
    key = ord(name) if letter else _NAMED.get(name) or getattr(pygame, f"K_{name.upper()}")
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=key, scancode=0, mod=0, unicode=name * letter))
    return window.step()


def pause(window: Window, seconds: float) -> None:
    """The window runs as it does in play."""
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        window.step(window.pacer.wait())


def peak_memory(name: str) -> Figures:
    """The most that has been resident so far, in MiB. Python cannot tell on Windows."""
    if sys.platform == "win32":
        return {}
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return {name: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20}
