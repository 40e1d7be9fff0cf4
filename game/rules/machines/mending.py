"""Switching a machine, and the dweller who is sent to start it again.

One person is sent for each stoppage: the nearest who has hands and is awake. That makes a dead circuit a
lure as well as a nuisance. If they never arrive, the machine stays as it was left.
"""

from typing import Literal

from game.base.geometry import adjacent, neighbours, span
from game.base.words import mid_sentence
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map import changes
from game.state.characters.actor import Actor
from game.state.map.level import MapObject
from game.state.map.local_map import PARTY


def switch(ctx: GameContext, machine: MapObject, setting: Literal["on", "off", "cut"]) -> None:
    machine.setting, machine.mended = setting, 0
    if sent := ctx.world.actors.get(machine.mender or 0):
        sent.errand = None
    machine.mender = None
    if setting != "on" and (mender := _nearest_hand(ctx, machine)):
        machine.mender = mender.id
        _send(ctx, mender, machine)
    changes.settle_power(ctx, machine.tile)


def warning(ctx: GameContext, machine: MapObject, cut: bool) -> str:
    """What the player is told before stopping a machine. It does not give away whether anyone is left."""
    if not cut:
        return "someone may come and switch it on"
    return (
        f"someone may come and mend it, in {_rounds_needed(ctx, machine) * ctx.rules.scale.round_seconds} s"
    )


def pass_round(ctx: GameContext) -> None:
    """Keeps each mender to their errand, and lets those who have arrived work. Only the unwary mend a cut."""
    level = facts.level_inside(ctx)
    for machine in level.fixtures if level else ():
        if machine.mender is None or machine.spent:
            continue
        mender = ctx.world.actors.get(machine.mender)
        if mender is None or not is_handy(ctx, mender):
            continue
        if not adjacent(mender.tile, machine.tile):
            _send(ctx, mender, machine)
            continue
        mender.errand = mender.tile
        if machine.setting == "cut" and mender.alertness != "unwary":
            continue
        machine.mended += 1
        if machine.setting == "off" or machine.mended >= _rounds_needed(ctx, machine):
            name = mid_sentence(ctx.content.feature[machine.kind].name)
            who = mender.name if ctx.shown(mender) else "Someone"
            ctx.tell(Noted(f"{who} starts the {name} again.", f"feature.{machine.kind}", warning=True))
            switch(ctx, machine, "on")


def _rounds_needed(ctx: GameContext, machine: MapObject) -> int:
    part = ctx.content.feature[machine.kind].machine
    return part.mend_rounds if part else 1


def is_handy(ctx: GameContext, actor: Actor) -> bool:
    """Whether it is one of the level's people, and fit to work a machine or a door."""
    unfit = ("handless", "asleep", "inert", "held", "absent")
    return (
        sides.side_of(actor) != PARTY
        and sides.standing(ctx, actor)
        and ctx.traits(actor).words.isdisjoint(unfit)
    )


def _nearest_hand(ctx: GameContext, machine: MapObject) -> Actor | None:
    able = [actor for actor in ctx.world.actors.values() if is_handy(ctx, actor) and actor.errand is None]
    return min(able, key=lambda actor: (span(actor.tile, machine.tile), actor.id), default=None)


def _send(ctx: GameContext, mender: Actor, machine: MapObject) -> None:
    if mender.errand is None:
        beside = [t for t in neighbours(machine.tile) if ctx.map.ground.holds(t) and ctx.grid.walkable(t)]
        mender.errand = min(beside, key=lambda tile: span(tile, mender.tile), default=None)
