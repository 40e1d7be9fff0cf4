"""Time passing outside a fight."""

from game.protocol.rolls import total
from game.rules import verbs, wounds
from game.rules.campaign import calendar, facts
from game.rules.figures import healing_terms
from game.rules.modifiers import max_lf
from game.rules.moments import happen
from game.rules.table import Table

HOUR = 60


def light_at(table: Table, hours_on: int = 0) -> str:
    lights, hour = table.content.light, (table.world.hour + hours_on) % 24
    return next((name for name, light in lights.items() if hour in light.hours), next(iter(lights)))


def sky_inside(table: Table) -> tuple[str, str]:
    """The light and the weather at this hour, in the site or town that the party is in."""
    site = facts.site_inside(table)
    assert site is not None
    indoors = table.content.biome[site.biome].indoors
    return site.light or light_at(table), table.content.usual_weather if indoors else facts.saga_of(
        table
    ).weather


def _follow_sky(table: Table) -> None:
    """A scene can take hours while a map is open, and the map's light and weather must keep up."""
    fight, saga = table.world.fight, table.world.saga
    if fight is None:
        return
    if facts.site_inside(table):
        fight.light, fight.weather = sky_inside(table)
    else:
        fight.light = light_at(table)
        fight.weather = saga.weather if saga else fight.weather


def pass_time(table: Table, minutes: int) -> None:
    """Each hour that strikes heals, and brings what hours bring. It stops if the hero dies."""
    world = table.world
    end = world.minutes + minutes
    while (hour := (world.minutes // HOUR + 1) * HOUR) <= end:
        world.minutes, table.chain = hour, 0
        if world.saga and world.hour == 0:
            calendar.midnight(table)
        _follow_sky(table)
        for actor in table.party:
            if actor.conscious:
                actor.lf = min(max_lf(table, actor), actor.lf + max(0, total(healing_terms(table, actor))))
                happen(table, actor, "hour")
                if world.hour == 0:
                    happen(table, actor, "day")
        verbs.settle(table)
        for actor in table.party:
            if actor.gone is None and not actor.lf:
                wounds.death_roll(table, actor)
        if table.hero.gone:
            return
    world.minutes = end
