"""Rolls and carries out what is done to terrain: attacks on a tile, stray shots, and using an object."""

from game.base.errors import Refusal
from game.base.geometry import DIRECTIONS, Tile, bearing
from game.base.words import mid_sentence
from game.flow.combat import overwatch
from game.protocol.commands import AttackTile, Hurl, Work
from game.protocol.events import Attacked, Landing, Thrown, Used, Who
from game.rules.checks import roll_check
from game.rules.combat import bursts, objects, sides, throws, tile_attacks, turn_limits
from game.rules.combat.attacks import Aim
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import weapons
from game.rules.map import breakage, changes
from game.rules.map.breakage import Breakage
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.steps import AttackStep, DefenceStep, PhaseStep, ReleaseStep


def carry_out(ctx: GameContext, phase: PhaseStep, command: AttackTile | Work | Hurl) -> None:
    actor = ctx.world.actors[phase.actor]
    match command:
        case AttackTile():
            gait = turn_limits.gait(ctx, phase)
            ctx.push(AttackStep(actor.id, command.weapon, [], command.burst, gait, tile=command.tile))
        case Work():
            _work(ctx, phase, actor, command)
        case Hurl():
            _hurl(ctx, phase, actor, command)
    if command.tile != actor.tile:
        actor.facing = bearing(actor.tile, command.tile)


def _set_off(ctx: GameContext, result: Breakage, actor: Actor) -> None:
    changes.carry_out(ctx, result, actor)
    for victim in result.caught:
        if sides.hostile(actor, victim):
            ctx.map.sides[sides.side_of(actor)].gained_round = ctx.map.round
            senses.shot_at(ctx, victim, actor)


def attack_tile(ctx: GameContext, step: AttackStep, tile: Tile) -> None:
    """Makes an attack on a tile, unless overwatch comes first, or has made it impossible."""
    actor = ctx.world.actors[step.actor]
    try:
        plan = tile_attacks.plan_for(ctx, actor, AttackTile(tile, step.weapon, step.burst), step.gait)
    except Refusal:
        return
    if plan.weapon.close or not overwatch.catch_shooter(ctx, actor, step):
        _roll_attack(ctx, step, plan)


def _roll_attack(ctx: GameContext, step: AttackStep, plan: tile_attacks.TileAttack) -> None:
    actor, weapon, blow = plan.actor, plan.weapon, plan.blow
    roll, fire = roll_check(ctx, plan.check), weapons.fire_type(ctx, weapon)
    dice = bursts.roll_burst(fire, ctx.die) if fire and plan.burst else ()
    hits = bursts.hits(fire, dice) if fire and dice else 1
    net = max(0, roll.successes) if hits else 0
    damage = blow.damage(net) * hits if net else 0
    emptied = bool(fire and weapon.item and bursts.runs_dry(fire, dice, roll.fumble))
    outcome: Landing = "hit" if blow.harmless or not blow.rating else "wound" if damage else "stopped"
    report = Attacked(
        who=ctx.who(actor),
        target=_named(ctx, plan.tile),
        weapon=weapon.name,
        source=weapon.source.page,
        reach=weapon.attack.reach,
        tags=(*weapon.attack.tags, "at_terrain"),
        roll=roll,
        burst=dice,
        penalty=0,
        defence="",
        defence_roll=None,
        net=net,
        hits=hits,
        per_hit=blow.terms(net) if net else (),
        armor=blow.armor,
        damage=damage,
        outcome=outcome if net else "miss",
        emptied=emptied,
    )
    ctx.tell(report, actor)
    _set_off(ctx, breakage.of_damage(ctx, plan.tile, damage), actor)
    if net:
        scope = Scope(ctx, actor, None, weapon.source, plan.tile, net, used=weapon.item)
        changes.queue_verbs(tile_attacks.ground_effects(weapon), scope)
    ctx.push(ReleaseStep(step, roll.fumble, emptied))


def _named(ctx: GameContext, tile: Tile) -> Who:
    source = objects.source_at(ctx, tile)
    return Who(None, f"the {mid_sentence(source.effect.name)}", tile=tile, source=source.page)


def chew_cover(ctx: GameContext, step: DefenceStep, aim: Aim) -> None:
    """Damages the cover that stopped a shot. A burst that is spread over several targets wears nothing."""
    if step.roll.successes > 0 or step.roll.fumble or not step.hits or len(step.attack.targets) > 1:
        return
    stray = tile_attacks.stray_shot(ctx, aim)
    if stray and (net := stray.net(step.roll.successes)):
        _set_off(
            ctx, breakage.of_damage(ctx, stray.tile, stray.blow.damage(net) * step.hits), aim.check.actor
        )


def _work(ctx: GameContext, phase: PhaseStep, actor: Actor, command: Work) -> None:
    working, source = objects.check_work(ctx, phase, command), objects.source_at(ctx, command.tile)
    ctx.tell(Used(ctx.who(actor), working.name, source.page), actor)
    changes.queue_verbs(working.gives, Scope(ctx, actor, None, source, command.tile))
    _set_off(ctx, breakage.of_working(ctx, command.tile, actor, command.way), actor)


def _hurl(ctx: GameContext, phase: PhaseStep, actor: Actor, command: Hurl) -> None:
    roll, landed = roll_check(ctx, objects.check_hurl(ctx, phase, command)), command.tile
    if not roll.passed:
        landed = throws.landing(ctx, command.tile, -roll.successes, ctx.die(len(DIRECTIONS)) - 1)
    source = objects.source_at(ctx, command.source)
    # The radius is 0, since the object's own event tells of its burst.
    ctx.tell(Thrown(ctx.who(actor), source.effect.name, source.page, roll, command.tile, landed, 0))
    _set_off(ctx, breakage.of_throwing(ctx, command.source, landed), actor)
