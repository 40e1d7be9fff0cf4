"""One combatant's turn, which the rulebook calls a phase.

The player's commands, standing orders and the AI all go through `_carry_out`, so they follow the same rules.
"""

from game.ai import standing_orders, tactics
from game.base.geometry import Tile, bearing
from game.flow.combat import parley, rounds, terrain_actions
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Stopped
from game.protocol.prompts import Acting
from game.rules.characters import stats
from game.rules.combat import companion_orders, end_rules, legality, morale, sides, targeting, turn_limits
from game.rules.companions import limits, offences
from game.rules.context import GameContext
from game.rules.effects import actions, statuses
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear, inventory_actions
from game.rules.map import positioning
from game.rules.map.pathfinding import Routes
from game.rules.map.straight_paths import Way
from game.rules.perception import detection, senses
from game.rules.stealth import alarms, noise
from game.rules.substances import detours
from game.state.characters.actor import Actor
from game.state.map.local_map import StandingOrder
from game.state.steps import AttackStep, MoveStep, MoveUndo, PhaseStep


def advance(ctx: GameContext, phase: PhaseStep) -> Acting | None:
    """Takes the phase one stage further, or carries out one command. Returns a prompt to ask for one."""
    actor = ctx.world.actors[phase.actor]
    if phase.stage in ("opening", "acting"):
        positioning.separate_overlapping(ctx)
    if phase.stage == "new":
        _start_phase(ctx, phase, actor)
    elif phase.stage == "opening":
        if not phase.commands:
            phase.start = actor.tile
            phase.engaged = [foe.id for foe in sides.engaged_with(ctx, actor)]
            phase.began_engaged = bool(phase.engaged)
        phase.stage = "acting"
    elif not awaits_command(ctx, phase):
        _end_phase(ctx, phase, actor)
    elif not actor.commanded or not ctx.traits(actor).words.isdisjoint(("controlled", "routed")):
        _carry_out(ctx, phase, tactics.decide(ctx, phase))
    elif ctx.map.standing_order and ctx.map.standing_order.kind == "play_out":
        _play_out(ctx, phase)
    elif ctx.map.standing_order and ctx.map.standing_order.actor == actor.id:
        _follow_order(ctx, phase, ctx.map.standing_order)
    elif command := standing_orders.going_along(ctx, phase):
        _carry_out(ctx, phase, command)
    else:
        ctx.map.asked_round = ctx.map.round
        return Acting(actor.id)
    return None


def awaits_command(ctx: GameContext, phase: PhaseStep) -> bool:
    actor = ctx.world.actors[phase.actor]
    return phase.stage == "acting" and not end_rules.outcome(ctx) and _can_act(ctx, actor)


def _can_act(ctx: GameContext, actor: Actor) -> bool:
    return sides.standing(ctx, actor) and ctx.traits(actor).words.isdisjoint(("inert", "asleep", "absent"))


def _start_phase(ctx: GameContext, phase: PhaseStep, actor: Actor) -> None:
    local_map = ctx.map
    phase.stage = "opening"
    phase.ageing = [status.kind for status in actor.statuses]
    if phase.waited:
        return
    actor.watching = None
    statuses.remove(ctx, actor, ctx.rules.roles.overwatch)
    queue_triggers(ctx, actor, "phase_start")
    if actor.bystander or local_map.is_idle(sides.side_of(actor)):
        phase.stage = "done"
        return
    if not actor.commanded:
        morale.check_morale(ctx, actor)
    if _can_act(ctx, actor):
        alarms.spread(ctx, actor)
        rounds.offer_interrupts(ctx, actor)


def _end_phase(ctx: GameContext, phase: PhaseStep, actor: Actor) -> None:
    ctx.finish(phase)
    statuses.remove(ctx, actor, ctx.rules.roles.waiting)
    if actor.conscious and phase.moved and ctx.traits(actor).words.isdisjoint(("flying", "underground")):
        ran = turn_limits.gait(ctx, phase) == "ran"
        if ran or ctx.has(actor, "vibrating"):
            detection.give_away(ctx, actor, "tremor_sense", "tremor")
        detection.noise(ctx, actor, noise.of_walking(ctx, actor))
        if ran:
            detection.noise(ctx, actor, ctx.rules.combat.run_noise, sure=False)
            queue_triggers(ctx, actor, "ran")
            if phase.rough:
                queue_triggers(ctx, actor, "ran_over_rough")
    statuses.age(ctx, actor, phase.ageing)
    senses.refresh(ctx, actor)


def _follow_order(ctx: GameContext, phase: PhaseStep, order: StandingOrder) -> None:
    """Carries out a standing order's next command, or ends the order and says why."""
    actor = ctx.world.actors[phase.actor]
    reason = standing_orders.stop_reason(ctx, actor, order) if order.phases and not phase.commands else ""
    if order.tile == actor.tile:
        ctx.map.standing_order = None
        return
    # An order makes one move a phase.
    command = reason or (
        do.EndPhase() if order.moved_in == ctx.map.round else standing_orders.next_command(ctx, phase, order)
    )
    # The first attack of a hold order has been previewed, with its warning.
    if order.phases or order.kind != "hold":
        command = _unless_objected_to(ctx, actor, command)
    if isinstance(command, str):
        ctx.map.standing_order = None
        ctx.tell(Stopped(command))
        return
    order.phases += not isinstance(command, do.EndPhase) or order.kind == "hold"
    order.moved_in = ctx.map.round
    _carry_out(ctx, phase, command)


def _play_out(ctx: GameContext, phase: PhaseStep) -> None:
    """Plays a phase for any of the player's characters, or hands the fight back if it is in doubt again."""
    command = _unless_objected_to(
        ctx, ctx.world.actors[phase.actor], standing_orders.play_out_command(ctx, phase)
    )
    if isinstance(command, str):
        ctx.map.standing_order = None
        ctx.tell(Stopped(command))
    else:
        _carry_out(ctx, phase, command)


def _unless_objected_to(ctx: GameContext, actor: Actor, command: Command | str) -> Command | str:
    """A standing order picks its own targets, so it stops sooner than cross a companion's line unasked."""
    if names := offences.offended(ctx, actor, command):
        return f"{ctx.content.companion[names[0]].name} would object to the next attack."
    return command


def answer(ctx: GameContext, phase: PhaseStep, command: Command) -> None:
    """Carries out a command of the player's that has been checked."""
    ctx.map.standing_order = None
    _carry_out(ctx, phase, command)


def _carry_out(ctx: GameContext, phase: PhaseStep, command: tactics.Choice) -> None:
    actor, local_map, roles = ctx.world.actors[phase.actor], ctx.map, ctx.rules.roles
    if isinstance(command, do.Step):
        command = legality.interpret_step(ctx, phase, command)
    limits.cross(ctx, offences.offended(ctx, actor, command))
    phase.commands += 1
    if not isinstance(command, do.Move | Way | do.TakeBack):
        phase.trail = []
    goes_on = False
    match command:
        case do.Move():
            goes_on = True
            _move(ctx, phase, actor, command.to)
        case Way():
            goes_on = True
            _set_out(ctx, phase, actor, command.tiles)
        case do.TakeBack():
            goes_on = True
            before = phase.trail.pop()
            positioning.set_down(ctx, actor, before.tile)
            actor.facing, phase.moved, phase.rough = before.facing, before.moved, before.rough
            senses.refresh(ctx, actor)
        case do.Attack():
            _attack(ctx, targeting.plan_attack(ctx, phase, command))
        case targeting.AttackPlan():
            _attack(ctx, command)
        case do.AttackTile() | do.Work() | do.Hurl():
            terrain_actions.carry_out(ctx, phase, command)
        case do.Use():
            goes_on = _use(ctx, phase, actor, command)
        case do.Wait():
            statuses.apply(ctx, actor, roles.waiting)
            local_map.queue.append(actor.id)
            ctx.finish(phase)
        case do.Overwatch():
            actor.watching, actor.facing = command.tile, bearing(actor.tile, command.tile)
            statuses.apply(ctx, actor, roles.overwatch)
        case do.Order():
            goes_on = True
            local_map.standing_order = StandingOrder(
                actor.id,
                command.kind,
                standing_orders.take_snapshot(ctx, actor, command.target),
                command.target,
            )
        case do.BreakOff():
            parley.break_off(ctx, actor)
        case do.Parley():
            parley.hail(ctx, actor)
        case do.Surrender():
            parley.give_up(ctx, actor)
        case do.Equip():
            goes_on = phase.drew = _equip(ctx, actor, command)
        case do.Reload():
            inventory_actions.reload(ctx, actor, inventory_actions.owned(ctx, actor, command.item))
        case do.Take():
            inventory_actions.take(ctx, actor, inventory_actions.check_take(ctx, actor, command.item))
        case do.Drop():
            item = inventory_actions.owned(ctx, actor, command.item)
            goes_on = item.place != "ride"
            inventory_actions.drop(ctx, actor, item)
        case do.Direct():
            goes_on = True
            ctx.world.actors[command.companion].commanded = command.on
        case do.Instruct():
            goes_on = True
            companion_orders.give(ctx, command)
    if not goes_on:
        phase.stage = "done"


def _move(ctx: GameContext, phase: PhaseStep, actor: Actor, goal: Tile) -> None:
    """Starts a player's move to the goal. A goal that is too far for this phase becomes a travel order."""
    left = turn_limits.metres_left(ctx, phase)
    # Most paths are nearly straight, so search a small area before searching the whole running range.
    near = min(left, 2 * ctx.metres(actor.tile, goal))
    routes = detours.routes_round(ctx, actor, left, goal)
    if routes is None:
        routes = Routes(ctx, actor, near)
        if not routes.free(goal, near):
            routes = Routes(ctx, actor, left)
    # Any command from the player ends the standing order, so a move under one is never the player's own.
    ordered = ctx.map.standing_order is not None and actor.commanded
    strolling = legality.moves_freely(ctx, phase) and not ordered
    if not routes.free(goal, stats.walk(ctx, actor) - phase.moved if strolling else left):
        if actor.commanded and not ordered:
            bearings = standing_orders.take_snapshot(ctx, actor, None)
            ctx.map.standing_order = StandingOrder(actor.id, "travel", bearings, tile=goal, walking=strolling)
        return
    _set_out(ctx, phase, actor, routes.path(goal))


def _set_out(ctx: GameContext, phase: PhaseStep, actor: Actor, path: list[Tile]) -> None:
    phase.trail.append(MoveUndo(actor.tile, actor.facing, phase.moved, phase.rough))
    ctx.push(MoveStep(actor.id, path, halts=actor.commanded))


def _attack(ctx: GameContext, plan: targeting.AttackPlan) -> None:
    blows = [
        AttackStep(
            plan.actor.id,
            weapon.key,
            [t.id for t in plan.victims(index)],
            burst,
            plan.gait,
            spares=plan.targets[0].conscious,
        )
        for index, (weapon, burst) in enumerate(plan.routine)
    ]
    ctx.push(*([MoveStep(plan.actor.id, plan.path)] if plan.path else []), *blows)


def _use(ctx: GameContext, phase: PhaseStep, actor: Actor, command: do.Use) -> bool:
    """Performs an action. Returns whether the phase goes on."""
    deed, scope = turn_limits.plan_use(ctx, phase, command)
    actions.perform(deed, scope, turn_limits.use_gait(ctx, phase, deed))
    if deed.action.intent in ("harm", "hinder") or deed.action.manoeuvre:
        ctx.map.sides[sides.side_of(actor)].gained_round = ctx.map.round
    senses.refresh(ctx)
    if deed.action.cost == "power":
        phase.powers += 1
        return phase.powers < stats.powers_per_round(ctx, actor) and not ctx.has(actor, "concentrating")
    return deed.action.cost == "free"


def _equip(ctx: GameContext, actor: Actor, command: do.Equip) -> bool:
    """Equips an item. Returns whether a quick draw has left time to attack."""
    item = inventory_actions.owned(ctx, actor, command.item)
    quick = inventory_actions.quick_draw(ctx, actor, item, command)
    inventory_actions.equip(ctx, actor, item, command)
    if quick is None:
        return False
    result = quick.roll(ctx, "Quick draw")[0]
    if result.fumble:
        gear.drop_on_tile(ctx, actor, inventory_actions.owned(ctx, actor, item.id), actor.tile)
        inventory_actions.report(ctx, actor, "loses", item)
    return result.passed
