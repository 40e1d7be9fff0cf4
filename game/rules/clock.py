"""Time passing outside a fight."""

from game.protocol.rolls import total
from game.rules.campaign import calendar, facts
from game.rules.characters import wounds
from game.rules.characters.stats import healing_terms
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.modifiers import max_lf
from game.rules.effects.triggers import queue_triggers

HOUR = 60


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
    """Advances the clock. Each full hour heals the party and runs its triggers. Stops if the hero dies."""
    world = ctx.world
    end = world.minutes + minutes
    while (hour := (world.minutes // HOUR + 1) * HOUR) <= end:
        world.minutes, ctx.chain = hour, 0
        if world.campaign and world.hour == 0:
            calendar.midnight(ctx)
        _update_sky(ctx)
        for actor in ctx.party:
            if actor.conscious:
                actor.lf = min(max_lf(ctx, actor), actor.lf + max(0, total(healing_terms(ctx, actor))))
                queue_triggers(ctx, actor, "hour")
                if world.hour == 0:
                    queue_triggers(ctx, actor, "day")
        verbs.run_triggers(ctx)
        for actor in ctx.party:
            if actor.gone is None and not actor.lf:
                wounds.death_roll(ctx, actor)
        if ctx.hero.gone:
            return
    world.minutes = end
