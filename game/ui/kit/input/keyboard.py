"""Key presses, delivered to the focused hotspot, a frame's bindings or the screen, in that order."""

from collections.abc import Callable

import pygame

from game.ui.kit.hotspots import Frame
from game.ui.kit.input.bindings import Keymap
from game.ui.kit.input.focus import ARROW_DIRECTIONS, Focus
from game.ui.kit.input.keys import is_typing, key_names

_FOCUS_STEPS = {"tab": 1, "shift+tab": -1, "f6": 1, "shift+f6": -1}
_NEVER_REPEATED = {"enter", "escape", "f11", "alt+enter"}


class Keyboard:
    def __init__(self, unclaimed: Callable[[str], bool]) -> None:
        self.focus = Focus()
        self._unclaimed = unclaimed
        self._held: set[int] = set()
        self._muted: set[int] = set()
        self._was_command = False
        self._repeated = False

    def begin_batch(self) -> None:
        """Starts a new batch of events, in which one key repeat is allowed."""
        self._repeated = False

    def mute_held(self) -> None:
        """Ignore the keys that are down until they are released."""
        self._muted |= self._held

    def discard(self, event: pygame.Event) -> None:
        """Swallows a key press, with its text and its repeats until the key is released."""
        self._held.add(event.scancode)
        self._muted.add(event.scancode)
        self._was_command = True

    def release(self, event: pygame.Event) -> None:
        self._held.discard(event.scancode)
        self._muted.discard(event.scancode)
        self._was_command = False

    def is_new_press(self, event: pygame.Event) -> bool:
        """Returns whether this is a new press, and not a modifier or the repeat of a held key."""
        return event.scancode not in self._held and bool(key_names(event))

    def handle(self, event: pygame.Event, frame: Frame, keymap: Keymap) -> str:
        """Returns the key that did something, if one did."""
        match event.type:
            case pygame.KEYDOWN:
                return self._press(event, frame, keymap)
            case pygame.KEYUP:
                self.release(event)
            # The key that opens a text field must not also be typed into it.
            case pygame.TEXTINPUT if frame.on_text and not self._was_command:
                frame.on_text(event.text)
        return ""

    def press_for_pad(self, key: str, frame: Frame) -> bool:
        """Presses a key for a gamepad, and returns whether it was used.

        A pad has too few buttons for every key, so its directions also move the focus among a screen's
        buttons.
        """
        spot = self.focus.spot(frame)
        if key == "f6":
            (self.focus.clear if spot else lambda: self.focus.start(frame))()
        elif spot and key in ARROW_DIRECTIONS and key not in spot.keys:
            self.focus.move(frame, key)
        elif not self._dispatch(key, key, frame):
            if key not in (*ARROW_DIRECTIONS, "enter"):
                return False
            self.focus.start(frame)
        return True

    def _press(self, event: pygame.Event, frame: Frame, keymap: Keymap) -> str:
        repeat = event.scancode in self._held
        self._held.add(event.scancode)
        muted = event.scancode in self._muted
        self._was_command = muted or not (frame.on_text and is_typing(event))
        names = key_names(event)
        if muted or not self._was_command:
            return ""
        if repeat:
            # One repeat in a batch, so that a slow frame cannot build up a backlog of steps.
            if self._repeated or _NEVER_REPEATED.intersection(names):
                return ""
            self._repeated = True
        for pressed in names:
            if self._dispatch(pressed, key := keymap.meaning(pressed), frame):
                return key
        return ""

    def _dispatch(self, pressed: str, key: str, frame: Frame) -> bool:
        """Offers a key to the focus, the frame and then the screen. Returns whether it was used.

        `pressed` is the physical key and `key` is its meaning after rebinding. The focus is moved and pressed
        by `pressed`, so those keys are the same whatever the player has rebound.
        """
        if spot := self.focus.spot(frame):
            if action := spot.keys.get(key) or (spot.on_click if pressed in ("enter", "space") else None):
                action()
                return True
            if pressed in _FOCUS_STEPS:
                return self.focus.step(frame, _FOCUS_STEPS[pressed])
            self.focus.clear()
            if key == "escape":
                return True
        if key in frame.keys:
            frame.keys[key]()
            return True
        if self._unclaimed(key):
            return True
        return pressed in _FOCUS_STEPS and self.focus.step(frame, _FOCUS_STEPS[pressed])
