"""When each settlement runs out of fuel, and how a gift of Drakonium puts that off."""

from game.base.streams import Stream
from game.base.words import counted
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.state.campaign.atlas import Place


def out_of_fuel(ctx: GameContext, day: int) -> list[Place]:
    """The settlements whose own fuel has run out by that day, unless a new act hastens it."""
    campaign = facts.campaign_state(ctx)
    settlements = [place for place in campaign.atlas.places.values() if place.kind == "settlement"]
    due = facts.campaign_rules(ctx).dark_settlements.given(day=day, act=campaign.act)
    return Stream(ctx.world.setup.seed, "darkening").shuffled(settlements)[: max(0, due)]


def is_failing(ctx: GameContext) -> bool:
    """Whether the party is at a settlement that is still lit, and whose own fuel is nearly gone."""
    if ctx.world.campaign is None or not facts.in_town(ctx):
        return False
    return facts.here(ctx) in out_of_fuel(ctx, ctx.world.day + facts.campaign_rules(ctx).failing_days)


def sustain(ctx: GameContext, days: int) -> None:
    """Adds to the reserve of the settlement that the party is at, if it has not gone dark."""
    place = facts.here(ctx) if ctx.world.campaign else None
    if place and place.kind == "settlement" and not place.dark:
        place.reserve_days += days
        ctx.tell(Noted(f"{place.name} will outlast its own fuel by {counted(place.reserve_days, 'day')}."))


def burn_reserve(ctx: GameContext, place: Place) -> bool:
    """Gets a settlement that is out of fuel through one more day. Returns False if it has no reserve."""
    if not place.reserve_days:
        return False
    place.reserve_days -= 1
    if not place.reserve_days:
        ctx.tell(Noted(f"Word comes that {place.name} is burning the last of the fuel that you gave it."))
    return True
