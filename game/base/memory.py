"""Keeping the garbage collector out of the way, and giving freed memory back."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def no_collection() -> Iterator[None]:
    """Loading makes many objects and little garbage, and the collector would take a third of its time."""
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


def give_back() -> None:
    """Frees what only cycles hold. glibc would then keep the pages, unless asked for them."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
