"""Quests and contracts: generating one, advancing it and finishing it. A "task" is either of the two."""

import math
from typing import Literal

from game.base.geometry import Tile, span
from game.base.streams import Stream
from game.base.words import signed
from game.content.schema.campaign.story import Quest, Stage
from game.protocol.events import Noted
from game.rules import timetable
from game.rules.campaign import facts, world_map
from game.rules.campaign.story import naming, persons
from game.rules.companions import alone, roster
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.hunts import drawing, traits, verdicts
from game.rules.items import finds, inventory_actions
from game.state.campaign.records import QuestState, SceneCast, Spot
from game.state.map.level import Level, MapObject
from game.state.timetable import Deadline


def quest_of(ctx: GameContext, task: QuestState) -> Quest:
    return ctx.content.quest[task.origin] if task.kind == "quest" else ctx.content.contract[task.origin]


def stage_of(ctx: GameContext, task: QuestState) -> Stage:
    """The present stage. One at a lair that has yet to be found leads to where the mark was last seen."""
    stage = quest_of(ctx, task).stages[task.stage]
    if stage.at == "goal" and (goal := traits.trail_goal(ctx, task)):
        return stage.model_copy(update={"goal": goal, "at": "other", "inside": False})
    return stage


def under_way(ctx: GameContext) -> list[QuestState]:
    return [task for task in facts.campaign_state(ctx).tasks.values() if task.result is None]


def cast_of(task: QuestState) -> SceneCast:
    return SceneCast(person=task.roles["patron"], task=task.id, faction=task.faction)


def way_of(ctx: GameContext, quest: Quest, spots: dict[str, Spot]) -> list[Tile]:
    """Returns the party's cell, followed by the cell of each stage that has a place."""
    stops = (spots[stage.at].cell for stage in quest.stages.values() if stage.at)
    return [facts.campaign_state(ctx).cell, *stops]


def length(way: list[Tile]) -> float:
    return math.fsum(map(span, way, way[1:]))


def generate_quest(
    ctx: GameContext, kind: Literal["quest", "contract"], name: str, picks: Stream
) -> QuestState:
    """Generates a quest's places, people and reward, without starting it."""
    campaign, place = facts.campaign_state(ctx), facts.here(ctx)
    quest: Quest = ctx.content.quest[name] if kind == "quest" else ctx.content.contract[name]
    spots = {"home": Spot(campaign.cell, place.id if place else None)}
    busy = tuple(spot for task in under_way(ctx) for role, spot in task.spots.items() if role != "home")
    for role, where in quest.places.items():
        taken = (*spots.values(), *busy) if where.tag is None and where.near is None else ()
        if any(stage.inside and stage.at == role for stage in quest.stages.values()):
            taken += _searched_sites(ctx)
        spots[role] = world_map.find(ctx, where, picks, taken, spots[where.near].cell if where.near else None)
    way = way_of(ctx, quest, spots)
    danger = max(facts.danger_at(ctx, cell) for cell in way)
    names = {"danger": danger, "act": campaign.act, "distance": round(length(way))}
    targets = quest.targets[min(campaign.act, len(quest.targets)) - 1] if quest.targets else []
    town = facts.town_of(ctx, place)
    patron, name_of_target = persons.make(ctx, picks), persons.unused_name(ctx, picks)
    target = persons.roll_up(ctx, picks.pick(targets) if targets else None, name_of_target)
    persons.keep(ctx, target)
    roles = {"patron": patron.id, "target": target.id}
    if ward := quest.ward:
        roles["ward"] = persons.make(ctx, picks, ward.creature, woman=ward.woman).id
    task = QuestState(
        *(ctx.world.new_id(), kind, name),
        stage=next(iter(quest.stages)),
        spots=spots,
        faction=quest.faction or (town.faction if town else None),
        roles=roles,
        danger=danger,
        reward=round(quest.reward.value(names.__getitem__, picks.die), -1),
        xp=quest.xp.value(names.__getitem__),
        act=campaign.act,
    )
    if kind == "contract" and (wanted := ctx.content.contract[name].mark):
        drawing.cast(ctx, task, wanted, picks)
    # A contract is read on its board before it is taken.
    chart_places_named(ctx, task, quest.name, quest.text, stage_of(ctx, task).goal)
    return task


def cast_missing_mark(ctx: GameContext, task: QuestState) -> None:
    """Gives its mark to a contract that was drawn up before the content had one for it."""
    wanted = ctx.content.contract[task.origin].mark if task.kind == "contract" else None
    if wanted is None or task.hunt or task.fate != "at_large" or not stage_of(ctx, task).if_beaten:
        return
    picks, targets = Stream(ctx.world.setup.seed, f"mark {task.id}"), quest_of(ctx, task).targets
    if persons.quarry(ctx, task) is None:
        task.roles["target"] = persons.make(
            ctx, picks, picks.pick(targets[min(task.act, len(targets)) - 1])
        ).id
    # Someone who is in a fight already is left to finish it.
    if task.roles["target"] not in ctx.world.actors:
        drawing.cast(ctx, task, wanted, picks)


def _searched_sites(ctx: GameContext) -> tuple[Spot, ...]:
    """The sites whose heart the party has seen, where nobody can have been hiding all along."""
    campaign, found = facts.campaign_state(ctx), []
    for key, level in campaign.levels.items():
        hearts = [f for f in level.fixtures if ctx.content.feature[f.kind].role == "heart"]
        if any(level.seen[heart.tile] for heart in hearts):
            place = campaign.atlas.places[int(key.partition("/")[0])]
            found.append(Spot(place.cell, place.id))
    return tuple(found)


def _pass_over_searched_site(ctx: GameContext, task: QuestState, stage: Stage) -> None:
    """If the trail newly leads into a site that the party has searched meanwhile, it leads on to another."""
    if not (stage.inside and stage.at) or stage_of(ctx, task).at == stage.at or task.hunt:
        return
    old, searched = task.spots[stage.at], _searched_sites(ctx)
    if old in searched:
        new = world_map.find(ctx, quest_of(ctx, task).places[stage.at], ctx.stream("story"), searched)
        if new not in searched:
            task.spots[stage.at] = new
            there, onward = naming.spot_name(ctx, old), naming.spot_name(ctx, new)
            ctx.tell(Noted(f"You have searched {there} already. The trail leads on to {onward}."))


def chart_places_named(ctx: GameContext, task: QuestState, *texts: str) -> None:
    """Puts on the party's chart each of the task's places that these texts name."""
    named = naming.placeholders(*texts)
    for role, spot in task.spots.items():
        if role in named and spot.place is not None:
            world_map.mark(ctx, spot)


def take_on(ctx: GameContext, task: QuestState) -> None:
    facts.campaign_state(ctx).tasks[task.id] = task
    cast_missing_mark(ctx, task)
    if task.kind == "contract":
        task.due = ctx.world.day + ctx.content.contract[task.origin].days
        timetable.schedule(ctx.world, timetable.end_of_day(task.due), Deadline(task.id))
    advance(ctx, task, task.stage)


def start(ctx: GameContext, name: str) -> None:
    """Starts a quest unless it is already under way.

    Each quest has its own random stream, so that one seed gives it the same places and names every time.
    """
    if all(task.origin != name or task.kind != "quest" for task in under_way(ctx)):
        campaign = facts.campaign_state(ctx)
        task = generate_quest(ctx, "quest", name, Stream(ctx.world.setup.seed, f"quest {name}"))
        take_on(ctx, task)
        # If the tracked quest has just ended and started this one, track this one instead.
        if (ended := facts.scene_quest(ctx)) and ended.result and ended.id == campaign.tracked:
            campaign.tracked = task.id


def by_urgency(ctx: GameContext) -> list[QuestState]:
    """Returns every quest, the most urgent first and the finished ones last.

    Contracts lead, newest first, because they expire. Next come quests with a place to go, and among those
    this act's story comes first.
    """
    threads = roster.personal_quests(ctx.content)
    tasks = list(facts.campaign_state(ctx).tasks.values())

    def urgency(task: QuestState) -> tuple[int, ...]:
        recency = 1 + tasks.index(task) if task.kind == "contract" else 0
        return task.result is not None, -recency, not spot_of(ctx, task), task.origin in threads, -task.act

    return sorted(tasks, key=urgency)


def advance(ctx: GameContext, task: QuestState, stage: str) -> None:
    if task.result is None and stage in quest_of(ctx, task).stages:
        quest = quest_of(ctx, task)
        if stage != task.stage:
            _pass_over_searched_site(ctx, task, quest.stages[stage])
        task.stage, task.prompted = stage, False
        chart_places_named(ctx, task, quest.name, quest.text, quest.stages[stage].goal)
        if spot := spot_of(ctx, task):
            world_map.mark(ctx, spot)
        ctx.tell(Noted(f"{title(ctx, task)}: {goal(ctx, task)}"))


def finish(
    ctx: GameContext, task: QuestState, result: Literal["done", "failed", "dropped"], pay: int = 100
) -> None:
    campaign = facts.campaign_state(ctx)
    if task.result is not None:
        return
    task.result = result
    persons.drop_forgotten(ctx)
    done = result == "done"
    if done:
        verdicts.tell(ctx, task)
    if task.faction and (standing := verdicts.standing(ctx, task, done)):
        change_standing(ctx, task.faction, standing)
    if not done:
        ending = "has failed" if result == "failed" else "is given up"
        ctx.tell(Noted(f"{title(ctx, task)} {ending}.", loss=True))
        return
    credits = verdicts.pay(ctx, task, pay)
    ctx.hero.credits += credits
    award(ctx, task.xp, tell=False)
    rewards = []
    if credits:
        rewards.append(f"{credits}C")
    if task.xp:
        rewards.append(f"{alone.xp_earned(ctx, task.xp)} XP")
    earned = " and ".join(rewards)
    ctx.tell(Noted(f"{title(ctx, task)} is done" + (f": {earned}." if earned else ".")))
    for prize in finds.prizes(ctx, "reward"):
        inventory_actions.give(ctx, prize)
    campaign.tension = 0


def award(ctx: GameContext, xp: int, tell: bool = True) -> None:
    """Gives XP to the hero, and a share of it to each companion."""
    share = math.ceil(xp * facts.campaign_rules(ctx).companion_xp_percent / 100)
    xp = alone.xp_earned(ctx, xp)
    for actor in ctx.party:
        actor.xp = max(0, actor.xp + (xp if actor is ctx.hero else share))
    facts.campaign_state(ctx).rewarded = True
    if tell and xp > 0:
        ctx.tell(Noted(f"You earn {xp} XP."))
    elif tell and xp < 0:
        ctx.tell(Noted(f"You lose {-xp} XP.", loss=True))


def change_standing(ctx: GameContext, faction: str, amount: int) -> None:
    campaign, most = facts.campaign_state(ctx), facts.campaign_rules(ctx).max_standing
    campaign.standing[faction] = max(-most, min(most, campaign.standing.get(faction, 0) + amount))
    name = ctx.content.faction[faction].name
    ctx.tell(Noted(f"Standing with {name}: {signed(amount)}.", f"faction.{faction}", loss=amount < 0))


def spot_of(ctx: GameContext, task: QuestState) -> Spot | None:
    role = stage_of(ctx, task).at
    return task.spots[role] if role else None


def title(ctx: GameContext, task: QuestState) -> str:
    return naming.fill(ctx, quest_of(ctx, task).name, task)


def goal(ctx: GameContext, task: QuestState) -> str:
    return naming.fill(ctx, stage_of(ctx, task).goal, task)


def ready(ctx: GameContext, task: QuestState) -> bool:
    """Whether the conditions of the quest's current stage hold, wherever the party is."""
    with facts.using_cast(ctx, cast_of(task)):
        return Scope(ctx, ctx.hero).unmet(stage_of(ctx, task).when) is None


def playable_here(ctx: GameContext, inside: bool = False) -> list[QuestState]:
    """The quests whose next scene can be played where the party is."""
    cell = facts.campaign_state(ctx).cell
    return [
        task
        for task in under_way(ctx)
        if stage_of(ctx, task).inside == inside
        and not (stage_of(ctx, task).at == "other" and traits.trail_goal(ctx, task))
        and ((spot := spot_of(ctx, task)) is None or facts.cell_of(ctx, spot) == cell)
        and ready(ctx, task)
    ]


def waiting_at(ctx: GameContext, level: Level, fixture: MapObject) -> QuestState | None:
    """The quest whose scene is dealt at a map object: at its stage's thing, or else at the site's heart."""
    for task in playable_here(ctx, inside=True):
        things = [each for each in level.fixtures if each.kind == stage_of(ctx, task).thing]
        if fixture in things or (not things and ctx.content.feature[fixture.kind].role == "heart"):
            return task
    return None
