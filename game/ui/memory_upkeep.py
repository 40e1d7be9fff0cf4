"""Keeps the program's memory small and its pauses short.

Garbage is collected straight after a change of screen, and then at growing intervals for as long as frames
are drawn. Idle moments are used to warm caches (see `cache_warming.py`).
"""

import gc
import sys
from typing import TYPE_CHECKING, Self

from game.base.memory import release_memory, share_heap
from game.ui.cache_warming import warm_caches
from game.ui.kit import Canvas

if TYPE_CHECKING:
    from game.ui.context import AppContext

_FIRST_INTERVAL, _MAX_INTERVAL = 0.5, 8.0  # seconds between collections, doubling from a change of screen
_IDLE_AFTER = 0.05  # seconds without a frame, after which the program counts as idle
_SWITCH_INTERVAL = 0.001  # seconds that a background thread may keep the GIL while a frame waits for it


class MemoryUpkeep:
    """A window layer that draws nothing. It is active inside `with MemoryUpkeep(app)`."""

    def __init__(self, app: "AppContext") -> None:
        self._app = app
        self._screen_id = 0
        self._until_collection: float | None = None
        self._interval = _FIRST_INTERVAL
        self._frozen = self._warm = False
        self._warming, self._since_frame = warm_caches(app), 0.0
        self._old_switch_interval = sys.getswitchinterval()

    def __enter__(self) -> Self:
        self._app.window.layers.append(self)
        sys.setswitchinterval(_SWITCH_INTERVAL)
        share_heap()
        return self

    def __exit__(self, *_: object) -> None:
        self._app.window.layers.remove(self)
        sys.setswitchinterval(self._old_switch_interval)
        gc.unfreeze()

    def update(self, seconds: float) -> bool:
        if self._app.loading:
            return False
        self._since_frame += seconds
        if not self._warm and self._since_frame > _IDLE_AFTER:
            self._warm = next(self._warming, None) is None
            self._app.window.pacer.mark_active()
        if self._until_collection is None:
            return False
        if not self._frozen:
            # The code and the content last for the whole run, and scanning them would take 200 ms.
            gc.freeze()
            self._frozen = True
        self._until_collection -= seconds
        if self._until_collection <= 0:
            self._until_collection = None
            release_memory()
        return False

    def draw(self, canvas: Canvas) -> None:
        """Schedules the next collection. An idle window makes no garbage, so only a frame schedules one."""
        self._since_frame = 0
        screen = id(next(iter(self._app.window.screens), None))
        if screen != self._screen_id:
            self._screen_id, self._until_collection, self._interval = screen, 0, _FIRST_INTERVAL / 2
        elif self._until_collection is None:
            self._until_collection = self._interval = min(2 * self._interval, _MAX_INTERVAL)
