"""Locks and unlocks the doors of shops by the clock, and notices one that has been broken down."""

from game.base.geometry import span
from game.rules.context import GameContext
from game.rules.map import changes
from game.rules.towns import law, townsfolk
from game.state.map.level import Level, MapObject

# A door is not locked in the face of someone who has just opened it.
_CLEAR_TILES = 2


def keep_hours(ctx: GameContext, level: Level) -> None:
    """A door's map object is spent while it stands open. One that has been broken down stays open."""
    for counter in townsfolk.counters(level):
        assert counter.behind is not None
        door = level.fixtures[counter.behind]
        lock = ctx.content.feature[door.kind]
        shut = townsfolk.hours_until_open(ctx, counter.kind) > 0
        terrain = ctx.map.ground.terrain_at(door.tile)
        if terrain not in (lock.closed, lock.opened):
            _report_break_in(ctx, counter, door)
        if shut != door.spent or not (lock.closed and lock.opened):
            continue
        if not shut:
            door.spent, door.tried = True, []
            if terrain == lock.closed:
                changes.change_tile(ctx, door.tile, lock.opened)
        elif terrain == lock.opened and _can_lock(ctx, level, counter, door):
            changes.change_tile(ctx, door.tile, lock.closed)
            door.spent = False


def _report_break_in(ctx: GameContext, counter: MapObject, door: MapObject) -> None:
    """The crash wakes the keeper, and turns the head of anyone near enough to see the hero."""
    ledger, rules, here = townsfolk.town_ledger(ctx), townsfolk.town_rules(ctx), ctx.hero.tile
    if ledger is None or door.id in ledger.broken_doors:
        return
    ledger.broken_doors.append(door.id)
    keeper = townsfolk.keeper_of(ctx, counter.kind)
    seen_by = [
        actor
        for actor in townsfolk.everyone(ctx)
        if (actor is keeper and actor.conscious)
        or (
            townsfolk.is_awake(ctx, actor)
            and span(actor.tile, here) <= rules.shout_tiles
            and ctx.grid.clear(actor.tile, here)
        )
    ]
    ledger.shop, ledger.taken, ledger.taken_cash = counter.kind, 0, 0
    law.offend(ctx, ledger, [rules.break_in], seen_by)


def _can_lock(ctx: GameContext, level: Level, counter: MapObject, door: MapObject) -> bool:
    """Whether the keeper is in, and everybody else is out."""
    keeper, floor = townsfolk.keeper_of(ctx, counter.kind), townsfolk.room_of(level, counter).tiles
    if keeper is None or keeper.tile not in floor or span(ctx.hero.tile, door.tile) <= _CLEAR_TILES:
        return False
    others = (actor for actor in ctx.world.actors.values() if actor is not keeper and actor.conscious)
    return not any(actor.tile == door.tile or actor.tile in floor for actor in others)
