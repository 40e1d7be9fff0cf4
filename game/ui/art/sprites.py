"""Finished sprites by art name, at one surface pixel to one art pixel."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import pygame

from game.base.errors import GameError
from game.base.folders import ASSETS
from game.content.assets import Asset
from game.ui.art import poses
from game.ui.art.sheets import Drawing, Kind, Palette, read_drawings, read_palette

ICON_SIDE = 18
PORTRAIT_SIDE = 34
FALLBACK = "unknown"


class Sprites:
    """Reads the files on first use. Surfaces are cached and shared, so copy one before drawing on it."""

    def __init__(self, folder: Path = ASSETS / "sprites", modded: Sequence[Asset] = ()) -> None:
        self._modded = modded
        self._folder = folder
        self._made: dict[tuple[object, ...], pygame.Surface] = {}

    def has(self, kind: str, art: str) -> bool:
        """Whether this art is drawn, rather than a fallback. A parked ride counts as a figure."""
        return (kind, art) in self._drawings or (kind == "figure" and self._parked(art))

    def figure(
        self, art: str, *, weapon: str | None = None, ride: str | None = None, flip: bool = False
    ) -> pygame.Surface:
        """Facing right unless flipped, with its feet at the surface's bottom middle."""

        def make() -> pygame.Surface:
            if flip:
                return pygame.transform.flip(self.figure(art, weapon=weapon, ride=ride), True, False)
            body, ink = self._body(art), self._palette.outline
            armed = weapon is not None and not self._parked(art)
            held = poses.in_hand(body, self._drawing("held", weapon), ink) if armed else {}
            if ride is None:
                return poses.standing(poses.outlined(body.pixels, ink) | held, poses.feet(body.pixels))
            mount = self._drawing("ride", ride)
            return poses.standing(poses.mounted(body, held, mount, ink), poses.feet(mount.pixels))

        return self._cached(("figure", art, weapon, ride, flip), make)

    def fallen(self, art: str) -> pygame.Surface:
        """The figure's remains, anchored like the figure."""

        def make() -> pygame.Surface:
            if self.has("fallen", art):
                pixels = self._outlined(self._drawing("fallen", art))
            else:
                body = self._body(art)
                biped = body.mark is not None and not self._parked(art)
                pixels = poses.lying(body, self._palette.outline, biped=biped)
            return poses.standing(pixels, poses.bounds(pixels).centerx)

        return self._cached(("fallen", art), make)

    def icon(self, art: str) -> pygame.Surface:
        """16 by 16 inside its outline."""
        return self._cached(
            ("icon", art), lambda: poses.centred(self._outlined(self._drawing("icon", art)), ICON_SIDE)
        )

    def portrait(self, art: str) -> pygame.Surface:
        """A bust, 32 by 32 inside its outline, or else the figure."""
        if not self.has("portrait", art):
            return self.figure(art)
        return self._cached(
            ("portrait", art),
            lambda: poses.centred(self._outlined(self._drawing("portrait", art)), PORTRAIT_SIDE),
        )

    @cached_property
    def _palette(self) -> Palette:
        return read_palette(self._folder)

    @cached_property
    def _drawings(self) -> dict[tuple[str, str], Drawing]:
        return read_drawings(self._folder, self._palette)

    def _cached(self, key: tuple[object, ...], make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def _parked(self, art: str) -> bool:
        return ("ride", art) in self._drawings and ("figure", art) not in self._drawings

    def _body(self, art: str) -> Drawing:
        return self._drawing("ride" if self._parked(art) else "figure", art)

    def _drawing(self, kind: Kind, art: str | None) -> Drawing:
        found = self._drawings.get((kind, art or FALLBACK)) or self._drawings.get((kind, FALLBACK))
        if found is None:
            raise GameError(f"No sprite file in {self._folder} draws {kind}.{FALLBACK}, the fallback.")
        return found

    def _outlined(self, drawing: Drawing) -> poses.Pixels:
        return poses.outlined(drawing.pixels, self._palette.outline)
