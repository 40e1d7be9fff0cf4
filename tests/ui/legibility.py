"""Finds text that a player could not read in full."""

from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

import pygame

from game.ui.kit import fonts
from game.ui.kit.canvas import Canvas
from game.ui.kit.hotspots import Frame
from game.ui.kit.theme import rgb

SLACK = 2
"""Logical units, for rounding."""


@dataclass
class Words:
    whole: str
    shown: str
    ink: pygame.Rect
    clip: pygame.Rect
    box: pygame.Rect | None
    """The panel or button that they start in."""
    samples: dict
    """Some of their pixels, as they were drawn."""
    covered: bool = False
    hidden: bool = False
    """Behind a panel that floats over them, such as a menu."""


class Proof:
    """All that one frame wrote where the player is looking: a dialog hides what was drawn before it."""

    def __init__(self):
        self.words, self.boxes, self.canvas = [], [], None

    @contextmanager
    def watching(self):
        text, outline, fill, block = Canvas.text, Canvas.outline, Canvas.fill, Frame.block
        panel = Canvas.panel

        def on_text(canvas, whole, pos, style="body", colour="ink", **placing):
            box = text(canvas, whole, pos, style, colour, **placing)
            self._note(canvas, whole, style, placing.get("width"), box)
            return box

        def on_outline(canvas, rect, *look, **more):
            self.boxes.append(canvas.pixels(rect))
            outline(canvas, rect, *look, **more)

        def on_fill(canvas, rect, colour, *look, **more):
            area = canvas.pixels(rect).clip(canvas.surface.get_clip())
            for words in self.words if rgb(colour).a > 200 and area.h > canvas.px(20) else ():
                words.covered |= area.colliderect(words.ink)
            if rgb(colour).a > 200 and area.h > canvas.px(40):
                self.boxes.append(canvas.pixels(rect))
            fill(canvas, rect, colour, *look, **more)

        def on_panel(canvas, rect, *look, **more):
            for words in self.words:
                words.hidden |= canvas.pixels(rect).colliderect(words.ink)
            return panel(canvas, rect, *look, **more)

        def on_block(frame):
            self.words, self.boxes = [], []
            block(frame)

        with (
            patch.multiple(Canvas, text=on_text, outline=on_outline, fill=on_fill, panel=on_panel),
            patch.object(Frame, "block", on_block),
        ):
            yield self

    def _note(self, canvas, whole, style, width, box):
        self.canvas, scale = canvas, canvas.scale
        shown = whole if width is None else fonts.shorten(whole, style, scale, width * scale + 0.5)
        image = fonts.render(shown, style, scale, "ink")
        ink = image.get_bounding_rect(128).move(image.get_rect(midleft=canvas.pixels(box).midleft).topleft)
        if ink:
            start = (ink.x + 1, ink.centery)
            home = next((each for each in reversed(self.boxes) if each.collidepoint(start)), None)
            surface, clip = canvas.surface, canvas.surface.get_clip()
            row = [(x, ink.centery) for x in range(ink.left, ink.right, max(1, ink.w // 40))]
            samples = {point: surface.get_at(point) for point in row if clip.collidepoint(point)}
            self.words.append(Words(whole, shown, ink, clip, home, samples))

    def faults(self):
        if not self.canvas:
            return ["nothing is written"]
        frame, screen = self.canvas.frame, self.canvas.surface.get_rect()
        slack = -2 * max(1, self.canvas.px(SLACK))
        scrolls = [spot.area for spot in frame.hotspots if spot.on_wheel]
        # A card may float over a map, which can be dragged out from under it.
        maps = [spot.area for spot in frame.hotspots if spot.on_mouse]
        found, seen = [], []
        for words in self.words:
            ink = words.ink.inflate(max(slack, 1 - words.ink.w), max(slack, 1 - words.ink.h))
            if any(area.contains(words.clip) for area in scrolls):
                # What is above or below comes into view by scrolling.
                ink = ink.clip(ink.x, words.clip.y, ink.w, words.clip.h)
            if not ink or self._erased(words):
                continue
            name = repr(words.shown)
            if not screen.contains(ink):
                found.append(f"{name} is off the screen")
            elif not words.clip.contains(ink) and not frame.on_text:
                found.append(f"{name} is cut off")
            elif words.box and not words.box.contains(ink):
                found.append(f"{name} spills out of its box")
            elif words.hidden or (words.covered and words.clip in maps):
                continue
            elif words.covered:
                found.append(f"{name} is painted over")
            elif words.shown != words.whole and not self._tells(frame.tip_at(ink.center), words.whole):
                found.append(f"{name} is shortened with no tooltip")
            # The same words drawn twice, a little apart, are a drop shadow.
            found += [
                f"{name} overlaps {other!r}"
                for other, area in seen
                if area.colliderect(ink) and other != words.shown
            ]
            seen.append((words.shown, ink.clip(words.clip)))
        return found

    def _erased(self, words):
        """Wholly behind a picture, so nothing of them is left to misread."""
        now = self.canvas.surface.get_at
        return words.samples and all(now(point) != was for point, was in words.samples.items())

    def _tells(self, tip, whole):
        return tip and whole.strip() in f"{tip.title} {tip.text}"


def faults(window):
    """Draws the window afresh, and says what is wrong with its text."""
    window.step(60)  # for a toast to go
    with Proof().watching() as proof:
        window.redraw()
        window.step(0)
    return proof.faults()
