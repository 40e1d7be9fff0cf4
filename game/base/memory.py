"""Keeping the garbage collector out of the way, emptying caches, and giving freed memory back."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

_M_ARENA_MAX = -8  # glibc's `mallopt` option for the most heaps that it may make


class _Cache(Protocol):
    def cache_clear(self) -> None: ...


_Cached = TypeVar("_Cached", bound=_Cache)


class CacheGroup:
    """A group of caches that are emptied together. Decorate an `lru_cache` with it to add that cache."""

    def __init__(self) -> None:
        self.forgetters: list[Callable[[], None]] = []

    def __call__(self, cached: _Cached) -> _Cached:
        self.forgetters.append(cached.cache_clear)
        return cached

    def end(self) -> None:
        for forget in self.forgetters:
            forget()


for_screen = CacheGroup()
"""Ends when one screen gives way to another."""
for_place = CacheGroup()
"""Ends when a field, a site or a town is left."""


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pauses the garbage collector, which would take a third of loading time and find little."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if not gc.get_freeze_count():
                # This moves all that was made to the oldest generation, without looking at any of it.
                gc.freeze()
                gc.unfreeze()
            gc.enable()


def release_memory() -> None:
    """Collects reference cycles, then asks glibc to return the freed pages to the system.

    Returning them lowers the memory in use during play by about 10 MiB.
    """
    gc.collect()
    _ask_glibc("malloc_trim", 0)


def share_heap() -> None:
    """Makes all threads share one of glibc's heaps, so that each can reuse what another has freed.

    That lowers the peak that `wasteworld bench window` reports by about 10 MiB.
    """
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux":
        import ctypes

        if function := getattr(ctypes.CDLL(None), name, None):
            function(*arguments)
