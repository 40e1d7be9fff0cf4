"""Finds every field in a world that holds a content id, so that loading can check and rename the ids."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import force_setattr

from game.state.campaign.records import CampaignState, QuestState, SceneCast
from game.state.characters.actor import Actor
from game.state.map.level import Level
from game.state.map.local_map import LocalMap
from game.state.modes.journey import Journey
from game.state.steps import BattleStep, PhaseStep, SceneStep
from game.state.world import World


class IdField(NamedTuple):
    """A record's field that holds content ids: one id, a list of ids, a dict keyed by ids, or None."""

    kind: str
    record: Any
    field: str
    needed: bool = True
    """Whether the content must still exist. False for history, which may name content that is gone."""

    @property
    def ids(self) -> list[str]:
        value = getattr(self.record, self.field)
        return [value] if value and isinstance(value, str) else list(value or ())

    def rename(self, new: dict[str, str]) -> None:
        value = getattr(self.record, self.field)
        if isinstance(value, str):
            value = new.get(value, value)
        elif isinstance(value, dict):
            value = {new.get(name, name): inner for name, inner in value.items()}
        else:
            value = type(value)(new.get(name, name) for name in value)
        force_setattr(self.record, self.field, value)


IdFields = Iterator[IdField]


def _field_of_each(kind: str, records: Any, field: str) -> IdFields:
    """The same field of each of several records."""
    return (IdField(kind, record, field) for record in records if record is not None)


def _fields_of(record: object, **kinds: str) -> IdFields:
    """Several fields of one record, given as field="content kind"."""
    return (IdField(kind, record, field) for field, kind in kinds.items())


def id_fields(world: World) -> IdFields:
    """Yields every field in the world that holds content ids."""
    yield from _fields_of(world.setup, options="option")
    if world.setup.arena:
        yield from _fields_of(world.setup.arena, lesson="lesson")
    for actor in world.actors.values():
        yield from _in_actor(actor)
    if world.draft:
        yield from _fields_of(world.draft, source="pregen" if world.draft.pregen else "template")
    if world.journey:
        yield from _in_journey(world.journey)
    if world.map:
        yield from _in_fight(world.map)
    if world.campaign:
        yield from _in_campaign(world.campaign)
    for step in world.stack:
        if isinstance(step, PhaseStep):
            yield IdField("status", step, "ageing", False)
        for then in (step, *step.then) if isinstance(step, SceneStep) else (step,):
            if isinstance(then, SceneStep | BattleStep):
                yield from _in_cast(then.cast)
            if isinstance(then, SceneStep):
                # The open scene's event may be missing: loading then closes the scene.
                yield IdField("event", then, "event", needed=then is not world.stack[-1])
            elif isinstance(then, BattleStep):
                yield from _fields_of(
                    then, foes="creature", allies="creature", won="event", otherwise="event"
                )


def _in_actor(actor: Actor) -> IdFields:
    yield from _fields_of(actor, origin=actor.kind, profile="profile", skills="skill", powers="power")
    yield from _fields_of(actor, abilities="ability", disadvantages="disadvantage", reloads="item")
    yield from _field_of_each("status", actor.statuses, "kind")
    yield from _field_of_each("item", actor.items, "kind")


def _in_journey(journey: Journey) -> IdFields:
    camp = journey.camp
    yield from _fields_of(journey, biome="biome", meeting="encounter", trackers="creature")
    stock = camp.caravan.stock if camp and camp.caravan else []
    yield from _field_of_each("item", (*journey.spoils, *stock), "kind")
    for route in filter(None, (journey.route, *(camp.routes if camp else ()))):
        yield from _fields_of(route, biome="biome", encounter="encounter", weather="weather")


def _in_fight(local_map: LocalMap) -> IdFields:
    yield from _fields_of(local_map, light="light", weather="weather")
    yield from _fields_of(local_map.ground, biome="biome", palette="terrain")
    yield from _field_of_each("faction", local_map.sides, "faction")
    yield from _field_of_each("item", (pile.item for pile in local_map.piles), "kind")
    yield from _field_of_each("status", local_map.clouds, "status")


def all_quests(campaign: CampaignState) -> list[QuestState]:
    """Every quest and contract in the campaign, including contracts that are only on offer."""
    return [
        *campaign.tasks.values(),
        *(task for stall in campaign.stalls.values() for task in stall.contracts),
    ]


def _in_cast(cast: SceneCast) -> IdFields:
    yield from (IdField("faction", cast, "faction"), IdField("event", cast, "event", False))


def _in_campaign(campaign: CampaignState) -> IdFields:
    yield from _fields_of(campaign, weather="weather", ending="ending", standing="faction")
    yield from (IdField("event", campaign, "dealt", False), IdField("pregen", campaign, "played", False))
    yield IdField("encounter", campaign, "last_met", False)
    yield from _fields_of(campaign.atlas, palette="land")
    for place in campaign.atlas.places.values():
        yield from _fields_of(place, origin="site" if place.kind == "site" else "town")
    yield from _field_of_each("event", campaign.people.values(), "favour")
    yield from _field_of_each("event", campaign.agenda, "event")
    for cast in filter(None, (campaign.cast, *(appointment.cast for appointment in campaign.agenda))):
        yield from _in_cast(cast)
    yield from _field_of_each("item", (item for grave in campaign.graves for item in grave.items), "kind")
    for grave in campaign.graves:
        yield from _fields_of(grave, reloads="item")
    for task in all_quests(campaign):
        yield from _fields_of(task, origin=task.kind, faction="faction", creature="creature")
    for stall in campaign.stalls.values():
        yield from _fields_of(stall, feature="feature")
        yield from _field_of_each("item", stall.counter.stock, "kind")
        yield from _in_actor(stall.recruit) if stall.recruit else ()
    for actor in campaign.checkpoint.party if campaign.checkpoint else ():
        yield from _in_actor(actor)
    for level in campaign.levels.values():
        yield from _in_level(level)


def _in_level(level: Level) -> IdFields:
    yield from _fields_of(level.ground, biome="biome", palette="terrain")
    yield from _field_of_each("feature", level.fixtures, "kind")
    yield from _field_of_each("creature", level.dens, "creatures")
    yield from _field_of_each("item", (pile.item for pile in level.piles), "kind")
