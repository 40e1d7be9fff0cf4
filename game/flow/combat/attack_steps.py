"""An attack: one roll, perhaps made again; a defence for each target; then what becomes of the weapon."""

from dataclasses import replace
from math import fsum

from game.ai.actions import threats
from game.base.geometry import DIRECTIONS, adjacent, bearing, shifted
from game.flow.combat import overwatch, reaction_prompts, terrain_actions
from game.flow.combat.defence_steps import aim_of
from game.flow.combat.reaction_prompts import DECLINE, ReactionChoice
from game.protocol.events import Checked
from game.protocol.prompts import Choice, Option
from game.protocol.rolls import Result
from game.rules import d20, wording
from game.rules.checks import contest, roll_check
from game.rules.combat import bursts, sides, targeting
from game.rules.combat.attacks import Aim
from game.rules.combat.odds import shared_odds
from game.rules.context import GameContext
from game.rules.effects import reactions, statuses
from game.rules.effects.modifiers import Scope
from game.rules.effects.reactions import OpenReaction
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear, inventory_actions, item_words, weapons
from game.rules.items.weapons import Weapon
from game.rules.perception import detection
from game.state.characters.actor import Actor
from game.state.map.local_map import Pile
from game.state.steps import AttackStep, DefenceStep, ReleaseStep, RerollStep
from game.state.words import StoredRoll


def _still_attackable(
    ctx: GameContext, step: AttackStep, actor: Actor, weapon: Weapon, target: Actor
) -> bool:
    """Whether the target can still be attacked, since things may have changed after the choice."""
    if not sides.on_map(ctx, target) or (step.spares and not target.conscious):
        return False
    if weapon.close:
        return adjacent(actor.tile, target.tile)
    return targeting.can_shoot(ctx, actor, weapon, target)


def attack(ctx: GameContext, step: AttackStep) -> None:
    """Rolls one attack for all its targets, using the easiest target's modifiers."""
    ctx.finish(step)
    actor = ctx.world.actors[step.actor]
    weapon = weapons.find(ctx, actor, step.weapon)
    # A reflex, such as spikes, is simultaneous with the blow that set it off.
    if weapon is None or not (actor.conscious or "reflex" in step.tags):
        return
    if step.tile:
        terrain_actions.attack_tile(ctx, step, step.tile)
        return
    targets = [
        t
        for t in map(ctx.world.actors.__getitem__, step.targets)
        if _still_attackable(ctx, step, actor, weapon, t)
    ]
    if not targets or (
        weapon.attack.reach == "ranged"
        and "overwatch" not in step.tags
        and overwatch.catch_shooter(ctx, actor, step)
    ):
        return
    aims = [aim_of(ctx, step, weapon, target) for target in targets]
    result = roll_check(ctx, _easiest(aims).check)
    if _reroll_reactions(ctx, step, aims, result):
        ctx.push(RerollStep(step, [target.id for target in targets], _stored(ctx, result, aims)))
    else:
        _push_defences(ctx, step, aims, _stored(ctx, result, aims))


def _easiest(aims: list[Aim]) -> Aim:
    return max(aims, key=lambda aim: aim.check.bonus)


def _stored(ctx: GameContext, result: Result, aims: list[Aim]) -> StoredRoll:
    weapon = aims[0].weapon
    because = item_words.attack_field(ctx, weapon, "because") if weapon.attack.because else None
    return wording.store_roll(result, wording.store_terms(result.terms, because))


def _reroll_reactions(
    ctx: GameContext, step: AttackStep, aims: list[Aim], result: Result | StoredRoll
) -> list[OpenReaction]:
    if result.successes > 0 or result.fumble or "reflex" in step.tags or not aims:
        return []
    aim = _easiest(aims)
    scope = Scope(ctx, aim.check.actor, aim.target, successes=result.successes, used=aim.weapon.item)
    return reactions.open_reactions(scope, "failed", aim.check.tags)


def _aims_again(ctx: GameContext, step: RerollStep) -> list[Aim]:
    """Rebuilds the aims for a reroll with the first roll's total, even if that used up a status."""
    actors = ctx.world.actors
    weapon = weapons.find(ctx, actors[step.attack.actor], step.attack.weapon)
    if weapon is None:
        return []
    aims = [aim_of(ctx, step.attack, weapon, actors[target]) for target in step.targets]
    spent = sum(term.value for term in step.roll.terms) - _easiest(aims).check.bonus
    return [replace(aim, check=aim.check.plus("", spent, "")) for aim in aims]


def _reroll_choices(ctx: GameContext, step: RerollStep, aims: list[Aim]) -> list[ReactionChoice]:
    odds = shared_odds(ctx, aims, step.attack.burst) if aims else []
    gain = fsum(threats.attack_worth(each, aim.target) for each, aim in zip(odds, aims, strict=True))
    return [
        ReactionChoice(opening, gain, chance=odds[0].hit, terms=wording.terms(ctx.content, step.roll.terms))
        for opening in _reroll_reactions(ctx, step.attack, aims, step.roll)
    ]


def ask_reroll(ctx: GameContext, step: RerollStep) -> Choice | None:
    if answer := reaction_prompts.automatic_answer(ctx, _reroll_choices(ctx, step, _aims_again(ctx, step))):
        reroll(ctx, step, answer)
        return None
    return reroll_question(ctx, step)


def reroll_question(ctx: GameContext, step: RerollStep) -> Choice | None:
    aims = _aims_again(ctx, step)
    chances = _reroll_choices(ctx, step, aims)
    if reaction_prompts.automatic_answer(ctx, chances):
        return None
    title = f"{aims[0].check.actor.name} misses {ctx.seen_name(aims[0].target)}"
    return reaction_prompts.question(
        chances, title, reaction_prompts.shortfall(step.roll), Option(DECLINE, "Let it go")
    )


def reroll(ctx: GameContext, step: RerollStep, chosen: str) -> None:
    ctx.finish(step)
    aims, result = _aims_again(ctx, step), step.roll
    if opening := reaction_prompts.picked(ctx, _reroll_reactions(ctx, step.attack, aims, result), chosen):
        actor, weapon, first = opening.scope.actor, aims[0].weapon, wording.result(ctx.content, result)
        ctx.tell(Checked(ctx.who(actor), weapon.name, weapon.source.page, first, False), actor)
        reactions.take(opening)
        result = wording.store_roll(d20.roll(ctx, first.terms), result.terms)
    if aims:
        _push_defences(ctx, step.attack, aims, result)


def _push_defences(ctx: GameContext, step: AttackStep, aims: list[Aim], result: StoredRoll) -> None:
    """Shares out a burst's hits, and pushes a DefenceStep for each target and then a ReleaseStep."""
    easiest, targets = _easiest(aims), [aim.target for aim in aims]
    actor, weapon = easiest.check.actor, easiest.weapon
    fire = weapons.fire_type(ctx, weapon)
    dice = bursts.roll_burst(fire, ctx.die) if fire and step.burst else ()
    hits = (
        bursts.deal(bursts.hits(fire, dice), [t.tile for t in targets])
        if fire and dice
        else [1] * len(targets)
    )
    emptied = bool(fire and weapon.item and bursts.runs_dry(fire, dice, result.fumble))
    if "reflex" not in step.tags:
        actor.facing = bearing(actor.tile, targets[0].tile)
    ctx.map.sides[sides.side_of(actor)].gained_round = ctx.map.round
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
    ctx.push(*defences, ReleaseStep(step, result.fumble, emptied))


def release(ctx: GameContext, step: ReleaseStep) -> None:
    """Ends an attack: makes its noise, and empties, throws or fumbles the weapon."""
    ctx.finish(step)
    actor, rules = ctx.world.actors[step.attack.actor], ctx.rules.combat
    weapon = weapons.find(ctx, actor, step.attack.weapon)
    if weapon is None:
        return
    heard = weapons.noise(ctx, weapon)
    detection.noise(ctx, actor, heard)
    if heard > rules.close_noise and sides.on_ground_level(ctx, actor):
        detection.give_away(ctx, actor, "tremor_sense", "tremor")
    item = actor.item(weapon.item.id) if weapon.item else None
    if step.fumbled:
        queue_triggers(ctx, actor, "fumbled", used=item)
    if item and step.emptied:
        gear.change(actor, item, loaded=False)
    if item and weapon.attack.reach == "thrown":
        tile = ctx.world.actors[step.attack.targets[0]].tile
        ctx.map.piles += [Pile(tile, thrown, actor.id) for thrown in gear.take_one(ctx, actor, item)]
    elif step.fumbled and weapon.close and actor.conscious and "reflex" not in step.attack.tags:
        _fumble(ctx, actor, weapon)


def _fumble(ctx: GameContext, actor: Actor, weapon: Weapon) -> None:
    """Flings a held weapon away. With any other close attack, the actor rolls to keep its footing."""
    if weapon.held and weapon.item:
        direction = ctx.die(len(DIRECTIONS)) - 1
        tile = actor.tile
        for _ in range(ctx.roll(ctx.rules.combat.fumble_tiles)[0]):
            tile = shifted(tile, direction) if ctx.grid.walkable(shifted(tile, direction)) else tile
        gear.drop_on_tile(ctx, actor, weapon.item, tile)
        inventory_actions.report(ctx, actor, "loses", weapon.item)
    elif not statuses.resists(ctx, actor, ctx.rules.roles.prone) and not ctx.has(actor, "flying"):
        footing = contest(Scope(ctx, actor), ctx.rules.checks.keep_footing)
        if footing.resolve(ctx, "Keep footing") <= 0:
            statuses.apply(ctx, actor, ctx.rules.roles.prone)
