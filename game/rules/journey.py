"""Finds the records of a travelling party, for code that runs only while it has them."""

from game.rules.context import GameContext
from game.state.modes.journey import Journey
from game.state.modes.long_road import LongRoad


def journey_of(ctx: GameContext) -> Journey:
    assert ctx.world.journey is not None
    return ctx.world.journey


def road_of(ctx: GameContext) -> LongRoad:
    assert ctx.world.road is not None
    return ctx.world.road
