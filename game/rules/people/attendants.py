"""The people whom some map objects stand for: a beggar, a guard at a post, a prisoner on a chain.

The map object holds the place and the scenes. The actor on its tile sees, remembers and can be hurt like
anyone else, and the object is of no use without them. `Schedule.tends` ties the two together.
"""

from game.rules import wording
from game.rules.campaign import facts
from game.rules.campaign.story import persons
from game.rules.characters import create
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.map.pathfinding import free_tile
from game.rules.people.schedules import Scheduler
from game.rules.towns import townsfolk
from game.state.characters.actor import Actor
from game.state.characters.vigil import Vigil
from game.state.map.level import Level, MapObject, Placement
from game.state.words import ContentText


def person_of(ctx: GameContext, fixture_id: int | None) -> Actor | None:
    """Who a map object stands for, if they are there and on their feet."""
    fixture = facts.fixture_by_id(ctx, fixture_id) if ctx.world.map else None
    here = ctx.index.at(fixture.tile) if fixture else ()
    return next((each for each in here if each.conscious and _tends(each) == fixture_id), None)


def _tends(actor: Actor) -> int | None:
    return actor.schedule.tends if actor.schedule else None


def _manned(ctx: GameContext, level: Level) -> list[MapObject]:
    """The map objects that call for a person. In a town with no people, only a captive does."""
    kinds = ("stranger", "guard", "captive") if townsfolk.town_ledger(ctx) else ("captive",)
    return [
        each for each in level.fixtures if not each.spent and ctx.content.feature[each.kind].person in kinds
    ]


def post(ctx: GameContext, level: Level) -> None:
    """As a level opens, fills each place that has nobody. A town in mourning replaces nobody."""
    if level.ledger and ctx.world.day < level.ledger.mourning_until:
        return
    filled = {_tends(actor) for actor in ctx.world.actors.values()}
    for fixture in _manned(ctx, level):
        if fixture.id not in filled:
            _make(ctx, level, fixture)


def keep_track(ctx: GameContext, level: Level) -> None:
    """Hides each map object whose person has fallen or gone elsewhere, until they are back."""
    for fixture in _manned(ctx, level):
        fixture.hidden = person_of(ctx, fixture.id) is None


def dismiss(ctx: GameContext, fixture_id: int | None) -> None:
    """Takes a map object's person off the level, as when a prisoner is freed."""
    if actor := person_of(ctx, fixture_id):
        persons.send_off(ctx, actor)


def _make(ctx: GameContext, level: Level, fixture: MapObject) -> None:
    feature, rules = ctx.content.feature[fixture.kind], facts.campaign_rules(ctx)
    crowds = townsfolk.populace(ctx).crowds
    guards = next((crowd.creature for crowd in crowds if crowd.guards and feature.person == "guard"), None)
    actor = create.spawn(ctx, guards or persons.stranger(ctx))
    if guards is None:
        actor.art = feature.art or fixture.kind
        actor.faction = next((ctx.content.creature[c.creature].faction for c in crowds if not c.guards), None)
        wording.rename(ctx.content, actor, ContentText("feature", fixture.kind))
    actor.side = ctx.map.side_for(actor.faction)
    actor.tile, actor.peaceful, actor.vigil = fixture.tile, True, Vigil()
    for other in [each for each in ctx.index.at(fixture.tile) if each is not actor and each.conscious]:
        other.tile = free_tile(ctx, fixture.tile)
    home = Placement(actor.origin, fixture.tile, peaceful=True, fixture=fixture.id)
    actor.schedule = Scheduler(ctx, level).schedule(actor, home)
    if feature.person == "captive":
        statuses.apply(ctx, actor, rules.captive_status or ctx.rules.roles.surrendered)
