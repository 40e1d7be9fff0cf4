"""The one hotspot that Enter presses, for a player without a mouse."""

from pygame import Rect

from game.ui.kit.hotspots import Frame, Hotspot

WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def _distance(start: Rect, end: Rect, way: tuple[int, int]) -> int | None:
    """None unless the end lies that way. What is straight ahead counts as nearer."""
    apart = (
        max(start.left - end.right, end.left - start.right, 0),
        max(start.top - end.bottom, end.top - start.bottom, 0),
    )
    along = abs(way[1])
    ahead = (end.center[along] - start.center[along]) * way[along]
    if ahead < min(start.size[along], end.size[along]) // 2:
        return None
    return (
        4 * apart[along] + 12 * apart[1 - along] + abs(end.center[1 - along] - start.center[1 - along]) // 4
    )


class Focus:
    def __init__(self) -> None:
        self._place: tuple[int, Rect] | None = None

    def clear(self) -> None:
        self._place = None

    def spot(self, frame: Frame) -> Hotspot | None:
        """It stays with the corner that it was on, so it cannot slip to a button that was not chosen."""
        if self._place:
            index, area = self._place
            stops = frame.stops()
            for number in (index, *range(len(stops))):
                if number < len(stops) and stops[number].area.topleft == area.topleft:
                    self._place = number, area
                    return stops[number]
        self._place = None
        return None

    def step(self, frame: Frame, step: int) -> bool:
        """To the next or the last of all that can be pressed or has a tooltip."""
        stops = frame.stops()
        if stops:
            index = self._place[0] + step if self.spot(frame) and self._place else min(step, 0)
            self._place = index % len(stops), stops[index % len(stops)].area
        return bool(stops)

    def start(self, frame: Frame) -> None:
        """On the button that the screen suggests, or else its first."""
        places = self._pressable(frame)
        self._place = next((p for p in places if p[1] == frame.suggested), places[0] if places else None)

    def move(self, frame: Frame, way: str) -> None:
        """To the nearest thing that way that can be pressed."""
        if not (here := self.spot(frame)):
            self.start(frame)
            return
        far = {n: _distance(here.area, area, WAYS[way]) for n, area in self._pressable(frame)}
        if ahead := [(distance, n) for n, distance in far.items() if distance is not None]:
            nearest = min(ahead)[1]
            self._place = nearest, frame.stops()[nearest].area

    def _pressable(self, frame: Frame) -> list[tuple[int, Rect]]:
        return [(n, spot.area) for n, spot in enumerate(frame.stops()) if spot.on_click]
