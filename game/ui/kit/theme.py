"""Colours, fonts and text styles, read from the theme file."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import pygame

from game.base.errors import GameError, suggestion
from game.base.folders import ASSETS
from game.base.memory import CacheGroup
from game.content.reading.files import parse_file

Colour = str | tuple[int, int, int] | tuple[int, int, int, int]
"""A name from the theme, "#rrggbb", "#rrggbbaa" or channels."""


@dataclass(frozen=True)
class TextStyle:
    """`font` and `fallback` are file paths. `size` and the `line` height are in logical units."""

    font: str
    fallback: str
    size: int
    line: int


@dataclass(frozen=True)
class Theme:
    colours: dict[str, pygame.Color]
    colour_blind: dict[str, pygame.Color]
    styles: dict[str, TextStyle]


@cache
def theme() -> Theme:
    path = ASSETS / "theme.toml"
    try:
        raw = parse_file(str(path), path.read_bytes()).tables
        fonts = raw["fonts"]
        paths = {name: str(files(font["package"]) / font["file"]) for name, font in fonts.items()}
        styles = {}
        for name, entry in raw["styles"].items():
            fallback = fonts[entry["font"]].get("fallback", entry["font"])
            styles[name] = TextStyle(paths[entry["font"]], paths[fallback], entry["size"], entry["line"])
        colours, changes = (
            {name: pygame.Color(code) for name, code in raw[table].items()}
            for table in ("colours", "colour_blind")
        )
        return Theme(colours, colours | changes, styles)
    except KeyError as error:
        raise GameError(f"{path}: {error} is missing.") from error
    except (OSError, ValueError, TypeError, ImportError) as error:
        raise GameError(f"{path}: {error}") from error


class _Palette:
    colour_blind = False


for_palette = CacheGroup()
"""Marks a cache whose results hold the theme's colours, to be emptied when the palette changes."""


def use_palette(colour_blind: bool) -> None:
    if colour_blind != _Palette.colour_blind:
        _Palette.colour_blind = colour_blind
        for_palette.end()


@for_palette
@lru_cache(maxsize=1024)
def rgb(colour: Colour) -> pygame.Color:
    if not isinstance(colour, str) or colour.startswith("#"):
        return pygame.Color(colour)
    colours = theme().colour_blind if _Palette.colour_blind else theme().colours
    if colour not in colours:
        raise GameError(f"The theme has no colour '{colour}'.{suggestion(colour, colours)}")
    return colours[colour]


@cache
def text_style(name: str) -> TextStyle:
    styles = theme().styles
    if name not in styles:
        raise GameError(f"The theme has no text style '{name}'.{suggestion(name, styles)}")
    return styles[name]
