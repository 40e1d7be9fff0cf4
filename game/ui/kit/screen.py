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
    """Where a tip hides least. Its card takes the foot of this."""

    def on_key(self, key: str) -> bool:
        """Offered each key that nothing drawn has claimed. True if it was used."""
        return False

    def update(self, seconds: float) -> bool:
        """Called at each step while on top, with the time that has passed. True asks for a frame.

        There are 60 steps a second, or 4 once nothing has been pressed or drawn for two seconds.
        """
        return False

    def close(self) -> None:
        self.window.remove(self)
