"""A scrolling area, for content that is taller than its box."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from pygame import Rect
from pygame.typing import RectLike

from game.ui.kit.canvas import Canvas
from game.ui.kit.hotspots import Action, Mouse

GUTTER = 14  # the width kept for the scrollbar
_SCROLL_STEP = 56


@dataclass
class ScrollState:
    """With `follow`, a view that is at the end stays there as the content grows, as a log should."""

    offset: int = 0
    follow: bool = False
    limit: int = 0
    """The largest offset. It is 0 if the content fits."""

    def scroll(self, distance: int) -> None:
        self.offset = max(0, min(self.limit, self.offset + distance))

    def fit(self, limit: int) -> None:
        """Sets the largest offset, and keeps the offset within it."""
        at_end = self.follow and self.offset >= self.limit
        self.limit = max(0, limit)
        self.scroll(self.limit if at_end else 0)


@contextmanager
def scroll_area(
    canvas: Canvas,
    rect: RectLike,
    state: ScrollState,
    height: int,
    *,
    keys: bool = True,
    moves: Mapping[str, Action] | None = None,
) -> Iterator[Rect]:
    """Yields the rectangle to draw the whole content in, already shifted and clipped.

    The arrow and page keys, or `moves` in their place, work if `keys` is set or the area has the focus.
    """
    box = Rect(rect)
    state.fit(height - box.h)
    if moves is None:
        page = max(_SCROLL_STEP, box.h - _SCROLL_STEP)
        steps = {"up": -_SCROLL_STEP, "down": _SCROLL_STEP, "pageup": -page, "pagedown": page}
        steps |= {"home": -height, "end": height}
        moves = {key: partial(state.scroll, step) for key, step in steps.items() if state.limit}
    if keys:
        canvas.frame.keys.update(moves)
    canvas.hotspot(
        box, on_wheel=lambda turn: state.scroll(-turn * _SCROLL_STEP), keys=moves, focusable=bool(moves)
    )
    with canvas.clip(box):
        yield Rect(box.x, box.y - state.offset, box.w - (GUTTER if state.limit else 0), height)
    if state.limit:
        _scrollbar(canvas, Rect(box.right - GUTTER, box.y, GUTTER, box.h), state, height)


def _scrollbar(canvas: Canvas, track: Rect, state: ScrollState, height: int) -> None:
    thumb = min(track.h, max(28, track.h * track.h // max(1, height)))
    travel = max(1, track.h - thumb)

    def on_mouse(mouse: Mouse) -> None:
        if mouse.kind in ("click", "drag"):
            along = (mouse.pos[1] / canvas.scale - thumb / 2) / travel
            state.scroll(round(along * state.limit) - state.offset)

    canvas.fill((track.right - 7, track.y, 6, track.h), "track", 3)
    top = track.y + travel * state.offset // state.limit
    canvas.fill((track.right - 7, top, 6, thumb), "dim" if canvas.hovered(track) else "faint", 3)
    canvas.region(track, on_mouse)
    canvas.hotspot(track, on_wheel=lambda turn: state.scroll(-turn * _SCROLL_STEP), focusable=False)
