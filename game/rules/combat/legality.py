"""Whether a command is allowed in a phase. The flow, the view and the AI all ask here."""

from game.base.errors import Refusal
from game.base.geometry import DIRECTIONS, shifted, span
from game.base.words import mid_sentence
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules import checks
from game.rules.characters import stats
from game.rules.combat import companion_orders, doubt, morale, objects, sides, targeting
from game.rules.combat import turn_limits as phases
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import inventory_actions, weapons
from game.rules.items.weapons import Weapon
from game.rules.map.pathfinding import airborne, step_cost, warded
from game.rules.map.straight_paths import Walker
from game.rules.people import hostility
from game.rules.perception import charting
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep


def moves_freely(ctx: GameContext, phase: PhaseStep) -> bool:
    """Whether a player's character moves without a limit, because no foe is aware of the party.

    Rounds then pass as they are needed.
    """
    return ctx.world.actors[phase.actor].commanded and not sides.party_detected(ctx)


def interpret_step(ctx: GameContext, phase: PhaseStep, step: do.Step) -> do.Move | do.Attack:
    """Turns a step into a move, or into a close attack if a visible foe is on the tile."""
    actor = ctx.world.actors[phase.actor]
    if not 0 <= step.direction < len(DIRECTIONS):
        raise Refusal("A direction is a number from 0 to 7.")
    tile = shifted(actor.tile, step.direction)
    foe = next((foe for foe in sides.seen_foes(ctx, sides.side_of(actor)) if foe.tile == tile), None)
    if foe and (blade := best_melee_weapon(ctx, actor)):
        return do.Attack((foe.id,), blade.key)
    if not moves_freely(ctx, phase) and (step_cost(ctx, actor, actor.tile, tile) or 0) > phases.metres_left(
        ctx, phase
    ):
        phases.check_mobile(ctx, phase)
        raise Refusal("Too little movement is left for that step.")
    return do.Move(tile)


def gives_way(ctx: GameContext, other: Actor) -> bool:
    """Whether the other changes places with a hero who walks into it, as the peaceful do outside a fight."""
    at_ease = other.bystander and (ctx.has(other, "yielded") or not hostility.is_hostile(ctx, other))
    return ctx.map.fight is None and at_ease


def melee_rank(ctx: GameContext, actor: Actor, weapon: Weapon) -> tuple[bool, int]:
    """Returns a sort key for choosing a close weapon: one held in the hand first, then the most damaging."""
    bonus = checks.check(Scope(ctx, actor, source=weapon.source), weapon.attack).bonus
    real = weapon.held and weapon.key != weapons.IMPROVISED
    return real, weapon.attack.damage.of(max(1, bonus + 5)) if weapon.attack.damage else 0


def best_melee_weapon(ctx: GameContext, actor: Actor) -> Weapon | None:
    blades = (weapon for weapon in weapons.ready(ctx, actor) if weapon.close)
    return max(blades, key=lambda blade: melee_rank(ctx, actor, blade), default=None)


def _check_move(ctx: GameContext, phase: PhaseStep, move: do.Move) -> None:
    actor = phases.check_mobile(ctx, phase)
    if not ctx.map.ground.holds(move.to):
        raise Refusal("That is the edge of the field. Break off to leave it.")
    if move.to == actor.tile:
        raise Refusal("You are there already.")
    # What stands on unexplored ground must not change the answer.
    known = charting.is_charted(ctx, actor, move.to)
    if known and not ctx.grid.walkable(move.to) and not airborne(ctx, actor):
        terrain = ctx.grid.kind(move.to)
        climb = " You can climb there." if terrain.climbable else ""
        raise Refusal(f"The way is blocked: {mid_sentence(terrain.name)}.{climb}")
    if move.to in warded(ctx, actor):
        raise Refusal("A psiscreen or a psionic shield bars the way.")
    there = sides.occupant(ctx, move.to)
    if there and gives_way(ctx, there):
        return
    if there and not ctx.has(actor, "underground") and sides.knows_of(ctx, actor, there):
        sighting = sides.sighting_of(ctx, actor, there)
        if not sides.hostile(actor, there) or (sighting and sighting.seen):
            raise Refusal(f"{there.name} is there.")


def _check_order(ctx: GameContext, phase: PhaseStep, order: do.Order) -> None:
    actor = phases.check_free(ctx, phase) if order.kind == "hold" else phases.check_mobile(ctx, phase)
    foes = sides.known_foes(ctx, sides.side_of(actor))
    known = [foe.id for foe, _ in foes]
    if order.target is not None and order.target not in known:
        raise Refusal("You do not know where that target is.")
    if not known and order.kind != "hold":
        raise Refusal("You know of no foe.")
    if order.kind != "hold" and sides.engaged_with(ctx, actor):
        raise Refusal("You cannot do that in close combat.")
    if order.kind == "advance":
        tiles = [tile for foe, tile in foes if order.target in (None, foe.id)]
        goal, run = min(tiles, key=lambda tile: span(actor.tile, tile)), stats.run(ctx, actor)
        if not Walker(ctx, actor, run).towards(goal).tiles:
            raise Refusal("You can get no nearer.")


def check(ctx: GameContext, phase: PhaseStep, command: Command) -> None:
    """Raises Refusal, with the reason, unless the command can be carried out now."""
    actor = ctx.world.actors[phase.actor]
    if getattr(command, "by", None) not in (None, actor.id):
        raise Refusal("It is not their phase.")
    match command:
        case do.EndPhase():
            pass
        case do.Step():
            check(ctx, phase, interpret_step(ctx, phase, command))
        case do.Move():
            _check_move(ctx, phase, command)
        case do.TakeBack():
            if not phase.trail:
                raise Refusal("Only a move that revealed nothing and rolled nothing can be taken back.")
        case do.Attack():
            targeting.plan_attack(ctx, phase, command)
        case do.AttackTile() | do.Work() | do.Hurl():
            objects.check(ctx, phase, command)
        case do.Use():
            phases.plan_use(ctx, phase, command)
        case do.Wait():
            phases.check_wait(ctx, phase)
        case do.Overwatch():
            phases.check_overwatch(ctx, phase)
            if command.tile == actor.tile or not ctx.map.ground.holds(command.tile):
                raise Refusal("Pick a place on the map to watch.")
        case do.Order(kind="play_out", target=None):
            if reason := doubt.judge(ctx, phases.check_free(ctx, phase)).doubt:
                raise Refusal(reason)
        case do.Order(kind="play_out"):
            raise Refusal("Playing out a fight takes no target.")
        case do.Order():
            _check_order(ctx, phase, command)
        case do.BreakOff():
            if ctx.map.fight is None:
                raise Refusal("There is no fight to break off from.")
            phases.check_fresh(ctx, phase, "Breaking off")
            if not stats.walk(ctx, actor):
                raise Refusal("You cannot move.")
            morale.break_off(ctx, actor)
        case do.Parley():
            phases.check_fresh(ctx, phase, "A parley")
            morale.parley(ctx, actor)
        case do.Surrender():
            morale.check_surrender(ctx, actor)
        case do.Equip():
            inventory_actions.check_equip(ctx, actor, command)
            phases.check_fresh(ctx, phase, "Changing gear")
        case do.Reload():
            inventory_actions.check_reload(ctx, actor, command.item)
            phases.check_fresh(ctx, phase, "Reloading")
        case do.Take():
            inventory_actions.check_take(ctx, actor, command.item)
            phases.check_free(ctx, phase)
            if phases.gait(ctx, phase) == "ran":
                raise Refusal("You cannot pick that up at a run.")
        case do.Drop():
            inventory_actions.check_drop(ctx, actor, command.item)
            phases.check_free(ctx, phase)
        case do.Direct():
            check_direct(ctx, command)
        case do.Instruct():
            companion_orders.listeners(ctx, command)
        case _:
            raise Refusal("That cannot be done in a fight.")


def check_direct(ctx: GameContext, command: do.Direct) -> Actor:
    if command.companion not in ctx.world.party[1:]:
        raise Refusal("That is not one of your companions.")
    return ctx.world.actors[command.companion]


def allowed(ctx: GameContext, phase: PhaseStep, command: Command) -> bool:
    try:
        check(ctx, phase, command)
    except Refusal:
        return False
    return True
