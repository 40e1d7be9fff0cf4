"""How far a running game has got, as its save needs to know: for the header, and to time snapshots."""

from game.base.version import VERSION
from game.content.library import Content
from game.protocol.prompts import Creating, Over
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.saves import mod_places
from game.saves.archive import FORMAT, Header
from game.saves.versions import Versions


def versions_of(content: Content) -> Versions:
    return Versions(VERSION, content.versions)


def hero_is_dead(ctx: GameContext) -> bool:
    return bool(ctx.world.party) and ctx.hero.gone == "dead"


def header(ctx: GameContext, began_with: Versions, by_bot: bool) -> Header:
    """The part of a save that a list of saves can show without opening the rest."""
    world = ctx.world
    return Header(
        format=FORMAT,
        version=VERSION,
        mods=mod_places.without_paths(ctx.content.mods),
        character=ctx.hero.name if world.party else "",
        art=ctx.hero.art if world.party else "",
        place=_place_name(ctx),
        day=world.day,
        mode=world.setup.mode,
        mod_versions=ctx.content.versions,
        began_with=None if began_with == versions_of(ctx.content) else began_with,
        by_bot=by_bot,
    )


def _place_name(ctx: GameContext) -> str:
    world = ctx.world
    if world.campaign:
        return (facts.here(ctx) or facts.land_at(ctx, world.campaign.cell)).name
    biome = world.map.ground.biome if world.map else world.journey.biome if world.journey else None
    return ctx.content.biome[biome].name if biome else ""


def stretch(ctx: GameContext) -> tuple[object, ...]:
    """A value that changes at each natural break in play, such as a new map or day."""
    world = ctx.world
    return (
        isinstance(ctx.prompt, Creating | Over),
        world.map.ground.seed if world.map else None,
        world.road.leg if world.road else None,
        world.campaign.cell if world.campaign else None,
        world.day,
    )
