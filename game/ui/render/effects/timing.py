"""When each of a command's events is shown and heard."""

from collections.abc import Sequence
from typing import NamedTuple

from game.protocol import events as ev
from game.ui.settings import PACES, Settings

_STEP, _LONGEST_WALK = 0.09, 0.45
_FLIGHTS = {"close": 0.12, "ranged": 0.16, "thrown": 0.28, "mind": 0.3}
_LOB, _PAUSE = 0.4, 0.14
_CHAIN = 0.1  # between an object being hit and its going off
_LONGEST_CHAIN = 8  # any more go off together
_LONGEST = 2.0  # seconds; a crowded round is sped up to fit


class TimedEvent(NamedTuple):
    """An event and when to show it, in seconds after the command."""

    start: float
    impact: float  # when the shot lands or the walk ends
    event: ev.Event


def _length(event: ev.Event) -> float:
    match event:
        case ev.Moved():
            return min(_LONGEST_WALK, _STEP * max(0, len(event.path) - 1) ** 0.7)
        case ev.Attacked():
            return _FLIGHTS[event.reach]
        case ev.Thrown():
            return _LOB
    return 0


def _goes_off(event: ev.Event) -> bool:
    if isinstance(event, ev.TileChanged):
        return event.radius > 0
    return isinstance(event, ev.Reacted) and event.violent


def schedule(events: Sequence[ev.Event], settings: Settings) -> list[TimedEvent]:
    """Times each event. Walks overlap, attacks and bursts take turns, and the rest come with an impact."""
    cues, chained = [], 0
    landed = ready = 0.0
    arrival: dict[int | None, float] = {}
    for event in events:
        if isinstance(event, ev.Moved):
            start = max(landed, arrival.get(event.who.id, 0))
            arrival[event.who.id] = start + _length(event)
        elif isinstance(event, (ev.Attacked, ev.Thrown)):
            target = event.target if isinstance(event, ev.Attacked) else event.who
            start = max(ready, arrival.get(event.who.id, 0), arrival.get(target.id, 0))
            landed = start + _length(event)
            ready = landed + _PAUSE
        elif _goes_off(event) and chained < _LONGEST_CHAIN:
            start = landed = max(landed + _CHAIN, *arrival.values(), 0)
            ready, chained = max(ready, landed + 2 * _PAUSE), chained + 1
        else:
            start = landed
        cues.append(TimedEvent(start, start + _length(event), event))
    whole = max([landed, *arrival.values()])
    longest = _LONGEST if landed else 2 * _LONGEST_WALK
    pace = PACES[settings.animation] * longest / max(whole, longest)
    return [TimedEvent(cue.start * pace, cue.impact * pace, cue.event) for cue in cues]
