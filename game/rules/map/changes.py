"""Changing and damaging the tiles of the open map. Every change to the ground goes through `carry_out`.

The ground is replaced, never edited, so that the view and the save can tell that it has changed. The terrain
grid is mended in place. What a breaking object does to people is queued in `ctx.pending`, like any trigger.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from game.base.geometry import Tile
from game.content.schema.effects import Trigger
from game.content.schema.verbs import Noise, Verb
from game.protocol.events import Noted, TileChanged
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope
from game.rules.effects.sources import Source
from game.rules.effects.triggers import queue_triggers
from game.rules.machines import power
from game.rules.map import breakage, materials
from game.rules.map.breakage import Breakage, Burst, NewTerrain
from game.rules.perception import charting, senses
from game.rules.stealth import traces
from game.state.characters.actor import Actor
from game.state.map.ground import Ground


def change_tile(ctx: GameContext, tile: Tile, terrain: str) -> None:
    """Turns a tile into another terrain, without setting anything off."""
    change_tiles(ctx, {tile: terrain})


def change_tiles(ctx: GameContext, terrains: Mapping[Tile, str]) -> None:
    """Does `change_tile` for many tiles, at little more than the cost of one."""
    carry_out(ctx, Breakage({tile: NewTerrain(name, "changed") for tile, name in terrains.items()}))


def damage_tiles(
    ctx: GameContext, tiles: Iterable[Tile], amount: int, tags: Collection[str], by: Actor | None = None
) -> None:
    """Hits each tile once. Its toughness comes off the amount, unless its material is weak to a tag."""
    carry_out(ctx, breakage.of_hits(ctx, tiles, amount, tags), by)


def carry_out(ctx: GameContext, result: Breakage, by: Actor | None = None) -> None:
    """Makes a `Breakage` happen. `by` is whoever is to blame for the harm that it does."""
    if not (result.tiles or result.damage or result.bursts):
        return
    _tell(ctx, result)
    _leave_traces(ctx, result)
    perched = [(each, ctx.grid.floor(tile)) for tile in result.tiles for each in ctx.index.at(tile)]
    _replace_ground(ctx, result)
    for actor, height in perched:
        if height - ctx.grid.floor(actor.tile) >= ctx.rules.scale.ledge * 10 and not ctx.has(actor, "flying"):
            queue_triggers(ctx, actor, "fell", by)
    for burst in result.bursts:
        _queue_burst(ctx, burst, by)
    if result.tiles and ctx.map.sides:
        senses.refresh(ctx)
    level = facts.level_inside(ctx)
    if level and (wrecked := next((f for f in level.fixtures if f.feeds and f.tile in result.tiles), None)):
        settle_power(ctx, wrecked.tile)


def settle_power(ctx: GameContext, cause: Tile) -> None:
    """Brings lamps, doors and guns into step with the power, after a change to the machine at `cause`."""
    level = facts.level_inside(ctx)
    assert level is not None
    shift = power.shift(ctx, level)
    if shift.lost:
        ctx.tell(Noted(f"Power lost: {power.tally(shift.lost)}.", tile=cause, deed="power_lost"))
    if shift.gained:
        ctx.tell(Noted(f"Power restored: {power.tally(shift.gained)}.", tile=cause, deed="power_restored"))
    change_tiles(ctx, shift.terrains)
    for gun, status in shift.stalled.items():
        statuses.apply(ctx, gun, status)
    for gun, status in shift.woken.items():
        statuses.remove(ctx, gun, status)


def _leave_traces(ctx: GameContext, result: Breakage) -> None:
    """A level's people notice a lamp that has gone out, and anything that has been broken."""
    for tile, new in result.tiles.items():
        if ctx.content.terrain[new.terrain].glow:
            traces.clear(ctx, tile, "darkness")
        elif ctx.grid.kind(tile).glow:
            traces.leave(ctx, tile, "darkness")
        elif new.how == "broken":
            traces.leave(ctx, tile, "damage")


def _tell(ctx: GameContext, result: Breakage) -> None:
    ground, bursts = ctx.map.ground, {(burst.tile, burst.terrain): burst for burst in result.bursts}
    events = []
    for tile, new in result.tiles.items():
        was = ground.terrain_at(tile)
        events.append(_event(ctx, tile, was, new, bursts.pop((tile, was), None)))
    # What is left was thrown, and breaks away from its own tile.
    for (tile, was), burst in bursts.items():
        events.append(_event(ctx, tile, was, NewTerrain(ground.terrain_at(tile), "broken"), burst))
    for event in events:
        ctx.tell_in_part(event, event if charting.is_explored(ctx, event.tile) else None)


def _event(ctx: GameContext, tile: Tile, was: str, new: NewTerrain, burst: Burst | None) -> TileChanged:
    kind = ctx.content.terrain[was]
    tags = tuple(materials.material_of(ctx.content, kind).tags)
    radius, text = (burst.outburst.radius, burst.outburst.text) if burst else (0, "")
    return TileChanged(tile, was, new.terrain, kind.name, new.how, radius, tags, text)


def ground_after(old: Ground, result: Breakage) -> Ground:
    """A copy of the ground with the changes made. Its palette only grows. Mere damage keeps its arrays."""
    damage = old.damage | {
        old.number(tile): old.damage_at(tile) + more for tile, more in result.damage.items()
    }
    palette, terrain = old.palette, old.terrain.copy() if result.tiles else old.terrain
    for tile, new in result.tiles.items():
        if new.terrain not in palette:
            palette = [*palette, new.terrain]
        terrain[tile] = palette.index(new.terrain)
        damage.pop(old.number(tile), None)
    return replace(old, palette=palette, terrain=terrain, damage=damage)


def _replace_ground(ctx: GameContext, result: Breakage) -> None:
    grid = ctx.grid
    ctx.map.ground = ground_after(ctx.map.ground, result)
    grid.mend(ctx.map.ground, result.tiles)
    if level := facts.level_inside(ctx):
        level.ground = ctx.map.ground
        for fixture in level.fixtures:
            # A lock is of no more use once its door is down, nor a machine once its body is.
            if fixture.tile in result.tiles and (body := ctx.content.feature[fixture.kind].closed):
                whole = body, ctx.content.terrain[body].without_power
                fixture.spent |= result.tiles[fixture.tile].terrain not in whole


def _queue_burst(ctx: GameContext, burst: Burst, by: Actor | None) -> None:
    source = Source("terrain", burst.terrain, ctx.content.terrain[burst.terrain])
    for victim in burst.caught:
        queue_verbs(burst.outburst.do, Scope(ctx, victim, by, source, burst.tile))
    # A noise gives its maker away, so an object that nobody set off makes none.
    here = [verb for verb in burst.outburst.here if by or not isinstance(verb, Noise)]
    queue_verbs(here, Scope(ctx, by or ctx.hero, None, source, burst.tile))


def queue_verbs(script: Sequence[Verb], scope: Scope) -> None:
    """Has the verbs run on `scope.actor` before the next step."""
    if script:
        scope.ctx.pending.append((Trigger.model_construct(on="wounded", do=list(script)), scope))
