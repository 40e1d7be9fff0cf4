"""Mouse events, delivered to the hotspots of a frame."""

from math import dist

import pygame

from game.ui.kit.hotspots import Frame, Hotspot, Mouse

_DRAG_THRESHOLD = 6
_NOTCH_GAP = 0.08  # The least time in seconds between two notches on a map. A touchpad sends hundreds.


def _local(spot: Hotspot, pos: tuple[int, int]) -> tuple[int, int]:
    """Returns a position relative to the hotspot's top left corner."""
    return pos[0] - spot.area.x, pos[1] - spot.area.y


class Pointer:
    def __init__(self) -> None:
        self.pos: tuple[int, int] | None = None
        self.dragging = False
        self._hovered: Hotspot | None = None
        self._held: Hotspot | None = None
        self._pressed_at = (0, 0)
        self._button = 0
        self._notch, self._since_notch = 0, 0.0

    @property
    def holding(self) -> bool:
        return self._held is not None

    def release(self) -> None:
        """Forgets the held button, any drag and the hovered region."""
        self._held, self._hovered, self.dragging = None, None, False

    def update(self, seconds: float) -> None:
        self._since_notch += seconds

    def handle(self, event: pygame.Event, frame: Frame) -> bool:
        """Delivers one mouse event. Returns True if it clicked a control."""
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(event.pos, frame)
            case pygame.WINDOWLEAVE if not self._held:
                self._move(None, frame)
            case pygame.MOUSEBUTTONDOWN:
                return self._press(event.pos, event.button, frame)
            case pygame.MOUSEBUTTONUP if event.button == self._button:
                held, dragged = self._held, self.dragging
                self._held, self.dragging = None, False
                # The press may be frames old, so the click goes to the region as it is now.
                for spot in frame.under(event.pos):
                    if held and not dragged and spot.on_mouse and spot.area == held.area:
                        spot.on_mouse(Mouse("click", _local(spot, event.pos), event.button))
            case pygame.MOUSEWHEEL if event.y and self.pos:
                self._turn_wheel(self.pos, event.y, frame)
        return False

    def _turn_wheel(self, pos: tuple[int, int], turn: int, frame: Frame) -> None:
        notch = 1 if turn > 0 else -1
        for spot in frame.under(pos):
            if spot.on_wheel:
                spot.on_wheel(turn)
                return
            if spot.on_mouse and (notch != self._notch or self._since_notch >= _NOTCH_GAP):
                self._notch, self._since_notch = notch, 0
                spot.on_mouse(Mouse("wheel", _local(spot, pos), wheel=notch))

    def _press(self, pos: tuple[int, int], button: int, frame: Frame) -> bool:
        self.pos = pos
        for spot in frame.under(pos):
            if spot.on_click:
                if button == pygame.BUTTON_LEFT:
                    spot.on_click()
                return button == pygame.BUTTON_LEFT
            if spot.on_mouse:
                self._held, self._pressed_at, self._button = spot, pos, button
        return False

    def _move(self, pos: tuple[int, int] | None, frame: Frame) -> None:
        before, self.pos = self.pos or self._pressed_at, pos
        if pos and self._held and self._held.on_mouse:
            if not self.dragging:
                before = self._pressed_at
                self.dragging = dist(pos, before) >= _DRAG_THRESHOLD
            if self.dragging:
                moved = (pos[0] - before[0], pos[1] - before[1])
                self._held.on_mouse(Mouse("drag", _local(self._held, pos), self._button, moved))
            return
        left, self._hovered = self._hovered, next((spot for spot in frame.under(pos) if spot.on_mouse), None)
        if left and left.on_mouse and not (self._hovered and self._hovered.area == left.area):
            left.on_mouse(Mouse("leave", _local(left, before)))
        if pos and self._hovered and self._hovered.on_mouse:
            self._hovered.on_mouse(Mouse("move", _local(self._hovered, pos)))
