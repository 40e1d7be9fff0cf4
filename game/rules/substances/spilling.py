"""Puts substances on the open map, and lets a round go by for them."""

import numpy as np

from game.base.geometry import Tile
from game.protocol.events import Reacted
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.map import changes
from game.rules.perception import senses
from game.rules.substances import knowledge, table
from game.rules.substances.bed import Bed
from game.rules.substances.mixture import Mixture, Reacting
from game.state.characters.actor import Actor
from game.state.map.layers import Keys, key_of, tiles_of
from game.state.words import ContentText


def spill(
    ctx: GameContext, substance: str, tile: Tile, metres: int, rounds: int, by: Actor | None = None
) -> None:
    """Covers the ground around a tile. With no rounds, it only sets off reactions, as a spark does."""
    lay(ctx, ctx.content.substance[substance].status, tile, metres, rounds, by)


def lay(ctx: GameContext, status: str, tile: Tile, metres: int, rounds: int, by: Actor | None = None) -> None:
    """Does `spill` for the substance of a status, or lays a plain cloud if the status has none."""
    mixture = Mixture(ctx.content, Bed(ctx, ctx.grid), ctx.map.layers)
    mixture.spill(status, tile, metres, rounds, by.tile if by else tile)
    _carry_out(ctx, mixture, by)


def cover(ctx: GameContext, substance: str, tiles: list[Tile], rounds: int, by: Actor | None = None) -> None:
    """Covers these very tiles, as a pump fills a room."""
    mixture = Mixture(ctx.content, Bed(ctx, ctx.grid), ctx.map.layers)
    mixture.cover(ctx.content.substance[substance].status, _keys_of(tiles), rounds)
    _carry_out(ctx, mixture, by)


def sweep(ctx: GameContext, substances: list[str], tiles: list[Tile]) -> None:
    """Takes the substances off these tiles."""
    mixture = Mixture(ctx.content, Bed(ctx, ctx.grid), ctx.map.layers)
    for substance in substances:
        mixture.sweep(ctx.content.substance[substance].status, _keys_of(tiles))
    _carry_out(ctx, mixture, None)


def _keys_of(tiles: list[Tile]) -> Keys:
    return np.array(sorted(map(key_of, tiles)), np.int32)


def pass_round(ctx: GameContext) -> None:
    """Ages, moves and mixes whatever lies on the map. What that does to people waits in `ctx.pending`."""
    knowledge.fade(ctx)
    if ctx.map.layers:
        mixture = Mixture(ctx.content, Bed(ctx, ctx.grid), ctx.map.layers)
        mixture.pass_round(ctx.map.round)
        _carry_out(ctx, mixture, None)


def _carry_out(ctx: GameContext, mixture: Mixture, by: Actor | None) -> None:
    content, before = ctx.content, ctx.map.layers
    ctx.map.layers = mixture.layers
    for reacting in mixture.reactions:
        reaction = content.reaction[reacting.id]
        if reaction.logged:
            _tell(ctx, reacting)
        if reaction.damage:
            changes.damage_tiles(ctx, tiles_of(reacting.terrain), reaction.damage, reaction.damage_tags, by)
        if reaction.do:
            for victim in caught_in(ctx, tiles_of(reacting.keys)):
                scope = Scope(ctx, victim, by, cause=ContentText("reaction", reacting.id))
                changes.queue_verbs(reaction.do, scope)
    changes.change_tiles(ctx, mixture.terrains)
    knowledge.look(ctx)
    if table.affecting_sight(content, before) != table.affecting_sight(content, ctx.map.layers):
        senses.refresh(ctx)


def caught_in(ctx: GameContext, tiles: list[Tile]) -> list[Actor]:
    """Everyone on these tiles who is neither far above them nor under them."""
    there = {actor for tile in ctx.index.occupied(tiles) for actor in ctx.index.at(tile)}
    return [
        actor for actor in ctx.index.in_order(there) if not actor.gone and sides.on_ground_level(ctx, actor)
    ]


def _tell(ctx: GameContext, reacting: Reacting) -> None:
    content, reaction = ctx.content, ctx.content.reaction[reacting.id]
    product = content.substance[next(iter(reaction.makes), reaction.substance)]
    art, page = content.status[product.status].art, f"substance.{reaction.substance}"
    known = reacting.keys[knowledge.in_view(ctx, reacting.keys)]
    whole, glimpse = (
        Reacted(reaction.name, page, tuple(tiles_of(keys)), art, reaction.is_violent)
        for keys in (reacting.keys, known)
    )
    ctx.tell_in_part(whole, glimpse if len(known) else None)
