"""A brief replay of what just happened. The map already shows the result, so input never waits."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Vector2

from game.base.geometry import Tile
from game.protocol import events as ev
from game.ui import kit
from game.ui.fight.pen import SHADE, Pen
from game.ui.log.entries import LANDINGS

_BEAT, _LONGEST, _MOST = 0.16, 0.8, 14
_MOVE, _SHOT, _BLAST, _NUMBER = 0.22, 0.26, 0.45, 1.0
_STEP = 0.07


@dataclass(frozen=True)
class _Cue:
    start: float
    event: ev.Attacked | ev.Thrown | ev.Harmed | ev.Healed

    @property
    def victim(self) -> int | None:
        return (self.event.target if isinstance(self.event, ev.Attacked) else self.event.who).id


class Motion:
    def __init__(self, events: Sequence[ev.Event] = ()) -> None:
        shown = [e for e in events if isinstance(e, (ev.Attacked, ev.Thrown, ev.Harmed, ev.Healed))][-_MOST:]
        beat = min(_BEAT, _LONGEST / max(1, len(shown)))
        self._cues = [_Cue(n * beat, event) for n, event in enumerate(shown)]
        self._paths: dict[int, list[Tile]] = {}
        for event in events:
            if isinstance(event, ev.Moved) and event.who.id is not None:
                self._paths.setdefault(event.who.id, []).extend(event.path)
        self._time = 0.0
        self._end = self._cues[-1].start + _SHOT + _NUMBER if shown else _MOVE if self._paths else 0

    def advance(self, seconds: float) -> bool:
        """Whether there was anything left to show."""
        playing = self._time < self._end
        self._time += seconds
        return playing

    def places(self) -> dict[int, Vector2]:
        """Where those who are still on their way have got to."""
        places = {}
        for who, path in self._paths.items():
            along = self._time / (_MOVE if len(path) > 2 else _STEP) * (len(path) - 1)
            if along < len(path) - 1:
                places[who] = Vector2(path[int(along)]).lerp(path[int(along) + 1], along % 1)
        return places

    def draw(self, pen: Pen) -> None:
        for n, cue in enumerate(self._cues):
            age = self._time - cue.start
            above = sum(later.victim == cue.victim for later in self._cues[n + 1 :])
            match cue.event:
                case ev.Attacked() as blow:
                    _attack(pen, blow, age / _SHOT)
                    text = f"−{blow.damage}" if blow.damage else LANDINGS[blow.outcome].split()[0]
                    _number(
                        pen, blow.target, text, "#ff8570" if blow.damage else "ink", age - _SHOT / 2, above
                    )
                case ev.Thrown() as throw:
                    _blast(pen, throw, age / _BLAST)
                case ev.Harmed() as harm if harm.damage:
                    _number(pen, harm.who, f"−{harm.damage}", "#ff8570", age, above)
                case ev.Healed() as cure:
                    _number(pen, cure.who, f"+{cure.amount}", "green", age, above)


def _attack(pen: Pen, event: ev.Attacked, part: float) -> None:
    if not (0 <= part < 1 and event.target.tile):
        return
    end = pen.camera.point(event.target.tile)
    if event.reach == "close":
        cut = Vector2(1, 1) * max(pen.width(10), pen.camera.tile_px / 2)
        pen.line(end - cut, (end - cut).lerp(end + cut, min(1, 2 * part)), "#ffffff", 3)
    elif event.who.tile:
        start = pen.camera.point(event.who.tile)
        for shot in range(3 if event.burst else 1):
            stray = Vector2(pen.width(14), 0).rotate(event.roll.die * 47 + shot * 110)
            head = min(1, max(0, part * 1.5 - shot * 0.2))
            goal = end + stray * (1 if event.outcome == "miss" else 0.2)
            colour = "violet" if event.reach == "mind" else "#fff3b0"
            pen.line(start.lerp(goal, max(0, head - 0.14)), start.lerp(goal, head), colour)
    if event.damage and part > 0.5:
        pen.disc(end, pen.width(26) * part, "red", round(260 * (1 - part)))


def _blast(pen: Pen, event: ev.Thrown, part: float) -> None:
    centre = pen.camera.point(event.landed)
    if 0 <= part < 0.4 and event.who.tile:
        flight = pen.camera.point(event.who.tile).lerp(centre, part / 0.4)
        pen.badge(flight - Vector2(0, pen.width(900) * part * (0.4 - part)), pen.width(4), True, SHADE, "ink")
    elif 0.4 <= part < 1:
        radius = max(pen.width(10), event.radius * pen.metre) * part
        pen.disc(centre, radius, "#ffb347", round(330 * (1 - part)))
        pen.ring(centre, radius, "#fff3b0")


def _number(pen: Pen, who: ev.Who, text: str, colour: kit.Colour, age: float, above: int) -> None:
    if who.tile and 0 <= age < _NUMBER:
        point = pen.camera.point(who.tile)
        x, y = pen.canvas.logical((point.x, point.y - pen.camera.tile_px))
        y -= round(14 + 30 * age) + 18 * above
        for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 2)):
            pen.canvas.text(text, (x + dx, y + dy), "heading", SHADE, anchor="center")
        pen.canvas.text(text, (x, y), "heading", colour, anchor="center")
