"""Divides rectangles. The `cut_` functions return a strip and shrink the rectangle they were given."""

from pygame import Rect


def cut_top(rect: Rect, height: int, gap: int = 8) -> Rect:
    strip = Rect(rect.x, rect.y, rect.w, height)
    rect.update(rect.x, rect.y + height + gap, rect.w, max(0, rect.h - height - gap))
    return strip


def cut_bottom(rect: Rect, height: int, gap: int = 8) -> Rect:
    strip = Rect(rect.x, rect.bottom - height, rect.w, height)
    rect.h = max(0, rect.h - height - gap)
    return strip


def cut_left(rect: Rect, width: int, gap: int = 8) -> Rect:
    strip = Rect(rect.x, rect.y, width, rect.h)
    rect.update(rect.x + width + gap, rect.y, max(0, rect.w - width - gap), rect.h)
    return strip


def cut_right(rect: Rect, width: int, gap: int = 8) -> Rect:
    strip = Rect(rect.right - width, rect.y, width, rect.h)
    rect.w = max(0, rect.w - width - gap)
    return strip


def columns(rect: Rect, *widths: int, gap: int = 8) -> list[Rect]:
    """Columns side by side. Those of width 0 share what the others leave."""
    spare = rect.w - sum(widths) - gap * (len(widths) - 1)
    rest = rect.copy()
    return [cut_left(rest, width or spare // widths.count(0), gap) for width in widths]
