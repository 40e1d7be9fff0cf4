"""Animates figures during a playback: walking, lunging, recoiling, flinching and falling."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from pygame import Vector2

from game.base.geometry import Tile
from game.protocol import events as ev
from game.ui.render.effects.timing import TimedEvent

_RECOVERY, _FLINCH, _FALL = 0.14, 0.22, 0.34  # seconds


@dataclass
class Pose:
    """How a figure is drawn differently from the view, which already has it in its final state."""

    place: Vector2 | None = None  # its position in tiles, while it has yet to arrive
    destination: Tile | None = None  # where its walk ends
    nudge: Vector2 = field(default_factory=Vector2)  # in art pixels
    westward: bool | None = None  # which way it faces, or None for no change
    lean: float = 0  # how far its head is bent to the east, in art pixels
    stride: int = 0  # which foot is raised: -1 for the left, 1 for the right
    flash: bool = False
    toppled: float | None = None  # progress of a fall, from 0 to 1
    pending_damage: int = 0  # LF already lost in the view, from hits not yet shown


def _heading(start: ev.Who, end: Tile | None) -> Vector2:
    way = Vector2(end) - start.tile if end and start.tile else Vector2()
    return way.normalize() if way else way


def _walk(pose: Pose, cue: TimedEvent, move: ev.Moved, time: float) -> None:
    pose.destination = move.path[-1]
    if time < cue.start:
        pose.place = Vector2(move.path[0]) if pose.place is None else pose.place
    elif time < cue.impact:
        part = (time - cue.start) / (cue.impact - cue.start)
        index, rest = divmod(part * (len(move.path) - 1), 1)
        here, there = move.path[int(index) : int(index) + 2]
        pose.place = Vector2(here).lerp(there, rest)
        pose.westward = there[0] < here[0] if there[0] != here[0] else None
        hops, height = {"leap": (1, 14), "fly": (1, 0), "shoved": (1, 0)}.get(
            move.gait, (min(4, len(move.path) - 1), 2)
        )
        pose.nudge.y -= abs(math.sin(part * hops * math.pi)) * height
        if move.gait == "shoved":
            pose.lean, pose.westward = 4 if pose.westward else -4, None
        elif move.gait != "fly":
            pose.stride = 1 if int(part * hops * 2) % 2 else -1
            pose.lean = math.copysign(1 if move.gait == "walk" else 3, there[0] - here[0])


def _strike(pose: Pose, cue: TimedEvent, heading: Vector2, reach: float, time: float, pace: float) -> None:
    """Lunges `reach` art pixels until the impact, then returns. A negative reach is an instant recoil."""
    if cue.start <= time < cue.impact + _RECOVERY * pace:
        out = (time - cue.start) / (cue.impact - cue.start) if reach > 0 else 1
        extent = min(out, 1 - (time - cue.impact) / (_RECOVERY * pace), 1)
        pose.nudge += heading * reach * extent
        # A blow or a throw starts by leaning back, and a gun's kick is all in the first instant.
        pose.lean += heading.x * reach * (extent - 0.4 * (out < 0.5)) * 0.7
        pose.westward = heading.x < 0 if heading.x else None


def _flinch(pose: Pose, damage: int, push: Vector2, age: float) -> None:
    if age < 0:
        pose.pending_damage += damage
    elif age < _FLINCH:
        pose.nudge += push * (1 - age / _FLINCH)
        pose.lean += push.x * 1.5 * (1 - age / _FLINCH)
        pose.flash |= damage > 0 and age < _FLINCH / 2


def poses_at(cues: Sequence[TimedEvent], time: float, pace: float) -> dict[int | None, Pose]:
    """Returns the pose at that time of each figure in the events, by actor id."""
    poses: dict[int | None, Pose] = defaultdict(Pose)
    for cue in cues:
        age = (time - cue.impact) / pace
        match cue.event:
            case ev.Moved() as move if len(move.path) > 1:
                _walk(poses[move.who.id], cue, move, time)
            case ev.Attacked() as blow:
                heading = _heading(blow.who, blow.target.tile)
                reach = {"close": 7, "thrown": 3, "ranged": -2, "mind": 0}[blow.reach]
                _strike(poses[blow.who.id], cue, heading, reach, time, pace)
                if blow.outcome == "defended":
                    push = heading.rotate(90) * 4
                else:
                    push = heading * 3 if blow.damage else Vector2()
                _flinch(poses[blow.target.id], blow.damage, push, age)
            case ev.Thrown() as throw:
                _strike(poses[throw.who.id], cue, _heading(throw.who, throw.aimed), 3, time, pace)
            case ev.Harmed() as harm if harm.damage:
                _flinch(poses[harm.who.id], harm.damage, Vector2(0, -3), age)
            case ev.Fell(how="dead" | "unconscious") as fall if age < _FALL:
                pose = poses[fall.who.id]
                pose.toppled = max(0, age / _FALL) ** 2 if pose.toppled is None else pose.toppled
    return dict(poses)
