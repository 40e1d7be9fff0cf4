"""One combatant's phase. The player's commands and the AI's are carried out by the same code."""

from game.ai import orders, tactics
from game.base.geometry import Tile, bearing
from game.flow import parley, rounds
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Stopped
from game.protocol.prompts import Acting
from game.rules import (
    actions,
    figures,
    gear,
    handling,
    legality,
    nerve,
    noticing,
    placing,
    senses,
    sides,
    statuses,
    targeting,
)
from game.rules import phase as phases
from game.rules.lanes import Lane
from game.rules.moments import happen
from game.rules.routes import Routes
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY, StandingOrder
from game.state.steps import AttackStep, Footprint, MoveStep, PhaseStep


def advance(table: Table, phase: PhaseStep) -> Acting | None:
    actor = table.world.actors[phase.actor]
    if phase.stage in ("opening", "acting"):
        placing.untangle(table)
    if phase.stage == "new":
        _open(table, phase, actor)
    elif phase.stage == "opening":
        if not phase.commands:
            phase.start = actor.tile
            phase.engaged = [foe.id for foe in sides.engaged_with(table, actor)]
            phase.began_engaged = bool(phase.engaged)
        phase.stage = "acting"
    elif not awaits_command(table, phase):
        _close(table, phase, actor)
    elif not actor.commanded or not table.traits(actor).words.isdisjoint(("controlled", "routed")):
        _carry_out(table, phase, tactics.decide(table, phase))
    elif table.fight.standing_order and table.fight.standing_order.actor == actor.id:
        _obey(table, phase, table.fight.standing_order)
    else:
        table.fight.asked_round = table.fight.round
        return Acting(actor.id)
    return None


def awaits_command(table: Table, phase: PhaseStep) -> bool:
    actor = table.world.actors[phase.actor]
    return phase.stage == "acting" and not rounds.decided(table) and _able(table, actor)


def _able(table: Table, actor: Actor) -> bool:
    return sides.standing(table, actor) and table.traits(actor).words.isdisjoint(
        ("inert", "asleep", "absent")
    )


def _open(table: Table, phase: PhaseStep, actor: Actor) -> None:
    fight = table.fight
    phase.stage = "opening"
    phase.ageing = [status.kind for status in actor.statuses]
    if phase.waited:
        return
    actor.watching = None
    statuses.remove(table, actor, table.rules.roles.overwatch)
    happen(table, actor, "phase_start")
    if not actor.commanded:
        nerve.check_morale(table, actor)
    if sides.side_of(actor) != PARTY and (fight.quiet or not fight.sides[sides.side_of(actor)].alert):
        phase.stage = "done"
    elif _able(table, actor):
        rounds.offer_interrupts(table, actor)


def _close(table: Table, phase: PhaseStep, actor: Actor) -> None:
    table.finish(phase)
    statuses.remove(table, actor, table.rules.roles.waiting)
    if actor.conscious and phase.moved and table.traits(actor).words.isdisjoint(("flying", "underground")):
        ran = phases.gait(table, phase) == "ran"
        if ran or table.has(actor, "vibrating"):
            noticing.give_away(table, actor, "tremor_sense", "tremor")
        noticing.noise(table, actor, figures.figure(table, actor, "din"))
        if ran:
            noticing.noise(table, actor, table.rules.combat.run_noise, sure=False)
            happen(table, actor, "ran")
            if phase.rough:
                happen(table, actor, "ran_over_rough")
    statuses.age(table, actor, phase.ageing)
    senses.refresh(table, actor)


def _obey(table: Table, phase: PhaseStep, order: StandingOrder) -> None:
    actor = table.world.actors[phase.actor]
    reason = orders.change(table, actor, order) if order.phases and not phase.commands else ""
    if order.tile == actor.tile:
        table.fight.standing_order = None
        return
    # An order makes one move a phase.
    command = reason or (
        do.EndPhase() if order.moved_in == table.fight.round else orders.next_command(table, phase, order)
    )
    if isinstance(command, str):
        table.fight.standing_order = None
        table.tell(Stopped(command))
        return
    order.phases += not isinstance(command, do.EndPhase) or order.kind == "hold"
    order.moved_in = table.fight.round
    _carry_out(table, phase, command)


def answer(table: Table, phase: PhaseStep, command: Command) -> None:
    legality.check(table, phase, command)
    table.fight.standing_order = None
    _carry_out(table, phase, command)


def _carry_out(table: Table, phase: PhaseStep, command: Command) -> None:
    actor, fight, roles = table.world.actors[phase.actor], table.fight, table.rules.roles
    if isinstance(command, do.Step):
        command = legality.meaning(table, phase, command)
    phase.commands += 1
    if not isinstance(command, do.Move | do.TakeBack):
        phase.trail = []
    goes_on = False
    match command:
        case do.Move():
            goes_on = True
            _move(table, phase, actor, command.to)
        case do.TakeBack():
            goes_on = True
            before = phase.trail.pop()
            placing.set_down(table, actor, before.tile)
            actor.facing, phase.moved, phase.rough = before.facing, before.moved, before.rough
            senses.refresh(table, actor)
        case do.Attack():
            _attack(table, targeting.plan_attack(table, phase, command))
        case do.Use():
            goes_on = _use(table, phase, actor, command)
        case do.Wait():
            statuses.apply(table, actor, roles.waiting)
            fight.queue.append(actor.id)
            table.finish(phase)
        case do.Overwatch():
            actor.watching, actor.facing = command.tile, bearing(actor.tile, command.tile)
            statuses.apply(table, actor, roles.overwatch)
        case do.Order():
            goes_on = True
            fight.standing_order = StandingOrder(
                actor.id, command.kind, orders.bearings(table, actor, command.target), command.target
            )
        case do.BreakOff():
            parley.break_off(table, actor)
        case do.Parley():
            parley.hail(table, actor)
        case do.Surrender():
            parley.give_up(table, actor)
        case do.Equip():
            goes_on = phase.drew = _equip(table, actor, command)
        case do.Reload():
            handling.reload(table, actor, handling.owned(table, actor, command.item))
        case do.Take():
            handling.take(table, actor, handling.check_take(table, actor, command.item))
        case do.Drop():
            item = handling.owned(table, actor, command.item)
            goes_on = item.place != "ride"
            handling.drop(table, actor, item)
        case do.Direct():
            goes_on = True
            table.world.actors[command.companion].commanded = command.on
    if not goes_on:
        phase.stage = "done"


def _move(table: Table, phase: PhaseStep, actor: Actor, goal: Tile) -> None:
    left = phases.metres_left(table, phase)
    # A walk must take the very shortest way, or it might become a run; and so must a path that was previewed.
    runs = not actor.commanded and table.metres(actor.tile, goal) > figures.walk(table, actor)
    # Most ways are nearly straight, and those are found without searching as far as it could run.
    near = left if runs else min(left, 2 * table.metres(actor.tile, goal))
    routes = Lane(table, actor, goal, left) if runs else Routes(table, actor, near)
    if not routes.free(goal, near):
        routes = Routes(table, actor, left)
    ordered = table.fight.standing_order is not None and table.fight.standing_order.actor == actor.id
    strolling = legality.stroll(table, phase) and not ordered
    if not routes.free(goal, figures.walk(table, actor) - phase.moved if strolling else left):
        if actor.commanded and not ordered:
            bearings = orders.bearings(table, actor, None)
            table.fight.standing_order = StandingOrder(
                actor.id, "travel", bearings, tile=goal, walking=strolling
            )
        return
    phase.trail.append(Footprint(actor.tile, actor.facing, phase.moved, phase.rough))
    table.push(MoveStep(actor.id, routes.path(goal), halts=actor.commanded))


def _attack(table: Table, plan: targeting.AttackPlan) -> None:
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
    table.push(*([MoveStep(plan.actor.id, plan.path)] if plan.path else []), *blows)


def _use(table: Table, phase: PhaseStep, actor: Actor, command: do.Use) -> bool:
    """Whether the phase goes on."""
    deed, scope = phases.plan_use(table, phase, command)
    actions.perform(deed, scope, phases.use_gait(table, phase, deed))
    if deed.action.intent in ("harm", "hinder"):
        table.fight.sides[sides.side_of(actor)].gained_round = table.fight.round
    senses.refresh(table)
    if deed.action.cost == "power":
        phase.powers += 1
        return phase.powers < figures.powers_per_round(table, actor) and not table.has(actor, "concentrating")
    return deed.action.cost == "free"


def _equip(table: Table, actor: Actor, command: do.Equip) -> bool:
    """Whether a quick draw leaves time to attack."""
    item = handling.owned(table, actor, command.item)
    quick = handling.quick_draw(table, actor, item, command)
    handling.equip(table, actor, item, command)
    if quick is None:
        return False
    result = quick.roll(table, "Quick draw")[0]
    if result.fumble:
        gear.let_fall(table, actor, handling.owned(table, actor, item.id), actor.tile)
        handling.report(table, actor, "loses", item)
    return result.passed
