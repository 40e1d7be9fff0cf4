"""Lays terrain over the heights: patches, steep slopes and scattered objects."""

import numpy as np

from game.base.masks import Mask, grown, shifted
from game.base.noise import Field
from game.content.schema.combat.ground import Patch, Scatter, Slope
from game.mapgen.noise import steepness
from game.mapgen.terrain.draft import TILE_METRES, MapDraft

_CLUMP_TILES = 26


def lay_patches(draft: MapDraft, patches: list[Patch]) -> None:
    if not patches:
        return
    fray = draft.noise.smooth("fray", 9, 2) * np.float32(0.11)
    for number, patch in enumerate(patches):
        score = draft.noise.smooth(f"patch {number}", patch.across / TILE_METRES * 2, 2) + fray
        if patch.low:
            score = score - _prominence(draft)
        sample = np.sort(score[::3, ::3], axis=None)
        draft.terrain[score >= sample[int((sample.size - 1) * (1 - patch.share))]] = draft.code(patch.terrain)


def _prominence(draft: MapDraft, reach: int = 9) -> Field:
    """Each tile's height above the land around it, in metres."""
    wide = np.pad(draft.metres, reach, mode="edge")
    near, far = slice(None, -2 * reach), slice(2 * reach, None)
    around = wide[near, near] + wide[near, far] + wide[far, near] + wide[far, far]
    return np.asarray(draft.metres - around / 4, np.float32)


def lay_slopes(draft: MapDraft, slopes: list[Slope]) -> None:
    if not slopes:
        return
    grade = steepness(draft.metres) / TILE_METRES
    for slope in sorted(slopes, key=lambda slope: slope.steeper):
        draft.terrain[grade > slope.steeper] = draft.code(slope.terrain)


def scatter_objects(draft: MapDraft, scatter: list[Scatter], floor: str) -> None:
    """Scatters objects. An obstacle is never placed beside an earlier one, so it cannot plug a doorway."""
    for number, thing in enumerate(scatter):
        name, code = f"scatter {number}", draft.code(thing.terrain)
        free = np.zeros(draft.size, bool)
        for terrain_id in thing.on or [floor]:
            free |= draft.terrain == draft.code(terrain_id)
        if draft.is_blocking(thing.terrain):
            free &= ~grown(draft.blocked())
        roll = draft.noise.white(name) / np.float32((TILE_METRES / thing.apart) ** 2)
        if thing.clumped:
            roll /= np.maximum(draft.noise.smooth(name, _CLUMP_TILES) * 8 - 1.5, 1e-6)
        chosen = free & (roll < 1)
        if thing.length > 1:
            eastward = draft.noise.white(f"{name} heading") < 0.6
            rows = _rows(chosen & eastward, free, thing.length, 1, 0)
            chosen = rows | _rows(chosen & ~eastward, free & ~grown(rows), thing.length, 0, 1)
        draft.terrain[chosen] = code


def _rows(starts: Mask, free: Mask, length: int, dx: int, dy: int) -> Mask:
    """A row of tiles from each start that has room for one."""
    for step in range(1, length):
        starts = starts & shifted(free, -dx * step, -dy * step)
    rows = starts
    for step in range(1, length):
        rows = rows | shifted(starts, dx * step, dy * step)
    return rows
