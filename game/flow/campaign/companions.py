"""Keeps the story in step with the party's named companions."""

from game.flow.campaign import narrator
from game.rules import timetable
from game.rules.campaign import facts
from game.rules.campaign.story import quests
from game.rules.companions import alone, hiring, limits, roster
from game.rules.context import GameContext
from game.state.campaign.records import Acquaintance, SceneCast
from game.state.steps import RoamStep
from game.state.words import ContentText


def review(ctx: GameContext) -> None:
    """Runs between steps, since a party changes in many ways: death, desertion, a checkpoint, a successor.

    A companion is in the journal, under their id, for just as long as they are in the party.
    """
    world, campaign = ctx.world, ctx.world.campaign
    if campaign is None or not world.party or (world.map and world.map.fight):
        return
    present = roster.in_party(ctx)
    for name in [role for role in campaign.people if role in ctx.content.companion and role not in present]:
        del campaign.people[name]
        if task := hiring.quest_of(ctx, name):
            _cancel_scenes(ctx, task.id)
            quests.finish(ctx, task, "dropped")
    for name, actor in present.items():
        if name not in campaign.people:
            campaign.people[name] = Acquaintance(actor.id, ContentText("companion", name, ("want",)))
            alone.end(ctx)
        if limits.has_had_enough(ctx, name) and isinstance(world.stack[-1], RoamStep) and ctx.hero.conscious:
            _part(ctx, name)


def _cancel_scenes(ctx: GameContext, task: int) -> None:
    """If they are hired again, their story begins afresh, so nothing of this telling may be left to come."""
    campaign = facts.campaign_state(ctx)
    campaign.agenda = [due for due in campaign.agenda if due.cast.task != task]
    timetable.cancel(ctx.world, [due for due in timetable.scenes_to_come(ctx.world) if due.cast.task == task])


def _part(ctx: GameContext, name: str) -> None:
    actor, task = hiring.meet(ctx, name), hiring.quest_of(ctx, name)
    hiring.let_go(ctx, actor)
    if task:
        # One who turns on the hero is fought as the quest's target.
        task.roles["target"], task.fate = actor.id, "at_large"
    cast = SceneCast(person=actor.id, task=task.id if task else None)
    narrator.play(ctx, ctx.content.companion[name].line.parting, cast)
