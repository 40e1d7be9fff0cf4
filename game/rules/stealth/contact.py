"""Making and breaking contact with a level's people: speaking up, and giving them the slip."""

from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.people import hostility
from game.rules.stealth import alertness
from game.state.map.local_map import PARTY


def accost(ctx: GameContext, side: int) -> None:
    """The party speaks up, so the side's bystanders whom it knows of turn to face it."""
    for actor, _ in sides.known_foes(ctx, PARTY):
        if actor.side == side and hostility.is_hostile(ctx, actor):
            alertness.provoke(ctx, actor, "glimpse")


def lose_party(ctx: GameContext) -> None:
    """Ends the fight if its foes have neither seen nor heard the party for a while. They start to search.

    Foes whom a scene brought do not live here, and keep after the party.
    """
    fight, local_map = ctx.fight, ctx.map
    foes = [actor for side in fight.foe_sides for actor in sides.members(ctx, side)]
    if not foes or fight.outcome or any(actor.vigil is None for actor in foes):
        return
    sightings = [
        sighting
        for side in fight.foe_sides
        for member in ctx.world.party
        if (sighting := local_map.sides[side].sightings.get(member)) and ctx.index.count("members", side)
    ]
    last = max(sightings, key=lambda sighting: sighting.round, default=None)
    since = max(last.round if last else 0, fight.start_round)
    if local_map.round - since < ctx.rules.stealth.lost_rounds or any(each.seen for each in sightings):
        return
    for actor in foes:
        alertness.start_search(ctx, actor, last.tile if last else actor.tile)
    fight.outcome, fight.slipped = "avoided", True
