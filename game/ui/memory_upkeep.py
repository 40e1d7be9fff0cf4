"""Keeps the program's memory small and its pauses short."""

import gc
import sys
from typing import TYPE_CHECKING, Self

from game.base.memory import give_back, share_heap
from game.ui.cache_warming import warming
from game.ui.kit import Canvas

if TYPE_CHECKING:
    from game.ui.context import AppContext

_SOON, _SELDOM = 0.5, 8.0  # seconds between sweeps, which double from a change of screen
_LULL = 0.05  # seconds without a frame, after which a moment counts as spare
_TURN = 0.001  # seconds for which a frame may have to wait on a background thread, each time that it must


class MemoryUpkeep:
    """At work within `with Upkeep(app)`."""

    def __init__(self, app: "AppContext") -> None:
        self._app = app
        self._screen = 0
        self._wait: float | None = None
        self._gap = _SOON
        self._settled = self._warm = False
        self._warming, self._quiet = warming(app), 0.0
        self._turn = sys.getswitchinterval()

    def __enter__(self) -> Self:
        self._app.window.layers.append(self)
        sys.setswitchinterval(_TURN)
        share_heap()
        return self

    def __exit__(self, *_: object) -> None:
        self._app.window.layers.remove(self)
        sys.setswitchinterval(self._turn)
        gc.unfreeze()

    def update(self, seconds: float) -> bool:
        if self._app.loading:
            return False
        self._quiet += seconds
        if not self._warm and self._quiet > _LULL:
            self._warm = next(self._warming, None) is None
            self._app.window.pacer.stir()
        if self._wait is None:
            return False
        if not self._settled:
            # The code and the content last for the whole run, and looking through them would take 200 ms.
            gc.freeze()
            self._settled = True
        self._wait -= seconds
        if self._wait <= 0:
            self._wait = None
            give_back()
        return False

    def draw(self, canvas: Canvas) -> None:
        """Only a window that draws makes garbage."""
        self._quiet = 0
        screen = id(next(iter(self._app.window.screens), None))
        if screen != self._screen:
            self._screen, self._wait, self._gap = screen, 0, _SOON / 2
        elif self._wait is None:
            self._wait = self._gap = min(2 * self._gap, _SELDOM)
