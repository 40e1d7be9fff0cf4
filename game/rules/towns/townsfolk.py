"""Read-only questions about the people and shops of the town that the party is in."""

from game.base.errors import Refusal
from game.base.geometry import span
from game.content.schema.places.town_life import Crowd, Populace, TownRules
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.state.campaign.ledger import Ledger
from game.state.characters.actor import Actor
from game.state.map.level import Level, MapObject
from game.state.map.rooms import Room, room_at

HOURS_A_DAY = 24


def town_ledger(ctx: GameContext) -> Ledger | None:
    """None on any level but a district that was built with people, and in a town that has gone dark."""
    campaign = ctx.world.campaign
    if campaign is None or campaign.inside is None:
        return None
    level = campaign.levels.get(facts.level_key(campaign.inside, campaign.depth))
    return level.ledger if level and ctx.content.campaign.towns and facts.in_town(ctx) else None


def town_rules(ctx: GameContext) -> TownRules:
    assert ctx.content.campaign.towns is not None
    return ctx.content.campaign.towns


def populace(ctx: GameContext) -> Populace:
    site = facts.site_inside(ctx)
    return (site and site.populace) or Populace()


def everyone(ctx: GameContext) -> list[Actor]:
    """The town's own people, in whatever state."""
    return [actor for actor in ctx.world.actors.values() if actor.peaceful and actor.schedule]


def is_awake(ctx: GameContext, actor: Actor) -> bool:
    return actor.conscious and not ctx.has(actor, "asleep")


def crowd_of(ctx: GameContext, actor: Actor) -> Crowd | None:
    return next((crowd for crowd in populace(ctx).crowds if crowd.creature == actor.origin), None)


def guards(ctx: GameContext) -> list[Actor]:
    """Those who are on duty."""
    kinds = {crowd.creature for crowd in populace(ctx).crowds if crowd.guards}
    return [actor for actor in everyone(ctx) if actor.origin in kinds and is_awake(ctx, actor)]


def keeper_of(ctx: GameContext, shop_id: str) -> Actor | None:
    """The shop's keeper, if there is one alive."""
    premises = ctx.content.feature[shop_id].premises
    keepers = (actor for actor in everyone(ctx) if premises and actor.origin == premises.keeper)
    return next((actor for actor in keepers if not actor.gone), None)


def counters(level: Level) -> list[MapObject]:
    """The services that have rooms of their own."""
    return [fixture for fixture in level.fixtures if fixture.behind is not None]


def room_of(level: Level, counter: MapObject) -> Room:
    room = room_at(level.rooms, counter.tile)
    assert room is not None
    return room


def counter_for(level: Level, fixture: MapObject) -> MapObject | None:
    """The counter of the shop that a door, a shelf or a counter belongs to."""
    shops = counters(level)
    room = room_at(level.rooms, fixture.tile) if shops else None
    return next(
        (each for each in shops if each.behind == fixture.id or (room and each.tile in room.tiles)), None
    )


def hours_until_open(ctx: GameContext, shop_id: str) -> int:
    """0 while the shop is open, which is in its keeper's `work` shifts."""
    premises = ctx.content.feature[shop_id].premises
    shifts = ctx.content.routine[premises.routine].shifts if premises else []
    working = [shift.hour for shift in shifts if shift.at == "work"]
    begun = [shift for shift in shifts if shift.hour <= ctx.world.hour]
    if not working or (begun or shifts)[-1].at == "work":
        return 0
    return min((hour - ctx.world.hour) % HOURS_A_DAY for hour in working)


def is_witness(ledger: Ledger, actor: Actor) -> bool:
    return any(actor.id in deed.witnesses for deed in ledger.deeds)


def within_call(ctx: GameContext) -> list[Actor]:
    """Those whom the hero could speak to: witnesses first, and then the nearest."""
    ledger, here = town_ledger(ctx), ctx.hero.tile
    if ledger is None or ctx.world.map is None or ctx.map.fight:
        return []
    rules = town_rules(ctx)
    near = [
        actor
        for actor in everyone(ctx)
        if span(here, actor.tile) <= (rules.shout_tiles if is_witness(ledger, actor) else rules.talk_tiles)
        and is_awake(ctx, actor)
        and ctx.grid.clear(here, actor.tile)
    ]
    return sorted(near, key=lambda actor: (not is_witness(ledger, actor), span(here, actor.tile)))


def check_talk(ctx: GameContext, person_id: int) -> Actor:
    person = next((actor for actor in within_call(ctx) if actor.id == person_id), None)
    if person is None:
        raise Refusal("They are not near enough to speak to.")
    return person
