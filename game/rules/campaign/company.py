"""Taking on a companion, and what one costs the party besides the fee.

A recruit's kit is worth far more than the fee, so it stays their own. Nobody else can take it, no
trader buys it, and it is buried with them.
"""

from msgspec.structs import replace

from game.base.words import counted
from game.rules.campaign import calendar, facts, travel_routes, wages
from game.rules.characters import create
from game.rules.companions import alone
from game.rules.context import GameContext
from game.rules.items import inventory_actions
from game.state.characters.actor import Actor


def make_recruit(ctx: GameContext, template: str) -> Actor:
    """Makes someone for hire. They stay out of the world, and so of its scenes and fights, until enlisted."""
    recruit = ctx.world.remove_actor(create.make(ctx, template).id)
    recruit.face = create.new_face(ctx, recruit.id)
    return recruit


def enlist(ctx: GameContext, recruit: Actor) -> None:
    recruit.credits = 0
    recruit.items = [replace(item, belongs_to=recruit.id) for item in recruit.items]
    ctx.world.add_actor(recruit)
    ctx.world.party.append(recruit.id)
    alone.end(ctx)
    inventory_actions.collect_reloads(ctx, recruit)


def burdens(ctx: GameContext, recruit: Actor) -> list[str]:
    """How the party's journeys would get harder with this recruit, in sentences for the player."""
    if ctx.world.campaign is None:
        return []
    found = []
    if wage := wages.wage_of(ctx, recruit):
        found.append(f"Wages are {wage}C a day, and rise with each act.")
    before, after = (calendar.water_days(ctx, party) for party in (ctx.party, [*ctx.party, recruit]))
    if after is not None and after != before:
        days = counted(after, "day")
        if before is None:
            found.append(f"The party will need water, and can carry enough for {days}.")
        else:
            found.append(f"The party's water will last {days} instead of {before}.")
        if facts.campaign_state(ctx).dry_days >= after:
            found.append("You have been away from water for that long already.")
    now, then = (travel_routes.pace(ctx, party, wheels=True) for party in (ctx.party, [*ctx.party, recruit]))
    if then > now:
        longer = round(100 * then / now) - 100
        found.append(f"The party keeps to its slowest, so journeys will take up to {longer}% longer.")
    return found


def template_burdens(ctx: GameContext, template: str) -> list[str]:
    """Like `burdens`, for a recruit who is not made yet. Only a copy of the world is changed."""
    world = replace(ctx.world, actors=dict(ctx.world.actors), streams=dict(ctx.world.streams))
    trial = GameContext(world, ctx.content)
    return burdens(trial, create.make(trial, template))
