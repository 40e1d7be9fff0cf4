"""An attack: one roll, then a defence and damage for each target, then what becomes of the weapon."""

from game.base.geometry import DIRECTIONS, adjacent, bearing, shifted
from game.flow import overwatch
from game.protocol.events import Attacked, Landing
from game.protocol.prompts import Choice, Option
from game.protocol.rolls import Result
from game.rules import (
    attacks,
    bursts,
    d20,
    gear,
    handling,
    noticing,
    senses,
    sides,
    statuses,
    verbs,
    weapons,
    wounds,
)
from game.rules import phase as phases
from game.rules.attacks import Aim, Blow, Defence
from game.rules.checks import contest, roll_check
from game.rules.modifiers import Scope
from game.rules.moments import happen
from game.rules.table import Table
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.fight import Pile
from game.state.steps import AttackStep, DefenceStep, ReleaseStep

NO_DEFENCE = "none"


def _aim(table: Table, step: AttackStep, weapon: Weapon, target: Actor) -> Aim:
    actor = table.world.actors[step.actor]
    return attacks.aim(table, actor, weapon, target, step.gait, step.tags, len(step.targets))


def _still_open(table: Table, step: AttackStep, actor: Actor, weapon: Weapon, target: Actor) -> bool:
    """Much can happen between choosing an attack and making it."""
    if not sides.on_map(table, target) or (step.spares and not target.conscious):
        return False
    if weapon.close:
        return adjacent(actor.tile, target.tile)
    return phases.can_shoot(table, actor, weapon, target)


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
    aims = [_aim(table, step, weapon, target) for target in targets]
    easiest = max(aims, key=lambda aim: aim.check.bonus)
    result = roll_check(table, easiest.check)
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


def _lands(step: DefenceStep) -> bool:
    return step.roll.successes - step.penalty > 0 and step.hits > 0


def _parties(table: Table, step: DefenceStep) -> tuple[Actor, Actor, Weapon | None]:
    actor = table.world.actors[step.attack.actor]
    return actor, table.world.actors[step.target], weapons.find(table, actor, step.attack.weapon)


def ask_defence(table: Table, step: DefenceStep) -> Choice | None:
    actor, target, weapon = _parties(table, step)
    asks = table.switched("ask_defence") and target.commanded and not table.has(target, "controlled")
    defences = (
        attacks.defences(table, actor, weapon, target)
        if weapon and asks and step.aware and _lands(step)
        else ()
    )
    if not defences or weapon is None:
        defend(table, step, None)
        return None
    successes = step.roll.successes - step.penalty

    def option(defence: Defence) -> Option:
        chances = d20.spread(d20.d20(table), defence.check.bonus)
        stops = sum(chance for rolled, chance in chances.items() if rolled >= successes)
        return Option(
            defence.kind,
            defence.label,
            "The chance is that of stopping it outright.",
            stops,
            defence.check.terms,
        )

    text = f"{weapon.name}, with {successes} {'success' if successes == 1 else 'successes'}."
    options = (*map(option, defences), Option(NO_DEFENCE, "Take it", "Make no defence."))
    return Choice("defence", f"{table.who(actor).name} attacks {target.name}", text, options)


def defend(table: Table, step: DefenceStep, chosen: str | None) -> None:
    """With nothing chosen, the best defence is made."""
    table.finish(step)
    actor, target, weapon = _parties(table, step)
    if weapon is None or target.gone:
        return
    defences = attacks.defences(table, actor, weapon, target) if step.aware and _lands(step) else ()
    defence = next((d for d in defences if chosen in (None, d.kind)), None)
    blow = _aim(table, step.attack, weapon, target).blow
    parried: Result | None = roll_check(table, defence.check) if defence else None
    net = (
        d20.net(step.roll.successes - step.penalty, parried.successes if parried else 0)
        if _lands(step)
        else 0
    )
    damage = blow.damage(net) * step.hits if net > 0 else 0
    if weapon.close and not attacks.pinned(table, target, actor):
        target.facing = bearing(target.tile, actor.tile)
    _betray(table, actor, weapon, target)
    report = Attacked(
        who=table.who(actor),
        target=table.who(target),
        weapon=weapon.name,
        source=weapon.source.page,
        reach=weapon.attack.reach,
        tags=(*weapon.attack.tags, *step.attack.tags),
        roll=step.roll,
        burst=step.burst,
        penalty=step.penalty,
        defence=defence.label if defence else "",
        defence_roll=parried,
        net=max(0, net),
        hits=step.hits,
        per_hit=blow.terms(net) if net > 0 else (),
        armor=blow.armor,
        damage=damage,
        outcome=_outcome(step, blow, net),
        emptied=step.emptied,
    )
    table.tell(report, actor, target)
    if weapon.close and target.conscious and "reflex" not in step.attack.tags:
        happen(table, target, "attacked_in_close", actor)
    if net > 0 and not blow.harmless:
        _land(Scope(table, actor, target, weapon.source, successes=net), weapon, target, damage)


def _outcome(step: DefenceStep, blow: Blow, net: int) -> Landing:
    if net <= 0:
        return "defended" if _lands(step) else "miss"
    if blow.harmless:
        return "immune"
    return "wound" if blow.damage(net) else "stopped" if blow.rating else "hit"


def _land(scope: Scope, weapon: Weapon, target: Actor, damage: int) -> None:
    table, cause = scope.table, wounds.blame(scope.actor, weapon.name)
    if not target.conscious:
        if weapon.attack.damage:
            wounds.kill(table, target, cause)
        return
    wounds.wound(table, target, damage, cause, scope.actor)
    if target.conscious:
        verbs.run([*weapon.attack.on_hit, *(weapon.attack.on_wound if damage else [])], scope, "other")


def _betray(table: Table, actor: Actor, weapon: Weapon, target: Actor) -> None:
    """An attack shows where it came from, unless it is silent and from afar."""
    if weapon.close:
        statuses.remove_granting(table, target, "asleep")
        senses.place(table, sides.side_of(target), actor, "sight", notice=True)
    senses.shot_at(table, target, actor)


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
