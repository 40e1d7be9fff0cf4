"""The keyboard focus: the hotspot that Enter presses, for a player without a mouse."""

from pygame import Rect

from game.ui.kit.hotspots import Frame, Hotspot

ARROW_DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def _distance(start: Rect, end: Rect, direction: tuple[int, int]) -> int | None:
    """Scores how far `end` is from `start` in a direction, or returns None if it does not lie that way.

    Being off to the side costs more than being far ahead.
    """
    apart = (
        max(start.left - end.right, end.left - start.right, 0),
        max(start.top - end.bottom, end.top - start.bottom, 0),
    )
    along = abs(direction[1])
    ahead = (end.center[along] - start.center[along]) * direction[along]
    if ahead < min(start.size[along], end.size[along]) // 2:
        return None
    return (
        4 * apart[along] + 12 * apart[1 - along] + abs(end.center[1 - along] - start.center[1 - along]) // 4
    )


class Focus:
    def __init__(self) -> None:
        self._current: tuple[int, Rect] | None = None

    def clear(self) -> None:
        self._current = None

    def spot(self, frame: Frame) -> Hotspot | None:
        """Returns the focused hotspot in this frame, if any.

        Hotspots are rebuilt at every frame, so it is matched by its top left corner. If none is there, the
        focus is cleared and cannot slip to a button that the player did not choose.
        """
        if self._current:
            index, area = self._current
            stops = frame.focusable_hotspots()
            for number in (index, *range(len(stops))):
                if number < len(stops) and stops[number].area.topleft == area.topleft:
                    self._current = number, area
                    return stops[number]
        self._current = None
        return None

    def step(self, frame: Frame, step: int) -> bool:
        """Moves to the next (1) or previous (-1) focusable hotspot. Returns False if there are none."""
        stops = frame.focusable_hotspots()
        if stops:
            index = self._current[0] + step if self.spot(frame) and self._current else min(step, 0)
            self._current = index % len(stops), stops[index % len(stops)].area
        return bool(stops)

    def start(self, frame: Frame) -> None:
        """Focuses the screen's primary button, or else the first thing that can be pressed."""
        places = self._pressable(frame)
        self._current = next((p for p in places if p[1] == frame.suggested), places[0] if places else None)

    def move(self, frame: Frame, direction: str) -> None:
        """Moves to the nearest thing in that direction that can be pressed."""
        if not (here := self.spot(frame)):
            self.start(frame)
            return
        distances = {
            n: _distance(here.area, area, ARROW_DIRECTIONS[direction]) for n, area in self._pressable(frame)
        }
        if ahead := [(distance, n) for n, distance in distances.items() if distance is not None]:
            nearest = min(ahead)[1]
            self._current = nearest, frame.focusable_hotspots()[nearest].area

    def _pressable(self, frame: Frame) -> list[tuple[int, Rect]]:
        return [(n, spot.area) for n, spot in enumerate(frame.focusable_hotspots()) if spot.on_click]
