"""Handles the keyboard, the mouse and the gamepads as one queue of events.

At each step the window calls `gather`, then `handle` for each queued event. Presses go to the last drawn
`Frame`. A press may change the screen, so the frame is drawn again before the next press is handled. The
`InputGuard` may reject a press that comes just after a question has appeared.
"""

import math
from collections import deque
from collections.abc import Callable

import pygame

from game.ui.kit.hotspots import Action, Frame
from game.ui.kit.input.bindings import Keymap
from game.ui.kit.input.focus import ARROW_DIRECTIONS
from game.ui.kit.input.gamepad import Gamepad
from game.ui.kit.input.guard import InputGuard, Question
from game.ui.kit.input.keyboard import Keyboard
from game.ui.kit.input.pointer import Pointer
from game.ui.kit.input.text_input import TextInput

_PRESSES = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
_CLICKS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


def _is_button_key(key: str) -> bool:
    """Returns whether a key presses something, rather than taking a step or moving through a list."""
    return bool(key) and key.removeprefix("shift+") not in ARROW_DIRECTIONS and not key.startswith("kp")


class Devices:
    def __init__(self, unclaimed: Callable[[str], bool], draw: Action) -> None:
        """`unclaimed` is given each key that the frame has not bound. `draw` brings `frame` up to date."""
        self.frame = Frame()
        self.stale = True
        """Whether something has happened since the frame was drawn."""
        self.queue: deque[pygame.Event] = deque()
        self.keyboard, self.pointer, self.pad = Keyboard(unclaimed), Pointer(), Gamepad()
        self.by_pad = False
        """Whether the last press came from a gamepad."""
        self.pad_idle = math.inf
        """The seconds since a gamepad last pressed anything."""
        self.guard = InputGuard()
        self._text = TextInput()
        self._draw = draw

    def gather(self, seconds: float) -> None:
        """Queues the new events, and advances the timers by the seconds since the last call."""
        self._collect()
        self.keyboard.begin_batch()
        self.guard.update(seconds)
        self.pointer.update(seconds)
        self.pad_idle += seconds

    def handle(self, event: pygame.Event, keymap: Keymap) -> bool:
        """Delivers one event. Returns True if it pressed something."""
        if key := self.pad.handle(event):
            return self._press_for_pad(key)
        if event.type == pygame.KEYDOWN:
            return self._press_key(event, keymap)
        if self._acts_on_frame(event):
            self._before_press(by_pad=False)
        if event.type == pygame.MOUSEBUTTONDOWN:
            if not self.guard.accepts(("mouse", event.button)):
                return False
            self.keyboard.focus.clear()
        self.keyboard.handle(event, self.frame, keymap)
        return self.pointer.handle(event, self.frame)

    def update(self, seconds: float) -> None:
        """Lets a stick or a held direction press its key."""
        if key := self.pad.update(seconds, self.frame):
            self._press_for_pad(key)

    def drop_presses(self) -> None:
        """Discards every queued press, and ignores held keys until they are released."""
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
        """Makes this the frame that receives presses. `questions` are those that it asks the player."""
        self.frame = frame
        if self.guard.watch(questions):
            self._mute_held()
            self.pointer.release()

    def shown(self) -> None:
        """Notes that the frame has reached the screen.

        If it holds something that the player had not seen, all presses so far came too soon and are dropped.
        """
        if self.guard.unseen:
            self.drop_presses()
            self.guard.unseen = False

    def type_into(self, field: pygame.Rect | None) -> None:
        """Tells the system where the active text field is, in the window's points, or that there is none."""
        if self._text.differs(field):
            self._collect()
            self._text.switch(field)

    def reset_for_new_screen(self) -> None:
        """Clears held keys, the focus and any drag, so that none carries over to the next screen."""
        self._mute_held()
        self.keyboard.focus.clear()
        self.pointer.release()
        self.frame, self.stale = Frame(), True

    def _collect(self) -> None:
        for event in self._text.with_text(pygame.event.get()):
            if event.type == pygame.MOUSEWHEEL:
                self._add_wheel_turn(event.y)
            # Skip the buttons above the right one: pygame also reports each wheel notch as such a click.
            elif event.type not in _CLICKS or event.button <= pygame.BUTTON_RIGHT:
                self.queue.append(event)

    def _add_wheel_turn(self, turn: int) -> None:
        """Queues a wheel turn. Consecutive turns are merged, because each one costs a frame."""
        last = next((event for event in reversed(self.queue) if event.type != pygame.MOUSEMOTION), None)
        if last and last.type == pygame.MOUSEWHEEL:
            last.y += turn
        elif turn:
            self.queue.append(pygame.Event(pygame.MOUSEWHEEL, y=turn))

    def _mute_held(self) -> None:
        self.keyboard.mute_held()
        self.pad.mute_held()

    def _acts_on_frame(self, event: pygame.Event) -> bool:
        """Returns whether a mouse or text event can act on the frame, which must then be up to date."""
        if event.type == pygame.TEXTINPUT:
            return self.frame.on_text is not None
        if event.type == pygame.MOUSEBUTTONUP:
            return self.pointer.holding
        return event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)

    def _before_press(self, by_pad: bool) -> bool:
        """Redraws a stale frame, so that this press meets the buttons as the last press left them.

        Returns True if even an unused press needs a new frame, because the device changed or something has
        the focus.
        """
        if self.stale:
            self._draw()
        needs_frame = by_pad != self.by_pad or self.keyboard.focus.spot(self.frame) is not None
        self.by_pad, self.stale = by_pad, True
        return needs_frame

    def _press_key(self, event: pygame.Event, keymap: Keymap) -> bool:
        needs_frame = self._before_press(by_pad=False)
        if self.keyboard.is_new_press(event) and not self.guard.accepts(("key", event.scancode)):
            self.keyboard.discard(event)
            return False
        key = self.keyboard.handle(event, self.frame, keymap)
        self.stale = needs_frame or bool(key)
        return _is_button_key(key)

    def _press_for_pad(self, key: str) -> bool:
        self.pointer.pos, self.pad_idle = None, 0
        needs_frame = self._before_press(by_pad=True)
        if not self.guard.accepts(("pad", key)):
            self.pad.mute_held()
            return False
        used = self.keyboard.press_for_pad(key, self.frame)
        self.stale = needs_frame or used
        return used and _is_button_key(key)
