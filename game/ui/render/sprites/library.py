"""Finished sprites by art name, at one surface pixel to one art pixel."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import pygame

from game.base.errors import GameError
from game.ui.render.sprites import faces, poses
from game.ui.render.sprites.definitions import Kind
from game.ui.render.sprites.drawings import Drawing, Pixels, to_drawing
from game.ui.render.sprites.face_recipes import FaceRecipe
from game.ui.render.sprites.files import FALLBACK, SpriteFiles, read_sprite_files

if TYPE_CHECKING:
    from game.content.library import Content

_MOST_KEPT = 4000  # every person has pictures of their own, so the cache needs a limit
_SIDES = {"icon": 18, "power": 18, "status": 14, "mark_trait": 14, "portrait": 34}
_SYMBOLS: dict[str, Kind] = {"item": "icon", "power": "power", "status": "status", "mark_trait": "mark_trait"}


class Sprites:
    """Reads the files on first use. Surfaces are cached and shared, so copy one before drawing on it."""

    def __init__(self, content: "Content | None" = None) -> None:
        """Without content, it has only the game's own sprites."""
        self._content = content
        self._made: dict[tuple[object, ...], pygame.Surface] = {}

    def has(self, kind: str, art: str) -> bool:
        """Whether this art has a sprite, and so needs no fallback. A ride also counts as a figure."""
        return bool(self._find(kind, art)) or (kind == "figure" and self._parked(art))

    def one_of(self, art: str, lot: int) -> str:
        """Picks a variant of a figure: `art`, `art_2`, `art_3` and so on. `lot` decides which."""
        drawn = 1
        while self.has("figure", f"{art}_{drawn + 1}"):
            drawn += 1
        return f"{art}_{lot % drawn + 1}" if lot % drawn else art

    def figure(
        self,
        art: str,
        *,
        weapon: str | None = None,
        armor: str | None = None,
        ride: str | None = None,
        flip: bool = False,
        face: int = 0,
        signs: tuple[str, ...] = (),
    ) -> pygame.Surface:
        """Returns a figure, facing right unless flipped, with its feet at the surface's bottom middle.

        `signs` is the art of what its owner wears. Each that has a `sign` sprite is drawn over it.
        """

        def make() -> pygame.Surface:
            if flip:
                facing_right = self.figure(art, weapon=weapon, armor=armor, ride=ride, face=face, signs=signs)
                return pygame.transform.flip(facing_right, True, False)
            body, ink = self._body(art, armor, face, signs), self._sheets.palette.outline
            held = poses.in_hand(body, self._drawing("held", weapon), ink) if weapon is not None else {}
            if ride is None:
                return poses.standing(
                    self._outlined(body) | held, poses.feet(self._body(art, face=face).pixels)
                )
            mount = self._drawing("ride", ride)
            return poses.standing(poses.mounted(body, held, mount, ink), poses.feet(mount.pixels))

        return self._cached(("figure", art, weapon, armor, ride, flip, face, signs), make)

    def fallen(
        self,
        art: str,
        *,
        armor: str | None = None,
        face: int = 0,
        hurt: bool = True,
        signs: tuple[str, ...] = (),
    ) -> pygame.Surface:
        """The figure's remains, anchored like the figure."""

        def make() -> pygame.Surface:
            if remains := self._find_for_figure("fallen", art):
                pixels = self._outlined(self._drawing("fallen", remains))
            else:
                pixels = poses.lying(self._body(art, armor, face, signs), self._sheets.palette.outline, hurt)
            return poses.standing(pixels, poses.bounds(pixels).centerx)

        return self._cached(("fallen", art, armor, face, hurt, signs), make)

    def icon(self, art: str) -> pygame.Surface:
        """Returns an item's icon, 16 by 16 inside its outline."""
        return self._square("icon", art)

    def symbol(self, page: str) -> pygame.Surface | None:
        """The icon for the page key of an item, a power or a status, such as "status.burning"."""
        subject, _, name = page.partition(".")
        if subject == "item" and self._content and name in self._content.item:
            name = self._content.item[name].art or name
        if subject == "substance" and self._content and name in self._content.substance:
            subject, name = "status", self._content.substance[name].status
        return self._square(_SYMBOLS[subject], name) if subject in _SYMBOLS else None

    def has_bust(self, art: str, face: int = 0) -> bool:
        return bool(self._recipe(art, face) or self._find_for_figure("portrait", art))

    def portrait(self, art: str, face: int = 0, signs: tuple[str, ...] = ()) -> pygame.Surface:
        """Returns a bust, 32 by 32 inside its outline, or the whole figure if there is no bust.

        `face` is the seed of a face that is built from parts. With 0, it is the bust as it was drawn.
        """
        if recipe := self._recipe(art, face):
            return self._cached(("face", art, face, signs), lambda: self._built_bust(recipe, face, signs))
        if bust := self._find_for_figure("portrait", art):
            return self._cached(("portrait", bust, signs), lambda: self._drawn_bust(bust, signs))
        return self.figure(art, signs=signs)

    @cached_property
    def _sheets(self) -> SpriteFiles:
        return read_sprite_files(self._content.assets if self._content else ())

    def _cached(self, key: tuple[object, ...], make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key not in self._made:
            if len(self._made) >= _MOST_KEPT:
                self._made.clear()
            self._made[key] = make()
        return self._made[key]

    def _square(self, kind: Kind, art: str) -> pygame.Surface:
        return self._cached(
            (kind, art), lambda: poses.centred(self._outlined(self._drawing(kind, art)), _SIDES[kind])
        )

    def _recipe(self, art: str, face: int) -> FaceRecipe | None:
        recipes = self._sheets.faces
        return recipes.get(art) or recipes.get(self._find("figure", art) or "") if face else None

    def _bust_signs(self, signs: tuple[str, ...]) -> Pixels:
        names = (self._find("bust_sign", art) for art in signs)
        pixels: Pixels = {}
        for name in filter(None, names):
            pixels |= faces.layer(self._sheets, "bust_sign", name)
        return pixels

    def _drawn_bust(self, bust: str, signs: tuple[str, ...]) -> pygame.Surface:
        pixels = self._drawing("portrait", bust).pixels | self._bust_signs(signs)
        return poses.centred(poses.outlined(pixels, self._sheets.palette.outline), _SIDES["portrait"])

    def _built_bust(self, recipe: FaceRecipe, face: int, signs: tuple[str, ...]) -> pygame.Surface:
        # It is not centred, so that every face has its eyes on the same line.
        surface = pygame.Surface((_SIDES["portrait"], _SIDES["portrait"]), pygame.SRCALPHA)
        bust = faces.bust(self._sheets, recipe, face) | self._bust_signs(signs)
        pixels = poses.outlined(bust, self._sheets.palette.outline)
        for (x, y), colour in pixels.items():
            surface.set_at((x + 1, y + 1), colour)
        return surface

    def _find(self, kind: str, art: str) -> str | None:
        return self._sheets.find(kind, art, self._content.parents if self._content else {})

    def _find_for_figure(self, kind: Kind, art: str) -> str | None:
        """Finds the portrait or remains for `art`, or else for the figure that it is drawn with."""
        return self._find(kind, art) or self._find(kind, self._find("figure", art) or art)

    def _parked(self, art: str) -> bool:
        """Whether `art` has only a ride's sprite, which is then shown without a rider."""
        return bool(self._find("ride", art)) and not self._find("figure", art)

    def _body(
        self, art: str, armor: str | None = None, face: int = 0, signs: tuple[str, ...] = ()
    ) -> Drawing:
        if self._parked(art):
            return replace(self._drawing("ride", art), mark=None)
        body = self._drawing("figure", art)
        if recipe := self._recipe(art, face):
            body = faces.matching_figure(self._sheets, recipe, face, body)
        layers = [self._drawing("worn", armor)] if armor else []
        layers += [self._drawing("sign", name) for name in signs if self._find("sign", name)]
        return poses.dressed(body, *layers)

    def _drawing(self, kind: Kind, art: str) -> Drawing:
        for definition in self._sheets.choices(kind, self._find(kind, art) or FALLBACK):
            if drawing := to_drawing(definition):
                return drawing
        raise GameError(f"No sprite file draws {kind}.{FALLBACK}, the fallback.")

    def _outlined(self, drawing: Drawing) -> Pixels:
        return poses.outlined(drawing.pixels, self._sheets.palette.outline)
