"""Draws one codex page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from math import ceil

import pygame
from pygame import Rect

from game.ui import kit
from game.ui.screens.codex.pictures import Pictures
from game.view.codex.book import Codex
from game.view.codex.page import CATEGORY, Page, Rows, Section
from game.view.wording.phrases import link, spans

_THUMBNAIL_SIZE, _BANNER_HEIGHT, _LABEL_WIDTH, _GAP = 128, 210, 132, 16
_RULING_TIP = "The tabletop rules are silent or unclear here. This is what the game does."


class PagePainter:
    """Lays a page out downwards from the top of `room`; `y` is how far it has got."""

    def __init__(self, canvas: kit.Canvas, room: Rect, codex: Codex, follow: Callable[[str], object]) -> None:
        self._canvas, self._room, self._codex, self._follow = canvas, room, codex, follow
        self.y = room.y

    def draw(self, page: Page, pictures: Pictures) -> None:
        self._head(page, pictures.thumbnail(page))
        if banner := pictures.banner(page):
            self._banner(banner)
        self._stats(page.facts.stats)
        if page.ruling:
            self._ruling(page.ruling)
        self._table(page.facts.figures)
        for section in page.sections:
            self._section(section)
        linked = set(page.links())
        others = [other for other in self._codex.see_also(page.key) if other.key not in linked]
        rows = [
            (CATEGORY[kind].title, ", ".join(link(other.key, other.name) for other in pages))
            for kind, pages in groupby(others, lambda other: other.kind)
        ]
        if rows:
            self._section(Section("See also", rows=rows))

    def _prose(self, words: str) -> list[kit.TextRun]:
        """Turns text with link markup into runs, in which links to codex pages can be clicked."""
        runs: list[kit.TextRun] = []
        for text, key in spans(words):
            if target := self._codex.pages.get(key):
                tip = kit.Tooltip(target.name, target.text or target.ruling)
                runs.append(kit.TextRun(text, on_click=partial(self._follow, key), tip=tip))
            elif runs and text[0] in ",.;)":
                # A line may break between runs, and must not start with a comma.
                runs[-1:] = [replace(runs[-1], text=runs[-1].text + text[0]), kit.TextRun(text[1:])]
            else:
                runs.append(kit.TextRun(text))
        return runs

    def _head(self, page: Page, picture: pygame.Surface | None) -> None:
        canvas, room, bottom = self._canvas, self._room.copy(), self.y
        if picture:
            thumbnail = Rect(
                kit.cut_left(room, _THUMBNAIL_SIZE, 20).topleft, (_THUMBNAIL_SIZE, _THUMBNAIL_SIZE)
            )
            canvas.fill(thumbnail, "track", 6)
            if page.kind == "terrain":
                self._cover(picture, thumbnail.inflate(-2, -2))
            else:
                with canvas.clip(thumbnail):
                    canvas.sprite(picture, thumbnail.inflate(-12, -12))
            canvas.outline(thumbnail, "line", 6)
            bottom = thumbnail.bottom
        category_line = " · ".join(
            dict.fromkeys(filter(None, [CATEGORY[page.kind].singular, page.facts.group]))
        )
        y = canvas.text(category_line.upper(), room.topleft, "small_bold", "dim", width=room.w).bottom
        y = kit.paragraph(canvas, (room.x, y, room.w, 0), page.name, "title", "amber").bottom + 4
        y = kit.paragraph(canvas, (room.x, y, room.w, 0), page.text, "large").bottom
        self.y = max(y, bottom) + _GAP

    def _cover(self, picture: pygame.Surface, box: Rect) -> None:
        """Fills the box with the picture, scaled by a whole number and cropped to fit."""
        canvas = self._canvas
        area = canvas.pixels(box)
        times = ceil(max(area.w / picture.width, area.h / picture.height))
        with canvas.clip(box):
            if canvas.surface.get_clip():
                grown = pygame.transform.scale_by(picture, times)
                canvas.surface.blit(grown, grown.get_rect(center=area.center))

    def _banner(self, picture: pygame.Surface) -> None:
        box = Rect(self._room.x, self.y, self._room.w, _BANNER_HEIGHT)
        self._cover(picture, box)
        self._canvas.outline(box, radius=0)
        self.y = box.bottom + _GAP

    def _stats(self, stats: Rows) -> None:
        canvas, x = self._canvas, self._room.x
        for label, value in stats:
            width = max(36, canvas.text_width(label, "small"), canvas.text_width(value, "heading")) + 28
            if x > self._room.x and x + width > self._room.right:
                x, self.y = self._room.x, self.y + 62
            tile = Rect(x, self.y, min(width, self._room.w), 56)
            canvas.fill(tile, "raised", 5)
            canvas.outline(tile)
            canvas.text(label, (tile.centerx, tile.y + 6), "small", "dim", anchor="midtop")
            canvas.text(value, (tile.centerx, tile.y + 24), "heading", anchor="midtop", width=tile.w - 8)
            x = tile.right + 6
        if stats:
            self.y += 56 + _GAP

    def _ruling(self, ruling: str) -> None:
        canvas, room = self._canvas, self._room
        box = Rect(room.x, self.y, room.w, kit.paragraph_height(canvas, ruling, room.w - 32) + 42)
        canvas.fill(box, "raised", 5)
        canvas.fill((box.x, box.y, 3, box.h), "violet")
        canvas.text("RULING", (box.x + 16, box.y + 10), "small_bold", "violet", tip=_RULING_TIP)
        kit.paragraph(canvas, (box.x + 16, box.y + 30, box.w - 32, 0), ruling)
        self.y = box.bottom + _GAP

    def _table(self, rows: Rows) -> None:
        """Draws rows with a label at the left and text at the right."""
        canvas, room = self._canvas, self._room
        for index, (label, words) in enumerate(rows):
            if index:
                canvas.line((room.x, self.y - 4), (room.right - 1, self.y - 4), "track")
            left = kit.paragraph(canvas, (room.x, self.y, _LABEL_WIDTH - 8, 0), label, "body", "dim")
            right = kit.paragraph(
                canvas, (room.x + _LABEL_WIDTH, self.y, room.w - _LABEL_WIDTH, 0), self._prose(words)
            )
            self.y = max(left.bottom, right.bottom) + 8
        if rows:
            self.y += _GAP - 6

    def _section(self, section: Section) -> None:
        canvas, room = self._canvas, self._room
        head = canvas.text(section.heading, (room.x, self.y), "heading", "amber", width=room.w)
        canvas.line((min(head.right + 12, room.right), head.centery + 1), (room.right, head.centery + 1))
        self.y = head.bottom + 6
        if section.text:
            self.y = kit.paragraph(canvas, (room.x, self.y, room.w, 0), section.text, "italic").bottom + 8
        for line in section.lines:
            canvas.fill((room.x + 3, self.y + 8, 5, 5), "faint", 2)
            self.y = (
                kit.paragraph(canvas, (room.x + 18, self.y, room.w - 18, 0), self._prose(line)).bottom + 5
            )
        if section.lines:
            self.y += _GAP - 4
        self._table(section.rows)
