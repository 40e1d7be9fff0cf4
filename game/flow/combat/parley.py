"""Ending a fight without winning it: talk, a toll, or getting away."""

from game.protocol.events import Noted
from game.protocol.prompts import Choice, Option
from game.rules.combat import morale, sides, slipping_away
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.perception import senses
from game.rules.stealth import contact
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import TollStep


def break_off(ctx: GameContext, actor: Actor) -> bool:
    """Tries to leave the fight, and returns whether it is over. The player rolls; the AI just flees."""
    if not actor.commanded:
        ctx.tell(Noted(f"{actor.name} gives up the fight."), actor)
        statuses.apply(ctx, actor, ctx.rules.roles.routed)
        if (
            (journey := ctx.world.journey)
            and ctx.has(actor, "tracker")
            and actor.origin not in journey.trackers
        ):
            journey.trackers.append(actor.origin)
        return False
    hunted = sides.party_detected(ctx)
    if not morale.willing(ctx, actor, "break_off"):
        return False
    away = (
        morale.break_off(ctx, actor).resolve(ctx, "Break off") > 0 if hunted else slipping_away.attempt(ctx)
    )
    if away:
        ctx.fight.outcome = "escaped" if hunted else "avoided"
        if journey := ctx.world.journey:
            journey.detour = True
    return ctx.fight.outcome is not None


def give_up(ctx: GameContext, actor: Actor) -> None:
    if morale.willing(ctx, actor, "surrender"):
        side = morale.opposing_side(ctx, actor)
        contact.accost(ctx, side)
        ctx.fight.outcome, ctx.fight.captors = "surrendered", side


def show_party(ctx: GameContext, side: int) -> None:
    """Reveals every party member to a side."""
    for member in sides.members(ctx, PARTY):
        senses.record_sighting(ctx, side, member, "sight", notice=True)
    morale.check_meetings(ctx)


def hail(ctx: GameContext, speaker: Actor) -> None:
    """Rolls a parley. Depending on the successes, the foes surrender, leave, ask a toll or refuse."""
    side, contest = morale.parley(ctx, speaker)
    rules, chief = ctx.rules.combat, morale.spokesman(ctx, side)
    successes = contest.resolve(ctx, "Parley")
    contact.accost(ctx, side)
    ctx.map.sides[side].parleyed_at = sides.side_lf(ctx, side)
    show_party(ctx, side)
    if successes >= rules.demand_surrender and morale.is_hurt(ctx, side):
        for actor in sides.members(ctx, side):
            statuses.apply(ctx, actor, ctx.rules.roles.surrendered)
    elif successes >= rules.free_passage:
        ctx.tell(Noted(f"{chief.name} waves you on."))
        _side_leaves(ctx, side)
    elif successes > 0:
        demand_toll(ctx, side)
    else:
        ctx.tell(Noted(f"{chief.name} will not deal."))


def demand_toll(ctx: GameContext, side: int) -> None:
    """Has a side ask for a toll, or let the party pass if it wants none."""
    faction = morale.faction(ctx, side)
    toll = ctx.roll(faction.toll)[0] if faction else 0
    if toll > 0:
        ctx.push(TollStep(side, toll))
    else:
        ctx.tell(Noted(f"{morale.spokesman(ctx, side).name} lets you pass."))
        _side_leaves(ctx, side)


def _side_leaves(ctx: GameContext, side: int) -> None:
    """Takes a whole side off the field, and ends the fight if no other foes remain."""
    for actor in ctx.index.group("side", side):
        if actor.conscious:
            actor.gone = "fled"
            statuses.release(ctx, actor)
    if not any(sides.members(ctx, each) for each in ctx.fight.foe_sides):
        ctx.fight.outcome = "parleyed"
    else:
        senses.refresh(ctx)


def ask_toll(ctx: GameContext, step: TollStep) -> Choice:
    purse = ctx.hero.credits
    short = f"You have only {purse}C." if purse < step.credits else ""
    options = (
        Option("pay", f"Pay {step.credits}C", f"You have {purse}C. They let you pass.", reason=short),
        Option("refuse", "Refuse", "It comes to a fight."),
    )
    return Choice(
        "toll",
        f"{morale.spokesman(ctx, step.side).name} names a price",
        "Safe passage is for sale.",
        options,
    )


def pay(ctx: GameContext, step: TollStep, pays: bool) -> None:
    ctx.finish(step)
    if pays:
        ctx.hero.credits -= step.credits
        ctx.tell(Noted(f"You pay {step.credits}C, and they go."))
        _side_leaves(ctx, step.side)
