"""The base of every screen and overlay."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from pygame import Rect

from game.ui.kit.canvas import Canvas

if TYPE_CHECKING:
    from game.ui.window import Window


class Screen(ABC):
    window: "Window"
    """Set when the screen is pushed."""

    overlay = False
    """Whether the screen below shows through, as it was at the last `window.redraw`. It gets no input."""

    clears_itself = False
    """Whether it paints every pixel, so that the window need not be cleared for it."""

    rebindable = False
    """Whether the player's own keys apply here. The screen still names every key by its default."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Lay out and draw the whole screen. Called only when something may have changed."""

    tip_spot: Rect | None = None
    """The area where a tip would hide least. The tip's card is placed at the bottom of it."""

    def on_key(self, key: str) -> bool:
        """Called with each key that nothing drawn has bound. Returns True if the key was used."""
        return False

    def update(self, seconds: float) -> bool:
        """Called at each step while this screen is on top. Returns True to ask for a new frame.

        There are 60 steps a second, or 4 once nothing has been pressed or drawn for two seconds.
        """
        return False

    def close(self) -> None:
        self.window.remove(self)
