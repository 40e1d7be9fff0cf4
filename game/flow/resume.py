"""Adapts a loaded game to any changes in the content since it was saved.

A save names most content by id. Encounter groups and a template's open choices are stored by position, so
they are rechecked here. So are numbers that have a maximum, and scenes, which may be changed or retired.
"""

from msgspec.structs import replace

from game.flow import questions, runner
from game.flow.campaign import narrator, residents
from game.protocol.commands import Choose, Command
from game.rules import timetable
from game.rules.campaign import facts
from game.rules.campaign.story import quests
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.state.campaign.records import CampaignState
from game.state.characters.actor import ItemInstance
from game.state.modes.journey import CharacterDraft
from game.state.modes.long_road import Route
from game.state.steps import BattleStep, SceneStep, Step


def resume(ctx: GameContext) -> list[str]:
    """Adapts the loaded game to the current content, and returns notices for the player."""
    world, notices = ctx.world, _clamp_stats(ctx)
    if road := world.road:
        road.route = road.route and _fit_route(ctx, road.route)
        road.routes = [_fit_route(ctx, route) for route in road.routes]
    if world.draft and not _draft_fits(ctx, world.draft):
        world.draft, world.party, world.actors = None, [], {}
        notices.append("The template of the character that you were making has changed. Pick again.")
    top_step = world.stack[-1]
    if world.campaign:
        notices += _drop_retired_scenes(ctx, world.campaign)
        for task in quests.under_way(ctx):
            quests.cast_missing_mark(ctx, task)
    if world.map and (level := facts.level_inside(ctx)):
        residents.bring_newcomers(ctx, level)  # only an old save has any on an open level
    if isinstance(top_step, SceneStep):
        notices += _fit_open_scene(ctx, top_step)
    ctx.prompt = questions.current(ctx) if world.stack[-1] is top_step else None
    if ctx.prompt is None:
        runner.run(ctx)  # the question no longer arises, so the game goes on to the next
    return notices


def _fit_route(ctx: GameContext, route: Route) -> Route:
    """Gives the route one count for each of its encounter's groups. A new group gets one member."""
    groups = len(ctx.content.encounter[route.encounter].groups)
    return replace(route, counts=(*route.counts, *[1] * groups)[:groups])


def _draft_fits(ctx: GameContext, draft: CharacterDraft) -> bool:
    if draft.pregen:
        return True
    template = ctx.content.template[draft.source]
    return (
        len(draft.picks) == len(template.choices)
        and all(
            pick < len(choice.options) for pick, choice in zip(draft.picks, template.choices, strict=True)
        )
        and all(ctx.hero.scores[score] <= most for score, most in template.maximum.items())
    )


def _fit_open_scene(ctx: GameContext, step: SceneStep) -> list[str]:
    """Closes the scene if it has been retired, and drops a reroll whose choice is gone. Runs no verb."""
    event = ctx.content.event.get(step.event)
    if event is None:
        narrator.close(ctx, step)
        return ["The scene that you were in is no longer part of the game, so it has been closed."]
    if step.setback:
        pick = event.choices_by_id.get(step.setback.choice)
        if pick is None or pick.roll is None:
            step.setback = None
            return ["The choice that you were rolling for has changed. Choose again."]
    return []


def _drop_retired_scenes(ctx: GameContext, campaign: CampaignState) -> list[str]:
    """Drops every appointment, sequel and favour whose scene has been retired. Returns notices."""
    events, stack = ctx.content.event, ctx.world.stack
    retired: list[str] = []

    def kept(name: str | None) -> str | None:
        if name is None or name in events:
            return name
        retired.append(name)
        return None

    def still_to_run(steps: list[Step]) -> list[Step]:
        left: list[Step] = []
        for step in steps:
            if isinstance(step, BattleStep):
                step.won, step.otherwise = kept(step.won), kept(step.otherwise)
            elif isinstance(step, SceneStep):
                step.then = still_to_run(step.then)
                if step is not stack[-1] and not kept(step.event):
                    left += reversed(step.then)
                    continue
            left.append(step)
        return left

    stack[:] = still_to_run(stack)
    campaign.agenda = [due for due in campaign.agenda if kept(due.event)]
    timetable.cancel(ctx.world, [due for due in timetable.scenes_to_come(ctx.world) if not kept(due.event)])
    campaign.people = {
        role: replace(each, favour=kept(each.favour)) for role, each in campaign.people.items()
    }
    if not retired:
        return []
    return ["A scene that was still to come is no longer part of the game, so it has been closed."]


def with_choice_id(ctx: GameContext, command: Command) -> Command:
    """Adapts a command from a format 1 journal, which names a scene's choice by its position."""
    step = ctx.world.stack[-1]
    if isinstance(command, Choose) and isinstance(step, SceneStep):
        ids = {str(place): name for place, name in enumerate(ctx.content.event[step.event].choices_by_id)}
        return Choose(ids.get(command.option, command.option))
    return command


def _clamp_stats(ctx: GameContext) -> list[str]:
    """Lowers any LF, wear, standing or tension that exceeds its maximum. Returns notices."""
    world, campaign, notices = ctx.world, ctx.world.campaign, []
    actors = list(world.actors.values())
    caravan = world.journey.camp.caravan if world.journey and world.journey.camp else None
    if caravan and caravan.recruit:
        actors.append(caravan.recruit)
    if campaign:
        actors += [stall.counter.recruit for stall in campaign.stalls.values() if stall.counter.recruit]
        actors += campaign.checkpoint.party if campaign.checkpoint else []
        limits = facts.campaign_rules(ctx)
        campaign.standing = {
            name: _clamp(value, limits.max_standing) for name, value in campaign.standing.items()
        }
        campaign.tension = _clamp(campaign.tension, limits.max_tension)
    for actor in actors:
        actor.items = [_clamp_wear(ctx, item) for item in actor.items]
        if actor.lf > (most := max_lf(ctx, actor)):
            if any(actor is member for member in ctx.party):
                notices.append(f"{actor.name}'s LF falls from {actor.lf} to its new maximum of {most}.")
            actor.lf = most
    _fit_wear(ctx, world.journey.spoils if world.journey else [])
    piles = list(world.map.piles) if world.map else []
    if campaign:
        piles += [pile for level in campaign.levels.values() for pile in level.piles]
        for items in (
            *(g.items for g in campaign.graves),
            *(s.counter.stock for s in campaign.stalls.values()),
        ):
            _fit_wear(ctx, items)
    if caravan:
        _fit_wear(ctx, caravan.stock)
    for pile in piles:
        pile.item = _clamp_wear(ctx, pile.item)
    return notices


def _clamp(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


def _clamp_wear(ctx: GameContext, item: ItemInstance) -> ItemInstance:
    most = ctx.rules.combat.most_wear
    return replace(item, wear=most) if item.wear > most else item


def _fit_wear(ctx: GameContext, items: list[ItemInstance]) -> None:
    items[:] = [_clamp_wear(ctx, item) for item in items]
