"""Animates the events of one command.

The view already shows the command's result. The owner of a `Playback` advances its `time`, and the playback
works out from that alone which shots, poses, flashes and captions to show. `timing` sets the schedule.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import Rect, Vector2

from game.base.geometry import Tile
from game.content.library import Content
from game.protocol import events as ev
from game.ui.render.effects import blasts, captions, shots, wreckage
from game.ui.render.effects.bursts import breaks_of, bursts_of, throw_look
from game.ui.render.effects.gunfire import with_gunfire
from game.ui.render.effects.poses import Pose, poses_at
from game.ui.render.effects.scars import Scar
from game.ui.render.effects.timing import schedule
from game.ui.render.ground.effects import BlastLook, ShotLook, matching_look
from game.ui.render.ground.looks import load_looks
from game.ui.render.maps.pen import Pen
from game.ui.settings import PACES, Settings

_AFTER, _BLAST, _PULSE, _SHAKE = 0.24, 0.8, 0.6, 0.3  # seconds that each effect lasts
_MUZZLE_METRES = 9
_BURSTS = {"fireball": blasts.draw_blast, "arcs": blasts.draw_arcs, "collapse": wreckage.draw_collapse}
_POWER = "power."


class Flash(NamedTuple):
    """A brief light from a muzzle, a hit or a blast."""

    tile: Tile
    metres: float
    colour: str
    strength: float


class Playback:
    def __init__(self, events: Sequence[ev.Event], content: Content, settings: Settings) -> None:
        self.time = 0.0
        self._content, self._looks = content, load_looks(content.assets)
        self._pace, self._reduced_motion = PACES[settings.animation], settings.reduced_motion
        cues = schedule(list(with_gunfire(events, content)), settings)
        self._attacks = [(cue, e, self.shot(e)) for cue in cues if isinstance(e := cue.event, ev.Attacked)]
        self._throws = [(cue, e) for cue in cues if isinstance(e := cue.event, ev.Thrown)]
        self._bursts = list(bursts_of(cues, content, self._looks))
        self._changes = [(cue.impact, e.tile) for cue in cues if isinstance(e := cue.event, ev.TileChanged)]
        self._scars = list(self._timed_scars())
        self._cues = cues if self._pace else []
        self._breaks = breaks_of(self._cues, content, self._looks)
        self.captions, self.dice = list(captions.captions_of(self._cues)), list(captions.dice_of(self._cues))
        self._powers = [
            (cue.start, tile)
            for cue in self._cues
            if isinstance(e := cue.event, (ev.Used, ev.Checked)) and e.source.startswith(_POWER)
            for who in (e.who, e.target if isinstance(e, ev.Used) else e.other)
            if who and (tile := who.tile)
        ]
        lasting = (
            cue
            for cue in self._cues
            if isinstance(cue.event, (ev.Thrown, ev.Fell, ev.TileChanged, ev.Reacted))
        )
        ends = [cue.impact + _BLAST * self._pace for cue in lasting] + [cue.impact for cue in self._cues]
        ends += [start + _PULSE * self._pace for start, _ in self._powers]
        ends += [each[0] + captions.LIFE * self._pace for each in (*self.captions, *self.dice)]
        self.end = max(ends, default=0)

    @property
    def playing(self) -> bool:
        return self.time < self.end

    @property
    def undecided(self) -> bool:
        """Whether an attack or a blast is still being shown, so its result should stay hidden."""
        impacts = [cue.impact for cue, _, _ in self._attacks] + [burst.start for burst in self._bursts]
        return self.playing and any(self._age(impact) < _BLAST for impact in impacts)

    @property
    def bursting(self) -> bool:
        return self.playing and any(self._age(burst.start) < _BLAST for burst in self._bursts)

    @property
    def party_attacking(self) -> bool:
        """Whether an attack by the party is still being shown, so the camera should stay."""
        own = [cue for cue, attack, _ in self._attacks if attack.who.friend]
        own += [cue for cue, throw in self._throws if throw.who.friend]
        return self.playing and any(self._age(cue.impact) < _BLAST for cue in own)

    def own_bursts(self) -> list[Tile]:
        """Returns where things go off, if the command began with the party's shot or throw."""
        first = next(
            (cue.event for cue in self._cues if isinstance(cue.event, (ev.Attacked, ev.Thrown))), None
        )
        return [burst.tile for burst in self._bursts] if first and first.who.friend else []

    def unchanged_tiles(self) -> list[Tile]:
        """Returns the tiles that the command changed, but that the animation has yet to reach."""
        return [tile for due, tile in self._changes if self.time < due]

    def pending_spills(self) -> list[Rect] | None:
        """Returns boxes round what has yet to go off, or None if nothing at all has landed yet."""
        first = [burst.start for burst in self._bursts] + [due for due, _ in self._changes[:1]]
        first += [cue.impact for cue, _, shot in self._attacks if shot.form == "jet"]
        if self.time < min(first, default=0):
            return None
        reach = 2 / self._content.ruleset.scale.tile
        return [
            Rect(burst.tile, (1, 1)).inflate([2 + math.ceil(burst.metres * reach)] * 2)
            for burst in self._bursts
            if self.time < burst.start
        ]

    def shot(self, blow: ev.Attacked) -> ShotLook:
        return matching_look(self._looks.shot, {blow.reach, *blow.tags})

    def blast(self, throw: ev.Thrown) -> BlastLook:
        return throw_look(self._content, self._looks, throw)

    def _timed_scars(self) -> Iterator[tuple[float, Scar]]:
        for cue, blow, shot in self._attacks:
            bleeds = blow.damage and blow.reach != "mind" and blow.target.id is not None
            if blow.target.tile and (shot.scorches or bleeds):
                size = 0.35 + min(blow.damage, 12) / 30
                yield cue.impact, Scar("scorch" if shot.scorches else "stain", blow.target.tile, size)
        for start, tile, metres, look in self._bursts:
            if look.scorches:
                yield start, Scar("scorch", tile, metres / self._content.ruleset.scale.tile)

    def take_new_scars(self) -> list[Scar]:
        """Returns the scorches and stains that have appeared since the last call."""
        made = [scar for due, scar in self._scars if due <= self.time]
        self._scars = [(due, scar) for due, scar in self._scars if due > self.time]
        return made

    def poses(self) -> dict[int | None, Pose]:
        poses = poses_at(self._cues, self.time, self._pace) if self.playing else {}
        for pose in poses.values() if self._reduced_motion else ():
            pose.flash, pose.nudge, pose.lean, pose.stride = False, Vector2(), 0, 0
        return poses

    def _age(self, start: float) -> float:
        """Returns the time since `start`, in seconds at the normal animation speed."""
        return (self.time - start) / self._pace

    def jolt(self) -> Vector2:
        """Returns the screen shake, in logical units, from blasts, megasuccesses and wounds to the party."""
        if self._reduced_motion or not self.playing:
            return Vector2()
        knocks = [
            (each.start, 7) for each in self._bursts if each.look.scorches or each.look.form == "collapse"
        ]
        knocks += [
            (cue.impact, 3 if blow.roll.extra_die is None else 6)
            for cue, blow, _ in self._attacks
            if blow.damage and (blow.target.friend or blow.roll.extra_die is not None)
        ]
        left = [
            size * (1 - age / _SHAKE) for start, size in knocks if 0 <= (age := self._age(start)) < _SHAKE
        ]
        return Vector2(math.sin(self.time * 90), math.cos(self.time * 70)) * max(left, default=0)

    def flashes(self) -> Iterator[Flash]:
        if self._reduced_motion or not self.playing:
            return
        for cue, blow, shot in self._attacks:
            if shot.glows and blow.who.tile and 0 <= (age := self._age(cue.start)) < _AFTER:
                yield Flash(blow.who.tile, _MUZZLE_METRES, shot.colour, 1 - age / _AFTER)
            if (
                shot.scorches
                and shot.glows
                and blow.target.tile
                and 0 <= (age := self._age(cue.impact)) < _AFTER
            ):
                yield Flash(blow.target.tile, _MUZZLE_METRES, shot.colour, 1 - age / _AFTER)
        # Only the brightest blast gives light, because several together would bleach the map.
        lights = [
            Flash(tile, 8 + 3 * metres, look.colours[:2][-1], (1 - age / _BLAST) ** 2)
            for start, tile, metres, look in self._bursts
            if look.glows and 0 <= (age := self._age(start)) < _BLAST
        ]
        yield from sorted(lights, key=lambda flash: flash.strength * flash.metres)[-1:]

    def draw(self, pen: Pen, boxes: dict[int, Rect]) -> None:
        """Draws the effects at the current time. `boxes` maps actor ids to screen rectangles."""
        if not self.playing:
            return
        for cue, blow, shot in self._attacks:
            if cue.start <= self.time < cue.impact:
                shots.draw_attack(pen, blow, shot, (self.time - cue.start) / (cue.impact - cue.start))
            elif 0 <= (age := self._age(cue.impact)) < _AFTER:
                shots.draw_attack(pen, blow, shot, 1 + age / _AFTER)
        for cue, throw in self._throws:
            if cue.start <= self.time < cue.impact:
                shots.draw_throw(pen, throw, (self.time - cue.start) / (cue.impact - cue.start))
        for start, tile, metres, look in self._bursts:
            if 0 <= (age := self._age(start)) < _BLAST:
                _BURSTS[look.form](pen, tile, metres, look, age / _BLAST)
        for broken in () if self._reduced_motion else self._breaks:
            if 0 <= (age := self._age(broken.start)) < _BLAST:
                wreckage.draw_debris(pen, broken, age / _BLAST)
        for start, tile in self._powers:
            if 0 <= (age := self._age(start)) < _PULSE:
                shots.draw_pulse(
                    pen, shots.chest(pen, tile), matching_look(self._looks.shot, {"mind"}), age / _PULSE
                )
        dice = [(die, age) for die in self.dice if 0 <= (age := self._age(die.start)) < captions.LIFE]
        captions.draw_dice(pen, dice, boxes, self._reduced_motion)
        words = [(each, age) for each in self.captions if 0 <= (age := self._age(each.start)) < captions.LIFE]
        captions.draw_captions(pen, words, boxes, self._reduced_motion)
