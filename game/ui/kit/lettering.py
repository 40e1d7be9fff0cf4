"""Text measured and rendered in real pixels."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache

import pygame

from game.base.memory import for_screen
from game.ui.kit.theme import Colour, rgb, text_style, tinted

_END_OF_LATIN = "\u0370"


def printable(text: str) -> str:
    """The text on one line, without the control and zero-width characters that SDL refuses."""
    if text.isprintable():
        return text
    spaced = (" " if c.isspace() and c != "\xa0" else c for c in text)
    return "".join(c for c in spaced if not unicodedata.category(c).startswith("C"))


@lru_cache(maxsize=64)
def _load(path: str, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(path, pixels)


def _font(text: str, style: str, scale: float) -> pygame.Font:
    chosen = text_style(style)
    foreign = not text.isascii() and any(c >= _END_OF_LATIN and c.isalpha() for c in text)
    return _load(chosen.fallback if foreign else chosen.font, max(1, round(chosen.size * scale)))


@lru_cache(maxsize=8192)
def measure(text: str, style: str, scale: float) -> int:
    return _font(text, style, scale).size(printable(text))[0]


@for_screen
@tinted
@lru_cache(maxsize=512)
def render(text: str, style: str, scale: float, colour: Colour) -> pygame.Surface:
    font = _font(text, style, scale)
    if not measure(text, style, scale):
        return pygame.Surface((0, font.get_height()), pygame.SRCALPHA)
    return font.render(printable(text), True, rgb(colour))


def fitting(text: str, style: str, scale: float, pixels: float, ending: str = "") -> int:
    """How many characters fit in the width, leaving room for the ending."""
    lengths = range(1, min(len(text), max(0, int(pixels))) + 1)
    return bisect_right(lengths, pixels, key=lambda n: measure(text[:n] + ending, style, scale))


@lru_cache(maxsize=4096)
def shorten(text: str, style: str, scale: float, pixels: float) -> str:
    if measure(text, style, scale) <= pixels:
        return text
    return text[: fitting(text, style, scale, pixels, "…")].rstrip() + "…"
