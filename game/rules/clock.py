"""Time passing outside a fight."""

from game.protocol.events import Fell
from game.rules import timetable
from game.rules.campaign import facts, occurrences
from game.rules.characters import wounds
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.triggers import queue_triggers
from game.rules.people import recovery
from game.state.map.local_map import PARTY

HOUR = timetable.HOUR


def light_at(ctx: GameContext, hours_on: int = 0) -> str:
    """Returns the id of the outdoor light, `hours_on` hours from now."""
    lights, hour = ctx.content.light, (ctx.world.hour + hours_on) % 24
    return next((name for name, light in lights.items() if hour in light.hours), next(iter(lights)))


def sky_inside(ctx: GameContext) -> tuple[str, str]:
    """The light and the weather at this hour, in the site or town that the party is in."""
    site = facts.site_inside(ctx)
    assert site is not None
    indoors = ctx.content.biome[site.biome].indoors
    return site.light or light_at(ctx), ctx.content.usual_weather if indoors else facts.campaign_state(
        ctx
    ).weather


def _update_sky(ctx: GameContext) -> None:
    """A scene can take hours while a map is open, and the map's light and weather must keep up."""
    local_map, campaign = ctx.world.map, ctx.world.campaign
    if local_map is None:
        return
    if facts.site_inside(ctx):
        local_map.light, local_map.weather = sky_inside(ctx)
    else:
        local_map.light = light_at(ctx)
        local_map.weather = campaign.weather if campaign else local_map.weather


def pass_time(ctx: GameContext, minutes: int) -> None:
    """Advances the clock through every full hour and everything on the timetable. Stops if the hero dies."""
    world = ctx.world
    end = world.minutes + minutes
    if world.campaign:
        occurrences.run_due(ctx)
    while world.minutes < end:
        hour = (world.minutes // HOUR + 1) * HOUR
        world.minutes = min(end, hour, timetable.next_minute(world) or end)
        if world.campaign:
            occurrences.run_due(ctx)
        if world.minutes == hour:
            _pass_hour(ctx)
            if ctx.hero.gone:
                return


def _pass_hour(ctx: GameContext) -> None:
    """Heals the party and runs its triggers. The people of an open level heal too."""
    world, ctx.chain = ctx.world, 0
    _update_sky(ctx)
    for actor in ctx.party:
        if actor.conscious:
            recovery.heal_for(ctx, actor, 1)
            queue_triggers(ctx, actor, "hour")
            if world.hour == 0:
                queue_triggers(ctx, actor, "day")
    verbs.run_triggers(ctx)
    for actor in ctx.party:
        if actor.gone is None and not actor.lf:
            wounds.death_roll(ctx, actor)
    if world.map and world.map.fight is None:
        others = [actor for actor in world.actors.values() if actor.side != PARTY]
        for actor in recovery.pass_hours(ctx, others, 1, unwatched=False):
            ctx.tell(Fell(ctx.who(actor), "fled" if actor.gone else "woke"), actor)
