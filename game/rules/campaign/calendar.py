"""What each midnight brings: weather, thirst, wages, a drifting city and dark towns."""

from game.base.streams import Stream
from game.protocol.events import Noted
from game.rules.campaign import facts, shortage, wages, world_map
from game.rules.campaign.story import persons, quests
from game.rules.characters.stats import modified_stat
from game.rules.checks import best_party_roll
from game.rules.context import GameContext
from game.rules.effects.triggers import queue_triggers
from game.state.campaign.records import Spot
from game.state.characters.actor import Actor


def weather_on(ctx: GameContext, day: int) -> str:
    kinds = ctx.content.weather
    picks = Stream(ctx.world.setup.seed, f"weather {day}")
    return picks.weighted(list(kinds), [kind.weight for kind in kinds.values()])


def endurance(ctx: GameContext, actor: Actor) -> int:
    """The days that the actor can go on a full supply of water."""
    return modified_stat(ctx, actor, "endurance", facts.campaign_rules(ctx).water_days)


def water_days(ctx: GameContext, party: list[Actor]) -> int | None:
    """The days that a full supply lasts before anyone goes thirsty, or None if none of them drinks."""
    return min((endurance(ctx, actor) for actor in party if ctx.has(actor, "living")), default=None)


def water_left(ctx: GameContext) -> int | None:
    """Days until the first of the party goes thirsty; None if none of them drinks."""
    days = water_days(ctx, ctx.party)
    return None if days is None else days - facts.campaign_state(ctx).dry_days


def midnight(ctx: GameContext) -> None:
    campaign, day = facts.campaign_state(ctx), ctx.world.day
    campaign.weather = weather_on(ctx, day)
    _drink(ctx)
    wages.pay_day(ctx)
    for place in campaign.atlas.places.values():
        if place.orbit:
            aboard = place.cell == campaign.cell
            place.cell = place.orbit[(day - 1) % len(place.orbit)]
            if aboard:
                campaign.cell = place.cell
                world_map.see_around(ctx, campaign.cell, facts.campaign_rules(ctx).sight_cells)
    _darken_settlements(ctx)


def _drink(ctx: GameContext) -> None:
    campaign = facts.campaign_state(ctx)
    campaign.dry_days = 0 if facts.in_town(ctx) else campaign.dry_days + 1
    left = water_left(ctx)
    if left is None or left > 1:
        return
    search = best_party_roll(ctx, facts.campaign_rules(ctx).finding_water)
    campaign.dry_days = max(
        0, campaign.dry_days - max(0, search.resolve(ctx, "Finding water") if search else 0)
    )
    for actor in ctx.party:
        if ctx.has(actor, "living") and campaign.dry_days > endurance(ctx, actor):
            queue_triggers(ctx, actor, "parched")
    if (water_left(ctx) or 0) <= 1:
        ctx.tell(Noted("Your water is all but gone.", warning=True))


def _darken_settlements(ctx: GameContext) -> None:
    """Shuts down the settlements that are due to run out of fuel, and moves their patrons elsewhere."""
    campaign = facts.campaign_state(ctx)
    for place in shortage.out_of_fuel(ctx, ctx.world.day):
        if place.dark or shortage.burn_reserve(ctx, place) or place.cell == campaign.cell:
            continue
        place.dark = True
        ctx.tell(Noted(f"Word comes that {place.name} has burnt its last fuel, and gone dark.", loss=True))
        lit = [p for p in campaign.atlas.places.values() if p.kind != "site" and not p.dark]
        refuge = min(lit, key=lambda p: ctx.metres(p.cell, place.cell))
        for task in quests.under_way(ctx):
            if task.spots["home"].place == place.id:
                task.spots["home"] = Spot(refuge.cell, refuge.id)
                refuge.known = True
                patron = persons.name_of(ctx, task.roles["patron"])
                ctx.tell(Noted(f"{patron} has fled to {refuge.name}, and will settle with you there."))
