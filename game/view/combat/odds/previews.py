"""Previews of commands, with exact odds, and of what a foe could do in return.

Nothing here rolls dice. The odds come from the same plans and terms that the real roll uses. `preview`
handles the player's commands, and `threat` a foe's attacks.
"""

from msgspec.structs import replace

from game.ai import standing_orders
from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, along, neighbours, span
from game.content.schema.verbs import Apply, Verb
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.rolls import total
from game.rules import camp_legality
from game.rules.characters import stats
from game.rules.checks import Contest
from game.rules.combat import bursts, legality, morale, objects, sides, targeting, throws
from game.rules.combat import turn_limits as phases
from game.rules.combat.attacks import Aim
from game.rules.combat.odds import Odds
from game.rules.combat.targeting import AttackPlan
from game.rules.companions import limits, offences
from game.rules.context import GameContext
from game.rules.effects import actions, statuses
from game.rules.items import inventory_actions, market, weapons
from game.rules.map import positioning
from game.rules.map.pathfinding import LOOKAHEAD, Routes, airborne
from game.rules.perception import charting, recall
from game.rules.substances import detours
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import Gait, PhaseStep
from game.view.combat.field import own_phase, viewer
from game.view.combat.odds import spill_previews, terrain_previews
from game.view.records import Forecast, Preview
from game.view.stealth import deeds


def _forecast(target: Actor, odds: Odds, aim: Aim | None = None) -> Forecast:
    basics = (
        target.id,
        target.name,
        target.lf,
        odds.hit,
        odds.mean,
        odds.at_least(max(1, target.lf)),
        odds.damage,
    )
    if aim is None:
        return Forecast(*basics)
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
        *basics,
        defence.label if defence else "",
        defence.check.terms if defence else (),
        rating,
        aim.blow.armor,
    )


def _dry_chance(ctx: GameContext, plan: AttackPlan) -> float:
    """The chance that the attack leaves at least one gun empty."""
    fumble = ctx.rules.d20.fumble / ctx.rules.d20.sides
    stays_loaded = 1.0
    for weapon, burst in plan.routine:
        if weapon.item and (fire := weapons.fire_type(ctx, weapon)):
            stays_loaded *= 1 - bursts.dry_chance(fire, burst, fumble)
    return 1 - stays_loaded


def _no_effect(ctx: GameContext, script: list[Verb], target: Actor) -> bool:
    """Whether the verbs only apply statuses, and the target is immune to them all."""
    return all(isinstance(verb, Apply) and statuses.resists(ctx, target, verb.status) for verb in script)


def _useless(ctx: GameContext, aims: list[Aim], odds: list[Odds]) -> str:
    """Why the attack would do nothing on any roll of the dice. Empty if it could do something."""
    first = aims[0]
    if all(aim.blow.harmless for aim in aims):
        return f"{first.target.name} is immune to this attack."
    # Any hit finishes a foe that is down.
    if any(each.mean for each in odds) or not first.target.conscious:
        return ""
    if not all(_no_effect(ctx, aim.weapon.attack.on_hit, aim.target) for aim in aims):
        return ""
    if not any(each.hit for each in odds):
        return "No roll of the dice would hit."
    if not first.blow.rating:
        return f"{first.target.name} is immune to this attack."
    if armor := total(first.blow.armor):
        return f"No hit can get through AR {armor}."
    return "It is too weak to do any damage."


def attack_preview(ctx: GameContext, plan: AttackPlan) -> Preview:
    aims = plan.aims(ctx)
    weapon, burst = plan.routine[0]
    manner = "burst" if burst else "charge" if plan.gait == "charged" else ""
    first = max(aims[0], key=lambda aim: aim.check.bonus).check
    chances = plan.odds(ctx, aims)
    return Preview(
        title=f"{weapon.name}, {manner}" if manner else weapon.name,
        terms=first.terms,
        attacks=tuple(each.name for each, _ in plan.routine),
        forecasts=tuple(_forecast(aim.target, odds, aim) for aim, odds in zip(aims[0], chances, strict=True)),
        path=tuple(plan.path),
        metres=ctx.metres(plan.actor.tile, plan.targets[0].tile),
        note="long range" if "long_range" in first.tags else "",
        dry=_dry_chance(ctx, plan),
        useless=_useless(ctx, [aim for row in aims for aim in row], chances),
        objection=limits.warnings(ctx, offences.offended(ctx, plan.actor, plan)),
    )


def _roll_preview(ctx: GameContext, title: str, contest: Contest | None, willing: float = 1.0) -> Preview:
    """Previews a command that one roll decides. `willing` is the chance that the character agrees to try."""
    if contest is None:
        return Preview(title, chance=willing if willing < 1 else None)
    against = contest.against.terms if contest.against else None
    return Preview(title, terms=contest.check.terms, chance=contest.chance(ctx) * willing, against=against)


def use_preview(ctx: GameContext, actor: Actor, command: do.Use, gait: Gait) -> Preview:
    """Previews an action: an attack, a plain roll, or a throw with odds for everyone it may catch."""
    owned, scope = actions.plan(ctx, actor, command)
    action = owned.action
    if scope.other and recall.is_unidentified(ctx, actor, scope.other):
        return Preview(action.name, note="the odds depend on what is there")
    if (weapon := owned.weapon) and scope.other:
        return attack_preview(ctx, AttackPlan(actor, [], gait, [scope.other], [(weapon, False)]))
    if not (action.thrown and scope.tile):
        rolled = _roll_preview(ctx, action.name, actions.contest_of(owned, scope))
        foe = scope.other if action.target == "foe" else None
        if foe and action.do and _no_effect(ctx, action.do, foe):
            return replace(rolled, useless=f"{foe.name} is immune to this.")
        if action.radius and scope.tile:
            chance = 1.0 if rolled.chance is None else rolled.chance
            return terrain_previews.with_blast(scope, action, rolled, {scope.tile: chance})
        return rolled
    throw = throws.throw_check(scope, scope.tile, gait)
    scatter = ctx.rules.combat.scatter.given(failures=ctx.rules.d20.sides)
    near = [
        a
        for a in positioning.within(ctx, scope.tile, action.radius + scatter)
        if ctx.shown(a) and a.conscious
    ]
    near.sort(key=lambda victim: ctx.metres(scope.tile or actor.tile, victim.tile))
    thrown = Preview(
        title=action.name,
        terms=throw.terms,
        chance=Contest(throw).chance(ctx),
        forecasts=tuple(_forecast(v, throws.throw_odds(scope, action, scope.tile, gait, v)) for v in near),
        metres=ctx.metres(actor.tile, scope.tile),
        radius=action.radius,
    )
    return terrain_previews.with_blast(scope, action, thrown, objects.landings(ctx, throw, scope.tile))


def _risks_a_fall(ctx: GameContext, phase: PhaseStep, way: list[Tile]) -> bool:
    sources = ctx.traits(ctx.world.actors[phase.actor]).sources
    can_be_thrown = any(
        trigger.on == "ran_over_rough" for source in sources for trigger in source.effect.triggers
    )
    return can_be_thrown and (phase.rough or any(ctx.grid.cost[tile] > 1 for tile in way))


def _move_preview(ctx: GameContext, phase: PhaseStep, goal: Tile) -> Preview:
    actor, left = ctx.world.actors[phase.actor], phases.metres_left(ctx, phase)
    routes = detours.routes_round(ctx, actor, left, goal) or Routes(ctx, actor, left, LOOKAHEAD)
    if routes.free(goal, left):
        gait = phases.gait(ctx, phase, routes.to(goal))
        walks = gait == "walked" or legality.moves_freely(ctx, phase)
        way = routes.path(goal)
        risky = gait == "ran" and not airborne(ctx, actor) and _risks_a_fall(ctx, phase, way)
        note = "over rough ground: you may be thrown" if risky else ""
        return Preview(
            "Walk" if walks else "Run", path=tuple(way), metres=routes.to(goal), note=note, walks=walks
        )
    path, metres = tuple(standing_orders.travel_path(ctx, phase, routes, goal)), ctx.metres(actor.tile, goal)
    return Preview("Travel", path=path, metres=metres, note="goes on until something changes")


def preview(ctx: GameContext, command: Command) -> Preview:
    """What a fight or camp command would do, or the reason that it would be refused."""
    if isinstance(command, do.Sneak):
        return deeds.preview(ctx, command)
    phase = own_phase(ctx)
    try:
        if phase is None:
            if ctx.world.map or not (ctx.world.journey and ctx.world.journey.camp):
                raise Refusal("Not now.")
            camp_legality.check(ctx, command)
            if isinstance(command, do.Use):
                return use_preview(ctx, market.member(ctx, command.by), command, "still")
            return Preview("")
        legality.check(ctx, phase, command)
    except Refusal as error:
        return Preview("", str(error))
    found = _allowed_preview(ctx, phase, command)
    # A step is previewed as the move or attack that it stands for, and so is a hold order.
    if isinstance(command, do.Step | do.Order):
        return found
    if isinstance(command, do.Use):
        offended = offences.offended(ctx, ctx.world.actors[phase.actor], command)
        found = replace(found, objection=limits.warnings(ctx, offended))
    return spill_previews.with_substances(ctx, phase, command, found)


def _allowed_preview(ctx: GameContext, phase: PhaseStep, command: Command) -> Preview:
    actor = ctx.world.actors[phase.actor]
    match command:
        case do.Step():
            return preview(ctx, legality.interpret_step(ctx, phase, command))
        case do.Move():
            return _move_preview(ctx, phase, command.to)
        case do.Attack():
            plan = targeting.plan_attack(ctx, phase, command)
            return terrain_previews.with_stray_shots(ctx, attack_preview(ctx, plan), plan)
        case do.AttackTile() | do.Work() | do.Hurl():
            return terrain_previews.preview(ctx, phase, command)
        case do.Use():
            return use_preview(
                ctx, actor, command, phases.use_gait(ctx, phase, actions.plan(ctx, actor, command)[0])
            )
        case do.Order(kind="hold"):
            if attack := standing_orders.hold_order_attack(ctx, phase, command.target):
                return preview(ctx, attack)
            if sides.engaged_with(ctx, actor):
                return Preview("", useless=standing_orders.NOTHING_HURTS)
        case do.BreakOff():
            return _roll_preview(
                ctx,
                "Break off",
                morale.break_off(ctx, actor),
                morale.willing_chance(ctx, actor, "break_off"),
            )
        case do.Surrender():
            return _roll_preview(ctx, "Surrender", None, morale.willing_chance(ctx, actor, "surrender"))
        case do.Parley():
            return _roll_preview(ctx, "Parley", morale.parley(ctx, actor)[1])
        case do.Equip():
            item = inventory_actions.owned(ctx, actor, command.item)
            return _roll_preview(ctx, "Quick draw", inventory_actions.quick_draw(ctx, actor, item, command))
    return Preview("")


def run_distance(ctx: GameContext, actor: Actor) -> int:
    """How many metres the actor may run in a phase: 0 if its AI profile never leaves its post."""
    posted = not actor.commanded and ctx.content.profile[actor.profile].stands
    return 0 if posted else stats.run(ctx, actor)


def _charge_end(ctx: GameContext, foe: Actor, victim: Actor) -> Tile:
    """Where a charge would end. It is taken to be explored ground, since its height changes the odds."""
    straight = along(victim.tile, foe.tile, 1)
    known = (t for t in neighbours(victim.tile) if ctx.map.ground.holds(t) and charting.is_explored(ctx, t))
    if charting.is_explored(ctx, straight):
        return straight
    return min(known, key=lambda tile: span(tile, straight), default=straight)


def _possible_attacks(ctx: GameContext, foe: Actor, victim: Actor) -> list[AttackPlan]:
    """The attacks that `foe` could make on `victim` in one phase, charges included.

    Random psi powers are left out until the party has studied the creature.
    """
    plans = []
    ready = weapons.ready(ctx, foe)
    secret = foe.kind == "creature" and ctx.content.creature[foe.origin].random_powers
    if not secret or foe.id in ctx.map.sides[PARTY].studied:
        ready = [
            *ready,
            *(w for owned in actions.available_actions(ctx, foe) if (w := owned.weapon) and w.attack.damage),
        ]
    metres = ctx.metres(foe.tile, victim.tile)
    for weapon in ready:
        routine = weapons.routine(ctx, foe, weapon)
        if not weapon.close:
            guns = [
                (gun, weapons.can_burst(ctx, gun))
                for gun in routine
                if targeting.can_shoot(ctx, foe, gun, victim)
            ]
            plans += [AttackPlan(foe, [], "still", [victim], guns)] if guns else []
        elif adjacent(foe.tile, victim.tile) and sides.within_reach(ctx, foe, victim):
            plans.append(AttackPlan(foe, [], "still", [victim], [(w, False) for w in routine]))
        elif metres <= run_distance(ctx, foe) + ctx.rules.scale.diagonal and sides.within_reach(
            ctx, foe, victim
        ):
            end = _charge_end(ctx, foe, victim)
            gait: Gait = (
                "charged" if ctx.metres(foe.tile, end) >= ctx.rules.scale.charge_approach else "still"
            )
            plans.append(AttackPlan(foe, [end], gait, [victim], [(w, False) for w in routine]))
    return plans


def threat(ctx: GameContext, foe_id: int, tile: Tile | None = None) -> Preview:
    """The worst that a foe in sight could do in its next phase, to the viewer where it is or on a tile."""
    victim, foe = viewer(ctx), ctx.world.actors.get(foe_id)
    if foe is None or not ctx.shown(foe) or not sides.hostile(foe, victim):
        return Preview("", "It cannot be seen.")
    if not sides.standing(ctx, foe):
        return Preview("", "It is out of the fight.")
    with recall.where_last_known(ctx):
        return worst_attack(ctx, foe, victim, tile)


def worst_attack(ctx: GameContext, foe: Actor, victim: Actor, tile: Tile | None) -> Preview:
    """The worst that the foe could do in its next phase, to the victim where it is or on a tile."""
    with positioning.as_if_at([victim], tile if tile and ctx.map.ground.holds(tile) else victim.tile):
        previews = [attack_preview(ctx, plan) for plan in _possible_attacks(ctx, foe, victim)]
        metres = ctx.metres(foe.tile, victim.tile)
    if previews:
        return max(previews, key=lambda each: (each.forecasts[0].mean, each.forecasts[0].hit))
    run = run_distance(ctx, foe)
    arrival = f" At a run it is {-(-metres // run)} phases away." if run and metres > run else ""
    return Preview("", f"It cannot attack you from there.{arrival}", metres=metres)


def best_attack_preview(ctx: GameContext, foe_id: int) -> Preview:
    """The viewer's best attack on a foe in sight from where both stand, even outside the viewer's phase."""
    actor, foe = viewer(ctx), ctx.world.actors.get(foe_id)
    if foe is None or not ctx.shown(foe) or not sides.hostile(foe, actor):
        return Preview("", "It cannot be seen.")
    plans = _possible_attacks(ctx, actor, foe) if sides.standing(ctx, actor) else []
    previews = [attack_preview(ctx, plan) for plan in plans]
    nothing = Preview("", "Nothing that you have ready reaches it from here.")
    return max(previews, key=lambda each: (each.forecasts[0].mean, each.forecasts[0].hit), default=nothing)
