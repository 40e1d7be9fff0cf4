"""The verb `operate`, which works the machine that a scene is about, and its forecast."""

from typing import Literal, assert_never

from game.base.geometry import Tile
from game.base.words import counted, mid_sentence
from game.content.schema.verbs import Operate
from game.protocol.prompts import Consequence
from game.rules.campaign import facts, levels
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.machines import mending, power
from game.rules.map import changes
from game.rules.substances import spilling
from game.state.characters.actor import Actor
from game.state.map.level import Level, MapObject
from game.state.map.local_map import PARTY
from game.state.map.rooms import room_at

# An overload is meant to break whatever it reaches, so it hits harder than anything on a circuit can stand.
_SURGE = 1000


def carry_out(ctx: GameContext, verb: Operate, worker: Actor) -> None:
    level, machine = facts.level_inside(ctx), power.scene_fixture(ctx)
    if level is None or machine is None:
        return
    match verb.act:
        case "switch_on":
            mending.switch(ctx, machine, "on")
        case "switch_off":
            mending.switch(ctx, machine, "off")
        case "cut":
            mending.switch(ctx, machine, "cut")
        case "overload":
            changes.damage_tiles(ctx, _burnt_out(ctx, level, machine), _SURGE, (), worker)
            levels.use_up_object(ctx, machine.id)
        case "open_doors":
            for door in _powered_doors(ctx, level):
                levels.use_up_object(ctx, door.id)
        case "command_guns":
            for gun in _live_guns(ctx, level, verb):
                statuses.apply(ctx, gun, verb.status or "", None, 0, worker)
                if sides.side_of(gun) == PARTY:
                    gun.side, gun.vigil = PARTY, None  # it is an ally, and keeps no watch
        case "fill":
            for substance in verb.substances:
                spilling.cover(ctx, substance, machine.serves, verb.rounds, worker)
        case "empty":
            spilling.sweep(ctx, verb.substances, machine.serves)
        case _:
            assert_never(verb.act)


def energise(ctx: GameContext, worker: Actor) -> None:
    if machine := power.dead_beside(ctx, worker):
        machine.energised = True
        mending.switch(ctx, machine, "on")


def unlock(ctx: GameContext, centre: Tile, metres: int) -> None:
    level = facts.level_inside(ctx)
    for fixture in level.fixtures if level else ():
        locked = levels.feature_of(ctx, fixture).role == "barrier" and not fixture.spent
        if locked and ctx.metres(centre, fixture.tile) <= metres:
            levels.use_up_object(ctx, fixture.id)


def foresee(ctx: GameContext, verb: Operate) -> list[Consequence]:
    """What the verb would do, with the tiles that it would touch. It is empty if that is nothing."""
    level, machine = facts.level_inside(ctx), power.scene_fixture(ctx)
    if level is None or machine is None or ctx.world.map is None:
        return []
    match verb.act:
        case "switch_on":
            gained = power.shift(ctx, level, {machine.id: True}).gained
            words = f"powers {power.tally(gained)}" if gained else "powers nothing yet"
            return _told(verb, words, list(gained) or [machine.tile])
        case "switch_off" | "cut" | "overload":
            lost = power.shift(ctx, level, {machine.id: False}).lost
            ending = " for good" if verb.act == "overload" else ""
            words = f"goes dead{ending}: {power.tally(lost)}" if lost else "nothing more goes dead"
            found = _told(verb, words, list(lost) or [machine.tile])
            if verb.act != "overload" and (warning := mending.warning(ctx, machine, verb.act == "cut")):
                found.append(Consequence("machine", "mender", 1, 1, tone="loss", text=warning))
            return found
        case "open_doors":
            doors = [door.tile for door in _powered_doors(ctx, level)]
            return _told(verb, f"opens {counted(len(doors), 'door')}", doors, "gain")
        case "command_guns":
            guns = {gun.tile: gun.name for gun in _live_guns(ctx, level, verb)}
            status = mid_sentence(ctx.content.status[verb.status or ""].name)
            return _told(verb, f"{power.tally(guns)}: {status}", list(guns), "gain")
        case "fill":
            names = " and ".join(mid_sentence(ctx.content.substance[each].name) for each in verb.substances)
            return _told(verb, f"fills {_served(ctx, level, machine)} with {names}", machine.serves)
        case "empty":
            laid = {ctx.content.substance[each].status for each in verb.substances}
            layers = [layer for layer in ctx.map.layers if layer.status in laid]
            covered = [tile for tile in machine.serves if any(layer.rounds_at(tile) for layer in layers)]
            return _told(verb, f"clears {_served(ctx, level, machine)}", machine.serves if covered else [])
        case _:
            assert_never(verb.act)


def _told(
    verb: Operate, text: str, tiles: list[Tile], tone: Literal["gain", "neutral"] = "neutral"
) -> list[Consequence]:
    count = len(tiles)
    return (
        [Consequence("machine", verb.act, count, count, tone=tone, text=text, tiles=tuple(tiles))]
        if tiles
        else []
    )


def _served(ctx: GameContext, level: Level, machine: MapObject) -> str:
    """Names the room that a machine serves, such as "the barracks"."""
    room = room_at(level.rooms, machine.serves[0]) if machine.serves else None
    return f"the {mid_sentence(ctx.content.room[room.purpose].name)}" if room else "the marked room"


def _burnt_out(ctx: GameContext, level: Level, machine: MapObject) -> list[Tile]:
    """The lamps and the like below a machine that are drawing power."""
    machines = {fixture.tile for fixture in level.fixtures}
    loads = [tile for _, tile in power.downstream(level, machine) if tile not in machines]
    return [tile for tile in loads if ctx.grid.kind(tile).without_power]


def _powered_doors(ctx: GameContext, level: Level) -> list[MapObject]:
    dead = power.dead_tiles(ctx.content, level)
    return [
        fixture
        for fixture in level.fixtures
        if (feature := levels.feature_of(ctx, fixture)).role == "barrier"
        and feature.machine
        and not fixture.spent
        and fixture.tile not in dead
    ]


def _live_guns(ctx: GameContext, level: Level, verb: Operate) -> list[Actor]:
    dead = power.dead_tiles(ctx.content, level)
    return [
        gun for gun in power.guns(ctx, level) if gun.tile not in dead and not gun.status(verb.status or "")
    ]
