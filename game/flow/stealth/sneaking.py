"""One step of the hero's walk among a level's people: whether to take it, and who notices."""

from game.base.geometry import Tile, bearing
from game.rules.campaign import levels, traps
from game.rules.combat import legality, sides
from game.rules.context import GameContext
from game.rules.deeds import captives
from game.rules.map import positioning
from game.rules.perception import detection, senses
from game.rules.stealth import alertness, cones, noise, watching
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY


def meet_those_in_sight(ctx: GameContext) -> list[Actor]:
    """Returns the foes in sight whom the party had never seen, and remembers them."""
    strangers = [foe for foe in sides.seen_foes(ctx, PARTY) if foe.vigil and not foe.vigil.met]
    for stranger in strangers:
        alertness.remember(stranger, met=True)
    return strangers


def first_sight(ctx: GameContext, strangers: list[Actor]) -> str:
    """Says why a walk stops for foes who are new to the party. The log has named them already."""
    if any(foe.alertness != "unwary" for foe in strangers):
        return "You stop. Someone is on the lookout."
    if watching.looks_at(ctx, ctx.hero, ctx.hero.tile, seen_only=True):
        return "You freeze. You are in their sight, and not yet noticed."
    if all(ctx.has(foe, "asleep") for foe in strangers):
        return "You stop, short of waking anyone."
    return "You stop before you are noticed."


def reason_to_wait(ctx: GameContext, tile: Tile, first: bool, unseen: bool = False) -> str:
    """Why a walk should stop short of the tile, if it should.

    A walk never goes from unwatched ground into a known watcher's sight, unless that is its `first` step.
    One that is meant to be `unseen` has planned for that already.
    """
    hero, other = ctx.hero, sides.occupant(ctx, tile)
    if other and other.side != PARTY and not legality.gives_way(ctx, other):
        senses.record_sighting(ctx, PARTY, other, "sight", notice=True)
        return f"{other.name} is in the way."
    if first:
        return ""
    level = levels.current(ctx)
    if level and tile in traps.known_tiles(ctx, level):
        return "A trap lies across the way. Disarm it, or step on it."
    if _crackles(ctx, tile) and not _crackles(ctx, hero.tile):
        return f"{ctx.grid.kind(tile).name} ahead: a step there will be heard."
    ahead = watching.looks_at(ctx, hero, tile, seen_only=True)
    if ahead and not unseen and not watching.looks_at(ctx, hero, hero.tile, seen_only=True):
        risk = f"{watching.chance(ctx, ahead):.0%} to be noticed at the next step"
        return f"{ahead[0].check.actor.name} is watching the way ahead: {risk}."
    return ""


def look_ahead(ctx: GameContext, tile: Tile) -> list[Actor]:
    """Glances out from the next tile before stepping there. Returns the watchers whom that brings to light.

    The party remembers where they stand and what they cover, so the step need not be taken blind.
    """
    hero = ctx.hero
    looks = [look for look in watching.looks_at(ctx, hero, tile) if not ctx.shown(look.check.actor)]
    if watching.chance(ctx, looks) < cones.REAL_RISK:
        return []
    with positioning.as_if_at([hero], tile):
        watchers = [look.check.actor for look in looks if senses.can_see(ctx, hero, look.check.actor)]
        for watcher in watchers:
            senses.record_sighting(ctx, PARTY, watcher, "sight", notice=True)
    senses.refresh(ctx, hero)
    for watcher in watchers:
        alertness.remember(watcher, met=True)
        cones.note(ctx, watcher, tile)
    return watchers


def _crackles(ctx: GameContext, tile: Tile) -> bool:
    return "crackles" in ctx.grid.kind(tile).marks


def step(ctx: GameContext, tile: Tile) -> bool:
    """Moves the hero one tile, changing places with whoever is there. Returns whether a watcher noticed."""
    hero, left = ctx.hero, ctx.hero.tile
    looks = watching.looks_at_step(ctx, hero, tile)
    if other := sides.occupant(ctx, tile):
        positioning.set_down(ctx, other, hero.tile)
    hero.facing = bearing(hero.tile, tile)
    positioning.set_down(ctx, hero, tile)
    captives.follow_step(ctx, left)
    senses.refresh(ctx, hero)
    noticed = watching.roll(ctx, hero, looks)
    # Humming gear, or the ground underfoot, may be heard even at a walk.
    detection.noise(ctx, hero, noise.of_walking(ctx, hero))
    return noticed
