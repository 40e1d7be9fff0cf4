"""Opens the desktop window, and provides the surface that frames are drawn on.

The window's size and the mouse's position are in points. On a high-density screen, a point is more than one
pixel.
"""

import os

import pygame

from game.base.errors import GameError

MINIMUM_SIZE = (1024, 640)
_DESKTOP_MARGIN = (40, 90)  # for the desktop's own bars
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_ADVICE = "The game needs a desktop; on Linux, check that DISPLAY or WAYLAND_DISPLAY is set."
_SDL_HINTS = {
    "SDL_WINDOWS_DPI_SCALING": "1",  # Without this, Windows stretches the picture on a scaled desktop.
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # By default SDL asks the desktop to stop compositing.
}
_RGB_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


def open_display(title: str, size: tuple[int, int], *, fit_desktop: bool) -> pygame.Window:
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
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
            size = (min(size[0], width - _DESKTOP_MARGIN[0]), min(size[1], height - _DESKTOP_MARGIN[1]))
        size = (max(size[0], MINIMUM_SIZE[0]), max(size[1], MINIMUM_SIZE[1]))
        native = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        native.minimum_size = MINIMUM_SIZE
        native.get_surface()
    except pygame.error as error:
        raise GameError(f"The display would not open a window ({error}). {_ADVICE}") from error
    pygame.key.set_repeat(280, 70)
    pygame.display.set_allow_screensaver(True)
    return native


def density(native: pygame.Window) -> float:
    """Returns the number of pixels per point."""
    return native.get_surface().width / native.size[0]


class FrameBuffer:
    """The surface that frames are drawn on: 32-bit RGB with no alpha, which all drawing code relies on.

    The window's own surface is used if it has that format, which saves a copy. Otherwise, as on macOS where
    it has alpha, frames are drawn on a separate buffer that `show` copies to the window.
    """

    def __init__(self) -> None:
        self._buffer: pygame.Surface | None = None

    def surface(self, native: pygame.Window) -> pygame.Surface:
        target = native.get_surface()
        if target.get_bitsize() == 32 and target.get_masks() == _RGB_MASKS:
            self._buffer = None
            return target
        if self._buffer is None or self._buffer.size != target.size:
            self._buffer = pygame.Surface(target.size, 0, 32, _RGB_MASKS)
        return self._buffer

    def show(self, native: pygame.Window) -> None:
        if self._buffer is not None:
            native.get_surface().blit(self._buffer)
        native.flip()


def set_fullscreen(native: pygame.Window, full: bool) -> None:
    try:
        if full:
            native.set_fullscreen(desktop=True)
        else:
            native.set_windowed()
    except pygame.error as error:
        raise GameError(f"The display would not switch ({error}).") from error
