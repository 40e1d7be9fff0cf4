"""Where the careful bot stands: off bad ground, behind cover, out of sight or in smoke."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace

from game.base.geometry import Tile
from game.bots.exposure import Exposure
from game.bots.situation import Candidates, count_of
from game.protocol import commands as do

# A risk below this is not worth spoiling a shot for.
SLIGHT_RISK = 0.03
# Ground that carries this much risk is left at once.
BAD_GROUND = 0.06
# From this risk upwards, safety is worth a phase that would have gone on a poor attack.
GRAVE_RISK = 0.15
# A move to cover must bring the risk down to this share of what it is.
COVER_GAIN = 0.6
# How many tiles have their odds worked out.
TILES_WEIGHED = 8


class Footwork:
    def __init__(self, exposure: Exposure) -> None:
        self.exposure, self.situation = exposure, exposure.situation
        self.field, self.me = exposure.field, exposure.me

    @cached_property
    def _metres(self) -> dict[Tile, int]:
        """The distance to each free tile within a run, the nearest first."""
        reach = self.situation.look.reach()
        taken = {token.tile for token in self.field.tokens if token.state == "active"}
        within = np.argwhere((reach.metres > 0) & (reach.metres <= self.field.run) & ~reach.blocked)
        found = {
            (reach.corner[0] + int(x), reach.corner[1] + int(y)): int(reach.metres[x, y]) for x, y in within
        }
        return {tile: found[tile] for tile in sorted(found, key=found.__getitem__) if tile not in taken}

    def leave_hazard(self) -> Candidates:
        """Steps out of a fire or a coming blast, and runs if a walk is not far enough."""
        exposure = self.exposure
        if self.field.moved or (here := exposure.from_ground(self.me.tile)) < BAD_GROUND:
            return
        safer = [tile for tile in self._metres if exposure.from_ground(tile) < here / 2][:TILES_WEIGHED]
        safer.sort(key=lambda tile: (self._metres[tile] > self.field.walk, exposure.at(tile)))
        yield from (do.Move(tile) for tile in safer)

    def _shelters(self, metres: int) -> list[Tile]:
        """The best few tiles within this distance that have cover from the two worst foes."""
        exposure, look = self.exposure, self.situation.look
        risks = {foe.id: exposure.from_foe(foe, self.me.tile) or 0 for foe in exposure.foes}
        shelter = {tile: 0.0 for tile, distance in self._metres.items() if distance <= metres}
        for foe in sorted(risks, key=lambda foe: -risks[foe])[:2]:
            for tile in shelter:
                if (spot := look.spot(tile, foe)) and spot.cover != "none":
                    shelter[tile] += risks[foe] / 2 if spot.cover == "soft" else risks[foe]
        return sorted(filter(shelter.get, shelter), key=lambda tile: -shelter[tile])[:TILES_WEIGHED]

    def take_cover(self, can_spare_the_phase: bool) -> Candidates:
        """Walks to cover that it can fight from. At grave risk, it may spend a spare phase on a run."""
        exposure = self.exposure
        if self.field.moved or exposure.here < SLIGHT_RISK:
            return
        if count_of(self.situation.recent_commands(3), do.Move) > 1:
            return
        flees = can_spare_the_phase and exposure.here >= GRAVE_RISK
        worst = max(exposure.foes, key=lambda foe: exposure.from_foe(foe, self.me.tile) or 0, default=None)
        if worst is None:
            return
        tiles = self._shelters(self.field.run if flees else self.field.walk)
        if not flees:
            # If the foe has no line to a tile, there is no shot from it either.
            tiles = [tile for tile in tiles if exposure.from_foe(worst, tile) is not None]
        for tile in sorted(tiles, key=exposure.at):
            safer = exposure.at(tile) < COVER_GAIN * exposure.here
            if safer and not self.situation.look.preview(do.Move(tile)).crosses:
                yield do.Move(tile)

    def throw_smoke(self, smoke: do.Use) -> Candidates:
        """Smokes its own tile when guns put it at grave risk."""
        in_cloud = any(layer.rounds_at(self.me.tile) for layer in self.field.layers)
        shot_at = sum(
            (self.exposure.from_foe(foe, self.me.tile) or 0) * self.exposure.attention(foe)
            for foe in self.exposure.foes
            if any(attack.reach == "ranged" for attack in foe.attacks)
        )
        if shot_at >= GRAVE_RISK and not in_cloud:
            yield replace(smoke, tile=self.me.tile)
