"""Works out all that follows from damage to tiles: what breaks, what that sets off, and who is caught.

Nothing here rolls dice or changes the world. `changes.py` carries a `Breakage` out, and previews and the AI
read the same one. A chain happens in an instant, so a wall that it breaks still shields what is behind it.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.base.geometry import Tile, neighbours
from game.content.schema.combat.ground import Outburst
from game.content.schema.verbs import Hurt, Verb
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.map import materials
from game.rules.perception import charting
from game.state.characters.actor import Actor


class Burst(NamedTuple):
    """An object going off at a tile."""

    tile: Tile
    terrain: str
    outburst: Outburst
    caught: list[Actor]


class NewTerrain(NamedTuple):
    terrain: str
    how: Literal["broken", "worked", "changed"]


@dataclass
class Breakage:
    tiles: dict[Tile, NewTerrain] = field(default_factory=dict)
    damage: dict[Tile, int] = field(default_factory=dict)  # what is added to the tiles that hold
    bursts: list[Burst] = field(default_factory=list)

    @property
    def broken(self) -> list[Tile]:
        return [tile for tile, new in self.tiles.items() if new.how == "broken"]

    @property
    def caught(self) -> list[Actor]:
        return list(dict.fromkeys(actor for burst in self.bursts for actor in burst.caught))


def as_known(ctx: GameContext, actor: Actor, result: Breakage) -> Breakage:
    """The part of a breakage that the actor can foresee, which leaves out unexplored ground."""
    return Breakage(
        {tile: new for tile, new in result.tiles.items() if charting.is_charted(ctx, actor, tile)},
        {tile: more for tile, more in result.damage.items() if charting.is_charted(ctx, actor, tile)},
        [burst for burst in result.bursts if charting.is_charted(ctx, actor, burst.tile)],
    )


def tiles_within(ctx: GameContext, centre: Tile, metres: int) -> Iterator[Tile]:
    """The tiles of the map within a radius, whether or not anything shields them."""
    reach, (width, height) = metres // ctx.rules.scale.tile, ctx.map.ground.size
    for x in range(max(0, centre[0] - reach), min(width, centre[0] + reach + 1)):
        for y in range(max(0, centre[1] - reach), min(height, centre[1] + reach + 1)):
            if ctx.metres(centre, (x, y)) <= metres:
                yield x, y


def _affects(ctx: GameContext, outburst: Outburst, actor: Actor) -> bool:
    if not outburst.do:
        return bool(outburst.worth)
    return any(not Scope(ctx, actor).unmet(verb.when) for verb in outburst.do)


class _Chain:
    """Builds one `Breakage`. Objects wait in a queue to go off, so the nearest in the chain go first."""

    def __init__(self, ctx: GameContext) -> None:
        self._ctx, self._result = ctx, Breakage()
        self._waiting: deque[Burst] = deque()

    def hit(self, tile: Tile, amount: int, tags: Collection[str]) -> None:
        off = materials.toughness(self._ctx.content, self._ctx.grid.kind(tile), tags)
        if off is not None:
            self.wear(tile, amount - off)

    def wear(self, tile: Tile, damage: int) -> None:
        """Adds damage that has got through the tile's toughness."""
        result, left = self._result, materials.strength_left(self._ctx, tile)
        if left is None or damage <= 0 or tile in result.tiles:
            return
        result.damage[tile] = result.damage.get(tile, 0) + damage
        if result.damage[tile] >= left:
            self._break(tile)

    def _break(self, first: Tile) -> None:
        ctx, ground, kind = self._ctx, self._ctx.map.ground, self._ctx.grid.kind(first)
        name, falling = ground.terrain_at(first), [first]
        self.turn(first, NewTerrain(materials.remains(ctx, first), "broken"))
        for tile in falling:
            if kind.broken:
                self.set_off(tile, name, kind.broken)
            for near in neighbours(tile) if kind.falls_together else ():
                if ground.holds(near) and ground.terrain_at(near) == name and near not in self._result.tiles:
                    self.turn(near, NewTerrain(materials.remains(ctx, near), "broken"))
                    falling.append(near)

    def turn(self, tile: Tile, new: NewTerrain) -> None:
        self._result.tiles[tile] = new
        self._result.damage.pop(tile, None)

    def set_off(self, tile: Tile, terrain: str, outburst: Outburst, spared: Actor | None = None) -> None:
        ctx = self._ctx
        caught = [
            actor
            for actor in sides.within(ctx, tile, outburst.radius)
            if actor is not spared
            and _affects(ctx, outburst, actor)
            and actor.gone is None
            and sides.on_ground_level(ctx, actor)
            and ctx.grid.clear_to_foot(actor.tile, tile)
        ]
        self._waiting.append(Burst(tile, terrain, outburst, caught))

    def blast(self, centre: Tile, radius: int, amount: int, tags: Collection[str]) -> None:
        ctx = self._ctx
        for tile in tiles_within(ctx, centre, radius):
            if materials.strength_left(ctx, tile) and ctx.grid.clear_between_feet(centre, tile):
                self.hit(tile, amount, tags)

    def _bury(self, centre: Tile, radius: int, terrain: str) -> None:
        ctx = self._ctx
        for tile in tiles_within(ctx, centre, radius):
            bare = tile not in self._result.tiles and materials.is_bare(ctx.grid.kind(tile))
            if bare and ctx.grid.clear_between_feet(centre, tile):
                self.turn(tile, NewTerrain(materials.remains(ctx, tile, terrain), "changed"))

    def finish(self) -> Breakage:
        while self._waiting:
            burst = self._waiting.popleft()
            self._result.bursts.append(burst)
            outburst = burst.outburst
            if outburst.force:
                self.blast(burst.tile, outburst.radius, outburst.force, outburst.tags)
            if outburst.leaves:
                self._bury(burst.tile, outburst.radius, outburst.leaves)
        return self._result


def of_hits(ctx: GameContext, tiles: Iterable[Tile], amount: int, tags: Collection[str]) -> Breakage:
    """What follows from one hit on each of the tiles. Toughness comes off it."""
    chain = _Chain(ctx)
    for tile in tiles:
        chain.hit(tile, amount, tags)
    return chain.finish()


def of_damage(ctx: GameContext, tile: Tile, damage: int) -> Breakage:
    """What follows from damage that has already got through the tile's toughness."""
    chain = _Chain(ctx)
    chain.wear(tile, damage)
    return chain.finish()


def of_breaking(ctx: GameContext, tile: Tile) -> Breakage:
    """What follows if the tile is broken."""
    return of_damage(ctx, tile, materials.strength_left(ctx, tile) or 0)


def of_blast(scope: Scope, script: Sequence[Verb], centre: Tile, radius: int) -> Breakage:
    """What an area effect does to the tiles in its radius. They take the most that its dice can roll.

    Harm that ignores armor, or that has conditions, is harm to bodies, and does nothing to terrain.
    """
    chain = _Chain(scope.ctx)
    for verb in script if radius else ():
        if isinstance(verb, Hurt) and verb.armor and not verb.when and verb.to != "self":
            chain.blast(centre, radius, max(verb.amount.spread(scope)), verb.tags)
    return chain.finish()


def of_working(ctx: GameContext, tile: Tile, worker: Actor, way: int = 0) -> Breakage:
    """What follows from working the object on a tile."""
    chain, workings = _Chain(ctx), ctx.grid.kind(tile).workings
    if workings:
        working = workings[way]
        # It may bar the way only if that can be undone by hand, as a wedged door can.
        undoable = (
            working.becomes if working.becomes and ctx.content.terrain[working.becomes].worked else None
        )
        chain.turn(tile, NewTerrain(undoable or materials.remains(ctx, tile, working.becomes), "worked"))
        chain.set_off(tile, ctx.map.ground.terrain_at(tile), working, spared=worker)
    return chain.finish()


def of_throwing(ctx: GameContext, tile: Tile, landed: Tile) -> Breakage:
    """What follows from lifting the object off a tile and breaking it on another."""
    chain, outburst = _Chain(ctx), ctx.grid.kind(tile).broken
    chain.turn(tile, NewTerrain(materials.floor_around(ctx, tile), "changed"))
    if outburst:
        chain.set_off(landed, ctx.map.ground.terrain_at(tile), outburst)
    return chain.finish()
