"""The pictures that go with a page."""

import pygame

from game.base.errors import GameError
from game.content.library import Content
from game.ui.render.atlas.icons import place_icon
from game.ui.render.atlas.looks import load_atlas_looks
from game.ui.render.ground.looks import TILE
from game.ui.render.ground.painter import GroundPainter
from game.ui.render.sprites.library import Sprites
from game.ui.render.vista.painter import VistaSubject, paint_vista
from game.view.codex.page import Page
from game.view.codex.samples import Sample, region_sample, terrain_sample

_BANNER_TILES, _VISTA, _DUSK = (44, 12), (340, 80), 0.6


class Pictures:
    def __init__(self, content: Content, sprites: Sprites) -> None:
        self._content, self._sprites = content, sprites
        self._painted: dict[str, pygame.Surface | None] = {}

    def icon(self, page: Page) -> pygame.Surface | None:
        """Returns the icon for the page's row in the list."""
        match page.kind:
            case "template" | "pregen" | "companion" | "creature":
                return self._sprites.figure(page.facts.art or page.id)
            case "feature":
                return self._sprites.figure(self._content.feature[page.id].art or page.id)
            case "town" | "site":
                return place_icon(load_atlas_looks(self._content.assets), self._kind_of(page), page.id)
        return self._sprites.symbol(page.key)

    def _kind_of(self, place: Page) -> str:
        return (
            "site" if place.kind == "site" else "city" if self._content.town[place.id].city else "settlement"
        )

    def _vista_subject(self, page: Page) -> VistaSubject | None:
        content = self._content
        if page.kind == "land":
            return VistaSubject(content.land[page.id].ground, 1)
        if page.kind == "site" and content.site[page.id].count:
            lands = content.site[page.id].lands
        elif page.kind == "town":
            lands = content.town[page.id].lands
        else:
            return None
        return VistaSubject(
            content.land[lands[0]].ground if lands else "", _DUSK, (), self._kind_of(page), page.id
        )

    def thumbnail(self, page: Page) -> pygame.Surface | None:
        """Returns the picture that goes beside the page's name."""
        match page.kind:
            case "template" | "pregen":
                return self._sprites.portrait(page.facts.art or page.id)
            case "companion":
                return self._sprites.portrait(
                    page.facts.art or page.id, self._content.companion[page.id].face
                )
            case "terrain":
                if page.key not in self._painted:
                    self._painted[page.key] = self._paint(terrain_sample(self._content, page.id))
                return self._painted[page.key]
        return self.icon(page)

    def banner(self, page: Page) -> pygame.Surface | None:
        """Returns the wide picture that runs across the page, if it has one."""
        if subject := self._vista_subject(page):
            return paint_vista(self._content, subject, _VISTA)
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
