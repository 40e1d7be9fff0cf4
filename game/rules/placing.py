"""Putting actors on tiles without walking: leaps, shoves, and keeping two off one tile."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.base.geometry import Tile, along
from game.protocol.events import Moved, Pace
from game.rules import senses, sides, statuses
from game.rules.routes import airborne, free_tile
from game.rules.table import Table
from game.state.actor import Actor


@contextmanager
def supposing(actors: Sequence[Actor], tile: Tile) -> Iterator[None]:
    """Asks the rules about a tile that the actors are not on yet. They are always put back."""
    before = [actor.tile for actor in actors]
    for actor in actors:
        actor.tile = tile
    try:
        yield
    finally:
        for actor, old in zip(actors, before, strict=True):
            actor.tile = old


def carried_by(table: Table, actor: Actor) -> list[Actor]:
    return [
        other
        for other in table.world.actors.values()
        for status in other.statuses
        if status.source == actor.id and "carried" in table.content.status[status.kind].grants
    ]


def set_down(table: Table, actor: Actor, tile: Tile) -> None:
    """Moves an actor, and whomever it carries."""
    for each in (actor, *carried_by(table, actor)):
        each.tile = tile


def leap(table: Table, actor: Actor, tile: Tile, shoved: bool = False) -> None:
    start, shown = actor.tile, table.shown(actor)
    set_down(table, actor, tile)
    senses.refresh(table, actor)
    if shown and table.shown(actor) and start != tile:
        gait: Pace = "shoved" if shoved else "leap"
        table.tell(Moved(table.who(actor), (start, tile), table.metres(start, tile), gait))
    statuses.loosen(table)


def shove(table: Table, actor: Actor, origin: Tile, metres: int) -> None:
    """Away from a tile, or towards it, until something is in the way."""
    end = actor.tile
    for count in range(1, abs(metres) // table.rules.scale.tile + 1):
        tile = along(actor.tile, origin, count if metres < 0 else -count)
        passable = table.fight.ground.holds(tile) and (airborne(table, actor) or table.relief.walkable(tile))
        if not passable or sides.occupant(table, tile) not in (None, actor):
            break
        end = tile
    leap(table, actor, end, shoved=True)


def untangle(table: Table) -> None:
    """Whoever has woken, surfaced or been let go on another's tile steps aside."""
    conscious = [actor for actor in table.world.actors.values() if actor.lf > 0 and actor.gone is None]
    if len({actor.tile for actor in conscious}) == len(conscious):
        return
    taken: set[Tile] = set()
    for actor in table.lacking(conscious, "absent", "underground", "carried"):
        if actor.tile in taken:
            set_down(table, actor, free_tile(table, actor.tile))
            senses.refresh(table, actor)
        taken.add(actor.tile)


def within(table: Table, centre: Tile, radius: int) -> list[Actor]:
    """Who is caught by a blast. A wall between them and its centre shields them."""
    return [
        actor
        for actor in table.world.actors.values()
        if actor.gone is None
        and table.metres(centre, actor.tile) <= radius
        and sides.on_ground_level(table, actor)
        and table.relief.clear(centre, actor.tile)
    ]
