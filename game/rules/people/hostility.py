"""Whether someone counts the party as an enemy, from their faction and from what they remember."""

from typing import get_args

from game.rules.context import GameContext
from game.state.characters.actor import Actor, Grievance, Grudge
from game.state.map.local_map import PARTY


def is_hostile(ctx: GameContext, actor: Actor) -> bool:
    """Whether the actor would attack the party, or run for help, on knowing that it is there."""
    return actor.id not in ctx.world.party and (not actor.peaceful or actor.grudge is not None)


def weigh_standing(ctx: GameContext) -> None:
    """As a site opens, ends the peace of anyone whose faction has come to hate the party."""
    campaign = ctx.world.campaign
    if campaign is None or not _in_site(ctx):
        return
    for actor in ctx.world.actors.values():
        if actor.peaceful and actor.faction and actor.side != PARTY:
            actor.peaceful = (
                campaign.standing.get(actor.faction, 0) > ctx.content.faction[actor.faction].hostile_at
            )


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
