"""Whether a command is allowed in a phase. The flow, the view and the AI all ask here."""

from game.base.errors import Refusal
from game.base.geometry import DIRECTIONS, shifted, span
from game.base.words import common
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules import charting, checks, figures, handling, nerve, sides, targeting, weapons
from game.rules import phase as phases
from game.rules.lanes import routes_for
from game.rules.modifiers import Scope
from game.rules.routes import airborne, step_cost, warded
from game.rules.table import Table
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.steps import PhaseStep


def stroll(table: Table, phase: PhaseStep) -> bool:
    """With no foe aware of the party, moving is walking, and rounds pass as they are needed."""
    return table.world.actors[phase.actor].commanded and not sides.hunted(table)


def meaning(table: Table, phase: PhaseStep, step: do.Step) -> do.Move | do.Attack:
    """A step is a move, or into a foe, an attack."""
    actor = table.world.actors[phase.actor]
    if not 0 <= step.direction < len(DIRECTIONS):
        raise Refusal("A direction is a number from 0 to 7.")
    tile = shifted(actor.tile, step.direction)
    foe = next((foe for foe in sides.seen_foes(table, sides.side_of(actor)) if foe.tile == tile), None)
    if foe and (blade := best_blade(table, actor)):
        return do.Attack((foe.id,), blade.key)
    if not stroll(table, phase) and (step_cost(table, actor, actor.tile, tile) or 0) > phases.metres_left(
        table, phase
    ):
        phases.check_mobile(table, phase)
        raise Refusal("Too little movement is left for that step.")
    return do.Move(tile)


def edge(table: Table, actor: Actor, weapon: Weapon) -> tuple[bool, int]:
    """Ranks close weapons, for a blow that names none: what is in hand, then what hits hardest."""
    bonus = checks.check(Scope(table, actor, source=weapon.source), weapon.attack).bonus
    real = weapon.held and weapon.key != weapons.IMPROVISED
    return real, weapon.attack.damage.of(max(1, bonus + 5)) if weapon.attack.damage else 0


def best_blade(table: Table, actor: Actor) -> Weapon | None:
    blades = (weapon for weapon in weapons.ready(table, actor) if weapon.close)
    return max(blades, key=lambda blade: edge(table, actor, blade), default=None)


def _check_move(table: Table, phase: PhaseStep, move: do.Move) -> None:
    actor = phases.check_mobile(table, phase)
    if not table.fight.ground.holds(move.to):
        raise Refusal("That is the edge of the field. Break off to leave it.")
    if move.to == actor.tile:
        raise Refusal("You are there already.")
    # What stands on unexplored ground must not change the answer.
    known = charting.is_charted(table, actor, move.to)
    if known and not table.relief.walkable(move.to) and not airborne(table, actor):
        terrain = table.relief.kind(move.to)
        climb = " You can climb there." if terrain.climbable else ""
        raise Refusal(f"The way is blocked: {common(terrain.name)}.{climb}")
    if move.to in warded(table, actor):
        raise Refusal("A psiscreen or a psionic shield bars the way.")
    there = sides.occupant(table, move.to)
    if there and not table.has(actor, "underground") and sides.knows_of(table, actor, there):
        sighting = sides.sighting_of(table, actor, there)
        if not sides.hostile(actor, there) or (sighting and sighting.seen):
            raise Refusal(f"{there.name} is there.")


def _check_order(table: Table, phase: PhaseStep, order: do.Order) -> None:
    actor = phases.check_free(table, phase) if order.kind == "hold" else phases.check_mobile(table, phase)
    foes = sides.known_foes(table, sides.side_of(actor))
    known = [foe.id for foe, _ in foes]
    if order.target is not None and order.target not in known:
        raise Refusal("You do not know where that target is.")
    if not known and order.kind != "hold":
        raise Refusal("You know of no foe.")
    if order.kind != "hold" and sides.engaged_with(table, actor):
        raise Refusal("You cannot do that in close combat.")
    if order.kind == "advance":
        tiles = [tile for foe, tile in foes if order.target in (None, foe.id)]
        goal, run = min(tiles, key=lambda tile: span(actor.tile, tile)), figures.run(table, actor)
        if not routes_for(table, actor, goal, run).towards(goal, run):
            raise Refusal("You can get no nearer.")


def check(table: Table, phase: PhaseStep, command: Command) -> None:
    """Raises Refusal, with the reason, unless the command can be carried out now."""
    actor = table.world.actors[phase.actor]
    if getattr(command, "by", None) not in (None, actor.id):
        raise Refusal("It is not their phase.")
    match command:
        case do.EndPhase():
            pass
        case do.Step():
            check(table, phase, meaning(table, phase, command))
        case do.Move():
            _check_move(table, phase, command)
        case do.TakeBack():
            if not phase.trail:
                raise Refusal("Only a move that revealed nothing and rolled nothing can be taken back.")
        case do.Attack():
            targeting.plan_attack(table, phase, command)
        case do.Use():
            phases.plan_use(table, phase, command)
        case do.Wait():
            phases.check_wait(table, phase)
        case do.Overwatch():
            phases.check_overwatch(table, phase)
            if command.tile == actor.tile or not table.fight.ground.holds(command.tile):
                raise Refusal("Pick a place on the map to watch.")
        case do.Order():
            _check_order(table, phase, command)
        case do.BreakOff():
            phases.check_fresh(table, phase, "Breaking off")
            if not figures.walk(table, actor):
                raise Refusal("You cannot move.")
            nerve.break_off(table, actor)
        case do.Parley():
            phases.check_fresh(table, phase, "A parley")
            nerve.parley(table, actor)
        case do.Surrender():
            nerve.check_surrender(table, actor)
        case do.Equip():
            handling.check_equip(table, actor, command)
            phases.check_fresh(table, phase, "Changing gear")
        case do.Reload():
            handling.check_reload(table, actor, command.item)
            phases.check_fresh(table, phase, "Reloading")
        case do.Take():
            handling.check_take(table, actor, command.item)
            phases.check_free(table, phase)
            if phases.gait(table, phase) == "ran":
                raise Refusal("You cannot pick that up at a run.")
        case do.Drop():
            handling.check_drop(table, actor, command.item)
            phases.check_free(table, phase)
        case do.Direct():
            check_direct(table, command)
        case _:
            raise Refusal("That cannot be done in a fight.")


def check_direct(table: Table, command: do.Direct) -> Actor:
    if command.companion not in table.world.party[1:]:
        raise Refusal("That is not one of your companions.")
    return table.world.actors[command.companion]


def allowed(table: Table, phase: PhaseStep, command: Command) -> bool:
    try:
        check(table, phase, command)
    except Refusal:
        return False
    return True
