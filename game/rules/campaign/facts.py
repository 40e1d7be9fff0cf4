"""Read-only questions about the campaign, including those that conditions and formulas ask.

Outside a campaign, every story value is 0 and every story condition is false.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from game.base.geometry import Tile
from game.content.schema.campaign.story import Campaign
from game.content.schema.conditions import Condition
from game.content.schema.fields import HUNT_NAMES, TOWN_NAMES
from game.content.schema.places.lands import Land, Town
from game.content.schema.places.sites import Site
from game.rules.context import GameContext
from game.rules.hunts import rounds
from game.state.campaign.atlas import Place
from game.state.campaign.hunt import PAPER
from game.state.campaign.records import CampaignState, QuestState, SceneCast, Spot
from game.state.characters.actor import Actor
from game.state.map.level import Level, MapObject


def campaign_state(ctx: GameContext) -> CampaignState:
    assert ctx.world.campaign is not None
    return ctx.world.campaign


def campaign_rules(ctx: GameContext) -> Campaign:
    return ctx.content.campaign


def place_at(ctx: GameContext, cell: Tile) -> Place | None:
    return next((place for place in campaign_state(ctx).atlas.places.values() if place.cell == cell), None)


def here(ctx: GameContext) -> Place | None:
    campaign = campaign_state(ctx)
    return (
        campaign.atlas.places[campaign.inside]
        if campaign.inside is not None
        else place_at(ctx, campaign.cell)
    )


def level_key(place: int, depth: int) -> str:
    return f"{place}/{depth}"


def level_inside(ctx: GameContext) -> Level | None:
    campaign = ctx.world.campaign
    return (
        campaign.levels[level_key(campaign.inside, campaign.depth)]
        if campaign and campaign.inside is not None
        else None
    )


def fixture_by_id(ctx: GameContext, fixture_id: int | None) -> MapObject | None:
    """The map object with this id, on the level that the party is in."""
    level = level_inside(ctx)
    return next((each for each in level.fixtures if each.id == fixture_id), None) if level else None


def site_inside(ctx: GameContext) -> Site | None:
    """The site that the party is in, or its town's district."""
    campaign = ctx.world.campaign
    if campaign is None or campaign.inside is None:
        return None
    place = campaign.atlas.places[campaign.inside]
    town = town_of(ctx, place)
    return ctx.content.site[town.district if town else place.origin]


def cell_of(ctx: GameContext, spot: Spot) -> Tile:
    """Returns a spot's current cell. A drifting place may have moved since the spot was chosen."""
    return spot.cell if spot.place is None else campaign_state(ctx).atlas.places[spot.place].cell


def land_at(ctx: GameContext, cell: Tile) -> Land:
    return ctx.content.land[campaign_state(ctx).atlas.land_at(cell)]


def town_of(ctx: GameContext, place: Place | None) -> Town | None:
    return ctx.content.town[place.origin] if place and place.kind != "site" else None


def in_town(ctx: GameContext) -> bool:
    """Whether the party is at a town that has not gone dark, and so has air and water."""
    place = here(ctx) if ctx.world.campaign else None
    return place is not None and place.kind != "site" and not place.dark


def tags_of(ctx: GameContext, place: Place) -> set[str]:
    if place.dark:
        return {place.kind, "dark"}
    town = town_of(ctx, place)
    return {*town.tags, place.kind, "town"} if town else {*ctx.content.site[place.origin].tags, place.kind}


def tags_here(ctx: GameContext) -> set[str]:
    campaign, place = campaign_state(ctx), here(ctx)
    tags, site = set(land_at(ctx, campaign.cell).tags), site_inside(ctx)
    if not (site and ctx.content.biome[site.biome].indoors):
        tags.update(ctx.content.weather[campaign.weather].tags)
    tags.update(*(light.tags for light in ctx.content.light.values() if ctx.world.hour in light.hours))
    tags.add("road" if campaign.atlas.roads[campaign.cell] else "off_road")
    return tags | (tags_of(ctx, place) if place else {"wild"})


def danger_at(ctx: GameContext, cell: Tile) -> int:
    place = place_at(ctx, cell)
    base = place.danger if place and place.kind == "site" else land_at(ctx, cell).danger
    return campaign_rules(ctx).danger.given(danger=base, act=campaign_state(ctx).act)


@contextmanager
def using_cast(ctx: GameContext, cast: SceneCast) -> Iterator[None]:
    """Makes a scene's cast current within the block, to test conditions before the scene is played."""
    campaign = campaign_state(ctx)
    before, campaign.cast = campaign.cast, cast
    try:
        yield
    finally:
        campaign.cast = before


def scene_quest(ctx: GameContext) -> QuestState | None:
    """Returns the quest that the current scene belongs to, if any."""
    campaign = campaign_state(ctx)
    return campaign.tasks.get(campaign.cast.task or 0) if campaign.cast else None


def own_name(ctx: GameContext, name: str) -> str:
    """The key of a flag or a role. One that the scene's quest lists as its `own` is apart for each copy."""
    task = scene_quest(ctx)
    if task is None:
        return name
    quest = ctx.content.quest[task.origin] if task.kind == "quest" else ctx.content.contract[task.origin]
    return f"{name}/{task.id}" if name in quest.own else name


def scene_faction(ctx: GameContext) -> str | None:
    """Returns the current scene's faction, or else the local town's."""
    cast, town = campaign_state(ctx).cast, town_of(ctx, here(ctx))
    return (cast.faction if cast else None) or (town.faction if town else None)


def shortage(ctx: GameContext) -> int:
    return campaign_rules(ctx).shortage.given(day=ctx.world.day, act=campaign_state(ctx).act)


def _town_value(ctx: GameContext, name: str) -> int:
    level = level_inside(ctx)
    book = level.ledger if level else None
    if book is None:
        return 0
    if name == "lull":
        return max(0, book.lull_until - ctx.world.minutes + 59) // 60
    return {**book.figures, "fine": book.fine, "watchers": len(book.watchers)}.get(name, 0)


def _hunt_value(ctx: GameContext, name: str) -> int:
    task = scene_quest(ctx)
    hunt = task.hunt if task else None
    if hunt is None:
        return 0
    return {
        "hours_away": rounds.hours_until(hunt, "lair", ctx.world.minutes) or int(hunt.scared_off),
        "bribe": hunt.bribe,
        "paper_lied": int(hunt.paper_lied),
        "paper_known": int(PAPER in hunt.known),
        "bolting": int(hunt.bolting),
        "crew_left": sum(not member.beaten for member in hunt.crew),
        "raided": int(hunt.raided),
    }[name]


def story_value(ctx: GameContext, name: str) -> int:
    """Returns the value of a campaign name in a formula, such as "day" or "reward"."""
    campaign = ctx.world.campaign
    if campaign is None:
        return 0
    if name in TOWN_NAMES:
        return _town_value(ctx, name)
    if name in HUNT_NAMES:
        return _hunt_value(ctx, name)
    match name:
        case "day":
            return ctx.world.day
        case "act":
            return campaign.act
        case "credits":
            return ctx.hero.credits
        case "bank":
            return campaign.bank
        case "xp":
            return ctx.hero.xp
        case "companions":
            return len(ctx.world.party) - 1
        case "contracts":
            return sum(task.kind == "contract" and task.result == "done" for task in campaign.tasks.values())
        case "shortage":
            return shortage(ctx)
        case "standing":
            return campaign.standing.get(scene_faction(ctx) or "", 0)
        case "dry_days":
            return campaign.dry_days
        case "markup":
            town = town_of(ctx, here(ctx))
            event = ctx.content.event.get(campaign.cast.event) if campaign.cast else None
            return town.markup.get(event.feature or "", 0) if town and event else 0
        case "water":
            return land_at(ctx, campaign.cell).water
    task = scene_quest(ctx)
    if name == "reward":
        return task.reward if task else 0
    return task.danger if task else danger_at(ctx, campaign.cell)


def find_disadvantage(ctx: GameContext, actor: Actor, name: str) -> str | None:
    """Returns the id of the actor's disadvantage with that id or family, if any."""
    kinds = ctx.content.disadvantage
    return next((own for own in actor.disadvantages if name in (own, kinds[own].family)), None)


def holds(ctx: GameContext, who: Actor | None, condition: Condition) -> bool:
    """Whether the story parts of a condition hold. `Scope` checks the other parts."""
    campaign = ctx.world.campaign
    if campaign is None:
        return False
    tags = tags_here(ctx) if condition.at or condition.not_at else set()
    task = scene_quest(ctx)
    under_way = {t.origin for t in campaign.tasks.values() if t.kind == "quest" and t.result is None}
    standing = campaign.standing.get(condition.standing or "", 0)
    return not (
        (condition.flag and campaign.flags.get(own_name(ctx, condition.flag), 0) < condition.at_least)
        or (condition.no_flag and campaign.flags.get(own_name(ctx, condition.no_flag), 0) > 0)
        or (condition.standing and standing < condition.at_least)
        or (condition.disliked_by and campaign.standing.get(condition.disliked_by, 0) > -condition.at_least)
        or (condition.at and condition.at not in tags)
        or (condition.not_at and condition.not_at in tags)
        or (condition.knows and own_name(ctx, condition.knows) not in campaign.people)
        or (condition.on_quest and condition.on_quest not in under_way)
        or (condition.target and (task is None or task.fate != condition.target))
        or (condition.disadvantage and not (who and find_disadvantage(ctx, who, condition.disadvantage)))
        or (condition.template and not (who and who.origin == condition.template))
        or (condition.skill and all(condition.skill not in member.skills for member in ctx.party))
    )
