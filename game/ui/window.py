"""The window: a stack of screens, drawn only when something has changed."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import pygame

from game.base.errors import GameError
from game.ui.display import open_display
from game.ui.kit import overlays
from game.ui.kit.bindings import Keymap
from game.ui.kit.canvas import Canvas, scale_for
from game.ui.kit.focus import WAYS
from game.ui.kit.gamepad import Gamepad
from game.ui.kit.hotspots import Action, Frame, Hotspot
from game.ui.kit.keyboard import Keyboard
from game.ui.kit.keys import label_keys
from game.ui.kit.pointer import Pointer
from game.ui.kit.screen import Screen
from game.ui.kit.theme import Colour, rgb, use_palette
from game.ui.settings import Settings
from game.ui.settings_file import SettingsFile

_RATE = 60
_PLAIN = Keymap()
_PRESSES = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
_COMMANDS = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_REPAINTS = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWSHOWN,
    pygame.WINDOWLEAVE,
)


class Layer(Protocol):
    """Something that goes on whichever screen is shown."""

    def update(self, seconds: float) -> bool:
        """True asks for a frame."""

    def draw(self, canvas: Canvas) -> None:
        """Over the screens, which stay live."""


class Window:
    def __init__(self, title: str = "Waste World", size: tuple[int, int] | None = None) -> None:
        """With no size, it has the one that it was last closed at."""
        self.settings_file = SettingsFile()
        last = (self.settings.window_width, self.settings.window_height)
        self.native = open_display(title, size or last, fit_desktop=size is None)
        self.screens: list[Screen] = []
        self.layers: list[Layer] = []
        self.cue: Callable[[str], object] = lambda _: None
        """Told of each "press", "refuse", "open" and "close", so that it can be heard."""
        self.frame = Frame()
        self.running = True
        self.by_pad = False
        """Whether the last press came from a gamepad."""
        self.on_close: Action | None = None
        """Called before quitting. A GameError from it keeps the window open, unless asked again."""
        self.on_fault: Callable[[Exception], object] | None = None
        """Given each unexpected error of the running loop, which then goes on."""
        self._keyboard, self._pointer = Keyboard(self._unclaimed), Pointer()
        self._pad = Gamepad()
        self._sound = ""
        self._queue: deque[pygame.Event] = deque()
        self._dirty = self._stale = True
        self._fullscreen = False
        self._toast: tuple[str, Colour] | None = None
        self._toast_seconds = 0.0
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        return self.settings_file.settings

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def focused(self) -> Hotspot | None:
        return self._keyboard.focus.spot(self.frame)

    def push(self, screen: Screen) -> None:
        screen.window = self
        self._sound = "open" if self.screens else self._sound
        self.screens.append(screen)
        self._stack_changed()

    def remove(self, screen: Screen) -> None:
        self.screens = [other for other in self.screens if other is not screen]
        self._sound = "close"
        self._stack_changed()

    def pop(self) -> None:
        self.remove(self.screens[-1])

    def replace(self, screen: Screen) -> None:
        """Swap the top screen for another."""
        del self.screens[-1:]
        self.push(screen)

    def reset(self, screen: Screen) -> None:
        """Swap the whole stack for one screen."""
        self.screens.clear()
        self.push(screen)

    def keep_settings(self) -> None:
        """Call after changing `settings`."""
        self._apply_settings()
        with self._toasting():
            self.settings_file.write()

    def redraw(self) -> None:
        self._dirty = True

    def toast(self, message: str, colour: Colour = "amber") -> None:
        self._toast, self._toast_seconds = (message, colour), 2.5 + len(message) / 25
        self._dirty = True

    def drop_keys(self) -> None:
        """Forget the presses that are waiting, and ignore held keys until they are released."""
        self._keyboard.mute_held()
        self._pad.mute_held()
        waiting = [*self._queue, *pygame.event.get()]
        self._queue.clear()
        for event in waiting:
            if event.type == pygame.KEYDOWN:
                self._keyboard.discard(event)
            elif event.type == pygame.CONTROLLERAXISMOTION:
                self._pad.handle(event)
            elif event.type not in _PRESSES:
                self._queue.append(event)

    def quit(self) -> None:
        try:
            if self.on_close:
                self.on_close()
        except GameError as error:
            if not self.screens:
                raise
            warning = f"{error} Quit again to leave anyway."
            if self._toast != (warning, "red"):
                self.toast(warning, "red")
                return
        self._note_size()
        # Nobody would see the message, and the size is no reason to stay open.
        with suppress(GameError):
            self.settings_file.write()
        self.running = False

    def run(self) -> None:
        """Poll until the player quits or the last screen closes."""
        clock = pygame.Clock()
        self._pad.listen()
        try:
            while self.running:
                try:
                    self.step(min(0.1, clock.tick(_RATE) / 1000))
                except Exception as error:
                    if not self.on_fault:
                        raise
                    self.on_fault(error)
                if self.running and not self.screens:
                    self.quit()
        except KeyboardInterrupt:
            self.quit()
        finally:
            self.native.destroy()

    def step(self, seconds: float = 1 / _RATE) -> bool:
        """Handle the waiting events and let time pass. Returns whether a frame was drawn."""
        self._queue.extend(pygame.event.get())
        self._keyboard.begin_batch()
        self._stale = self._dirty
        while self._queue and self.running:
            with self._toasting():
                self._handle(self._queue.popleft())
        with self._toasting():
            self._press_for_pad(self._pad.update(seconds, self.frame))
        if self._sound:
            self.cue(self._sound)
            self._sound = ""
        if self.screens and self.running:
            with self._toasting():
                if self.screens[-1].update(seconds):
                    self._dirty = True
        for layer in self.layers:
            self._dirty |= layer.update(seconds)
        self._toast_seconds -= seconds
        if self._toast and self._toast_seconds <= 0:
            self._toast, self._dirty = None, True
        if not self.running or not (self._dirty or self.frame.animating):
            return False
        self._draw()
        self.native.flip()
        return True

    @contextmanager
    def _toasting(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self.toast(str(error), "red")
            self._sound = "refuse"

    def _apply_settings(self) -> None:
        settings = self.settings
        self.keymap = Keymap(settings.keys, settings.movement)
        use_palette(settings.colour_blind)
        if settings.fullscreen != self._fullscreen:
            self._note_size()
            try:
                self.native.set_fullscreen(
                    desktop=True
                ) if settings.fullscreen else self.native.set_windowed()
            except pygame.error as error:
                settings.fullscreen = self._fullscreen
                self.toast(f"The display would not switch ({error}).", "red")
            self._fullscreen = settings.fullscreen
        self._dirty = True

    def _note_size(self) -> None:
        if not self._fullscreen:
            self.settings.window_width, self.settings.window_height = self.native.size

    def _stack_changed(self) -> None:
        self._keyboard.mute_held()
        self._pad.mute_held()
        self._keyboard.focus.clear()
        self._pointer.release()
        self.frame = Frame()
        self._dirty = True

    def _keymap_of(self, screens: list[Screen]) -> Keymap:
        return self.keymap if screens and screens[-1].rebindable else _PLAIN

    def _before_press(self) -> None:
        """A press must meet the buttons as the press before it left them."""
        if self._stale:
            self._draw()
        self._stale = self._dirty = True

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            # One click on the close box can send both events.
            self._queue = deque(other for other in self._queue if other.type != pygame.QUIT)
            self.quit()
        elif event.type in _REPAINTS:
            self._stale = self._dirty = True
        elif event.type == pygame.MOUSEMOTION:
            self._dirty |= self._pointer.dragging or self.frame.feels(self._pointer.pos, event.pos)
        elif event.type in _COMMANDS or (event.type == pygame.TEXTINPUT and self.frame.on_text):
            self.by_pad = False
            self._before_press()
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._keyboard.focus.clear()
        self._sound_press(self._keyboard.handle(event, self.frame, self._keymap_of(self.screens)))
        if self._pointer.handle(event, self.frame):
            self._sound = self._sound or "press"
        self._press_for_pad(self._pad.handle(event))

    def _press_for_pad(self, key: str) -> None:
        if key and self.running:
            self.by_pad, self._pointer.pos = True, None
            self._before_press()
            if self._keyboard.press_for_pad(key, self.frame):
                self._sound_press(key)

    def _sound_press(self, key: str) -> None:
        if key and not (key.removeprefix("shift+") in WAYS or key.startswith("kp")):
            self._sound = self._sound or "press"

    def _unclaimed(self, key: str) -> bool:
        if key in ("f11", "alt+enter"):
            self.settings.fullscreen = not self.settings.fullscreen
            self.keep_settings()
            return True
        return bool(self.screens) and self.screens[-1].on_key(key)

    def _draw(self) -> None:
        self._dirty = self._stale = False
        surface = self.surface
        surface.fill(rgb("ground"))
        canvas = Canvas(surface, scale_for(surface.size, self.settings.text_size))
        base = max((n for n, screen in enumerate(self.screens) if not screen.overlay), default=0)
        visible = self.screens[base:]
        for screen in visible:
            canvas.frame.block()
            label_keys(self._keymap_of([screen]), self.by_pad)
            canvas.mouse = self._pointer.pos if screen is visible[-1] else None
            with self._toasting():
                screen.draw(canvas)
        for layer in self.layers:
            layer.draw(canvas)
        self.frame = canvas.frame
        self._draw_tip(canvas)
        if self._toast:
            overlays.toast(canvas, *self._toast)

    def _draw_tip(self, canvas: Canvas) -> None:
        if focus := self.focused:
            box = pygame.Rect(canvas.logical(focus.area.topleft), canvas.logical(focus.area.size))
            canvas.outline(box.inflate(6, 6), "ink")
            if focus.tip:
                overlays.tooltip(canvas, focus.tip, box)
        elif self._pointer.pos and not self._pointer.dragging:
            if tip := self.frame.tip_at(self._pointer.pos):
                x, y = canvas.logical(self._pointer.pos)
                overlays.tooltip(canvas, tip, pygame.Rect(x + 12, y - 10, 0, 26))
