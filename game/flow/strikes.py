"""An attack: one roll, perhaps made again; a defence for each target; then what becomes of the weapon."""

from dataclasses import replace
from math import fsum

from game.ai import threats
from game.base.geometry import DIRECTIONS, adjacent, bearing, shifted
from game.flow import overwatch, reacting
from game.flow.blows import aim_of
from game.flow.reacting import DECLINE, Prospect
from game.protocol.events import Checked
from game.protocol.prompts import Choice, Option
from game.protocol.rolls import Result, total
from game.rules import bursts, d20, gear, handling, noticing, reactions, sides, statuses, targeting, weapons
from game.rules.attacks import Aim
from game.rules.checks import contest, roll_check
from game.rules.modifiers import Scope
from game.rules.moments import happen
from game.rules.odds import shared_odds
from game.rules.reactions import Opening
from game.rules.table import Table
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.fight import Pile
from game.state.steps import AttackStep, DefenceStep, ReleaseStep, RerollStep


def _still_open(table: Table, step: AttackStep, actor: Actor, weapon: Weapon, target: Actor) -> bool:
    """Much can happen between choosing an attack and making it."""
    if not sides.on_map(table, target) or (step.spares and not target.conscious):
        return False
    if weapon.close:
        return adjacent(actor.tile, target.tile)
    return targeting.can_shoot(table, actor, weapon, target)


def attack(table: Table, step: AttackStep) -> None:
    table.finish(step)
    actor = table.world.actors[step.actor]
    weapon = weapons.find(table, actor, step.weapon)
    # A reflex, such as spikes, is simultaneous with the blow that set it off.
    if weapon is None or not (actor.conscious or "reflex" in step.tags):
        return
    targets = [
        t
        for t in map(table.world.actors.__getitem__, step.targets)
        if _still_open(table, step, actor, weapon, t)
    ]
    if not targets or (
        weapon.attack.reach == "ranged"
        and "overwatch" not in step.tags
        and overwatch.catch_shooter(table, actor, step)
    ):
        return
    aims = [aim_of(table, step, weapon, target) for target in targets]
    result = roll_check(table, _easiest(aims).check)
    if _second_chances(table, step, aims, result):
        table.push(RerollStep(step, [target.id for target in targets], result))
    else:
        _deliver(table, step, aims, result)


def _easiest(aims: list[Aim]) -> Aim:
    return max(aims, key=lambda aim: aim.check.bonus)


def _second_chances(table: Table, step: AttackStep, aims: list[Aim], result: Result) -> list[Opening]:
    if result.passed or result.fumble or "reflex" in step.tags or not aims:
        return []
    aim = _easiest(aims)
    scope = Scope(table, aim.check.actor, aim.target, successes=result.successes, used=aim.weapon.item)
    return reactions.openings(scope, "failed", aim.check.tags)


def _aims_again(table: Table, step: RerollStep) -> list[Aim]:
    """A second roll has the terms of the first, though that may have used up a status."""
    actors = table.world.actors
    weapon = weapons.find(table, actors[step.attack.actor], step.attack.weapon)
    if weapon is None:
        return []
    aims = [aim_of(table, step.attack, weapon, actors[target]) for target in step.targets]
    spent = total(step.roll.terms) - _easiest(aims).check.bonus
    return [replace(aim, check=aim.check.plus("", spent, "")) for aim in aims]


def ask_reroll(table: Table, step: RerollStep) -> Choice | None:
    aims = _aims_again(table, step)
    odds = shared_odds(table, aims, step.attack.burst) if aims else []
    gain = fsum(threats.worth(each, aim.target) for each, aim in zip(odds, aims, strict=True))
    chances = [
        Prospect(opening, gain, chance=odds[0].hit, terms=step.roll.terms)
        for opening in _second_chances(table, step.attack, aims, step.roll)
    ]
    if answer := reacting.settled(table, chances):
        reroll(table, step, answer)
        return None
    title = f"{aims[0].check.actor.name} misses {table.who(aims[0].target).name}"
    return reacting.question(chances, title, reacting.shortfall(step.roll), Option(DECLINE, "Let it go"))


def reroll(table: Table, step: RerollStep, chosen: str) -> None:
    table.finish(step)
    aims, result = _aims_again(table, step), step.roll
    if opening := reacting.picked(table, _second_chances(table, step.attack, aims, result), chosen):
        actor, weapon = opening.scope.actor, aims[0].weapon
        table.tell(Checked(table.who(actor), weapon.name, weapon.source.page, result, False), actor)
        reactions.take(opening)
        result = d20.roll(table, result.terms)
    if aims:
        _deliver(table, step.attack, aims, result)


def _deliver(table: Table, step: AttackStep, aims: list[Aim], result: Result) -> None:
    easiest, targets = _easiest(aims), [aim.target for aim in aims]
    actor, weapon = easiest.check.actor, easiest.weapon
    fire = weapons.fire_type(table, weapon)
    dice = bursts.roll_burst(fire, table.die) if fire and step.burst else ()
    hits = (
        bursts.deal(bursts.hits(fire, dice), [t.tile for t in targets])
        if fire and dice
        else [1] * len(targets)
    )
    emptied = bool(fire and weapon.item and bursts.runs_dry(fire, dice, result.fumble))
    if "reflex" not in step.tags:
        actor.facing = bearing(actor.tile, targets[0].tile)
    table.fight.sides[sides.side_of(actor)].gained_round = table.fight.round
    defences = [
        DefenceStep(
            step,
            aim.target.id,
            result,
            dice,
            easiest.check.bonus - aim.check.bonus,
            count,
            emptied and aim is aims[-1],
            bool(aim.defences),
        )
        for aim, count in zip(aims, hits, strict=True)
    ]
    table.push(*defences, ReleaseStep(step, result.fumble, emptied))


def release(table: Table, step: ReleaseStep) -> None:
    table.finish(step)
    actor, rules = table.world.actors[step.attack.actor], table.rules.combat
    weapon = weapons.find(table, actor, step.attack.weapon)
    if weapon is None:
        return
    usual = {"close": rules.close_noise, "ranged": rules.gun_noise}.get(weapon.attack.reach, 0)
    heard = usual if weapon.attack.noise is None else weapon.attack.noise
    noticing.noise(table, actor, heard)
    if heard > rules.close_noise and sides.on_ground_level(table, actor):
        noticing.give_away(table, actor, "tremor_sense", "tremor")
    item = actor.item(weapon.item.id) if weapon.item else None
    if step.fumbled:
        happen(table, actor, "fumbled", used=item)
    if item and step.emptied:
        gear.change(actor, item, loaded=False)
    if item and weapon.attack.reach == "thrown":
        tile = table.world.actors[step.attack.targets[0]].tile
        table.fight.piles += [
            Pile(tile, thrown, actor.id) for thrown in gear.take_one(table, actor.items, item)
        ]
    elif step.fumbled and weapon.close and actor.conscious and "reflex" not in step.attack.tags:
        _fumble(table, actor, weapon)


def _fumble(table: Table, actor: Actor, weapon: Weapon) -> None:
    if weapon.held and weapon.item:
        direction = table.die(len(DIRECTIONS)) - 1
        tile = actor.tile
        for _ in range(table.roll(table.rules.combat.fumble_tiles)[0]):
            tile = shifted(tile, direction) if table.relief.walkable(shifted(tile, direction)) else tile
        gear.let_fall(table, actor, weapon.item, tile)
        handling.report(table, actor, "loses", weapon.item)
    elif not statuses.resists(table, actor, table.rules.roles.prone) and not table.has(actor, "flying"):
        footing = contest(Scope(table, actor), table.rules.checks.keep_footing)
        if footing.resolve(table, "Keep footing") <= 0:
            statuses.apply(table, actor, table.rules.roles.prone)
