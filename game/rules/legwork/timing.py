"""When the party would get somewhere, to be set against a mark's round or a rival's pace."""

from game.base.geometry import Tile
from game.rules.campaign import facts, travel_routes
from game.rules.context import GameContext
from game.rules.timetable import DAY, HOUR


def arrival(ctx: GameContext, cell: Tile, by_night: bool = False) -> int:
    """The minute at which the party would reach a cell if nothing held it up, with its camps on the way."""
    minute = ctx.world.minutes
    if cell == facts.campaign_state(ctx).cell:
        return minute
    route = travel_routes.plan(ctx, cell)
    dark = {hour for light in ctx.content.light.values() if light.camp for hour in light.hours}
    for _ in route.cells:
        dawn_by = minute + DAY
        while not by_night and minute // HOUR % 24 in dark and minute < dawn_by:
            minute += HOUR
        minute += round(route.minutes / len(route.cells))
    return minute
