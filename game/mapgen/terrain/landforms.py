"""Builds a map's heights by adding up landforms. Each shape function gives values from about 0 to 1."""

from collections.abc import Callable

import numpy as np

from game.base.noise import Field
from game.content.schema.combat.ground import Landform
from game.mapgen.noise import smoothstep, steepness
from game.mapgen.terrain.draft import TILE_METRES, MapDraft

_WINDWARD = 0.76  # the part of a dune that rises gently, before the slip face
_WINDS = ((0.8, 0.6), (0.6, 0.8), (0.96, 0.28), (0.28, 0.96))
_MESA_RIM = 0.3  # the level of the noise at which a mesa's edge stands
_CLIFF_TILES = 2.2
_RAMP_TILES = 16


def raise_land(draft: MapDraft, relief: list[Landform]) -> None:
    for number, landform in enumerate(relief):
        shape = _SHAPES[landform.shape](draft, f"relief {number}", landform.across / TILE_METRES)
        draft.metres += shape * np.float32(landform.height)


def _swell(draft: MapDraft, name: str, across: float) -> Field:
    return (draft.noise.smooth(name, across) + 1) / 2


def _dunes(draft: MapDraft, name: str, across: float) -> Field:
    """Winding ridges across the wind, which swell and die away along their length."""
    east, south = draft.stream(name).pick(_WINDS)
    x, y = np.indices(draft.size, dtype=np.float32, sparse=True)
    phase = (x * east + y * south) / across
    phase += draft.noise.smooth(f"{name} bends", across * 5) * 0.75
    phase += draft.noise.smooth(f"{name} horns", across * 1.4) * 0.27
    part = phase - np.floor(phase)
    rise, fall = part / _WINDWARD, (1 - part) / (1 - _WINDWARD)
    profile = np.where(part < _WINDWARD, rise * rise * (2 - rise), fall * (0.35 + 0.65 * fall))
    bulk = 0.62 + 0.48 * draft.noise.smooth(f"{name} bulk", across * 2.2)
    return np.asarray(profile * bulk, np.float32)


def _mesas(draft: MapDraft, name: str, across: float) -> Field:
    """Flat tops over an apron of fallen rock. The edge is sheer except where it slumps into a ramp."""
    mass = draft.noise.smooth(name, across, 2)
    inside = (mass - _MESA_RIM) / np.maximum(steepness(mass), 1.5 / across)
    inside += draft.noise.smooth(f"{name} bays", 13, 2) * 1.9
    slump = smoothstep((draft.noise.smooth(f"{name} ramps", 38) - 0.3) * 2.5)
    edge = _CLIFF_TILES + slump * _RAMP_TILES
    return np.asarray(
        0.75 * smoothstep(inside / edge + 0.5) + 0.25 * smoothstep(inside / 10 + 0.8), np.float32
    )


def _gullies(draft: MapDraft, name: str, across: float) -> Field:
    """Level ground cut by winding dry beds."""
    course = draft.noise.smooth(name, across, 2)
    from_bed = np.abs(course) / np.maximum(steepness(course), 1.5 / across)
    return smoothstep((from_bed - 1) / 3.5)


_SHAPES: dict[str, Callable[[MapDraft, str, float], Field]] = {
    "swell": _swell,
    "dunes": _dunes,
    "mesas": _mesas,
    "gullies": _gullies,
}
