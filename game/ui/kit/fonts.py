"""Measures and renders text, in real pixels.

Text is rendered a word at a time, and the words are cached. SDL caches few glyphs, so in a whole line they
evict each other and are hinted over and over, which takes up to a hundred times as long.
"""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

import pygame

from game.base.memory import for_screen
from game.ui.kit.theme import Colour, for_palette, rgb, text_style

_END_OF_LATIN = "\u0370"
_WORDS = re.compile(r"[^ ]+ *| +")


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
    """Returns the style's font, or its fallback font if the text has letters that are not Latin."""
    chosen = text_style(style)
    foreign = not text.isascii() and any(c >= _END_OF_LATIN and c.isalpha() for c in text)
    return _load(chosen.fallback if foreign else chosen.font, max(1, round(chosen.size * scale)))


@lru_cache(maxsize=4096)
def _width(word: str, font: pygame.Font) -> int:
    return font.size(word)[0]


@lru_cache(maxsize=768)
def _render_word(word: str, font: pygame.Font) -> tuple[pygame.Surface, int]:
    """Returns the word drawn in white, and the pixels by which a tall accent has raised its top."""
    image = font.render(word, True, "white")
    tops = [glyph[3] for glyph in font.metrics(word) if glyph] if image.height > font.get_height() else []
    return image, max(0, max(tops, default=0) - font.get_ascent())


@lru_cache(maxsize=4096)
def measure(text: str, style: str, scale: float) -> int:
    font = _font(text, style, scale)
    return sum(_width(word, font) for word in _WORDS.findall(printable(text)))


@for_screen
@for_palette
@lru_cache(maxsize=512)
def render(text: str, style: str, scale: float, colour: Colour) -> pygame.Surface:
    font = _font(text, style, scale)
    words = [_render_word(word, font) for word in _WORDS.findall(printable(text)) if _width(word, font)]
    top = max((rise for _, rise in words), default=0)
    height = max((top - rise + image.height for image, rise in words), default=font.get_height())
    line, x = pygame.Surface((sum(image.width for image, _ in words), height), pygame.SRCALPHA), 0
    for image, rise in words:
        x += line.blit(image, (x, top - rise)).w
    line.fill(rgb(colour), special_flags=pygame.BLEND_RGBA_MULT)
    return line


def characters_that_fit(text: str, style: str, scale: float, pixels: float, ending: str = "") -> int:
    """How many characters fit in the width, leaving room for the ending."""
    lengths = range(1, min(len(text), max(0, int(pixels))) + 1)
    return bisect_right(lengths, pixels, key=lambda n: measure(text[:n] + ending, style, scale))


@lru_cache(maxsize=4096)
def shorten(text: str, style: str, scale: float, pixels: float) -> str:
    if measure(text, style, scale) <= pixels:
        return text
    return text[: characters_that_fit(text, style, scale, pixels, "…")].rstrip() + "…"
