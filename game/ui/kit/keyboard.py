"""Key events, delivered to the focused hotspot, a frame's bindings or the screen, in that order."""

from collections.abc import Callable

import pygame

from game.ui.kit.hotspots import Frame, Hotspot
from game.ui.kit.keys import is_typing, key_names

_FOCUS_STEPS = {"tab": 1, "shift+tab": -1, "f6": 1, "shift+f6": -1}
_NEVER_REPEATED = {"enter", "escape", "f11"}


class Keyboard:
    def __init__(self) -> None:
        self.focus: int | None = None
        self._held: set[int] = set()
        self._muted: set[int] = set()
        self._was_command = False
        self._repeated = False

    def begin_batch(self) -> None:
        self._repeated = False

    def mute_held(self) -> None:
        """Ignore the keys that are down until they are released."""
        self._muted |= self._held

    def discard(self, event: pygame.Event) -> None:
        self._held.add(event.scancode)
        self._muted.add(event.scancode)

    def focused(self, frame: Frame) -> Hotspot | None:
        stops = frame.stops()
        return stops[self.focus] if self.focus is not None and self.focus < len(stops) else None

    def handle(self, event: pygame.Event, frame: Frame, unclaimed: Callable[[str], bool]) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._press(event, frame, unclaimed)
            case pygame.KEYUP:
                self._held.discard(event.scancode)
                self._muted.discard(event.scancode)
                self._was_command = False
            # The key that opens a text field must not also be typed into it.
            case pygame.TEXTINPUT if frame.on_text and not self._was_command:
                frame.on_text(event.text)

    def _press(self, event: pygame.Event, frame: Frame, unclaimed: Callable[[str], bool]) -> None:
        repeat = event.scancode in self._held
        self._held.add(event.scancode)
        muted = event.scancode in self._muted
        self._was_command = muted or not (frame.on_text and is_typing(event))
        names = key_names(event)
        if muted or not self._was_command:
            return
        if repeat:
            # One repeat in a batch, so that a slow frame cannot build up a backlog of steps.
            if self._repeated or _NEVER_REPEATED.intersection(names):
                return
            self._repeated = True
        for key in names:
            if self._offer(key, frame, unclaimed):
                return

    def _offer(self, key: str, frame: Frame, unclaimed: Callable[[str], bool]) -> bool:
        if spot := self.focused(frame):
            if action := spot.keys.get(key) or (spot.on_click if key in ("enter", "space") else None):
                action()
                return True
            if key in _FOCUS_STEPS:
                return self._step_focus(key, frame)
            self.focus = None
            if key == "escape":
                return True
        if key in frame.keys:
            frame.keys[key]()
            return True
        return unclaimed(key) or self._step_focus(key, frame)

    def _step_focus(self, key: str, frame: Frame) -> bool:
        count = len(frame.stops())
        if key not in _FOCUS_STEPS or not count:
            return False
        step = _FOCUS_STEPS[key]
        self.focus = (min(step, 0) if self.focus is None else self.focus + step) % count
        return True
