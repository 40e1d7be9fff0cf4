"""Quests and contracts: casting one, moving it on and closing it."""

import math
from typing import Literal

from game.base.geometry import Tile, span
from game.base.streams import Stream
from game.base.words import signed
from game.content.schema.story import Quest, Stage
from game.protocol.events import Noted
from game.rules.campaign import charts, facts, naming
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.state.campaign import Cast, Spot, Task


def quest_of(table: Table, task: Task) -> Quest:
    return table.content.quest[task.origin] if task.kind == "quest" else table.content.contract[task.origin]


def stage_of(table: Table, task: Task) -> Stage:
    return quest_of(table, task).stages[task.stage]


def under_way(table: Table) -> list[Task]:
    return [task for task in facts.saga_of(table).tasks.values() if task.result is None]


def cast_of(task: Task) -> Cast:
    return Cast(person=task.patron, art=task.creature or "", task=task.id, faction=task.faction)


def way_of(table: Table, quest: Quest, spots: dict[str, Spot]) -> list[Tile]:
    """From here through each of its stages."""
    stops = (spots[stage.at].cell for stage in quest.stages.values() if stage.at)
    return [facts.saga_of(table).cell, *stops]


def length(way: list[Tile]) -> float:
    return math.fsum(map(span, way, way[1:]))


def draw_up(
    table: Table, kind: Literal["quest", "contract"], name: str, picks: Stream, *posted: Task
) -> Task:
    saga, place = facts.saga_of(table), facts.here(table)
    quest: Quest = table.content.quest[name] if kind == "quest" else table.content.contract[name]
    spots = {"home": Spot(saga.cell, place.id if place else None)}
    busy = tuple(spot for task in under_way(table) for role, spot in task.spots.items() if role != "home")
    for role, where in quest.places.items():
        spots[role] = charts.find(table, where, picks, (*spots.values(), *busy) if where.tag is None else ())
    way = way_of(table, quest, spots)
    danger = max(facts.danger_at(table, cell) for cell in way)
    names = {"danger": danger, "act": saga.act, "distance": round(length(way))}
    targets = quest.targets[min(saga.act, len(quest.targets)) - 1] if quest.targets else []
    town = facts.town_of(table, place)
    named = [each for task in posted for each in (task.patron, task.target)]
    patron = naming.stranger(table, picks, *named)
    return Task(
        *(table.world.new_id(), kind, name),
        stage=next(iter(quest.stages)),
        spots=spots,
        faction=quest.faction or (town.faction if town else None),
        patron=patron,
        target=naming.stranger(table, picks, patron, *named),
        creature=picks.pick(targets) if targets else None,
        danger=danger,
        reward=round(quest.reward.value(names.__getitem__, picks.die), -1),
        xp=quest.xp.value(names.__getitem__),
        act=saga.act,
    )


def take_on(table: Table, task: Task) -> None:
    facts.saga_of(table).tasks[task.id] = task
    if task.kind == "contract":
        task.due = table.world.day + table.content.contract[task.origin].days
    advance(table, task, task.stage)


def start(table: Table, name: str) -> None:
    """A story is cast from its own stream, so that one seed gives it the same places and names every time."""
    if all(task.origin != name or task.kind != "quest" for task in under_way(table)):
        saga = facts.saga_of(table)
        task = draw_up(table, "quest", name, Stream(table.world.setup.seed, f"quest {name}"))
        take_on(table, task)
        # One part of a story hands the goal on to the next.
        if (ended := facts.task_in_hand(table)) and ended.result and ended.id == saga.tracked:
            saga.tracked = task.id


def by_urgency(table: Table) -> list[Task]:
    """Contracts lapse, so they lead, newest first; then what has a place to go, this act's story first."""
    threads = facts.figures_of(table).threads.values()
    tasks = list(facts.saga_of(table).tasks.values())

    def urgency(task: Task) -> tuple[int, ...]:
        recency = 1 + tasks.index(task) if task.kind == "contract" else 0
        return task.result is not None, -recency, not spot_of(table, task), task.origin in threads, -task.act

    return sorted(tasks, key=urgency)


def advance(table: Table, task: Task, stage: str) -> None:
    if task.result is None and stage in quest_of(table, task).stages:
        task.stage, task.prompted = stage, False
        if spot := spot_of(table, task):
            charts.mark(table, spot)
        table.tell(Noted(f"{title(table, task)}: {goal(table, task)}"))


def finish(table: Table, task: Task, result: Literal["done", "failed", "dropped"], pay: int = 100) -> None:
    saga = facts.saga_of(table)
    if task.result is not None:
        return
    task.result = result
    done = result == "done"
    if task.kind == "contract" and task.faction:
        change_standing(table, task.faction, facts.figures_of(table).contract_standing * (1 if done else -1))
    if not done:
        ending = "has failed" if result == "failed" else "is given up"
        table.tell(Noted(f"{title(table, task)} {ending}.", loss=True))
        return
    credits = task.reward * pay // 100
    table.hero.credits += credits
    award(table, task.xp, tell=False)
    earned = " and ".join([f"{credits}C"] * bool(credits) + [f"{task.xp} XP"] * bool(task.xp))
    table.tell(Noted(f"{title(table, task)} is done" + (f": {earned}." if earned else ".")))
    saga.tension = 0


def award(table: Table, xp: int, tell: bool = True) -> None:
    share = math.ceil(xp * facts.figures_of(table).companion_xp_percent / 100)
    for actor in table.party:
        actor.xp = max(0, actor.xp + (xp if actor is table.hero else share))
    facts.saga_of(table).rewarded = True
    if tell and xp > 0:
        table.tell(Noted(f"You earn {xp} XP."))
    elif tell and xp < 0:
        table.tell(Noted(f"You lose {-xp} XP.", loss=True))


def change_standing(table: Table, faction: str, amount: int) -> None:
    saga, most = facts.saga_of(table), facts.figures_of(table).max_standing
    saga.standing[faction] = max(-most, min(most, saga.standing.get(faction, 0) + amount))
    name = table.content.faction[faction].name
    table.tell(Noted(f"Standing with {name}: {signed(amount)}.", f"faction.{faction}", loss=amount < 0))


def spot_of(table: Table, task: Task) -> Spot | None:
    role = stage_of(table, task).at
    return task.spots[role] if role else None


def title(table: Table, task: Task) -> str:
    return naming.fill(table, quest_of(table, task).name, task)


def goal(table: Table, task: Task) -> str:
    return naming.fill(table, stage_of(table, task).goal, task)


def ready(table: Table, task: Task) -> bool:
    """Whether nothing but getting there stands before its next scene."""
    with facts.about(table, cast_of(task)):
        return Scope(table, table.hero).unmet(stage_of(table, task).when) is None


def at_hand(table: Table, inside: bool = False) -> list[Task]:
    """The quests whose next scene can be played where the party is."""
    cell = facts.saga_of(table).cell
    return [
        task
        for task in under_way(table)
        if stage_of(table, task).inside == inside
        and ((spot := spot_of(table, task)) is None or facts.cell_of(table, spot) == cell)
        and ready(table, task)
    ]
