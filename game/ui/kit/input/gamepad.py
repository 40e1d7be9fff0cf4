"""Turns gamepad buttons and sticks into key presses."""

from contextlib import suppress
from math import atan2, hypot, tau

import pygame
from pygame._sdl2 import controller

from game.ui.kit.hotspots import Frame

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: ("enter", "(A)"),
    pygame.CONTROLLER_BUTTON_START: ("escape", "(Start)"),
    pygame.CONTROLLER_BUTTON_B: ("escape", "(B)"),
    pygame.CONTROLLER_BUTTON_X: ("f", "(X)"),
    pygame.CONTROLLER_BUTTON_Y: ("space", "(Y)"),
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: ("shift+tab", "(LB)"),
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: ("tab", "(RB)"),
    pygame.CONTROLLER_BUTTON_BACK: ("f6", "(Back)"),
    pygame.CONTROLLER_BUTTON_LEFTSTICK: ("z", "(LS)"),
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: ("f1", "(RS)"),
}
TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("x", "(LT)"),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("shift+f", "(RT)"),
}
LABELS = dict([*BUTTONS.values(), *TRIGGERS.values()])
_DPAD = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
}
_STICKS = (
    (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY, ""),
    (pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY, "shift+"),
)
_COMPASS = ("up", "kp9", "right", "kp3", "down", "kp1", "left", "kp7")
_AXIS_MAX = 32767
_PUSHED, _RELEASED = 0.6, 0.35  # two thresholds, so that a stick trembling at the edge presses only once
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.32, 0.12


class Gamepad:
    """All the connected gamepads, treated as one."""

    def __init__(self) -> None:
        self._pads: list[controller.Controller] = []
        self._axes: dict[int, float] = {}
        self._pulled_triggers: set[int] = set()
        self._dpad = ""
        self._holding = self._muted = False
        self._wait = 0.0

    def listen(self) -> None:
        """Starts SDL's gamepad support, which reports each pad as added. A failure is ignored."""
        with suppress(pygame.error):
            controller.init()

    def mute_held(self) -> None:
        """Ignore the direction that is held until it is let go."""
        self._muted = self._holding = bool(self._dpad or self._stick_key(diagonals=False))

    def handle(self, event: pygame.Event) -> str:
        """The key that the event presses, if any."""
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                with suppress(pygame.error, IndexError):
                    self._pads.append(controller.Controller(event.device_index))
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads = [pad for pad in self._pads if pad.attached()]
                self._axes, self._pulled_triggers, self._dpad = {}, set(), ""
            case pygame.CONTROLLERBUTTONDOWN if event.button in _DPAD:
                self._dpad = _DPAD[event.button]
                self._holding, self._muted, self._wait = True, False, _REPEAT_DELAY
                return self._dpad
            case pygame.CONTROLLERBUTTONDOWN if event.button in BUTTONS:
                return BUTTONS[event.button][0]
            case pygame.CONTROLLERBUTTONUP if _DPAD.get(event.button) == self._dpad:
                self._dpad = ""
            case pygame.CONTROLLERAXISMOTION:
                self._axes[event.axis] = travel = event.value / _AXIS_MAX
                if travel < _RELEASED:
                    self._pulled_triggers.discard(event.axis)
                elif travel > _PUSHED and event.axis in TRIGGERS and event.axis not in self._pulled_triggers:
                    self._pulled_triggers.add(event.axis)
                    return TRIGGERS[event.axis][0]
        return ""

    def update(self, seconds: float, frame: Frame) -> str:
        """The key that a stick or a held direction presses now, if any."""
        # Diagonals are for maps only. Elsewhere, the number pad's corners choose numbered options.
        key = self._dpad or self._stick_key(diagonals="kp8" in frame.keys and "kp9" in frame.keys)
        fresh, self._holding = not self._holding, bool(key)
        self._muted &= self._holding
        self._wait -= seconds
        if not key or self._muted or (self._wait > 0 and not fresh):
            return ""
        self._wait = _REPEAT_DELAY if fresh else _REPEAT_INTERVAL
        return key

    def _stick_key(self, diagonals: bool) -> str:
        """Returns the direction key for a tilted stick, or "". The right stick adds Shift."""
        for across, down, prefix in _STICKS:
            x, y = self._axes.get(across, 0), self._axes.get(down, 0)
            if hypot(x, y) > (_RELEASED if self._holding else _PUSHED):
                directions = _COMPASS if diagonals and not prefix else _COMPASS[::2]
                return prefix + directions[round(atan2(x, -y) / tau * len(directions)) % len(directions)]
        return ""
