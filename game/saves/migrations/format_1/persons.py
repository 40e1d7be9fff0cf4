"""Format 1 knew the story's people only by name. Each name becomes one actor, who is kept offstage."""

from collections.abc import Iterator
from typing import Any

import msgspec

from game.content.schema.campaign.story import Quest
from game.protocol.setup import Setup
from game.rules.campaign.story import persons
from game.rules.context import GameContext
from game.saves.migrations.documents import OldSave
from game.state.world import World

Raw = dict[str, Any]


def migrate(save: OldSave) -> None:
    """This runs after every change to an actor, since the actors that it makes already have today's shape."""
    world, campaign = save.world, save.world["campaign"]
    if not campaign:
        return
    campaign["offstage"], campaign["onstage"] = {}, []
    people = _PeopleByName(save)
    posted = [task for stall in campaign["stalls"].values() for task in stall["contracts"]]
    steps = list(_steps(world["stack"]))
    for step in steps:
        task = campaign["tasks"].get(str(step["cast"]["task"]))
        if task and str(step.get("quarry")) in world["actors"]:
            people.ids[task["target"]] = step["quarry"]
            campaign["onstage"].append(step["quarry"])
    for task in (*campaign["tasks"].values(), *posted):
        family = task["patron"].rpartition(" ")[2]
        task["roles"] = {
            "patron": people.id_of(task.pop("patron")),
            "target": people.id_of(task.pop("target"), creature=task.pop("creature")),
        }
        quest = save.content.entries(task["kind"]).get(task["origin"])
        if isinstance(quest, Quest) and quest.ward:
            # Format 1 had no such person. They take their patron's second name.
            rules = save.content.campaign
            fitting = [n for n in rules.names if quest.ward.woman in (None, n in rules.womens_names)]
            first = next(n for n in fitting if f"{n} {family}" not in people.ids)
            task["roles"]["ward"] = people.id_of(f"{first} {family}", quest.ward.creature)
    for known in campaign["people"].values():
        known["person"] = people.id_of(known.pop("name"), art=known.pop("art"))
    for holder in (campaign, *campaign["agenda"], *steps):
        if cast := holder["cast"]:
            cast["person"] = people.id_of(cast["person"], art=cast["art"]) if cast["person"] else None
    world["last_id"] = people.ctx.world.last_id


def _steps(steps: list[Raw]) -> Iterator[Raw]:
    """Yields the steps that have a cast."""
    for step in steps:
        if "cast" in step:
            yield step
        yield from _steps(step.get("then", []))


class _PeopleByName:
    def __init__(self, save: OldSave) -> None:
        self.world, self.content = save.world, save.content
        setup = Setup(seed=save.world["setup"]["seed"])
        self.ctx = GameContext(World(setup, last_id=save.world["last_id"]), save.content)
        self.ids: dict[str, int] = {}

    def id_of(self, name: str, creature: str | None = None, art: str = "") -> int:
        """Returns the id of the actor with this name, whom it makes the first time."""
        if name not in self.ids:
            kind = creature or art
            kind = self.content.renamed.get(("creature", kind), kind)
            if kind in self.content.creature:
                actor = persons.roll_up(self.ctx, kind, name)
            else:
                actor = persons.roll_up(self.ctx, None, name, art)
                # A creature that is gone keeps its id, so that loading names what is missing.
                actor.origin = creature or actor.origin
            stored = {
                "actor": msgspec.json.decode(msgspec.json.encode(actor)),
                "since": self.world["minutes"],
            }
            self.world["campaign"]["offstage"][str(actor.id)] = stored
            self.ids[name] = actor.id
        return self.ids[name]
