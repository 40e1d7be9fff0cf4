"""A move, tile by tile, so that breaking away, overwatch and a new sight can cut it short."""

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent, bearing
from game.flow import overwatch
from game.flow.campaign import visits
from game.protocol.events import UNSEEN, Moved, Pace, Stopped
from game.rules import figures, legality, placing, senses, sides, statuses
from game.rules import phase as phases
from game.rules.campaign import levels, traps
from game.rules.routes import airborne, step_cost
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY
from game.state.steps import AttackStep, MoveStep, PhaseStep


def advance(table: Table, step: MoveStep) -> None:
    actor, phase = table.world.actors[step.actor], phases.current(table)
    assert phase is not None
    seen: list[Tile] = [actor.tile] if table.shown(actor) else []
    who = table.who(actor)
    metres, halt, cut_short = 0, "", False
    knew, trap = _in_sight(table) if step.halts else set(), None
    # Nobody else moves meanwhile, so one look round serves for every tile.
    everyone = table.world.actors.values()
    occupied, watched = {other.tile for other in everyone}, any(other.watching for other in everyone)
    laden, rough = bool(placing.carried_by(table, actor)), table.relief.cost
    while step.path and actor.conscious and not table.has(actor, "rooted") and not (halt or cut_short):
        tile = step.path[0]
        if phase.engaged and _parting_blows(table, phase, actor, tile):
            cut_short = True
            break
        if tile in occupied and _bumps(table, actor, tile, last=len(step.path) == 1):
            halt = "Something is in the way."
            break
        cost = step_cost(table, actor, actor.tile, tile) or 0
        phase.rough |= rough.item(tile) > 1 and not airborne(table, actor)
        phase.moved += cost
        actor.facing = bearing(actor.tile, tile)
        actor.tile = step.path.pop(0)
        if laden:
            placing.set_down(table, actor, tile)
        if actor.commanded:
            senses.refresh(table, actor)
        else:
            senses.follow(table, actor)
        if table.shown(actor):
            seen.append(tile)
            metres += cost
            who = table.who(actor) if who is UNSEEN else who
        if step.halts and not _in_sight(table) <= knew:
            phase.trail = []
            # An order decides for itself whether a foe that it already knew of matters.
            if step.path and table.fight.standing_order is None:
                halt = "You have sighted a foe."
        if trap := traps.underfoot(table, actor):
            halt, step.path = "There was a trap in the way.", []
        cut_short = watched and overwatch.catch_mover(table, actor)
    if len(seen) > 1 and who is not UNSEEN:
        walking = phase.moved <= figures.walk(table, actor)
        gait: Pace = "fly" if table.has(actor, "flying") else "walk" if walking else "run"
        table.tell(Moved(replace(who, tile=seen[-1]), tuple(seen), metres, gait))
    if trap:
        traps.tread(table, actor, trap)
    if halt and actor.commanded:
        table.fight.standing_order = None
        table.tell(Stopped(halt))
    if cut_short or halt:
        phase.trail = []
    if not cut_short:
        table.finish(step)
        placing.untangle(table)
    statuses.loosen(table)
    senses.refresh(table, actor)
    if step.halts and not cut_short and (level := levels.current(table)):
        charted = level.seen
        visits.watch(table)
        if level.seen is not charted:
            phase.trail = []


def _in_sight(table: Table) -> set[int]:
    return {other for other, sighting in table.fight.sides[PARTY].sightings.items() if sighting.seen}


def _parting_blows(table: Table, phase: PhaseStep, actor: Actor, tile: Tile) -> bool:
    """Each foe that the step breaks away from gets a free attack first."""
    blows = []
    for foe in sides.engaged_with(table, actor):
        if foe.id in phase.engaged and not adjacent(foe.tile, tile):
            phase.engaged.remove(foe.id)
            weapon = legality.best_blade(table, foe)
            if weapon and table.traits(foe).words.isdisjoint(
                ("held", "inert", "unaware", "concentrating", "routed")
            ):
                blows.append(AttackStep(foe.id, weapon.key, [actor.id], tags=("break_away",), spares=True))
    table.push(*blows)
    return bool(blows)


def _bumps(table: Table, actor: Actor, tile: Tile, last: bool) -> bool:
    other = sides.occupant(table, tile)
    if other is None or other is actor or table.has(actor, "underground"):
        return False
    if sides.hostile(actor, other) and not sides.knows_of(table, actor, other):
        senses.place(table, sides.side_of(actor), other, "sight", notice=True)
    passes = (
        airborne(table, actor)
        or not sides.hostile(actor, other)
        or not sides.within_reach(table, actor, other)
    )
    return last or not passes
