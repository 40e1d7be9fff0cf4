"""What conditions and formulas can know of a campaign. Outside one, every figure is 0."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.base.geometry import Tile
from game.content.schema.lands import Land, Town
from game.content.schema.sites import Site
from game.content.schema.story import Campaign
from game.content.schema.verbs import Condition
from game.rules.table import Table
from game.state.actor import Actor
from game.state.atlas import Place
from game.state.campaign import Cast, Saga, Spot, Task
from game.state.level import Level


def saga_of(table: Table) -> Saga:
    assert table.world.saga is not None
    return table.world.saga


def figures_of(table: Table) -> Campaign:
    return table.content.campaign


def place_at(table: Table, cell: Tile) -> Place | None:
    return next((place for place in saga_of(table).atlas.places.values() if place.cell == cell), None)


def here(table: Table) -> Place | None:
    saga = saga_of(table)
    return saga.atlas.places[saga.inside] if saga.inside is not None else place_at(table, saga.cell)


def level_key(place: int, depth: int) -> str:
    return f"{place}/{depth}"


def level_inside(table: Table) -> Level | None:
    saga = table.world.saga
    return saga.levels[level_key(saga.inside, saga.depth)] if saga and saga.inside is not None else None


def site_inside(table: Table) -> Site | None:
    """The site that the party is in, or its town's district."""
    saga = table.world.saga
    if saga is None or saga.inside is None:
        return None
    place = saga.atlas.places[saga.inside]
    town = town_of(table, place)
    return table.content.site[town.district if town else place.origin]


def cell_of(table: Table, spot: Spot) -> Tile:
    """A place may have drifted since it was named."""
    return spot.cell if spot.place is None else saga_of(table).atlas.places[spot.place].cell


def land_at(table: Table, cell: Tile) -> Land:
    return table.content.land[saga_of(table).atlas.land_at(cell)]


def town_of(table: Table, place: Place | None) -> Town | None:
    return table.content.town[place.origin] if place and place.kind != "site" else None


def in_town(table: Table) -> bool:
    """At a town that still has air and water."""
    place = here(table) if table.world.saga else None
    return place is not None and place.kind != "site" and not place.dark


def tags_of(table: Table, place: Place) -> set[str]:
    if place.dark:
        return {place.kind, "dark"}
    town = town_of(table, place)
    return {*town.tags, place.kind, "town"} if town else {*table.content.site[place.origin].tags, place.kind}


def tags_here(table: Table) -> set[str]:
    saga, place = saga_of(table), here(table)
    tags, site = set(land_at(table, saga.cell).tags), site_inside(table)
    if not (site and table.content.biome[site.biome].indoors):
        tags.update(table.content.weather[saga.weather].tags)
    tags.update(*(light.tags for light in table.content.light.values() if table.world.hour in light.hours))
    tags.add("road" if saga.atlas.roads[saga.cell] else "off_road")
    return tags | (tags_of(table, place) if place else {"wild"})


def danger_at(table: Table, cell: Tile) -> int:
    place = place_at(table, cell)
    base = place.danger if place and place.kind == "site" else land_at(table, cell).danger
    return figures_of(table).danger.given(danger=base, act=saga_of(table).act)


@contextmanager
def about(table: Table, cast: Cast) -> Iterator[None]:
    """Asks conditions about a scene that is not being played yet."""
    saga = saga_of(table)
    before, saga.cast = saga.cast, cast
    try:
        yield
    finally:
        saga.cast = before


def task_in_hand(table: Table) -> Task | None:
    saga = saga_of(table)
    return saga.tasks.get(saga.cast.task or 0) if saga.cast else None


def faction_in_hand(table: Table) -> str | None:
    cast, town = saga_of(table).cast, town_of(table, here(table))
    return (cast.faction if cast else None) or (town.faction if town else None)


def shortage(table: Table) -> int:
    return figures_of(table).shortage.given(day=table.world.day, act=saga_of(table).act)


def figure(table: Table, name: str) -> int:
    saga = table.world.saga
    if saga is None:
        return 0
    match name:
        case "day":
            return table.world.day
        case "act":
            return saga.act
        case "credits":
            return table.hero.credits
        case "bank":
            return saga.bank
        case "xp":
            return table.hero.xp
        case "companions":
            return len(table.world.party) - 1
        case "contracts":
            return sum(task.kind == "contract" and task.result == "done" for task in saga.tasks.values())
        case "shortage":
            return shortage(table)
        case "standing":
            return saga.standing.get(faction_in_hand(table) or "", 0)
        case "dry_days":
            return saga.dry_days
        case "markup":
            town = town_of(table, here(table))
            event = table.content.event.get(saga.cast.event) if saga.cast else None
            return town.markup.get(event.feature or "", 0) if town and event else 0
        case "water":
            return land_at(table, saga.cell).water
    task = task_in_hand(table)
    if name == "reward":
        return task.reward if task else 0
    return task.danger if task else danger_at(table, saga.cell)


def flaw(table: Table, actor: Actor, name: str) -> str | None:
    """The actor's disadvantage of that name or family."""
    kinds = table.content.disadvantage
    return next((own for own in actor.disadvantages if name in (own, kinds[own].family)), None)


def holds(table: Table, who: Actor | None, condition: Condition) -> bool:
    """The parts of a condition that are about the story."""
    saga = table.world.saga
    if saga is None:
        return False
    tags = tags_here(table) if condition.at or condition.not_at else set()
    task = task_in_hand(table)
    under_way = {t.origin for t in saga.tasks.values() if t.kind == "quest" and t.result is None}
    standing = saga.standing.get(condition.standing or "", 0)
    return not (
        (condition.flag and saga.flags.get(condition.flag, 0) < condition.at_least)
        or (condition.no_flag and saga.flags.get(condition.no_flag, 0) > 0)
        or (condition.standing and standing < condition.at_least)
        or (condition.disliked_by and saga.standing.get(condition.disliked_by, 0) > -condition.at_least)
        or (condition.at and condition.at not in tags)
        or (condition.not_at and condition.not_at in tags)
        or (condition.knows and condition.knows not in saga.people)
        or (condition.on_quest and condition.on_quest not in under_way)
        or (condition.target and (task is None or task.fate != condition.target))
        or (condition.disadvantage and not (who and flaw(table, who, condition.disadvantage)))
        or (condition.template and not (who and who.origin == condition.template))
        or (condition.skill and all(condition.skill not in member.skills for member in table.party))
    )
