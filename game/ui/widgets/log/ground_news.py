"""Words for what happens to the ground. A blast changes many tiles, and one row tells of them all."""

from collections import Counter
from collections.abc import Sequence

from game.base.words import mid_sentence
from game.protocol import events as ev
from game.ui.widgets.log.entries import LogEntry

GroundEvent = ev.TileChanged | ev.Reacted


class FreshNews:
    """Tells a reaction that has just begun from one that goes on round after round, as a fire does."""

    def __init__(self) -> None:
        self._this_round: set[str] = set()
        self._last_round: set[str] = set()

    def begin_round(self) -> None:
        self._last_round, self._this_round = self._this_round, set()

    def forget(self) -> None:
        self._last_round, self._this_round = set(), set()

    def is_news(self, event: GroundEvent) -> bool:
        """Whether the event is worth telling. Call it once for each event, in order."""
        if isinstance(event, ev.TileChanged):
            return bool(event.text) or event.how == "broken"
        going_on = event.name in self._this_round or event.name in self._last_round
        self._this_round.add(event.name)
        return event.violent or not going_on


def _times(text: str, count: int) -> str:
    return text if count == 1 else f"{text}\xa0×{count}"


def ground_row(events: Sequence[GroundEvent]) -> LogEntry:
    """One row for a run of changes: each that has words of its own, and then a list of what else broke."""
    told: Counter[str] = Counter()
    broken: Counter[str] = Counter()
    for event in events:
        if isinstance(event, ev.Reacted):
            told[event.name] = 1
        elif event.text:
            told[event.text.removesuffix(".")] += 1
        else:
            broken[mid_sentence(event.name)] += 1
    sentences = [_times(text, count) for text, count in told.items()]
    if broken:
        sentences.append(f"Broken: {', '.join(_times(name, count) for name, count in broken.items())}")
    violent = any(event.violent if isinstance(event, ev.Reacted) else event.radius for event in events)
    return LogEntry(". ".join(sentences) + ".", "red" if violent else "amber", kind="story")
