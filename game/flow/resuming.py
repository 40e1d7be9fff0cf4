"""A saved game, brought into line with content that may have changed since. Otherwise nothing changes.

A world names content by id, but for a scene's choices and an encounter's groups, which it counts off.
"""

from msgspec.structs import replace

from game.flow.campaign import narrator
from game.rules.table import Table
from game.state.journey import Route
from game.state.steps import SceneStep


def resume(table: Table) -> None:
    world = table.world
    if journey := world.journey:
        journey.route = journey.route and _fitted(table, journey.route)
        if journey.camp:
            journey.camp.routes = [_fitted(table, route) for route in journey.camp.routes]
    step = world.stack[-1]
    if isinstance(step, SceneStep) and step.stage == "asking" and table.hero.conscious:
        if step.setback and step.setback.choice >= len(table.content.event[step.event].choices):
            step.setback = None
        world.prompt = narrator.advance(table, step)


def _fitted(table: Table, route: Route) -> Route:
    """A group that is new has one member."""
    groups = len(table.content.encounter[route.encounter].groups)
    return replace(route, counts=(*route.counts, *[1] * groups)[:groups])
