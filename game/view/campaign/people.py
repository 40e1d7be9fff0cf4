"""Builds the views of the story's people: in the journal, in a quest, in a scene and with the party."""

from collections.abc import Iterator

from game.base.geometry import Tile, adjacent
from game.protocol import commands as do
from game.rules.campaign import facts, legality
from game.rules.campaign.story import casting, naming, persons, quests, wards
from game.rules.companions import roster
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.hunts import fates
from game.rules.people import attendants
from game.rules.towns import townsfolk
from game.state.campaign.records import QuestState
from game.state.characters.actor import Actor
from game.state.map.level import MapObject
from game.view.campaign.records import Likeness, PersonView, WardView
from game.view.offers import offer


def likeness(actor: Actor, part: str = "") -> Likeness:
    return Likeness(actor.name, actor.art, actor.face, part)


def acquaintances(ctx: GameContext) -> Iterator[PersonView]:
    for role, known in facts.campaign_state(ctx).people.items():
        if actor := persons.find(ctx, known.person):
            note, favour = naming.told(ctx, known.note), None
            if actor.gone == "dead":
                note = f"Dead. {note}"
            elif known.favour:
                favour = offer(ctx, "Call in the favour", do.CallFavour(role), "quest")
            yield PersonView(actor.name, note, actor.art, favour, actor.face)


def of_quest(ctx: GameContext, task: QuestState) -> tuple[Likeness, ...]:
    """The people whom a quest's page names, and whoever it puts in the party's care."""
    quest, stage = quests.quest_of(ctx, task), quests.stage_of(ctx, task)
    named = naming.placeholders(quest.name, quest.text, stage.goal) | {stage.follows, stage.captive}
    found = ((role, persons.in_role(ctx, task, role)) for role in task.roles if role in named)
    # A companion, or someone from the hero's past, is a patron only in name.
    personal = task.kind == "quest" and task.origin in roster.personal_quests(ctx.content)
    return tuple(likeness(actor, "" if personal else role) for role, actor in found if actor)


def in_scene(ctx: GameContext) -> Likeness | None:
    """Whoever or whatever the current scene pictures. It has a name only if the scene gives one."""
    cast = facts.campaign_state(ctx).cast
    if cast is None or not cast.art:
        return None
    if cast.shown is None and (stall := legality.open_stall(ctx)):
        counter_art = ctx.content.feature[stall.feature].art or stall.feature
        if cast.art == counter_art and (behind_it := keeper(ctx, stall.feature)):
            return behind_it
    actor, event = persons.find(ctx, cast.shown), ctx.content.event.get(cast.event)
    if actor is None or event is None:
        return Likeness("", cast.art, casting.face_of_extra(ctx, cast))
    introduced = event.person or event.character or cast.task or "person" in event.placeholders
    introduced = introduced or actor is attendants.person_of(ctx, cast.fixture)
    return Likeness(actor.name if introduced else "", actor.art, actor.face)


def keeper(ctx: GameContext, shop: str) -> Likeness | None:
    """Who stands behind the counter of this kind of shop, in the town that the party is in."""
    premises, level = ctx.content.feature[shop].premises, facts.level_inside(ctx)
    if premises is None or level is None:
        return None
    for actor in (*ctx.world.actors.values(), *level.people):
        if actor.origin == premises.keeper and actor.conscious:
            return Likeness(naming.told(ctx, actor.called), actor.art, actor.face)
    return None


def at_fixture(ctx: GameContext, fixture: MapObject) -> tuple[Likeness | None, Tile | None]:
    """Who is to be met at a map object, and where to picture them if they are out of sight.

    Anyone in a town knows that an open shop has its keeper behind the counter.
    """
    feature = ctx.content.feature[fixture.kind]
    actor = attendants.person_of(ctx, fixture.id) if feature.person else None
    if feature.premises and fixture.behind is not None and ctx.world.map and townsfolk.town_ledger(ctx):
        keeper = townsfolk.keeper_of(ctx, fixture.kind)
        serving = keeper and townsfolk.is_awake(ctx, keeper) and adjacent(keeper.tile, fixture.tile)
        actor = keeper if serving else None
    if actor is None:
        return None, None
    return likeness(actor), None if ctx.shown(actor) else actor.tile


def in_care(ctx: GameContext) -> Iterator[WardView]:
    marks = [mark for _, _, mark in fates.under_way(ctx)]
    for actor in wards.following(ctx):
        yield WardView(
            actor.id, likeness(actor), persons.lf_now(ctx, actor), max_lf(ctx, actor), actor in marks
        )
