"""What a save needs in order to be played: its mods, and every content id that it names."""

from collections.abc import Iterator

from game.base.errors import UnknownId
from game.content.library import Content
from game.content.loading import find_mod, load_content
from game.saves.snapshot import Header, SaveError, Snapshot
from game.state.actor import Actor
from game.state.fight import Fight
from game.state.journey import Journey
from game.state.world import World

SHOWN = 5
Named = Iterator[tuple[str, str | None]]  # kinds and ids


def check_mods(header: Header, name: str) -> None:
    for mod, source in header.mods.items():
        try:
            find_mod(source)
        except UnknownId:
            where = "" if source == mod else f" It was last at {source}."
            raise SaveError(f"{name} needs the mod '{mod}', which is missing.{where}") from None


def content_for(snapshot: Snapshot, name: str, at_hand: Content | None) -> Content:
    """Content at hand is used only if it is made of the save's own mods."""
    content = at_hand
    if content is None or list(content.mods) != list(snapshot.header.mods):
        check_mods(snapshot.header, name)
        content = load_content(list(snapshot.header.mods.values()))
    named = dict.fromkeys(_in_world(snapshot.world))
    lost = [f"{kind} '{entry}'" for kind, entry in named if entry and entry not in content.entries(kind)]
    if lost:
        more = f" and {len(lost) - SHOWN} more" if len(lost) > SHOWN else ""
        raise SaveError(f"{name} needs content that no longer exists: {', '.join(lost[:SHOWN])}{more}.")
    return content


def _in_world(world: World) -> Named:
    yield from (("option", option) for option in world.setup.options)
    for actor in world.actors.values():
        yield from _in_actor(actor)
    if world.draft:
        yield "pregen" if world.draft.pregen else "template", world.draft.source
    if world.journey:
        yield from _in_journey(world.journey)
    if world.fight:
        yield from _in_fight(world.fight)


def _in_actor(actor: Actor) -> Named:
    yield actor.kind, actor.origin
    yield "profile", actor.profile
    yield from (("skill", skill) for skill in actor.skills)
    yield from (("power", power) for power in actor.powers)
    yield from (("ability", ability) for ability in actor.abilities)
    yield from (("disadvantage", disadvantage) for disadvantage in actor.disadvantages)
    yield from (("status", status.kind) for status in actor.statuses)
    yield from (("item", item.kind) for item in actor.items)
    yield from (("item", weapon) for weapon in actor.reloads)


def _in_journey(journey: Journey) -> Named:
    camp = journey.camp
    yield "biome", journey.biome
    yield "encounter", journey.meeting
    yield from (("creature", creature) for creature in journey.trackers)
    stock = camp.caravan.stock if camp and camp.caravan else []
    yield from (("item", item.kind) for item in (*journey.spoils, *stock))
    for route in filter(None, (journey.route, *(camp.routes if camp else ()))):
        yield from (("biome", route.biome), ("encounter", route.encounter), ("weather", route.weather))


def _in_fight(fight: Fight) -> Named:
    yield from (("biome", fight.ground.biome), ("light", fight.light), ("weather", fight.weather))
    yield from (("terrain", terrain) for terrain in fight.ground.palette)
    yield from (("faction", side.faction) for side in fight.sides)
    yield from (("item", pile.item.kind) for pile in fight.piles)
    yield from (("status", cloud.status) for cloud in fight.clouds)
