"""The end of an attack on one target: the defence, any stunt that the winner buys, and the damage."""

from math import fsum

from game.base.geometry import bearing
from game.base.words import counted, mid_sentence
from game.flow.combat import reaction_prompts, terrain_actions
from game.flow.combat.reaction_prompts import DECLINE, ReactionChoice
from game.protocol.events import Attacked, Landing
from game.protocol.prompts import Choice, Option
from game.protocol.rolls import Term
from game.rules import d20, wording
from game.rules.characters import wounds
from game.rules.checks import roll_check
from game.rules.combat import attacks, sides
from game.rules.combat.attacks import Aim, Blow, Defence
from game.rules.context import GameContext
from game.rules.effects import reactions, statuses, verbs
from game.rules.effects.modifiers import Scope
from game.rules.effects.reactions import OpenReaction
from game.rules.effects.triggers import queue_triggers
from game.rules.hunts import fates
from game.rules.items import item_words, weapons
from game.rules.items.weapons import Weapon
from game.rules.perception import senses
from game.rules.sentences import MID_SENTENCE, say
from game.rules.substances import forecasts
from game.state.characters.actor import Actor
from game.state.steps import AttackStep, DefenceStep, StuntStep
from game.state.words import ContentText, StoredRoll, Words

NO_DEFENCE = "none"


def aim_of(ctx: GameContext, step: AttackStep, weapon: Weapon, target: Actor) -> Aim:
    """Works out an attack's modifiers, damage and possible defences against one target."""
    actor = ctx.world.actors[step.actor]
    return attacks.aim(ctx, actor, weapon, target, step.gait, step.tags, len(step.targets))


def _would_hit(step: DefenceStep) -> bool:
    return step.roll.successes - step.penalty > 0 and step.hits > 0


def _participants(ctx: GameContext, step: DefenceStep) -> tuple[Actor, Actor, Weapon | None]:
    actor = ctx.world.actors[step.attack.actor]
    return actor, ctx.world.actors[step.target], weapons.find(ctx, actor, step.attack.weapon)


def ask_defence(ctx: GameContext, step: DefenceStep) -> Choice | None:
    """Asks the player to pick a defence if that option is on, and otherwise makes the best one."""
    question = defence_question(ctx, step)
    if question is None:
        defend(ctx, step, None)
    return question


def defence_question(ctx: GameContext, step: DefenceStep) -> Choice | None:
    actor, target, weapon = _participants(ctx, step)
    asks = ctx.switched("ask_defence") and target.commanded and not ctx.has(target, "controlled")
    defences = (
        attacks.defences(ctx, actor, weapon, target)
        if weapon and asks and step.aware and _would_hit(step)
        else ()
    )
    if not defences or weapon is None:
        return None
    successes = step.roll.successes - step.penalty

    def option(defence: Defence) -> Option:
        chances = d20.spread(d20.d20(ctx), defence.check.bonus)
        stops = fsum(chance for rolled, chance in chances.items() if rolled >= successes)
        return Option(
            defence.kind,
            defence.label,
            "The chance is that of stopping it outright.",
            stops,
            defence.check.terms,
        )

    text = f"{weapon.name}, with {counted(successes, 'success', 'successes')}."
    options = (*map(option, defences), Option(NO_DEFENCE, "Take it", "Make no defence."))
    return Choice("defence", f"{ctx.seen_name(actor)} attacks {target.name}", text, options)


def defend(ctx: GameContext, step: DefenceStep, chosen: str | None) -> None:
    """Rolls the chosen defence, or the best if `chosen` is None, then offers a stunt or concludes."""
    ctx.finish(step)
    actor, target, weapon = _participants(ctx, step)
    if weapon is None or target.gone:
        return
    defences = attacks.defences(ctx, actor, weapon, target) if step.aware and _would_hit(step) else ()
    defence = next((d for d in defences if chosen in (None, d.kind)), None)
    aim = aim_of(ctx, step.attack, weapon, target)
    defence_roll = _roll_defence(ctx, defence) if defence else None
    if defence and defence.kind != "resist" and ctx.rules.combat.defences is not None:
        ctx.map.defended[target.id] = ctx.map.defended.get(target.id, 0) + 1
    won = defence.check if defence and _net_successes(step, defence_roll) <= 0 else aim.check
    stunt_step = StuntStep(step, _label(ctx, defence) if defence else None, defence_roll, sorted(won.tags))
    if _stunts(ctx, stunt_step, aim):
        ctx.push(stunt_step)
    else:
        _conclude(ctx, stunt_step, aim, None)


def _roll_defence(ctx: GameContext, defence: Defence) -> StoredRoll:
    result = roll_check(ctx, defence.check)
    because = ContentText("ruleset", "", ("checks", defence.kind, "because"))
    return wording.store_roll(result, wording.store_terms(result.terms, because))


def _label(ctx: GameContext, defence: Defence) -> Words:
    if defence.guard:
        return say("parry", say(MID_SENTENCE, item_words.weapon_name(ctx, defence.guard)))
    return say(defence.kind)


def _net_successes(step: DefenceStep, defence_roll: StoredRoll | None) -> int:
    if not _would_hit(step):
        return 0
    return d20.net(step.roll.successes - step.penalty, defence_roll.successes if defence_roll else 0)


def _stunts(ctx: GameContext, stunt_step: StuntStep, aim: Aim) -> list[ReactionChoice]:
    """Returns the stunts open to the winner. An attacker gets none if the hit would drop the target."""
    step, actor, target = stunt_step.defence, aim.check.actor, aim.target
    net = _net_successes(step, stunt_step.roll)
    if not _would_hit(step) or "reflex" in step.attack.tags:
        return []
    if net <= 0:
        guard = Scope(ctx, target, actor, successes=-net)
        return [
            ReactionChoice(opening, 0)
            for opening in reactions.open_reactions(guard, "defended", stunt_step.tags)
        ]
    full, found = aim.blow.damage(net) * step.hits, []
    scope = Scope(ctx, actor, target, successes=net, used=aim.weapon.item)
    for opening in (
        reactions.open_reactions(scope, "hit", stunt_step.tags)
        if full < target.lf and not aim.blow.harmless
        else ()
    ):
        cost = opening.reaction.cost
        left = aim.blow.damage(net - cost) * step.hits
        found.append(
            ReactionChoice(opening, left - full, f"Spends {cost} of them, and leaves {left} damage.")
        )
    return found


def _aim_again(ctx: GameContext, stunt_step: StuntStep) -> Aim | None:
    _, target, weapon = _participants(ctx, stunt_step.defence)
    return aim_of(ctx, stunt_step.defence.attack, weapon, target) if weapon and not target.gone else None


def ask_stunt(ctx: GameContext, stunt_step: StuntStep) -> Choice | None:
    """Asks the player whether to spend successes on a stunt, or decides for the AI."""
    aim = _aim_again(ctx, stunt_step)
    stunts = _stunts(ctx, stunt_step, aim) if aim else []
    answer = reaction_prompts.automatic_answer(ctx, stunts)
    if answer:
        stunt(ctx, stunt_step, answer)
        return None
    return stunt_question(ctx, stunt_step)


def stunt_question(ctx: GameContext, stunt_step: StuntStep) -> Choice | None:
    aim = _aim_again(ctx, stunt_step)
    stunts = _stunts(ctx, stunt_step, aim) if aim else []
    if aim is None or reaction_prompts.automatic_answer(ctx, stunts):
        return None
    net, attacker, target = (
        _net_successes(stunt_step.defence, stunt_step.roll),
        ctx.seen_name(aim.check.actor),
        ctx.seen_name(aim.target),
    )
    count = counted(abs(net), "success", "successes")
    if net <= 0:
        text = f"{wording.text(ctx.content, stunt_step.label)}, with {count} to spare."
        title, decline = f"{target} stops {attacker}", Option(DECLINE, "Do no more")
    else:
        text = f"{count} with the {mid_sentence(aim.weapon.name)}. {target} has {aim.target.lf} LF."
        damage = f"Spends nothing, and does {aim.blow.damage(net) * stunt_step.defence.hits} damage."
        title, decline = f"{attacker} hits {target}", Option(DECLINE, "Strike home", damage)
    return reaction_prompts.question(stunts, title, text, decline)


def stunt(ctx: GameContext, stunt_step: StuntStep, chosen: str) -> None:
    ctx.finish(stunt_step)
    if aim := _aim_again(ctx, stunt_step):
        openings = [choice.opening for choice in _stunts(ctx, stunt_step, aim)]
        _conclude(ctx, stunt_step, aim, reaction_prompts.picked(ctx, openings, chosen))


def _conclude(ctx: GameContext, stunt_step: StuntStep, aim: Aim, bought: OpenReaction | None) -> None:
    """Reports the attack, then applies its damage and the stunt that was `bought`, if any."""
    step, actor, target, weapon, blow = stunt_step.defence, aim.check.actor, aim.target, aim.weapon, aim.blow
    net = _net_successes(step, stunt_step.roll)
    kept = net - bought.reaction.cost if bought and net > 0 else net
    damage = blow.damage(kept) * step.hits if net > 0 else 0
    per_hit = blow.terms(net) if net > 0 else ()
    if bought and bought.scope.source and blow.rating and kept != net:
        spent = blow.rating.of(kept) - blow.rating.of(net)
        per_hit += (Term(bought.reaction.name, spent, bought.scope.source.page),)
    if weapon.close and not attacks.pinned(ctx, target, actor):
        target.facing = bearing(target.tile, actor.tile)
    _reveal_attacker(ctx, actor, weapon, target)
    report = Attacked(
        who=ctx.who(actor),
        target=ctx.who(target),
        weapon=weapon.name,
        source=weapon.source.page,
        reach=weapon.attack.reach,
        tags=(*weapon.attack.tags, *step.attack.tags),
        roll=wording.result(ctx.content, step.roll),
        burst=step.burst,
        penalty=step.penalty,
        defence=wording.text(ctx.content, stunt_step.label),
        defence_roll=wording.result(ctx.content, stunt_step.roll) if stunt_step.roll else None,
        net=max(0, net),
        hits=step.hits,
        per_hit=per_hit,
        armor=blow.armor,
        damage=damage,
        outcome=_outcome(step, blow, kept),
        emptied=step.emptied,
    )
    ctx.tell(report, actor, target)
    fates.note_attack(ctx, actor, target, frozenset((*report.tags, report.reach)))
    terrain_actions.chew_cover(ctx, step, aim)
    if weapon.close and target.conscious and "reflex" not in step.attack.tags:
        queue_triggers(ctx, target, "attacked_in_close", actor)
    if net > 0 and not blow.harmless:
        _apply_hit(
            Scope(ctx, actor, target, weapon.source, successes=kept, used=weapon.item),
            weapon,
            target,
            damage,
        )
    if bought:
        reactions.take(bought)


def _outcome(step: DefenceStep, blow: Blow, net: int) -> Landing:
    if net <= 0:
        return "defended" if _would_hit(step) else "miss"
    if blow.harmless:
        return "immune"
    return "wound" if blow.damage(net) else "stopped" if blow.rating else "hit"


def _apply_hit(scope: Scope, weapon: Weapon, target: Actor, damage: int) -> None:
    """Wounds the target and runs the weapon's effects. A damaging hit kills an unconscious target."""
    ctx, cause = scope.ctx, wounds.blame(scope.actor, item_words.weapon_name(scope.ctx, weapon))
    if not target.conscious:
        if weapon.attack.damage:
            wounds.kill(ctx, target, cause)
        return
    wounds.wound(ctx, target, damage, cause, scope.actor)
    if target.conscious:
        verbs.run([*weapon.attack.on_hit, *(weapon.attack.on_wound if damage else [])], scope, "other")
    else:
        # What the hit does to the ground does not depend on the target's staying up.
        verbs.run(forecasts.spills_in(weapon.attack.on_hit), scope, "other")


def _reveal_attacker(ctx: GameContext, actor: Actor, weapon: Weapon, target: Actor) -> None:
    """Shows the target where the attack came from, unless it was silent and from a distance."""
    if weapon.close:
        statuses.remove_granting(ctx, target, "asleep")
        senses.record_sighting(ctx, sides.side_of(target), actor, "sight", notice=True)
    senses.shot_at(ctx, target, actor)
