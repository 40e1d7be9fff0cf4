"""Exact odds both ways, before a choice is made."""

from msgspec.structs import replace

from game.ai import orders
from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, along
from game.content.schema.verbs import Apply, Verb
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.rolls import total
from game.rules import (
    actions,
    bursts,
    camping,
    figures,
    handling,
    legality,
    market,
    nerve,
    placing,
    recall,
    sides,
    statuses,
    targeting,
    throws,
    weapons,
)
from game.rules import phase as phases
from game.rules.attacks import Aim
from game.rules.checks import Contest
from game.rules.odds import Odds
from game.rules.routes import LOOKAHEAD, Routes, airborne
from game.rules.table import Table
from game.rules.targeting import AttackPlan
from game.state.actor import Actor
from game.state.fight import PARTY
from game.state.steps import Gait, PhaseStep
from game.view.field import own_phase, viewer
from game.view.records import Forecast, Preview


def _forecast(target: Actor, odds: Odds, aim: Aim | None = None) -> Forecast:
    figures_ = (
        target.id,
        target.name,
        target.lf,
        odds.hit,
        odds.mean,
        odds.at_least(max(1, target.lf)),
        odds.damage,
    )
    if aim is None:
        return Forecast(*figures_)
    defence = aim.defences[0] if aim.defences else None
    bonus = sum(term.value for term in aim.blow.bonus)
    rating = (
        "immune"
        if aim.blow.harmless
        else f"{aim.blow.rating}{f' {bonus:+d}' if bonus else ''}"
        if aim.blow.rating
        else ""
    )
    return Forecast(
        *figures_,
        defence.label if defence else "",
        defence.check.terms if defence else (),
        rating,
        aim.blow.armor,
    )


def _dry_chance(table: Table, plan: AttackPlan) -> float:
    fumble = table.rules.d20.fumble / table.rules.d20.sides
    stays_loaded = 1.0
    for weapon, burst in plan.routine:
        if weapon.item and (fire := weapons.fire_type(table, weapon)):
            stays_loaded *= 1 - bursts.dry_chance(fire, burst, fumble)
    return 1 - stays_loaded


def _no_effect(table: Table, script: list[Verb], target: Actor) -> bool:
    """Whether the verbs only give statuses, and the target is proof against them all."""
    return all(isinstance(verb, Apply) and statuses.resists(table, target, verb.status) for verb in script)


def _useless(table: Table, aims: list[Aim], odds: list[Odds]) -> str:
    """Why no roll of the dice would let the attack do anything, if that is so."""
    first = aims[0]
    if all(aim.blow.harmless for aim in aims):
        return f"{first.target.name} is immune to this attack."
    # Any hit finishes a foe that is down.
    if any(each.mean for each in odds) or not first.target.conscious:
        return ""
    if not all(_no_effect(table, aim.weapon.attack.on_hit, aim.target) for aim in aims):
        return ""
    if not any(each.hit for each in odds):
        return "No roll of the dice would hit."
    if not first.blow.rating:
        return f"{first.target.name} is immune to this attack."
    if armor := total(first.blow.armor):
        return f"No hit can get through AR {armor}."
    return "It is too weak to do any damage."


def attack_preview(table: Table, plan: AttackPlan) -> Preview:
    aims = plan.aims(table)
    weapon, burst = plan.routine[0]
    manner = "burst" if burst else "charge" if plan.gait == "charged" else ""
    first = max(aims[0], key=lambda aim: aim.check.bonus).check
    chances = plan.odds(table, aims)
    return Preview(
        title=f"{weapon.name}, {manner}" if manner else weapon.name,
        terms=first.terms,
        attacks=tuple(each.name for each, _ in plan.routine),
        forecasts=tuple(_forecast(aim.target, odds, aim) for aim, odds in zip(aims[0], chances, strict=True)),
        path=tuple(plan.path),
        metres=table.metres(plan.actor.tile, plan.targets[0].tile),
        note="long range" if "long_range" in first.tags else "",
        dry=_dry_chance(table, plan),
        useless=_useless(table, [aim for row in aims for aim in row], chances),
    )


def _rolled(table: Table, title: str, contest: Contest | None, willing: float = 1.0) -> Preview:
    if contest is None:
        return Preview(title, chance=willing if willing < 1 else None)
    against = contest.against.terms if contest.against else None
    return Preview(title, terms=contest.check.terms, chance=contest.chance(table) * willing, against=against)


def _use(table: Table, actor: Actor, command: do.Use, gait: Gait) -> Preview:
    deed, scope = actions.plan(table, actor, command)
    action = deed.action
    if scope.other and recall.is_unidentified(table, actor, scope.other):
        return Preview(action.name, note="the odds depend on what is there")
    if (weapon := deed.weapon) and scope.other:
        return attack_preview(table, AttackPlan(actor, [], gait, [scope.other], [(weapon, False)]))
    if not (action.thrown and scope.tile):
        rolled = _rolled(table, action.name, actions.contest_of(deed, scope))
        foe = scope.other if action.target == "foe" else None
        if foe and action.do and _no_effect(table, action.do, foe):
            return replace(rolled, useless=f"{foe.name} is immune to this.")
        return rolled
    made = throws.throw_check(scope, scope.tile, gait)
    scatter = table.rules.combat.scatter.given(failures=table.rules.d20.sides)
    near = [
        a
        for a in placing.within(table, scope.tile, action.radius + scatter)
        if table.shown(a) and a.conscious
    ]
    near.sort(key=lambda victim: table.metres(scope.tile or actor.tile, victim.tile))
    return Preview(
        title=action.name,
        terms=made.terms,
        chance=Contest(made).chance(table),
        forecasts=tuple(_forecast(v, throws.throw_odds(scope, action, scope.tile, gait, v)) for v in near),
        metres=table.metres(actor.tile, scope.tile),
        radius=action.radius,
    )


def _risks_a_fall(table: Table, phase: PhaseStep, way: list[Tile]) -> bool:
    sources = table.traits(table.world.actors[phase.actor]).sources
    prone = any(trigger.on == "ran_over_rough" for source in sources for trigger in source.effect.triggers)
    return prone and (phase.rough or any(table.relief.cost[tile] > 1 for tile in way))


def _move(table: Table, phase: PhaseStep, goal: Tile) -> Preview:
    actor, left = table.world.actors[phase.actor], phases.metres_left(table, phase)
    routes = Routes(table, actor, left, LOOKAHEAD)
    if routes.free(goal, left):
        gait = phases.gait(table, phase, routes.to(goal))
        title = "Walk" if gait == "walked" or legality.stroll(table, phase) else "Run"
        way = routes.path(goal)
        risky = gait == "ran" and not airborne(table, actor) and _risks_a_fall(table, phase, way)
        note = "over rough ground: you may be thrown" if risky else ""
        return Preview(title, path=tuple(way), metres=routes.to(goal), note=note)
    path, metres = tuple(routes.towards(goal, left)), table.metres(actor.tile, goal)
    return Preview("Travel", path=path, metres=metres, note="goes on until something changes")


def preview(table: Table, command: Command) -> Preview:
    phase = own_phase(table)
    try:
        if phase is None:
            if table.world.fight or not (table.world.journey and table.world.journey.camp):
                raise Refusal("Not now.")
            camping.check(table, command)
            if isinstance(command, do.Use):
                return _use(table, market.member(table, command.by), command, "still")
            return Preview("")
        legality.check(table, phase, command)
    except Refusal as error:
        return Preview("", str(error))
    actor = table.world.actors[phase.actor]
    match command:
        case do.Step():
            return preview(table, legality.meaning(table, phase, command))
        case do.Move():
            return _move(table, phase, command.to)
        case do.Attack():
            return attack_preview(table, targeting.plan_attack(table, phase, command))
        case do.Use():
            return _use(
                table, actor, command, phases.use_gait(table, phase, actions.plan(table, actor, command)[0])
            )
        case do.Order(kind="hold"):
            if attack := orders.held_attack(table, phase, command.target):
                return preview(table, attack)
            if sides.engaged_with(table, actor):
                return Preview("", useless=orders.NOTHING_HURTS)
        case do.BreakOff():
            return _rolled(
                table,
                "Break off",
                nerve.break_off(table, actor),
                nerve.willing_chance(table, actor, "break_off"),
            )
        case do.Surrender():
            return _rolled(table, "Surrender", None, nerve.willing_chance(table, actor, "surrender"))
        case do.Parley():
            return _rolled(table, "Parley", nerve.parley(table, actor)[1])
        case do.Equip():
            item = handling.owned(table, actor, command.item)
            return _rolled(table, "Quick draw", handling.quick_draw(table, actor, item, command))
    return Preview("")


def dash(table: Table, actor: Actor) -> int:
    """Metres that it may run in a phase. One that holds its post never does."""
    posted = not actor.commanded and table.content.profile[actor.profile].stands
    return 0 if posted else figures.run(table, actor)


def _their_plans(table: Table, foe: Actor, victim: Actor) -> list[AttackPlan]:
    plans = []
    ready = weapons.ready(table, foe)
    secret = foe.kind == "creature" and table.content.creature[foe.origin].random_powers
    if not secret or foe.id in table.fight.sides[PARTY].studied:
        ready = [*ready, *(w for deed in actions.deeds(table, foe) if (w := deed.weapon) and w.attack.damage)]
    metres = table.metres(foe.tile, victim.tile)
    for weapon in ready:
        routine = weapons.routine(table, foe, weapon)
        if not weapon.close:
            guns = [
                (gun, weapons.can_burst(table, gun))
                for gun in routine
                if targeting.can_shoot(table, foe, gun, victim)
            ]
            plans += [AttackPlan(foe, [], "still", [victim], guns)] if guns else []
        elif adjacent(foe.tile, victim.tile) and sides.within_reach(table, foe, victim):
            plans.append(AttackPlan(foe, [], "still", [victim], [(w, False) for w in routine]))
        elif metres <= dash(table, foe) + table.rules.scale.diagonal and sides.within_reach(
            table, foe, victim
        ):
            end = along(victim.tile, foe.tile, 1)
            gait: Gait = (
                "charged" if table.metres(foe.tile, end) >= table.rules.scale.charge_approach else "still"
            )
            plans.append(AttackPlan(foe, [end], gait, [victim], [(w, False) for w in routine]))
    return plans


def threat(table: Table, foe_id: int, tile: Tile | None = None) -> Preview:
    """The worst that a foe in sight could do in its next phase, to the viewer where it is or on a tile."""
    victim, foe = viewer(table), table.world.actors.get(foe_id)
    if foe is None or not table.shown(foe) or not sides.hostile(foe, victim):
        return Preview("", "It cannot be seen.")
    if not sides.standing(table, foe):
        return Preview("", "It is out of the fight.")
    with recall.where_last_known(table):
        return worst_attack(table, foe, victim, tile)


def worst_attack(table: Table, foe: Actor, victim: Actor, tile: Tile | None) -> Preview:
    """The worst that the foe could do in its next phase, to the victim where it is or on a tile."""
    with placing.supposing([victim], tile if tile and table.fight.ground.holds(tile) else victim.tile):
        previews = [attack_preview(table, plan) for plan in _their_plans(table, foe, victim)]
        metres = table.metres(foe.tile, victim.tile)
    if previews:
        return max(previews, key=lambda each: (each.forecasts[0].mean, each.forecasts[0].hit))
    run = dash(table, foe)
    arrival = f" At a run it is {-(-metres // run)} phases away." if run and metres > run else ""
    return Preview("", f"It cannot attack you from there.{arrival}", metres=metres)


def opening(table: Table, foe_id: int) -> Preview:
    """The best that the viewer could do to a foe in sight, as things stand, before it has a phase."""
    actor, foe = viewer(table), table.world.actors.get(foe_id)
    if foe is None or not table.shown(foe) or not sides.hostile(foe, actor):
        return Preview("", "It cannot be seen.")
    plans = _their_plans(table, actor, foe) if sides.standing(table, actor) else []
    previews = [attack_preview(table, plan) for plan in plans]
    nothing = Preview("", "Nothing that you have ready reaches it from here.")
    return max(previews, key=lambda each: (each.forecasts[0].mean, each.forecasts[0].hit), default=nothing)
