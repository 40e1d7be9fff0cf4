"""Fights with a town's own people: starting one, and what the law makes of it afterwards."""

from game.base.geometry import span
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.people import hostility, remains
from game.rules.perception import senses
from game.rules.stealth import alertness
from game.rules.towns import law, townsfolk
from game.state.campaign.ledger import Ledger
from game.state.characters.actor import Actor


def start(ctx: GameContext, victim: Actor) -> None:
    """Starts a fight with someone. The guards who are within earshot join it."""
    earshot = townsfolk.town_rules(ctx).shout_tiles
    hostility.hold_grudge(ctx, victim, "assault")
    for actor in [victim, *(g for g in townsfolk.guards(ctx) if span(g.tile, victim.tile) <= earshot)]:
        alertness.provoke(ctx, actor, "attack")
    # The victim has been talking to the hero, and so cannot be taken by surprise.
    senses.record_sighting(ctx, victim.side, ctx.hero, "sight", notice=True)
    ctx.map.sides[victim.side].alert = True


def reckon(ctx: GameContext, ledger: Ledger) -> None:
    """Turns the grudges that a fight has left into a crime with witnesses.

    A townsperson never stays hostile, so that no fight can shut the party out of a town for good.
    """
    people, rules = townsfolk.everyone(ctx), townsfolk.town_rules(ctx)
    victims = [actor for actor in people if actor.grudge]
    if not victims:
        return
    killed = [actor for actor in victims if actor.gone == "dead"]
    if killed:
        ledger.mourning_until = ctx.world.day + rules.heir_days

    def saw(actor: Actor) -> bool:
        return townsfolk.is_awake(ctx, actor) and any(
            span(actor.tile, victim.tile) <= rules.shout_tiles and ctx.grid.clear(actor.tile, victim.tile)
            for victim in victims
        )

    seen_by = [actor for actor in people if actor.gone != "dead" and (actor.grudge or saw(actor))]
    for actor in people:
        actor.grudge = None
        if actor.conscious:
            statuses.remove_granting(ctx, actor, "yielded")
            alertness.calm(ctx, actor)
    ledger.shop, ledger.taken, ledger.taken_cash = None, 0, 0
    charges = [rules.killing if actor in killed else rules.assault for actor in victims]
    law.offend(ctx, ledger, charges, seen_by)


def clear_the_street(ctx: GameContext) -> None:
    """Sends the people near a fight running from it. Guards join one that is against the town's own."""
    if ctx.map.fight is None or townsfolk.town_ledger(ctx) is None:
        return
    level, here, rules = facts.level_inside(ctx), ctx.hero.tile, townsfolk.town_rules(ctx)
    assert level is not None
    people, on_duty = townsfolk.everyone(ctx), townsfolk.guards(ctx)
    brawling = any(actor.grudge for actor in people)
    remains.mark_dropped(ctx)
    refuges = [room.tiles[len(room.tiles) // 2] for room in level.rooms if room.purpose == rules.street]
    for actor in people:
        if (
            not actor.bystander
            or not townsfolk.is_awake(ctx, actor)
            or span(actor.tile, here) > rules.shout_tiles
        ):
            continue
        if actor in on_duty:
            if brawling:
                alertness.rouse(ctx, actor, "attack")
            continue
        # They run for the farthest corner that does not lie past the hero.
        away = [tile for tile in refuges if span(tile, actor.tile) < span(tile, here)]
        if away:
            alertness.calm(ctx, actor)
            actor.errand = max(away, key=lambda tile: span(tile, here))
