"""Loads the content and the engine on a background thread, while the title screen stays responsive."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from typing import TYPE_CHECKING

from game.base.memory import gc_paused

if TYPE_CHECKING:
    from game.content.library import Content


def _load(mods: Sequence[str]) -> "Content":
    with gc_paused():
        from game.content.loading import load_content

        import_module("game.session.game")
        return load_content(mods)


def preload(mods: Sequence[str]) -> "Future[Content]":
    loader = ThreadPoolExecutor(1, "content")
    future = loader.submit(_load, mods)
    loader.shutdown(wait=False)
    return future
