"""The base of every screen and overlay."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Protocol

from pygame import Rect

from game.ui.kit.canvas import Canvas

HelpRows = tuple[tuple[str, str], ...]


class HelpPage(NamedTuple):
    """Each row is a control or a symbol, and what it means.

    A name in braces is a key, and is shown as the player has bound it.
    """

    title: str
    about: str
    rows: HelpRows = ()


class ScreenStack(Protocol):
    """As much of the window as a screen needs in order to close itself."""

    def remove(self, screen: "Screen") -> None: ...


class Screen(ABC):
    stack: ScreenStack
    """Set when the screen is pushed."""

    help_page = HelpPage(
        "this screen", "Everything that can be done here is on a button, with its key. {cancel} goes back."
    )
    """What F1 shows while this screen is on top."""

    overlay = False
    """Whether the screen below shows through, as it was at the last `window.redraw`. It gets no input."""

    clears_itself = False
    """Whether it paints every pixel, so that the window need not be cleared for it."""

    rebindable = False
    """Whether the player's own keys apply here. The screen still names every key by its default."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Lay out and draw the whole screen. Called only when something may have changed."""

    toast_top = 0
    """A toast goes no higher than this, so that it does not hide what is above."""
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
        self.stack.remove(self)
