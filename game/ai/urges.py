"""The choices that habits force on a creature, ahead of what it would otherwise do.

`habits.py` says what each habit wants, and this turns that into moves and commands for `tactics.py`.
"""

from collections.abc import Iterator

from game.ai import habits
from game.ai.actions import threats
from game.ai.outlook import TARGETS, WATCH_ROUNDS, Choice, Outlook
from game.base.geometry import steps
from game.content.schema.combat.habits import Preparation
from game.protocol import commands as do
from game.rules.combat import targeting
from game.rules.effects import actions
from game.rules.effects.actions import OwnedAction


def instead_of_fighting(outlook: Outlook, may_move: bool) -> Iterator[Choice]:
    """Yields what a habit makes the actor do in place of fighting."""
    ctx, actor = outlook.ctx, outlook.actor
    if (hunger := habits.unready(actor, outlook.habits, "feeds")) and (
        body := habits.meal(ctx, actor, hunger)
    ):
        if steps(actor.tile, body) <= 1:
            yield from outlook.if_legal(habits.ritual(ctx, actor, hunger))
        elif may_move:
            yield from outlook.go(outlook.walker.towards(body), "lured")
    if lure := habits.lure(ctx, actor, outlook.habits, outlook.known):
        if may_move and steps(actor.tile, lure) > 1:
            yield from outlook.go(outlook.walker.towards(lure), "lured")
        yield from _give_up_or_wait(outlook)
    if not outlook.known:
        return
    nearest = outlook.known[0][1]
    if habits.lies_still(ctx, outlook.habits, actor, nearest):
        yield from _give_up_or_wait(outlook)
    if may_move and outlook.seen and habits.is_crowded(ctx, outlook.habits, actor.tile, outlook.seen[0].tile):
        yield from outlook.go(outlook.walker.away([foe.tile for foe in outlook.seen[:TARGETS]]), "back_off")
    if outlook.phase.moved and habits.is_crowded(ctx, outlook.habits, outlook.phase.start, nearest):
        yield do.EndPhase()
    if friend := habits.missed_friend(ctx, actor, outlook.habits, outlook.phase.start, nearest):
        if may_move:
            yield from outlook.go(outlook.walker.towards(friend.tile), "regroup")
        elif outlook.phase.moved and not outlook.profile.keep_range:
            yield do.EndPhase()
    if "sets_up" in outlook.habits and not habits.unready(actor, outlook.habits, "sets_up"):
        yield from _pack_up_if_idle(outlook)


def _give_up_or_wait(outlook: Outlook) -> Iterator[Choice]:
    if outlook.gives_up():
        yield from outlook.if_legal(do.BreakOff())
    yield do.EndPhase()


def _pack_up_if_idle(outlook: Outlook) -> Iterator[Choice]:
    """A gunner with nothing to shoot at covers where its foe went for a while, and then moves on."""
    ctx, actor = outlook.ctx, outlook.actor
    gun = threats.gun(ctx, actor)
    if gun and any(threats.in_line_of_fire(ctx, actor, gun, foe) for foe in outlook.seen):
        return
    foe, tile = outlook.known[0]
    if (
        not outlook.seen
        and ctx.map.round - ctx.map.sides[outlook.side].sightings[foe.id].round < WATCH_ROUNDS
    ):
        yield from outlook.if_legal(do.Overwatch(tile))
    yield from outlook.get_loose()


def _attack_made(choice: Choice, deed: OwnedAction | None) -> Preparation | None:
    """Which kind of attack the choice is, of those that a creature may have to set up for."""
    if isinstance(choice, targeting.AttackPlan):
        if not choice.routine[0][0].close:
            return "shot"
        return "charge" if choice.gait == "charged" else None
    if isinstance(choice, do.Overwatch | do.AttackTile) or (deed and deed.action.weapon == "gun"):
        return "shot"
    return "power" if deed and deed.source.kind == "power" and deed.action.intent == "harm" else None


def prepared(outlook: Outlook, choice: Choice) -> Iterator[Choice]:
    """Yields the choice, or the setting up or winding up that a habit puts before it."""
    ctx, actor = outlook.ctx, outlook.actor
    deed = None
    if isinstance(choice, do.Use):
        deed = next((d for d in actions.available_actions(ctx, actor) if d.key == choice.action), None)
    habit = habits.unready(actor, outlook.habits, "sets_up")
    if habit and habit.before == _attack_made(choice, deed):
        # It does not set up until it has arrived where it wants to be.
        if not outlook.phase.moved or outlook.plan.course != "advance":
            yield from outlook.if_legal(habits.ritual(ctx, actor, habit))
    elif (
        isinstance(choice, do.Use)
        and choice.tile
        and deed
        and deed.action.thrown
        and deed.action.intent in ("harm", "hinder")
        and deed.source.item
        and (habit := habits.unready(actor, outlook.habits, "winds_up"))
    ):
        outlook.plan.throw = deed.source.item.id, choice.tile
        yield from outlook.if_legal(habits.ritual(ctx, actor, habit))
    else:
        yield choice


def throw_as_primed(outlook: Outlook) -> Iterator[Choice]:
    if (
        outlook.plan.throw
        and "winds_up" in outlook.habits
        and not habits.unready(outlook.actor, outlook.habits, "winds_up")
    ):
        item, tile = outlook.plan.throw
        for deed in actions.available_actions(outlook.ctx, outlook.actor):
            if deed.action.thrown and deed.source.item and deed.source.item.id == item:
                yield from outlook.if_legal(do.Use(deed.key, tile=tile))
