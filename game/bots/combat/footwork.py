"""Where the careful bot stands: off bad ground, behind cover, out of a charge, on a flank or in smoke.

A place is worth the shots that could be taken from it, less the risk of standing there, in this phase and the
next few. The shots are estimated from the odds where the actor stands now.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from game.base.geometry import Tile
from game.base.masks import grown
from game.bots.combat.field_tactics import FieldTactics
from game.bots.situation import Candidates
from game.content.schema.items import Item
from game.protocol import commands as do
from game.view.records import Token

# Each point of penalty leaves about this share of a shot's worth.
PER_POINT = 0.82
# The penalties to a shot, as the codex gives them.
COVER_PENALTY = {"none": 0, "soft": 2, "hard": 4}
WALK_PENALTY, RUN_PENALTY, RANGE_PENALTY, SMOKE_PENALTY = 2, 4, 4, 4
# Ground that carries this much risk is left at once.
BAD_GROUND = 0.06
# Below this risk, it does not hide where it has no shot.
GRAVE_RISK = 0.25
# A move must gain this many LF, and this share of the best action on top, since its worth is an estimate.
LEAST_GAIN, MARGIN = 0.7, 0.4
# How many tiles beside obstacles are weighed, and how many in the open.
SHELTERS_WEIGHED, OPEN_TILES_WEIGHED = 24, 8


class Footwork:
    def __init__(self, on_field: FieldTactics, gun: Item | None, shots: Mapping[int, float]) -> None:
        """`shots` is what a shot with the gun at each foe would be worth, close up and with no cover."""
        self.on_field, self.gun, self.shots = on_field, gun, shots
        self.exposure, self.look = on_field.exposure, on_field.situation.look
        self.field, self.me = on_field.field, on_field.me

    @cached_property
    def _within_a_run(self) -> dict[Tile, tuple[int, bool]]:
        """Each free tile within a run, the nearest first: its distance, and whether it is by an obstacle."""
        reach = self.look.reach()
        by_obstacle = grown(reach.blocked)
        taken = {token.tile for token in self.field.tokens if token.state == "active"}
        within = np.argwhere((reach.metres > 0) & (reach.metres <= self.field.run) & ~reach.blocked)
        found = {
            (reach.corner[0] + x, reach.corner[1] + y): (reach.metres.item(x, y), by_obstacle.item(x, y))
            for x, y in within.tolist()
        }
        return {tile: found[tile] for tile in sorted(found, key=found.__getitem__) if tile not in taken}

    def _places(self) -> list[Tile]:
        """The tiles worth weighing: the nearest, a spread of shelters, and a few of the farthest."""
        tiles = self._within_a_run
        near = [tile for tile, (metres, _) in tiles.items() if metres <= self.field.walk][:SHELTERS_WEIGHED]
        shelters = [tile for tile, (_, by_obstacle) in tiles.items() if by_obstacle and tile not in near]
        if self.exposure.foes:
            worst = max(self.exposure.foes, key=self.exposure.menace)
            lines = ((tile, self.look.fire_line(worst.id, tile)) for tile in shelters[: 4 * SHELTERS_WEIGHED])
            shelters = [tile for tile, line in lines if line and (line.cover != "none" or not line.clear)]
        farthest = sorted(list(tiles)[-len(tiles) // 5 :])
        return [*near, *_spread(shelters, SHELTERS_WEIGHED), *_spread(farthest, OPEN_TILES_WEIGHED)]

    def shot_from(self, tile: Tile) -> float:
        """What the best standing shot from the tile would be worth."""
        foes = (foe for foe in self.on_field.foes if foe.id in self.shots)
        return max((self.shots[foe.id] * self._share(foe, tile) for foe in foes), default=0)

    def _share(self, foe: Token, tile: Tile) -> float:
        line = self.look.fire_line(foe.id, tile)
        if not (self.gun and line and line.clear):
            return 0
        return share_of_shot(self.gun, line.foes_cover, self.exposure.metres(foe, tile))

    def _worth(self, tile: Tile, now: float, later: float) -> float:
        """What a tile is worth, given what the actor could do from it now and in each later phase."""
        ahead = self.on_field.rounds_ahead
        return now + ahead * later - (1 + ahead) * self.on_field.life_worth * self.exposure.at(tile)

    def better_place(self, best_here: float) -> Candidates:
        """Moves to any place that beats staying put and doing something that is worth `best_here`."""
        staying = self._worth(self.me.tile, best_here, max(self.shot_from(self.me.tile), 0.7 * best_here))
        gains = {}
        for tile in self._places():
            shot, walks = self.shot_from(tile), self._within_a_run[tile][0] <= self.field.walk
            now = shot * PER_POINT ** (WALK_PENALTY if walks else RUN_PENALTY)
            if shot or self.exposure.here >= GRAVE_RISK:
                gains[tile] = self._worth(tile, now, shot) - staying
        for tile in sorted(gains, key=lambda tile: -gains[tile])[:3]:
            if (
                gains[tile] >= LEAST_GAIN + MARGIN * best_here
                and not self.look.preview(do.Move(tile)).crosses
            ):
                yield do.Move(tile)

    def leave_hazard(self) -> Candidates:
        """Steps out of a fire or a coming blast, and runs if a walk is not far enough."""
        exposure, tiles = self.exposure, self._within_a_run if self.on_bad_ground() else {}
        here = exposure.from_ground(self.me.tile)
        safer = [tile for tile in tiles if exposure.from_ground(tile) < here / 2][:OPEN_TILES_WEIGHED]
        safer.sort(key=lambda tile: (tiles[tile][0] > self.field.walk, exposure.at(tile)))
        yield from (do.Move(tile) for tile in safer)

    def on_bad_ground(self) -> bool:
        return self.field.run > 0 and self.exposure.from_ground(self.me.tile) >= BAD_GROUND

    def smoke_worth(self) -> float:
        """What smoke on the actor's own tile is worth: it spoils the shots that come in and that go out."""
        if any(layer.rounds_at(self.me.tile) for layer in self.field.layers):
            return 0
        exposure, ahead = self.exposure, self.on_field.rounds_ahead
        shot_at = sum(
            (exposure.from_foe(foe, self.me.tile) or 0) * exposure.attention(foe)
            for foe in exposure.foes
            if any(attack.reach == "ranged" for attack in foe.attacks)
        )
        spared = (1 + ahead) * self.on_field.life_worth * shot_at
        return (1 - PER_POINT**SMOKE_PENALTY) * (spared - ahead * self.shot_from(self.me.tile))


def share_of_shot(gun: Item, cover: str, metres: float) -> float:
    """The share of a shot's worth that is left after the target's cover and the range."""
    assert gun.attack is not None
    long_range = metres > gun.attack.close_range > 0
    return PER_POINT ** (COVER_PENALTY[cover] + (RANGE_PENALTY if long_range else 0))


def _spread(tiles: list[Tile], count: int) -> list[Tile]:
    """At most `count` of the tiles, taken evenly from the whole list."""
    return tiles[:: 1 + len(tiles) // (count + 1)]
