"""Keeps the paths of the player's characters out of fire, gas and the like, where there is a way round."""

import numpy as np

from game.base.distances import FAR
from game.base.geometry import Tile
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map.pathfinding import LOOKAHEAD, Routes, Shunned
from game.rules.substances import hazards, knowledge
from game.state.characters.actor import Actor
from game.state.map.layers import coordinates


def kept_off(ctx: GameContext, actor: Actor, metres: int, goal: Tile | None = None) -> Shunned | None:
    """The known tiles nearby that would harm the actor, the goal aside. None if there are none.

    What it stands in already is left out, since it must cross that to get anywhere.
    """
    reach = metres // ctx.rules.scale.tile + LOOKAHEAD + 1
    (x, y), mask = actor.tile, None
    for layer in knowledge.known_layers(ctx):
        if hazards.danger_of(ctx, actor, layer.status) < hazards.WORTH_AVOIDING or layer.rounds_at(
            actor.tile
        ):
            continue
        xs, ys = coordinates(layer.keys)
        near = (abs(xs - x) <= reach) & (abs(ys - y) <= reach)
        if goal:
            near &= (xs != goal[0]) | (ys != goal[1])
        if near.any():
            mask = np.zeros((2 * reach + 1, 2 * reach + 1), bool) if mask is None else mask
            mask[xs[near] - x + reach, ys[near] - y + reach] = True
    return None if mask is None else Shunned(x - reach, y - reach, mask)


def routes_round(ctx: GameContext, actor: Actor, metres: int, goal: Tile) -> Routes | None:
    """Routes that keep out of harm, or None if the plain ones should be used for a move to this goal.

    Under the eyes of foes, a goal that this phase can reach only through harm is reached through it, and the
    preview says so. With nobody watching, any way round is better.
    """
    shunned = kept_off(ctx, actor, metres, goal)
    if shunned is None:
        return None
    safe = Routes(ctx, actor, metres, LOOKAHEAD, shunned)
    if safe.free(goal, metres if sides.party_detected(ctx) else FAR - 1):
        return safe
    return None if Routes(ctx, actor, metres).free(goal, metres) else safe
