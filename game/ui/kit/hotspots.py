"""The record that drawing a frame produces: the areas and keys that respond to input."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import pygame

from game.ui.kit.input.guard import Question
from game.ui.kit.theme import Colour

Action = Callable[[], object]


@dataclass(frozen=True)
class Tooltip:
    """A tooltip. A row is a label, a value and, if wanted, the value's colour."""

    title: str = ""
    text: str = ""
    rows: Sequence[tuple[str, str] | tuple[str, str, Colour]] = ()

    def covers(self, line: str) -> bool:
        """Returns whether the tooltip already says what `line` says.

        It does if its title and text contain the line, or if it has several rows and all their labels are in
        the line.
        """
        listed = len(self.rows) > 1 and all(row[0] in line for row in self.rows)
        return listed or line in f"{self.title} {self.text}"


@dataclass(frozen=True)
class Mouse:
    """Something the mouse did in a raw region. Positions are pixels from the region's top left corner.

    A press ends as one `click` or as a series of `drag`, never both. Buttons are 1 left, 2 middle, 3 right.
    `wheel` is one notch, 1 or -1, however fast the wheel turns.
    """

    kind: Literal["move", "leave", "click", "drag", "wheel"]
    pos: tuple[int, int]
    button: int = 0
    moved: tuple[int, int] = (0, 0)
    wheel: int = 0


@dataclass
class Hotspot:
    """An area that responds to input.

    `area` is its visible part, in pixels. `keys` work while it has the keyboard focus.
    """

    area: pygame.Rect
    on_click: Action | None = None
    tip: Tooltip | None = None
    on_wheel: Callable[[int], object] | None = None
    on_mouse: Callable[[Mouse], object] | None = None
    keys: Mapping[str, Action] = field(default_factory=dict)
    focusable: bool = False
    solid: bool = False
    """Whether it hides the hotspots under it from the mouse."""
    whole: str = ""
    """The full text, if only a shortened form is drawn here."""


@dataclass
class Frame:
    """Everything in one drawn frame that input can reach. Later hotspots lie over earlier ones."""

    hotspots: list[Hotspot] = field(default_factory=list)
    keys: dict[str, Action] = field(default_factory=dict)
    on_text: Callable[[str], object] | None = None
    text_field: pygame.Rect | None = None
    """The area of the field that `on_text` types into."""
    question: Question | None = None
    texts: list[tuple[str, pygame.Rect]] = field(default_factory=list)
    """Each piece of text that was drawn, with its area in pixels."""
    animating: bool = False
    """Whether another frame should follow even if there is no input."""
    hovers: list[pygame.Rect] = field(default_factory=list)
    """The areas that look different under the mouse."""
    suggested: pygame.Rect | None = None
    """The area of the primary button."""

    def under(self, pos: tuple[int, int] | None) -> list[Hotspot]:
        """The hotspots at a pixel from the top down, as far as the first solid one."""
        found = []
        for spot in reversed(self.hotspots):
            if pos and spot.area.collidepoint(pos):
                found.append(spot)
                if spot.solid:
                    break
        return found

    def mouse_move_matters(self, start: tuple[int, int] | None, end: tuple[int, int] | None) -> bool:
        """Returns whether moving the mouse from `start` to `end` can change what is drawn."""
        if start is None or end is None:
            return True
        if any(area.collidepoint(start) != area.collidepoint(end) for area in self.hovers):
            return True
        return any(spot.tip or spot.whole or spot.on_mouse for spot in (*self.under(start), *self.under(end)))

    def tip_at(self, pos: tuple[int, int]) -> Tooltip | None:
        """Returns the topmost tooltip at a pixel. If text is shortened there, its full form comes first."""
        spots = self.under(pos)
        tip = next((spot.tip for spot in spots if spot.tip), None)
        whole = next((spot.whole for spot in spots if spot.whole), "")
        if not whole or (tip and tip.covers(whole)):
            return tip
        return replace(tip, text=f"{whole}\n{tip.text}".strip()) if tip else Tooltip(text=whole)

    def focusable_hotspots(self) -> list[Hotspot]:
        """Returns the hotspots that the keyboard focus can visit, in drawing order."""
        return [spot for spot in self.hotspots if spot.focusable]

    def block(self) -> None:
        """Stops everything drawn so far from receiving input."""
        self.hotspots.clear()
        self.keys.clear()
        self.hovers.clear()
        self.on_text = self.text_field = self.suggested = self.question = None
