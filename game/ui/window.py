"""The window: the main loop and the stack of screens.

Each `step` handles the waiting input, updates the top screen, and draws a frame only if something has
changed. Drawing also records what can be pressed (a `Frame`), and later input goes to that record. Only the
top screen gets input; the screens under an overlay are drawn once and cached.

A `GameError` from a press, an update or a screen's drawing is shown as a toast. See `kit/input/devices.py`
for input and `frame_pacing.py` for timing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import pygame

from game.base.errors import GameError, Refusal
from game.base.memory import for_screen
from game.ui.display import FrameBuffer, density, open_display, set_fullscreen
from game.ui.frame_pacing import RATE, Pacer
from game.ui.kit import overlays
from game.ui.kit.cached_panel import CachedPanel
from game.ui.kit.canvas import Canvas, scale_for
from game.ui.kit.hotspots import Action, Frame, Hotspot
from game.ui.kit.input.bindings import Keymap
from game.ui.kit.input.devices import Devices
from game.ui.kit.input.guard import Question
from game.ui.kit.input.keys import set_key_labelling
from game.ui.kit.screen import Screen
from game.ui.kit.theme import Colour, use_palette
from game.ui.settings import Settings
from game.ui.settings_file import SettingsFile

_DEFAULT_KEYMAP = Keymap()
_REPAINT_EVENTS = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWLEAVE,
    pygame.WINDOWDISPLAYCHANGED,
)
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_TOO_SOON = "A question has just opened, so that press was ignored."
_PAD_AWAKE = 300  # A gamepad keeps the display awake for this many seconds. Some desktops do not count it.


class WindowLayer(Protocol):
    """Something that runs whichever screen is shown, such as tips or sound."""

    def update(self, seconds: float) -> bool:
        """Called at every step. Returns True to ask for a new frame."""

    def draw(self, canvas: Canvas) -> None:
        """Draws over the screens, which still receive input."""


class Window:
    def __init__(self, title: str = "Waste World", size: tuple[int, int] | None = None) -> None:
        """If no size is given, the window opens at the size that it had when it was last closed."""
        self.settings_file = SettingsFile()
        last = (self.settings.window_width, self.settings.window_height)
        self.native = open_display(title, size or last, fit_desktop=size is None)
        self.screens: list[Screen] = []
        self.layers: list[WindowLayer] = []
        self.cue: Callable[[str], object] = lambda _: None
        """Called with "press", "refuse", "open" or "close", to play that interface sound."""
        self.running = True
        self.busy = False
        """Whether this frame is drawn while the engine works. A screen must then send no command."""
        self.on_close: Action | None = None
        """Called before quitting.

        If it raises GameError, the window stays open unless the player quits again.
        """
        self.on_fault: Callable[[Exception], object] | None = None
        """Called with each unexpected error in the main loop, which then continues."""
        self.question: Callable[[], Question | None] = lambda: None
        """Returns the game's open question, if any. A screen marks its own questions with `Canvas.ask`."""
        self.devices = Devices(self._on_unclaimed_key, self._draw_for_press)
        self.pacer = Pacer()
        self._frame_buffer = FrameBuffer()
        self._beneath = CachedPanel()
        self._pending_sound = ""
        self._dirty = True
        self._fullscreen = False
        self._toast: tuple[str, Colour] | None = None
        self._toast_seconds = 0.0
        self._toast_seen = self._toast_lasts = False  # once seen, only errors survive a `reset`
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        return self.settings_file.settings

    @property
    def surface(self) -> pygame.Surface:
        return self._frame_buffer.surface(self.native)

    @property
    def frame(self) -> Frame:
        return self.devices.frame

    @property
    def focused(self) -> Hotspot | None:
        return self.devices.keyboard.focus.spot(self.frame)

    def push(self, screen: Screen) -> None:
        screen.stack = self
        self._pending_sound = "open" if self.screens else self._pending_sound
        self.screens.append(screen)
        self._stack_changed()

    def remove(self, screen: Screen) -> None:
        self.screens = [other for other in self.screens if other is not screen]
        self._pending_sound = "close"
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
        self.drop_stale_toast()
        for_screen.end()
        self.push(screen)

    def save_settings(self) -> None:
        """Applies the settings and writes them to disk. Call it after changing `settings`."""
        self._apply_settings()
        with self._errors_as_toasts():
            self.settings_file.write()

    def redraw(self) -> None:
        """Asks for a new frame, including the screens under an overlay, which are otherwise cached."""
        self._dirty, self._beneath = True, CachedPanel()

    def drop_stale_toast(self) -> None:
        """Takes down a toast that has been seen, unless it tells of an error."""
        if self._toast_seen and not self._toast_lasts:
            self._toast = None

    def toast(self, message: str, colour: Colour = "amber") -> None:
        """Shows a short message at the top of the window for a few seconds."""
        self._toast, self._toast_seconds = (message, colour), 2.5 + len(message) / 25
        self._dirty, self._toast_seen, self._toast_lasts = True, False, colour == "red"

    def discard_presses(self) -> None:
        """Discards queued presses, and any made before the next frame.

        Held keys are ignored until they are released.
        """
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
        self._remember_size()
        # Nobody would see the error, and failing to save the window's size is no reason to stay open.
        with suppress(GameError):
            self.settings_file.write()
        self.running = False

    def run(self) -> None:
        """Runs the main loop until the player quits or the last screen closes."""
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
            self.pacer.mark_active()
            with self._errors_as_toasts():
                self._handle(self.devices.queue.popleft())
        with self._errors_as_toasts():
            self.devices.update(seconds)
        self._explain_ignored()
        self._keep_awake()
        if self._pending_sound:
            self.cue(self._pending_sound)
            self._pending_sound = ""
        self._update_top_screen(seconds)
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

    def step_while_busy(self, seconds: float, sign_seconds: float | None) -> None:
        """Lets time pass and shows a frame, but leaves all input queued. See `engine_thread.py`.

        With `sign_seconds`, the time that the work has taken so far, the frame has a sign of work.
        """
        # This tells the desktop that the program is alive, and takes in a change of size.
        pygame.event.pump()
        self.busy = True
        try:
            self._update_top_screen(seconds)
            canvas = self._paint()
            if sign_seconds is None:
                self._draw_toast(canvas)
            else:
                overlays.busy_sign(canvas, sign_seconds)
            self._frame_buffer.show(self.native)
            for layer in self.layers:
                layer.update(seconds)
        finally:
            self.busy, self._dirty = False, True

    def _update_top_screen(self, seconds: float) -> None:
        if self.screens and self.running:
            with self._errors_as_toasts():
                if self.screens[-1].update(seconds):
                    self.redraw()

    def _explain_ignored(self) -> None:
        """Tells the player that the input guard ignored a press, unless another toast is showing."""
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
            self._frame_buffer.show(self.native)
            self.devices.shown()
            self.pacer.mark_active()
        return self.running

    @contextmanager
    def _errors_as_toasts(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self.toast(str(error), "red")
            self._pending_sound, self._toast_lasts = "refuse", not isinstance(error, Refusal)

    def _apply_settings(self) -> None:
        settings = self.settings
        self.keymap = Keymap(settings.keys, settings.movement)
        use_palette(settings.colour_blind)
        if settings.fullscreen != self._fullscreen:
            self._remember_size()
            with self._errors_as_toasts():
                set_fullscreen(self.native, settings.fullscreen)
                self._fullscreen = settings.fullscreen
            settings.fullscreen = self._fullscreen
        self.redraw()

    def _remember_size(self) -> None:
        if not self._fullscreen:
            self.settings.window_width, self.settings.window_height = self.native.size

    def _stack_changed(self) -> None:
        self.devices.reset_for_new_screen()
        self.redraw()

    def _keymap_of(self, screens: list[Screen]) -> Keymap:
        return self.keymap if screens and screens[-1].rebindable else _DEFAULT_KEYMAP

    def _handle(self, event: pygame.Event) -> None:
        pointer = self.devices.pointer
        if event.type in _MOUSE_EVENTS:
            pixels = density(self.native)
            event.pos = (round(event.pos[0] * pixels), round(event.pos[1] * pixels))
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            # One click on the close box can send both events.
            for other in [other for other in self.devices.queue if other.type == pygame.QUIT]:
                self.devices.queue.remove(other)
            self.quit()
        elif event.type in _REPAINT_EVENTS:
            self.devices.stale = True
        elif event.type == pygame.MOUSEMOTION:
            self._dirty |= pointer.dragging or self.frame.mouse_move_matters(pointer.pos, event.pos)
        if self.devices.handle(event, self._keymap_of(self.screens)):
            self._pending_sound = self._pending_sound or "press"
            if self._toast == (_TOO_SOON, "dim"):
                self._toast = None

    def _on_unclaimed_key(self, key: str) -> bool:
        """Handles a key that nothing in the frame has bound. Returns whether it was used."""
        if key in ("f11", "alt+enter"):
            self.settings.fullscreen = not self.settings.fullscreen
            self.save_settings()
            return True
        return bool(self.screens) and self.screens[-1].on_key(key)

    def _draw_for_press(self) -> None:
        """Draws a frame without showing it, so that the next press meets up-to-date buttons."""
        self._draw()
        self._dirty = True  # it has yet to reach the screen

    def _draw_screens(self, canvas: Canvas, screens: list[Screen]) -> None:
        for screen in screens:
            canvas.frame.block()
            set_key_labelling(self._keymap_of([screen]), self.devices.by_pad)
            with self._errors_as_toasts():
                screen.draw(canvas)

    def _paint(self) -> Canvas:
        """Draws the screens and the layers over them."""
        surface = self.surface
        canvas = Canvas(surface, scale_for(self.native.size, self.settings.text_size) * density(self.native))
        base = max((n for n, screen in enumerate(self.screens) if not screen.overlay), default=0)
        if not (self.screens and self.screens[base].clears_itself):
            canvas.clear()
        if beneath := self.screens[base:-1]:
            self._beneath.draw(
                canvas, canvas.rect, self.devices.by_pad, lambda _: self._draw_screens(canvas, beneath)
            )
        canvas.mouse = self.devices.pointer.pos
        self._draw_screens(canvas, self.screens[-1:])
        for layer in self.layers:
            layer.draw(canvas)
        return canvas

    def _draw(self) -> None:
        """Draws a frame, and makes it the one that receives input."""
        self._dirty = self.devices.stale = False
        canvas, pointer = self._paint(), self.devices.pointer
        covered = bool(self.screens) and self.screens[-1].overlay
        questions = (canvas.frame.question, None if covered else self.question())
        self.devices.drawn(canvas.frame, [question for question in questions if question])
        overlays.hints(canvas, self.focused, None if pointer.dragging else pointer.pos)
        self._draw_toast(canvas)

    def toast_box(self, canvas: Canvas, top: int) -> pygame.Rect:
        """Where the toast will be drawn, if there is one, so that a screen can keep labels clear of it."""
        return overlays.toast_box(canvas, self._toast[0], top) if self._toast else pygame.Rect()

    def _draw_toast(self, canvas: Canvas) -> None:
        if self._toast:
            overlays.toast(canvas, *self._toast, self.screens[-1].toast_top if self.screens else 0)
            self._toast_seen = True
