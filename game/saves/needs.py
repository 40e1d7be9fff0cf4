"""What a save needs in order to be played: its mods, and every content id that it names."""

from collections.abc import Iterator

from game.base.errors import UnknownId
from game.content.library import Content
from game.content.loading import find_mod, load_content
from game.saves.snapshot import Header, SaveError, Snapshot
from game.state.actor import Actor
from game.state.campaign import Saga, Task
from game.state.fight import Fight
from game.state.journey import Journey
from game.state.level import Level
from game.state.steps import BattleStep, SceneStep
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
    lost += [
        f"stage '{task.stage}' of the {task.kind} '{task.origin}'"
        for task in (_tasks(snapshot.world.saga) if snapshot.world.saga else ())
        if (quest := (content.quest if task.kind == "quest" else content.contract).get(task.origin))
        and task.stage not in quest.stages
    ]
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
    if world.saga:
        yield from _in_saga(world.saga)
    for step in world.stack:
        for then in (step, *step.then) if isinstance(step, SceneStep) else (step,):
            if isinstance(then, SceneStep):
                yield "event", then.event
            elif isinstance(then, BattleStep):
                yield from (("creature", creature) for creature in (*then.foes, *then.allies))
                yield from (("event", then.won), ("event", then.otherwise))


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


def _tasks(saga: Saga) -> list[Task]:
    return [*saga.tasks.values(), *(task for stall in saga.stalls.values() for task in stall.contracts)]


def _in_saga(saga: Saga) -> Named:
    yield from (("weather", saga.weather), ("ending", saga.ending))
    yield from (("land", land) for land in saga.atlas.palette)
    yield from (("site" if p.kind == "site" else "town", p.origin) for p in saga.atlas.places.values())
    yield from (("faction", faction) for faction in saga.standing)
    yield from (("event", person.favour) for person in saga.people.values())
    yield from (("event", appointment.event) for appointment in saga.agenda)
    yield from (("item", item.kind) for grave in saga.graves for item in grave.items)
    for task in _tasks(saga):
        yield from ((task.kind, task.origin), ("faction", task.faction), ("creature", task.creature))
    for stall in saga.stalls.values():
        yield "feature", stall.feature
        yield from (("item", item.kind) for item in stall.counter.stock)
        yield from _in_actor(stall.recruit) if stall.recruit else ()
    for actor in saga.checkpoint.party if saga.checkpoint else ():
        yield from _in_actor(actor)
    for level in saga.levels.values():
        yield from _in_level(level)


def _in_level(level: Level) -> Named:
    yield "biome", level.ground.biome
    yield from (("terrain", terrain) for terrain in level.ground.palette)
    yield from (("feature", fixture.kind) for fixture in level.fixtures)
    yield from (("creature", creature) for den in level.dens for creature in den.creatures)
    yield from (("item", pile.item.kind) for pile in level.piles)
