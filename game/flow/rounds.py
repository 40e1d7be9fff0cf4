"""Rounds: initiative, whose phase is next, cutting in, and when a fight is decided."""

from itertools import product, starmap

from msgspec.structs import replace

from game.ai import options
from game.protocol.events import Fell, Initiative, Outcome, RoundBegan
from game.protocol.prompts import Choice, Option
from game.protocol.rolls import Term, total
from game.rules import nerve, noticing, placing, sides, statuses
from game.rules.campaign import levels
from game.rules.checks import Contest, check
from game.rules.modifiers import Scope, derive
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY
from game.state.steps import AftermathStep, InterruptStep, PhaseStep, RoundsStep

# Whose initiative die all of the foes share. No actor has this id.
NARRATOR = -1


def decided(table: Table) -> Outcome | None:
    if table.fight.outcome:
        return table.fight.outcome
    left: set[int] = set()
    for actor in table.world.actors.values():
        if actor.side not in left and sides.standing(table, actor):
            left.add(actor.side)
    if len(left) == 1:
        left = _holding_the_field(table, left)
    if PARTY not in left and table.hero.gone == "fled" and table.hero.commanded:
        return "escaped"
    if PARTY not in left or (table.hero.gone == "dead" and table.hero.commanded):
        return "defeated" if left else "drawn"
    return "won" if left == {PARTY} and not levels.exploring(table) else None


def _holding_the_field(table: Table, last: set[int]) -> set[int]:
    """The last side standing, unless foes have taken over every one of its members. Then it is those foes."""
    masters = {sides.master(table, actor) for actor in sides.fighting(table, table.world.actors.values())}
    return masters if masters.isdisjoint(last) else last


def advance(table: Table, step: RoundsStep) -> None:
    fight = table.fight
    statuses.loosen(table)
    placing.untangle(table)
    if outcome := decided(table):
        fight.outcome = outcome
        table.finish(step)
        table.push(AftermathStep())
    elif not fight.queue:
        _end_round(table)
        if not decided(table):
            _begin_round(table)
    else:
        actor = table.world.actors[fight.queue.pop(0)]
        if sides.standing(table, actor) and not table.has(actor, "absent"):
            table.push(_phase_of(table, actor))


def _phase_of(table: Table, actor: Actor) -> PhaseStep:
    return PhaseStep(actor.id, waited=actor.status(table.rules.roles.waiting) is not None)


def _end_round(table: Table) -> None:
    fight, rules = table.fight, table.rules.combat
    fight.clouds = [replace(cloud, rounds=cloud.rounds - 1) for cloud in fight.clouds if cloud.rounds > 1]
    for number, side in enumerate(fight.sides):
        members = sides.members(table, number)
        known = sides.known_foes(table, number)
        pairs = product([actor.tile for actor in members], [tile for _, tile in known])
        nearest = min(starmap(table.metres, pairs), default=None)
        if nearest is not None and (side.nearest is None or nearest < side.nearest):
            side.nearest, side.gained_round, fight.eventful_round = nearest, fight.round, fight.round
        if not known and fight.round - max(side.gained_round, fight.eventful_round) > rules.lost_rounds:
            side.alert, side.nearest = False, None
        routed = [actor for actor in members if _flees(table, actor)]
        for actor in routed:
            foe = nerve.nearest_foe(table, actor)
            clear = foe is None or table.metres(actor.tile, foe.tile) >= rules.flee_distance
            if len(routed) == len(members) or clear:
                table.tell(Fell(table.who(actor), "fled"), actor)
                actor.gone = "fled"
                statuses.release(table, actor)
    # A stalking player may take as long as they like.
    stalking = table.hero.commanded and table.hero.conscious and not table.has(table.hero, "controlled")
    if fight.round - fight.eventful_round > rules.stall_rounds and (not stalking or sides.hunted(table)):
        fight.outcome = "drawn"
    if fight.round - fight.asked_round > rules.idle_rounds:
        fight.outcome = "drawn"


def _flees(table: Table, actor: Actor) -> bool:
    stuck = table.has(actor, "held") or table.has(actor, "hold")
    return actor.status(table.rules.roles.routed) is not None and not stuck


def _begin_round(table: Table) -> None:
    fight = table.fight
    fight.round += 1
    fight.defended = {}
    for actor in table.world.actors.values():
        statuses.remove(table, actor, table.rules.roles.surprised)
        statuses.remove(table, actor, table.rules.roles.waiting)
    noticing.look_around(table)
    nerve.meet(table)
    fight.quiet = not any(side.alert for number, side in enumerate(fight.sides) if number != PARTY)
    everyone = sides.fighting(table, table.world.actors.values())
    if fight.quiet:
        fight.initiative, fight.initiative_dice = {}, {}
        fight.queue = [actor.id for actor in everyone if actor.side == PARTY or actor.statuses]
        return
    dice = fight.initiative_dice if table.rules.combat.initiative == "once" else {}
    for roller in [*(actor.id for actor in everyone if actor.side == PARTY), NARRATOR]:
        if roller not in dice:
            dice[roller] = table.die(table.rules.d20.sides)
    narrator = dice[NARRATOR]
    fight.initiative = {
        actor.id: dice.get(actor.id, narrator)
        + total(derive(table, actor, "initiative", Term("", actor.scores["dx"])))
        for actor in everyone
    }
    everyone.sort(key=lambda actor: (-fight.initiative[actor.id], -actor.scores["dx"], actor.side != PARTY))
    fight.initiative = {actor.id: fight.initiative[actor.id] for actor in everyone}
    fight.queue = list(fight.initiative)
    order = (
        Initiative(table.who(a), dice.get(a.id, narrator), fight.initiative[a.id])
        for a in everyone
        if table.shown(a)
    )
    table.tell(RoundBegan(fight.round, tuple(order)))


def offer_interrupts(table: Table, foe: Actor) -> None:
    for waiter_id in table.fight.queue:
        waiter = table.world.actors[waiter_id]
        waiting = (
            waiter.statuses and waiter.status(table.rules.roles.waiting) and sides.standing(table, waiter)
        )
        if waiting and foe in sides.seen_foes(table, sides.side_of(waiter)):
            table.push(InterruptStep(waiter.id, foe.id))


def race(table: Table, waiter: Actor, foe: Actor) -> Contest:
    roll = table.rules.checks.interrupt
    return Contest(check(Scope(table, waiter), roll), check(Scope(table, foe), roll), contested=True)


def ask_interrupt(table: Table, step: InterruptStep) -> Choice | None:
    waiter, foe = table.world.actors[step.waiter], table.world.actors[step.foe]
    if not foe.conscious or not waiter.conscious or decided(table):
        table.finish(step)
    elif not waiter.commanded or table.has(waiter, "controlled"):
        interrupt(
            table, step, any(options.attacks(table, PhaseStep(waiter.id, start=waiter.tile), [foe], None))
        )
    else:
        contest = race(table, waiter, foe)
        choices = (
            Option(
                "cut_in",
                "Cut in",
                "Win a contested DX roll to act first.",
                contest.chance(table),
                contest.check.terms,
            ),
            Option("keep_waiting", "Keep waiting", "Let it act."),
        )
        return Choice("interrupt", f"{foe.name} is about to act", f"{waiter.name} is waiting.", choices)
    return None


def interrupt(table: Table, step: InterruptStep, cut_in: bool) -> None:
    table.finish(step)
    waiter, foe = table.world.actors[step.waiter], table.world.actors[step.foe]
    if cut_in and race(table, waiter, foe).resolve(table, "Interrupt") > 0:
        table.fight.queue.remove(waiter.id)
        table.push(_phase_of(table, waiter))
