"""Rival hunters: people on the same paper, who work through steps of their own on the world's timetable."""

from game.base.streams import Stream
from game.content.schema.campaign.legwork import FactKind, RivalStep
from game.protocol.events import Noted
from game.rules import timetable
from game.rules.campaign import facts, world_map
from game.rules.campaign.story import naming, persons, quests
from game.rules.context import GameContext
from game.rules.hunts import fates, rounds, traits
from game.rules.legwork import clues
from game.rules.timetable import HOUR
from game.state.campaign.dossier import RivalHunter
from game.state.campaign.hunt import LAIR
from game.state.campaign.records import QuestState, Spot
from game.state.timetable import RivalMoves

# The key in `QuestState.spots` of each place that a rival or a piece of legwork can be at.
SPOTS = {"home": "home", "haunt": "lead", "last_seen": "other", "lair": "goal"}


def join_race(ctx: GameContext, task: QuestState) -> None:
    """Deals the rivals of a bounty that has just been taken. A seed deals the same ones on any day."""
    if not clues.has_dossier(ctx, task):
        return
    if "lead" in task.spots:
        world_map.mark(ctx, task.spots["lead"])
    picks = Stream(ctx.world.setup.seed, f"rivals {task.id}")
    kinds = {name: kind for name, kind in ctx.content.rival.items() if kind.act <= task.act}
    for _ in range(min(len(kinds), traits.wanted_of(ctx, task).rivals.value(die=picks.die))):
        name = picks.weighted(list(kinds), [kind.weight for kind in kinds.values()])
        kind = kinds.pop(name)
        person = persons.make(ctx, picks, kind.creature)
        task.roles[f"rival {person.id}"] = person.id
        rival = RivalHunter(person.id, name, ctx.world.minutes)
        clues.hunt_of(task).dossier.rivals.append(rival)
        delay(ctx, task, rival, kind.steps[0].hours)
        ctx.tell(Noted(f"{person.name} holds the same paper.", f"rival.{name}"))


def racing(task: QuestState) -> list[RivalHunter]:
    return [rival for rival in clues.hunt_of(task).dossier.rivals if rounds.is_on(task) and not rival.out]


def find(task: QuestState, person: int | None) -> RivalHunter | None:
    return next((rival for rival in racing(task) if rival.person == person), None)


def step_of(ctx: GameContext, rival: RivalHunter) -> RivalStep:
    steps = ctx.content.rival[rival.kind].steps
    return steps[min(rival.step, len(steps) - 1)]


def known_spot(ctx: GameContext, task: QuestState, rival: RivalHunter) -> Spot | None:
    """Where the rival is, or None if that is a lair which the party has not found."""
    at = step_of(ctx, rival).at
    if at == "lair" and not clues.knows(ctx, task, LAIR):
        return None
    return task.spots.get(SPOTS[at], task.spots["home"])


def strikes_at(ctx: GameContext, rival: RivalHunter) -> int:
    """The minute at which the rival takes the mark, if nothing is done about it."""
    to_come = ctx.content.rival[rival.kind].steps[rival.step + 1 :]
    return rival.until + HOUR * sum(step.hours for step in to_come)


def notes(ctx: GameContext, rival: RivalHunter) -> list[FactKind]:
    """The kinds of fact that the rival has found out so far."""
    return [kind for step in ctx.content.rival[rival.kind].steps[: rival.step + 1] for kind in step.learns]


def delay(ctx: GameContext, task: QuestState, rival: RivalHunter, hours: int) -> None:
    """Has the rival's present step end that much later."""
    moves = RivalMoves(task.id, rival.person)
    rival.until += hours * HOUR
    timetable.cancel(ctx.world, [moves])
    timetable.schedule(ctx.world, rival.until, moves)


def held_back(ctx: GameContext, what: RivalMoves) -> bool:
    """Whether the rival must wait: nobody takes a mark, or walks off, out of a place that the party is in."""
    campaign = facts.campaign_state(ctx)
    task = campaign.tasks.get(what.task)
    if task is None:
        return False
    met = not set(campaign.onstage).isdisjoint((what.person, task.roles["target"]))
    return met or (campaign.inside is not None and campaign.inside == task.spots["goal"].place)


def move_on(ctx: GameContext, what: RivalMoves) -> None:
    """Ends a rival's step. After the last one, the mark is theirs."""
    task = facts.campaign_state(ctx).tasks.get(what.task)
    rival = find(task, what.person) if task and task.hunt else None
    if task is None or rival is None:
        return
    kind, name = ctx.content.rival[rival.kind], persons.name_of(ctx, rival.person)
    if step_of(ctx, rival).warns and not clues.hunt_of(task).warned:
        ctx.tell(Noted(f"{name} has been asking too loudly.", f"rival.{rival.kind}"))
        fates.warn(ctx, task)
    if rival.step + 1 >= len(kind.steps):
        ctx.tell(Noted(naming.fill(ctx, kind.takes.replace("{person}", name), task), warning=True))
        quests.finish(ctx, task, "failed")
        return
    rival.step += 1
    delay(ctx, task, rival, step_of(ctx, rival).hours)
    if rival.step + 1 == len(kind.steps):
        mark, hours = persons.name_of(ctx, task.roles["target"]), step_of(ctx, rival).hours
        ctx.tell(Noted(f"{name} has found the lair, and will have {mark} in {hours} hours.", warning=True))


def after_fight(ctx: GameContext, won: bool) -> None:
    """A rival who has been beaten gives up the paper, and their notes with it."""
    for task in clues.bounties(ctx):
        for rival in racing(task):
            actor = ctx.world.actors.get(rival.person)
            if actor and (won or actor.gone == "dead"):
                rival.out = True
                ctx.tell(Noted(f"{actor.name} is out of the race."))
                for fact in clues.unknown(ctx, task, notes(ctx, rival) if won else ()):
                    clues.learn(ctx, task, fact)
