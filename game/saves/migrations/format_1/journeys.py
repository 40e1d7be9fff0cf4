"""Format 1 kept the Long Road's legs in every journey, and held an open shop and its recruit twice."""

from typing import Any

from game.saves.migrations.documents import OldSave


def migrate(save: OldSave) -> None:
    world = save.world
    journey, campaign = world["journey"], world["campaign"]
    camp = journey["camp"] if journey else None
    if journey:
        routes = camp.pop("routes") if camp else []
        road = {"leg": journey.pop("leg"), "routes": routes, "route": journey.pop("route")}
        world["road"] = None if campaign else road
    if camp and campaign and campaign["stall"]:
        camp["caravan"] = None
    if camp and camp["caravan"]:
        _hold_recruit(world, camp["caravan"], None)
    for stall in campaign["stalls"].values() if campaign else ():
        _hold_recruit(world, stall["counter"], stall.pop("recruit"))


def _hold_recruit(world: Any, trader: Any, waiting: Any) -> None:
    """Replaces the recruit's id with the recruit, who was among the actors while the trader was open."""
    if trader["recruit"] is not None:
        trader["recruit"] = world["actors"].pop(str(trader["recruit"]), waiting)
