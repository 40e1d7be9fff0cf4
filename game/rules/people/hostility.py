"""Whether someone counts the party as an enemy, from their faction and from what they remember."""

from typing import get_args

from game.rules.context import GameContext
from game.state.characters.actor import Actor, Grievance, Grudge


def is_hostile(ctx: GameContext, actor: Actor) -> bool:
    """Whether the actor would attack the party, or run for help, on knowing that it is there."""
    if actor.id in ctx.world.party:
        return False
    if not actor.peaceful or actor.grudge is not None:
        return True
    campaign = ctx.world.campaign
    if campaign is None or actor.faction is None:
        return False
    limit = ctx.content.faction[actor.faction].hostile_at
    return limit is not None and campaign.standing.get(actor.faction, 0) <= limit


def hold_grudge(ctx: GameContext, actor: Actor, cause: Grievance) -> None:
    """Makes the actor remember what the party did. A worse grievance replaces a lesser one."""
    order = get_args(Grievance)
    if actor.grudge is None or order.index(cause) >= order.index(actor.grudge.cause):
        actor.grudge = Grudge(cause, ctx.world.day)
    if actor.peaceful and cause in ("assault", "killing") and _in_site(ctx):
        # A site's truce ends for all when it is broken with one. A town has its law instead.
        for other in ctx.world.actors.values():
            if (other.side, other.faction) == (actor.side, actor.faction):
                other.peaceful = False


def _in_site(ctx: GameContext) -> bool:
    campaign = ctx.world.campaign
    if campaign is None or campaign.inside is None:
        return False
    return campaign.atlas.places[campaign.inside].kind == "site"
