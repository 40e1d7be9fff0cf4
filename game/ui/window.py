"""The window: a stack of screens, drawn only when something has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import pygame

from game.base.errors import GameError, Refusal
from game.base.memory import for_screen
from game.ui.display import Picture, density, fill_screen, open_display
from game.ui.frame_pacing import RATE, Pacer
from game.ui.kit import overlays
from game.ui.kit.cached_panel import CachedPanel
from game.ui.kit.canvas import Canvas, scale_for
from game.ui.kit.hotspots import Action, Frame, Hotspot
from game.ui.kit.input.bindings import Keymap
from game.ui.kit.input.devices import Devices
from game.ui.kit.input.guard import Question
from game.ui.kit.input.keys import label_keys
from game.ui.kit.screen import Screen
from game.ui.kit.theme import Colour, use_palette
from game.ui.settings import Settings
from game.ui.settings_file import SettingsFile

_PLAIN = Keymap()
_REPAINTS = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWLEAVE,
    pygame.WINDOWDISPLAYCHANGED,
)
_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_TOO_SOON = "A question has just opened, so that press was ignored."
_PAD_AWAKE = 300  # A gamepad keeps the display awake for this many seconds. Some desktops do not count it.


class WindowLayer(Protocol):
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
        self.layers: list[WindowLayer] = []
        self.cue: Callable[[str], object] = lambda _: None
        """Told of each "press", "refuse", "open" and "close", so that it can be heard."""
        self.running = True
        self.on_close: Action | None = None
        """Called before quitting. A GameError from it keeps the window open, unless asked again."""
        self.on_fault: Callable[[Exception], object] | None = None
        """Given each unexpected error of the running loop, which then goes on."""
        self.question: Callable[[], Question | None] = lambda: None
        """What the game is asking, if anything. A screen marks a question of its own with `Canvas.ask`."""
        self.devices = Devices(self._unclaimed, self._draw_for_press)
        self.pacer = Pacer()
        self._picture = Picture()
        self._beneath = CachedPanel()
        self._sound = ""
        self._dirty = True
        self._fullscreen = False
        self._toast: tuple[str, Colour] | None = None
        self._toast_seconds = 0.0
        self._toast_seen = self._toast_lasts = False  # only a fault outlasts the screen that it was seen on
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        return self.settings_file.settings

    @property
    def surface(self) -> pygame.Surface:
        return self._picture.surface(self.native)

    @property
    def frame(self) -> Frame:
        return self.devices.frame

    @property
    def focused(self) -> Hotspot | None:
        return self.devices.keyboard.focus.spot(self.frame)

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
        if self._toast_seen and not self._toast_lasts:
            self._toast = None
        for_screen.end()
        self.push(screen)

    def keep_settings(self) -> None:
        """Call after changing `settings`."""
        self._apply_settings()
        with self._toasting():
            self.settings_file.write()

    def redraw(self) -> None:
        """All of it: under an overlay, the screens are otherwise kept as they were."""
        self._dirty, self._beneath = True, CachedPanel()

    def toast(self, message: str, colour: Colour = "amber") -> None:
        self._toast, self._toast_seconds = (message, colour), 2.5 + len(message) / 25
        self._dirty, self._toast_seen, self._toast_lasts = True, False, colour == "red"

    def drop_keys(self) -> None:
        """Forget the presses that are waiting or come before the next frame. Held keys must be let go."""
        self.devices.drop_presses()
        self.devices.guard.unseen = self._dirty = True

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
        """Until the player quits or the last screen closes."""
        self.devices.pad.listen()
        try:
            while self.running:
                try:
                    self.step(self.pacer.wait())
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

    def step(self, seconds: float = 1 / RATE) -> bool:
        """Handle the waiting events and let time pass. Returns whether a frame was drawn."""
        self.devices.gather(seconds)
        self.devices.stale |= self._dirty
        while self.devices.queue and self.running:
            self.pacer.stir()
            with self._toasting():
                self._handle(self.devices.queue.popleft())
        with self._toasting():
            self.devices.update(seconds)
        self._explain_ignored()
        self._keep_awake()
        if self._sound:
            self.cue(self._sound)
            self._sound = ""
        if self.screens and self.running:
            with self._toasting():
                if self.screens[-1].update(seconds):
                    self.redraw()
        self._toast_seconds -= seconds
        if self._toast and self._toast_seconds <= 0:
            self._toast, self._dirty = None, True
        shown = (self._dirty or self.devices.stale or self.frame.animating) and self._show()
        # After the frame, so that the answer to a key does not wait for tips or sound.
        for layer in self.layers:
            self._dirty |= layer.update(seconds)
        shown = (self._dirty and self._show()) or shown
        self._place_text_input()
        return shown

    def _explain_ignored(self) -> None:
        """The note never displaces another."""
        if self.devices.guard.ignored:
            self.devices.guard.ignored = False
            if not self._toast:
                self.toast(_TOO_SOON, "dim")

    def _keep_awake(self) -> None:
        may_sleep = self.devices.pad_idle > _PAD_AWAKE
        if may_sleep != pygame.display.get_allow_screensaver():
            pygame.display.set_allow_screensaver(may_sleep)

    def _place_text_input(self) -> None:
        field = self.frame.text_field
        if field:
            pixels = density(self.native)
            field = pygame.Rect([round(length / pixels) for length in field])
        self.devices.type_into(field)

    def _show(self) -> bool:
        if self.running:
            self._draw()
            self._picture.show(self.native)
            self.devices.shown()
            self.pacer.stir()
        return self.running

    @contextmanager
    def _toasting(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self.toast(str(error), "red")
            self._sound, self._toast_lasts = "refuse", not isinstance(error, Refusal)

    def _apply_settings(self) -> None:
        settings = self.settings
        self.keymap = Keymap(settings.keys, settings.movement)
        use_palette(settings.colour_blind)
        if settings.fullscreen != self._fullscreen:
            self._note_size()
            with self._toasting():
                fill_screen(self.native, settings.fullscreen)
                self._fullscreen = settings.fullscreen
            settings.fullscreen = self._fullscreen
        self.redraw()

    def _note_size(self) -> None:
        if not self._fullscreen:
            self.settings.window_width, self.settings.window_height = self.native.size

    def _stack_changed(self) -> None:
        self.devices.let_go()
        self.redraw()

    def _keymap_of(self, screens: list[Screen]) -> Keymap:
        return self.keymap if screens and screens[-1].rebindable else _PLAIN

    def _handle(self, event: pygame.Event) -> None:
        pointer = self.devices.pointer
        if event.type in _POINTING:
            pixels = density(self.native)
            event.pos = (round(event.pos[0] * pixels), round(event.pos[1] * pixels))
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            # One click on the close box can send both events.
            for other in [other for other in self.devices.queue if other.type == pygame.QUIT]:
                self.devices.queue.remove(other)
            self.quit()
        elif event.type in _REPAINTS:
            self.devices.stale = True
        elif event.type == pygame.MOUSEMOTION:
            self._dirty |= pointer.dragging or self.frame.feels(pointer.pos, event.pos)
        if self.devices.handle(event, self._keymap_of(self.screens)):
            self._sound = self._sound or "press"
            if self._toast == (_TOO_SOON, "dim"):
                self._toast = None

    def _unclaimed(self, key: str) -> bool:
        if key in ("f11", "alt+enter"):
            self.settings.fullscreen = not self.settings.fullscreen
            self.keep_settings()
            return True
        return bool(self.screens) and self.screens[-1].on_key(key)

    def _draw_for_press(self) -> None:
        self._draw()
        self._dirty = True  # it has yet to reach the screen

    def _lay(self, canvas: Canvas, screens: list[Screen]) -> None:
        for screen in screens:
            canvas.frame.block()
            label_keys(self._keymap_of([screen]), self.devices.by_pad)
            with self._toasting():
                screen.draw(canvas)

    def _draw(self) -> None:
        self._dirty = self.devices.stale = False
        surface = self.surface
        canvas = Canvas(surface, scale_for(self.native.size, self.settings.text_size) * density(self.native))
        base = max((n for n, screen in enumerate(self.screens) if not screen.overlay), default=0)
        pointer = self.devices.pointer
        if not (self.screens and self.screens[base].clears_itself):
            canvas.clear()
        if beneath := self.screens[base:-1]:
            self._beneath.draw(canvas, canvas.rect, self.devices.by_pad, lambda _: self._lay(canvas, beneath))
        canvas.mouse = pointer.pos
        self._lay(canvas, self.screens[-1:])
        for layer in self.layers:
            layer.draw(canvas)
        covered = bool(self.screens) and self.screens[-1].overlay
        questions = (canvas.frame.question, None if covered else self.question())
        self.devices.drawn(canvas.frame, [question for question in questions if question])
        overlays.hints(canvas, self.focused, None if pointer.dragging else pointer.pos)
        if self._toast:
            overlays.toast(canvas, *self._toast)
            self._toast_seen = True
