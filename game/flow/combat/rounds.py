"""Rounds: initiative, whose phase is next, and interrupts."""

from game.ai.actions import options
from game.flow.combat import captives, objectives
from game.protocol.events import Fell, Initiative, RoundBegan
from game.protocol.prompts import Choice, Option
from game.protocol.rolls import Term, total
from game.rules import map_time
from game.rules.checks import Contest, check
from game.rules.combat import end_rules, morale, sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope, derive
from game.rules.map import positioning
from game.rules.perception import detection
from game.rules.stealth import contact, searching
from game.rules.substances import spilling
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.local_map import PARTY
from game.state.steps import AftermathStep, InterruptStep, PhaseStep, RoundsStep

# The key of the one initiative die that all foes share. No actor has this id.
NARRATOR = -1


def advance(ctx: GameContext, step: RoundsStep) -> None:
    """Ends the fight, starts a new round or starts the next actor's phase."""
    local_map = ctx.map
    statuses.break_stretched_holds(ctx)
    positioning.separate_overlapping(ctx)
    objectives.review(ctx)
    if outcome := end_rules.outcome(ctx):
        ctx.fight.outcome = outcome
        ctx.finish(step)
        ctx.push(AftermathStep())
    elif not local_map.queue:
        _end_round(ctx)
        if not end_rules.outcome(ctx):
            _begin_round(ctx)
    else:
        actor = ctx.world.actors[local_map.queue.pop(0)]
        if sides.standing(ctx, actor) and not ctx.has(actor, "absent"):
            ctx.push(_phase_of(ctx, actor))


def _phase_of(ctx: GameContext, actor: Actor) -> PhaseStep:
    return PhaseStep(actor.id, waited=actor.status(ctx.rules.roles.waiting) is not None)


def _end_round(ctx: GameContext) -> None:
    """Moves substances on, lets sides lose interest and routed actors flee, and calls a stalemate a draw."""
    local_map, fight, rules = ctx.map, ctx.map.fight, ctx.rules.combat
    if fight:
        fight.rounds_finished = local_map.fight_round
        objectives.end_round(ctx)
    elif local_map.round:
        map_time.spend_round(ctx)
    spilling.pass_round(ctx)
    if fight or local_map.round:
        searching.pass_round(ctx)
    if fight:
        contact.lose_party(ctx)
    captives.get_out_of_harm(ctx)
    for number, side in enumerate(local_map.sides):
        members = sides.members(ctx, number)
        known = sides.known_foes(ctx, number)
        nearest = sides.closest_approach(ctx, number)
        if nearest is not None and (side.nearest is None or nearest < side.nearest):
            side.nearest, side.gained_round = nearest, local_map.round
            local_map.note_progress()
        last_stirred = max(side.gained_round, fight.eventful_round) if fight else side.gained_round
        if not known and local_map.round - last_stirred > rules.lost_rounds:
            side.alert, side.nearest = False, None
        routed = [actor for actor in members if _flees(ctx, actor)]
        for actor in routed:
            foe = morale.nearest_foe(ctx, actor)
            clear = foe is None or ctx.metres(actor.tile, foe.tile) >= rules.flee_distance
            if len(routed) == len(members) or clear:
                ctx.tell(Fell(ctx.who(actor), "fled"), actor)
                actor.gone = "fled"
                statuses.release(ctx, actor)
    # A stalking player may take as long as they like.
    stalking = ctx.hero.commanded and ctx.hero.conscious and not ctx.has(ctx.hero, "controlled")
    if (
        fight
        and not fight.outcome
        and local_map.round - fight.eventful_round > rules.stall_rounds
        and (not stalking or sides.party_detected(ctx))
    ):
        ctx.fight.outcome = "drawn"
    if local_map.round - local_map.asked_round > rules.idle_rounds:
        # A party that cannot act ends in a draw even with nobody to fight, so that the player is asked again.
        local_map.fight = fight or Fight([], start_round=local_map.asked_round)
        ctx.fight.outcome = "drawn"


def _flees(ctx: GameContext, actor: Actor) -> bool:
    stuck = ctx.has(actor, "held") or ctx.has(actor, "hold")
    return actor.status(ctx.rules.roles.routed) is not None and not stuck


def _begin_round(ctx: GameContext) -> None:
    """Makes perception rolls and fills the queue. Initiative is rolled only once a foe is alert."""
    local_map = ctx.map
    local_map.round += 1
    local_map.defended = {}
    for actor in ctx.world.actors.values():
        statuses.remove(ctx, actor, ctx.rules.roles.surprised)
        statuses.remove(ctx, actor, ctx.rules.roles.waiting)
    detection.look_around(ctx)
    morale.check_meetings(ctx)
    local_map.quiet = not (
        local_map.fight and any(local_map.sides[n].alert for n in local_map.fight.foe_sides)
    )
    standing = sides.fighting(ctx, ctx.world.actors.values())
    everyone = [actor for actor in standing if not actor.bystander]
    # A bystander does nothing in its phase, and needs one only for what may be happening to it.
    affected = [actor.id for actor in standing if actor.bystander and map_time.is_affected(ctx, actor)]
    if local_map.quiet:
        if local_map.fight:
            local_map.fight.initiative, local_map.fight.initiative_dice = {}, {}
        local_map.queue = [*(actor.id for actor in everyone), *affected]
        return
    dice = ctx.fight.initiative_dice if ctx.rules.combat.initiative == "once" else {}
    for roller in [*(actor.id for actor in everyone if actor.side == PARTY), NARRATOR]:
        if roller not in dice:
            dice[roller] = ctx.die(ctx.rules.d20.sides)
    narrator = dice[NARRATOR]
    ctx.fight.initiative = {
        actor.id: dice.get(actor.id, narrator)
        + total(derive(ctx, actor, "initiative", Term("", actor.scores["dx"])))
        for actor in everyone
    }
    everyone.sort(
        key=lambda actor: (-ctx.fight.initiative[actor.id], -actor.scores["dx"], actor.side != PARTY)
    )
    ctx.fight.initiative = {actor.id: ctx.fight.initiative[actor.id] for actor in everyone}
    local_map.queue = [*ctx.fight.initiative, *affected]
    order = (Initiative(ctx.who(a), dice.get(a.id, narrator), ctx.fight.initiative[a.id]) for a in everyone)
    ctx.tell(RoundBegan(local_map.fight_round, tuple(order)))


def offer_interrupts(ctx: GameContext, foe: Actor) -> None:
    """Gives each waiting actor whose side sees the foe a chance to act before it."""
    waiters = [
        waiter.id
        for waiter in ctx.index.group("bearing", ctx.rules.roles.waiting)
        if sides.standing(ctx, waiter) and sides.sees_foe(ctx, sides.side_of(waiter), foe)
    ]
    queue = ctx.map.queue
    for waiter_id in sorted((each for each in waiters if each in queue), key=queue.index):
        ctx.push(InterruptStep(waiter_id, foe.id))


def interrupt_contest(ctx: GameContext, waiter: Actor, foe: Actor) -> Contest:
    """Returns the contested roll that decides whether the waiter acts before the foe."""
    roll = ctx.rules.checks.interrupt
    return Contest(check(Scope(ctx, waiter), roll), check(Scope(ctx, foe), roll), contested=True)


def ask_interrupt(ctx: GameContext, step: InterruptStep) -> Choice | None:
    waiter, foe = ctx.world.actors[step.waiter], ctx.world.actors[step.foe]
    if not foe.conscious or not waiter.conscious or end_rules.outcome(ctx):
        ctx.finish(step)
    elif not waiter.commanded or ctx.has(waiter, "controlled"):
        interrupt(
            ctx, step, any(options.attack_options(ctx, PhaseStep(waiter.id, start=waiter.tile), [foe], None))
        )
    else:
        return interrupt_question(ctx, step)
    return None


def interrupt_question(ctx: GameContext, step: InterruptStep) -> Choice:
    waiter, foe = ctx.world.actors[step.waiter], ctx.world.actors[step.foe]
    contest = interrupt_contest(ctx, waiter, foe)
    choices = (
        Option(
            "cut_in",
            "Cut in",
            "Win a contested DX roll to act first.",
            contest.chance(ctx),
            contest.check.terms,
        ),
        Option("keep_waiting", "Keep waiting", "Let it act."),
    )
    return Choice("interrupt", f"{foe.name} is about to act", f"{waiter.name} is waiting.", choices)


def interrupt(ctx: GameContext, step: InterruptStep, cut_in: bool) -> None:
    ctx.finish(step)
    waiter, foe = ctx.world.actors[step.waiter], ctx.world.actors[step.foe]
    if cut_in and interrupt_contest(ctx, waiter, foe).resolve(ctx, "Interrupt") > 0:
        ctx.map.queue.remove(waiter.id)
        ctx.push(_phase_of(ctx, waiter))
