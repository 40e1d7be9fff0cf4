"""The keyboard, the mouse and the gamepads as one queue of events."""

import math
from collections import deque
from collections.abc import Callable

import pygame

from game.ui.kit.hotspots import Action, Frame
from game.ui.kit.input.bindings import Keymap
from game.ui.kit.input.focus import WAYS
from game.ui.kit.input.gamepad import Gamepad
from game.ui.kit.input.guard import Guard, Question
from game.ui.kit.input.keyboard import Keyboard
from game.ui.kit.input.pointer import Pointer
from game.ui.kit.input.text_input import TextInput

_PRESSES = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
_CLICKS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


def _is_press(key: str) -> bool:
    """As against a step or a move through a list."""
    return bool(key) and key.removeprefix("shift+") not in WAYS and not key.startswith("kp")


class Devices:
    def __init__(self, unclaimed: Callable[[str], bool], draw: Action) -> None:
        """`draw` brings `frame` up to date."""
        self.frame = Frame()
        self.stale = True
        """Whether something has happened since the frame was drawn."""
        self.queue: deque[pygame.Event] = deque()
        self.keyboard, self.pointer, self.pad = Keyboard(unclaimed), Pointer(), Gamepad()
        self.by_pad = False
        """Whether the last press came from a gamepad."""
        self.pad_idle = math.inf
        """The seconds since a gamepad last pressed anything."""
        self.guard = Guard()
        self._text = TextInput()
        self._draw = draw

    def gather(self, seconds: float) -> None:
        """Takes in what has happened in the seconds since the last call."""
        self._collect()
        self.keyboard.begin_batch()
        self.guard.update(seconds)
        self.pointer.update(seconds)
        self.pad_idle += seconds

    def handle(self, event: pygame.Event, keymap: Keymap) -> bool:
        """True if it pressed something."""
        if key := self.pad.handle(event):
            return self._press_for_pad(key)
        if event.type == pygame.KEYDOWN:
            return self._press_key(event, keymap)
        if self._is_command(event):
            self._before_press(by_pad=False)
        if event.type == pygame.MOUSEBUTTONDOWN:
            if not self.guard.admits(("mouse", event.button)):
                return False
            self.keyboard.focus.clear()
        self.keyboard.handle(event, self.frame, keymap)
        return self.pointer.handle(event, self.frame)

    def update(self, seconds: float) -> None:
        """Lets a stick or a held direction press its key."""
        if key := self.pad.update(seconds, self.frame):
            self._press_for_pad(key)

    def drop_presses(self) -> None:
        self._collect()
        waiting = list(self.queue)
        self.queue.clear()
        for event in waiting:
            if event.type == pygame.KEYDOWN:
                self.keyboard.discard(event)
            elif event.type == pygame.KEYUP:
                # Left in the queue, it would free a key that has been pressed again since.
                self.keyboard.release(event)
            elif event.type == pygame.CONTROLLERAXISMOTION:
                self.pad.handle(event)
            elif event.type not in _PRESSES:
                self.queue.append(event)
        self._mute_held()

    def drawn(self, frame: Frame, questions: list[Question]) -> None:
        """Presses go to this frame from here on. `questions` are those that it puts to the player."""
        self.frame = frame
        if self.guard.watch(questions):
            self._mute_held()
            self.pointer.release()

    def shown(self) -> None:
        """The frame has reached the screen. If it was news, whatever was pressed until now came too soon."""
        if self.guard.unseen:
            self.drop_presses()
            self.guard.unseen = False

    def type_into(self, field: pygame.Rect | None) -> None:
        """Tells the system where the active text field is, in the window's points, or that there is none."""
        if self._text.differs(field):
            self._collect()
            self._text.switch(field)

    def let_go(self) -> None:
        """Nothing that was held or focused on one screen carries over to the next."""
        self._mute_held()
        self.keyboard.focus.clear()
        self.pointer.release()
        self.frame, self.stale = Frame(), True

    def _collect(self) -> None:
        for event in self._text.with_text(pygame.event.get()):
            if event.type == pygame.MOUSEWHEEL:
                self._add_turn(event.y)
            # Beyond the right button come the presses that pygame adds for each unit of the wheel.
            elif event.type not in _CLICKS or event.button <= pygame.BUTTON_RIGHT:
                self.queue.append(event)

    def _add_turn(self, turn: int) -> None:
        """Turns of the wheel that are waiting together become one, because each costs a frame."""
        last = next((event for event in reversed(self.queue) if event.type != pygame.MOUSEMOTION), None)
        if last and last.type == pygame.MOUSEWHEEL:
            last.y += turn
        elif turn:
            self.queue.append(pygame.Event(pygame.MOUSEWHEEL, y=turn))

    def _mute_held(self) -> None:
        self.keyboard.mute_held()
        self.pad.mute_held()

    def _is_command(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            return self.frame.on_text is not None
        if event.type == pygame.MOUSEBUTTONUP:
            return self.pointer.holding
        return event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)

    def _before_press(self, by_pad: bool) -> bool:
        """A press must meet the buttons as the last one left them. True if even an unused one will show."""
        if self.stale:
            self._draw()
        shows = by_pad != self.by_pad or self.keyboard.focus.spot(self.frame) is not None
        self.by_pad, self.stale = by_pad, True
        return shows

    def _press_key(self, event: pygame.Event, keymap: Keymap) -> bool:
        shows = self._before_press(by_pad=False)
        if self.keyboard.is_fresh(event) and not self.guard.admits(("key", event.scancode)):
            self.keyboard.discard(event)
            return False
        key = self.keyboard.handle(event, self.frame, keymap)
        self.stale = shows or bool(key)
        return _is_press(key)

    def _press_for_pad(self, key: str) -> bool:
        self.pointer.pos, self.pad_idle = None, 0
        shows = self._before_press(by_pad=True)
        if not self.guard.admits(("pad", key)):
            self.pad.mute_held()
            return False
        used = self.keyboard.press_for_pad(key, self.frame)
        self.stale = shows or used
        return used and _is_press(key)
