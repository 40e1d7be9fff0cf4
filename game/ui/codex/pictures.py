"""The picture that goes with a page."""

import pygame

from game.content.library import Content
from game.ui.art.sprites import Sprites
from game.view.codex.page import Page


class Pictures:
    def __init__(self, content: Content, sprites: Sprites) -> None:
        self._content, self._sprites = content, sprites

    def small(self, page: Page) -> pygame.Surface | None:
        art = page.facts.art or page.id
        if page.kind == "item":
            return self._sprites.icon(art)
        if page.kind in ("creature", "template", "pregen"):
            return self._sprites.figure(art)
        return None

    def large(self, page: Page) -> pygame.Surface | None:
        if page.kind in ("template", "pregen"):
            return self._sprites.portrait(page.facts.art or page.id)
        return self.small(page)
