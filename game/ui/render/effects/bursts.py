"""Picks out, from a command's events, what goes off and what breaks, each with its time and its look."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel
from pygame import Vector2

from game.base.geometry import Tile
from game.content.library import Content
from game.protocol import events as ev
from game.ui.render.effects.primitives import hash_noise
from game.ui.render.effects.timing import TimedEvent
from game.ui.render.ground.effects import BlastLook, matching_look
from game.ui.render.ground.looks import GroundLooks, Ramp

_MOST_BREAKS, _MOST_FLARES = 20, 6  # drawn for one command, and for one reaction
_FLARE_METRES, _WIDEST_FLARE = 3, 200  # the least radius, and the most tiles for one flare


class Eruption(NamedTuple):
    """An explosion, a gush or a collapse."""

    start: float
    tile: Tile
    metres: float
    look: BlastLook


class Break(NamedTuple):
    """A tile that flies to pieces."""

    start: float
    tile: Tile
    ramp: Ramp
    burst: int  # the metres that it burst over, if it did
    metal: bool


def _words(raw: object) -> Iterator[str]:
    """Yields every verb, tag, status and substance named anywhere in a part of a content entry."""
    if isinstance(raw, BaseModel):
        # Dumping a record would first build its serializer, which stalls the frame of the first blast.
        raw = vars(raw)
    if isinstance(raw, dict):
        yield from (raw[key] for key in ("verb", "status", "substance") if isinstance(raw.get(key), str))
        yield from raw.get("tags") or ()
        raw = list(raw.values())
    for part in raw if isinstance(raw, (list, tuple)) else ():
        yield from _words(part)


def _look(content: Content, looks: GroundLooks, page: str, part: str) -> BlastLook:
    """Returns the look that suits one field of the entry at that page."""
    kind, _, name = page.partition(".")
    entry = getattr(content, kind, {}).get(name)
    return matching_look(looks.blast, {page, *_words(getattr(entry, part, None))})


def throw_look(content: Content, looks: GroundLooks, throw: ev.Thrown) -> BlastLook:
    return _look(content, looks, throw.source, "actions")


def _flares(tiles: Sequence[Tile], tile_metres: int) -> list[tuple[Tile, float]]:
    """Returns places and radii for those tiles: one if they lie together, and else a scattering."""
    if not tiles:
        return []
    middle = Vector2([sum(axis) / len(tiles) for axis in zip(*tiles, strict=True)])
    radius = math.sqrt(len(tiles) / math.pi)
    if len(tiles) < _WIDEST_FLARE and max(map(middle.distance_to, tiles)) < 1.6 * radius:
        return [(min(tiles, key=middle.distance_to), max(_FLARE_METRES, radius * tile_metres))]
    return [
        (tile, _FLARE_METRES) for tile in sorted(tiles, key=lambda tile: hash_noise(*tile))[:_MOST_FLARES]
    ]


def bursts_of(cues: Sequence[TimedEvent], content: Content, looks: GroundLooks) -> Iterator[Eruption]:
    for _, impact, event in cues:
        match event:
            case ev.Thrown():
                yield Eruption(impact, event.landed, event.radius, throw_look(content, looks, event))
            case ev.TileChanged() if event.radius:
                look = _look(content, looks, f"terrain.{event.was}", event.how)
                yield Eruption(impact, event.tile, event.radius, look)
            case ev.Reacted(violent=True):
                look = matching_look(looks.blast, {event.art})
                for tile, metres in _flares(event.tiles, content.ruleset.scale.tile):
                    yield Eruption(impact, tile, metres, look)


def breaks_of(cues: Sequence[TimedEvent], content: Content, looks: GroundLooks) -> list[Break]:
    """Objects that burst come first, since a fire may break hundreds of tiles at once."""
    broken = [
        (cue.impact, e) for cue in cues if isinstance(e := cue.event, ev.TileChanged) and e.how == "broken"
    ]
    breaks = []
    for impact, event in sorted(broken, key=lambda each: not each[1].radius)[:_MOST_BREAKS]:
        look = looks.of_terrain(event.was, content.terrain.get(event.was), floor=False)
        ramp = looks.colours(look.ramp, looks.biome["default"])
        breaks.append(Break(impact, event.tile, ramp, event.radius, "metal" in event.tags))
    return breaks
