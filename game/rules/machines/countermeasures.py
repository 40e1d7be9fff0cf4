"""A site's people turning a machine on the party: a warning, a few rounds' grace, and then a filled room.

A machine does this once. One that is stopped, or loses its power, during the grace does nothing.
"""

from game.content.schema.places.machines import Countermeasure
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.machines import power
from game.rules.perception import senses
from game.rules.substances import spilling
from game.state.characters.actor import Actor
from game.state.map.level import MapObject


def pass_round(ctx: GameContext) -> None:
    level = facts.level_inside(ctx)
    if level is None:
        return
    for machine in level.fixtures:
        part = ctx.content.feature[machine.kind].machine if machine.serves else None
        measure = part.countermeasure if part else None
        if measure is None or machine.spent or machine.primed > measure.delay:
            continue
        operator = None if machine.primed else _operator(ctx, machine, measure)
        if not (machine.primed or operator):
            continue
        if machine.setting != "on" or machine.tile in power.dead_tiles(ctx.content, level):
            machine.primed = 0
            continue
        machine.primed += 1
        if operator:
            seconds = measure.delay * ctx.rules.scale.round_seconds
            _warn(
                ctx,
                machine,
                f"{measure.warning.replace('{foe}', ctx.seen_name(operator))} You have {seconds} s.",
            )
        elif machine.primed > measure.delay:
            _warn(ctx, machine, measure.text)
            spilling.cover(ctx, measure.substance, machine.serves, measure.rounds)


def _warn(ctx: GameContext, machine: MapObject, text: str) -> None:
    ctx.tell(Noted(text, f"feature.{machine.kind}", warning=True))
    ctx.map.standing_order = None


def _operator(ctx: GameContext, machine: MapObject, measure: Countermeasure) -> Actor | None:
    """A foe in the fight who can command the machine, and sees the hero in the room that it serves."""
    if ctx.map.fight is None or ctx.hero.tile not in machine.serves:
        return None
    for side in ctx.fight.foe_sides:
        for foe in ctx.lacking(sides.members(ctx, side), "inert"):
            if ctx.has(foe, measure.by) and senses.can_see(ctx, foe, ctx.hero):
                return foe
    return None
