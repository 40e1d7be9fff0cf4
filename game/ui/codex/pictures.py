"""The pictures that go with a page."""

import pygame

from game.base.errors import GameError
from game.content.library import Content
from game.ui.art.sprites import Sprites
from game.ui.ground.looks import TILE
from game.ui.ground.painter import GroundPainter
from game.view.codex.page import Page
from game.view.codex.samples import Sample, region_sample, terrain_sample

_BANNER_TILES = (44, 12)


class Pictures:
    def __init__(self, content: Content, sprites: Sprites) -> None:
        self._content, self._sprites = content, sprites
        self._painted: dict[str, pygame.Surface | None] = {}

    def icon(self, page: Page) -> pygame.Surface | None:
        """For its row in the list."""
        match page.kind:
            case "template" | "pregen" | "creature":
                return self._sprites.figure(page.facts.art or page.id)
            case "feature":
                return self._sprites.figure(self._content.feature[page.id].art or page.id)
        return self._sprites.symbol(page.key)

    def plate(self, page: Page) -> pygame.Surface | None:
        """To stand beside its name."""
        match page.kind:
            case "template" | "pregen":
                return self._sprites.portrait(page.facts.art or page.id)
            case "terrain":
                if page.key not in self._painted:
                    self._painted[page.key] = self._paint(terrain_sample(self._content, page.id))
                return self._painted[page.key]
        return self.icon(page)

    def banner(self, page: Page) -> pygame.Surface | None:
        """To run across the page."""
        if page.kind != "biome":
            return None
        if page.key not in self._painted:
            try:
                self._painted[page.key] = self._paint(region_sample(self._content, page.id, _BANNER_TILES))
            except GameError:
                # A mod's region that cannot be generated is reported when a fight needs it.
                self._painted[page.key] = None
        return self._painted[page.key]

    def _paint(self, sample: Sample) -> pygame.Surface:
        picture = pygame.Surface((sample.size[0] * TILE, sample.size[1] * TILE), depth=32)
        GroundPainter(sample.ground, self._content.terrain, self._content.assets).draw(
            picture, picture.get_rect(), sample.corner, TILE
        )
        return picture
