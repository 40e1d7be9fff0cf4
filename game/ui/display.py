"""The desktop's window."""

import os

import pygame

from game.base.errors import GameError

MINIMUM_SIZE = (1024, 640)
_MARGIN = (40, 90)  # for the desktop's own bars
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_ADVICE = "The game needs a desktop; on Linux, check that DISPLAY or WAYLAND_DISPLAY is set."


def open_display(title: str, size: tuple[int, int], *, fit_desktop: bool) -> pygame.Window:
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in _INVISIBLE_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
            pygame.display.quit()
            raise GameError(f"There is no display to open a window on. {_ADVICE}")
        if driver == "x11":
            # Frames are drawn in software, and X takes them as they are. SDL would send them through OpenGL.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if fit_desktop:
            width, height = pygame.display.get_desktop_sizes()[0]
            size = (min(size[0], width - _MARGIN[0]), min(size[1], height - _MARGIN[1]))
        size = (max(size[0], MINIMUM_SIZE[0]), max(size[1], MINIMUM_SIZE[1]))
        native = pygame.Window(title, size, resizable=True)
        native.minimum_size = MINIMUM_SIZE
        native.get_surface()
    except pygame.error as error:
        raise GameError(f"The display would not open a window ({error}). {_ADVICE}") from error
    pygame.key.set_repeat(280, 70)
    return native


def fill_screen(native: pygame.Window, full: bool) -> None:
    try:
        if full:
            native.set_fullscreen(desktop=True)
        else:
            native.set_windowed()
    except pygame.error as error:
        raise GameError(f"The display would not switch ({error}).") from error
