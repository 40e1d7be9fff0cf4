"""Making and breaking contact with a level's people: speaking up, and giving them the slip."""

from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.people import hostility
from game.rules.stealth import alertness
from game.state.map.local_map import PARTY
from game.state.steps import BattleStep


def accost(ctx: GameContext, side: int) -> None:
    """The party speaks up, so the side's bystanders whom it knows of turn to face it."""
    for actor, _ in sides.known_foes(ctx, PARTY):
        if actor.side == side and hostility.is_hostile(ctx, actor):
            alertness.provoke(ctx, actor, "glimpse")


def is_a_scenes_fight(ctx: GameContext) -> bool:
    return any(isinstance(step, BattleStep) and step.begun for step in ctx.world.stack)


def lose_party(ctx: GameContext) -> None:
    """Ends the fight if its foes have neither seen nor heard the party for a while. They start to search.

    Those whom an objective brought stay on the level to search too. A scene's foes keep after the party.
    """
    fight, local_map = ctx.fight, ctx.map
    foes = [actor for side in fight.foe_sides for actor in sides.members(ctx, side)]
    if not foes or fight.outcome or facts.level_inside(ctx) is None or is_a_scenes_fight(ctx):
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
