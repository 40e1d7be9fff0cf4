"""The window: a stack of screens, drawn only when something has changed."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

import pygame

from game.base.errors import GameError
from game.ui.kit import overlays
from game.ui.kit.canvas import Canvas, scale_for
from game.ui.kit.hotspots import Action, Frame
from game.ui.kit.keyboard import Keyboard
from game.ui.kit.pointer import Pointer
from game.ui.kit.screen import Screen
from game.ui.kit.theme import Colour, rgb
from game.ui.settings import Settings

MINIMUM_SIZE = (1024, 640)
_PREFERRED_SIZE = (1600, 900)
_RATE = 60
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_COMMANDS = (
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEWHEEL,
)


def _open(title: str, size: tuple[int, int] | None) -> pygame.Window:
    advice = "The game needs a desktop; on Linux, check that DISPLAY or WAYLAND_DISPLAY is set."
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in _INVISIBLE_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
            pygame.display.quit()
            raise GameError(f"There is no display to open a window on. {advice}")
        if size is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            size = (min(_PREFERRED_SIZE[0], width - 40), min(_PREFERRED_SIZE[1], height - 90))
        size = (max(size[0], MINIMUM_SIZE[0]), max(size[1], MINIMUM_SIZE[1]))
        native = pygame.Window(title, size, resizable=True)
        native.minimum_size = MINIMUM_SIZE
        native.get_surface()
    except pygame.error as error:
        raise GameError(f"The display would not open a window ({error}). {advice}") from error
    pygame.key.set_repeat(280, 70)
    return native


class Layer(Protocol):
    """Something that goes on whichever screen is shown."""

    def update(self, seconds: float) -> bool:
        """True asks for a frame."""

    def draw(self, canvas: Canvas) -> None:
        """Over the screens, which stay live."""


class Window:
    def __init__(self, title: str = "Waste World", size: tuple[int, int] | None = None) -> None:
        self.native = _open(title, size)
        self.screens: list[Screen] = []
        self.layers: list[Layer] = []
        self.settings = Settings()
        self.cue: Callable[[str], object] = lambda _: None
        """Told of each "press", "refuse", "open" and "close", so that it can be heard."""
        self.frame = Frame()
        self.running = True
        self.large_text = False
        self.on_close: Action | None = None
        """Called before quitting. A GameError from it keeps the window open, unless asked again."""
        self._keyboard, self._pointer = Keyboard(), Pointer()
        self._queue: deque[pygame.Event] = deque()
        self._dirty = True
        self._fullscreen = False
        self._toast: tuple[str, Colour] | None = None
        self._toast_seconds = 0.0

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    def push(self, screen: Screen) -> None:
        screen.window = self
        self.screens.append(screen)
        self._stack_changed()

    def remove(self, screen: Screen) -> None:
        self.screens = [other for other in self.screens if other is not screen]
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
        self._dirty = True

    def redraw(self) -> None:
        self._dirty = True

    def toast(self, message: str, colour: Colour = "amber") -> None:
        self._toast, self._toast_seconds = (message, colour), 2.5 + len(message) / 25
        self._dirty = True

    def drop_keys(self) -> None:
        """Forget the presses that are waiting, and ignore held keys until they are released."""
        self._keyboard.mute_held()
        waiting = [*self._queue, *pygame.event.get()]
        self._queue.clear()
        for event in waiting:
            if event.type == pygame.KEYDOWN:
                self._keyboard.discard(event)
            elif event.type not in (pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN):
                self._queue.append(event)

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()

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
        self.running = False

    def run(self) -> None:
        """Poll until the player quits or the last screen closes."""
        clock = pygame.Clock()
        try:
            while self.running:
                self.step(min(0.1, clock.tick(_RATE) / 1000))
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
        stale = self._dirty
        while self._queue and self.running:
            event = self._queue.popleft()
            command = event.type in _COMMANDS
            # A press must meet the buttons as the press before it left them.
            if command and stale:
                self._draw()
            with self._toasting():
                self._handle(event)
            stale, self._dirty = stale or command, True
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

    def _stack_changed(self) -> None:
        self._keyboard.mute_held()
        self._keyboard.focus = None
        self._pointer.release()
        self.frame = Frame()
        self._dirty = True

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            # One click on the close box can send both events.
            self._queue = deque(other for other in self._queue if other.type != pygame.QUIT)
            self.quit()
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._keyboard.focus = None
        self._keyboard.handle(event, self.frame, self._unclaimed)
        self._pointer.handle(event, self.frame)

    def _unclaimed(self, key: str) -> bool:
        if key in ("f11", "alt+enter"):
            self.toggle_fullscreen()
            return True
        return bool(self.screens) and self.screens[-1].on_key(key)

    def _draw(self) -> None:
        self._dirty = False
        surface = self.surface
        surface.fill(rgb("ground"))
        canvas = Canvas(surface, scale_for(surface.size, self.large_text))
        base = max((n for n, screen in enumerate(self.screens) if not screen.overlay), default=0)
        visible = self.screens[base:]
        for screen in visible:
            canvas.frame.block()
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
        if focus := self._keyboard.focused(self.frame):
            box = pygame.Rect(canvas.logical(focus.area.topleft), canvas.logical(focus.area.size))
            canvas.outline(box.inflate(6, 6), "ink")
            if focus.tip:
                overlays.tooltip(canvas, focus.tip, box)
        elif self._pointer.pos and not self._pointer.dragging:
            tips = [spot.tip for spot in self.frame.under(self._pointer.pos) if spot.tip]
            if tips:
                x, y = canvas.logical(self._pointer.pos)
                overlays.tooltip(canvas, tips[0], pygame.Rect(x + 12, y - 10, 0, 26))
