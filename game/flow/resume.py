"""Adapts a loaded game to any changes in the content since it was saved.

A save names most content by id. Scene choices, encounter groups and a template's open choices are stored by
position, so they are rechecked here. So are numbers that have a maximum, and the open question.
"""

import re

from msgspec.structs import replace

from game.flow import questions, runner
from game.rules.campaign import facts
from game.rules.campaign.story import naming
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.state.characters.actor import ItemInstance
from game.state.modes.journey import CharacterDraft
from game.state.modes.long_road import Route
from game.state.steps import SceneStep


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
    if isinstance(top_step, SceneStep):
        if top_step.event in ctx.content.event:
            _fit_scene(ctx, top_step)
        else:
            _close_retired_scene(ctx, top_step)
            notices.append("The scene that you were in is no longer part of the game, so it has been closed.")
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


def _fit_scene(ctx: GameContext, step: SceneStep) -> None:
    """Updates an open scene to the content's current text, without running its verbs again."""
    event = ctx.content.event[step.event]
    if step.stage != "asking":
        return
    if step.setback and not (
        step.setback.choice < len(event.choices) and event.choices[step.setback.choice].roll
    ):
        step.setback = None
    # Placeholders were filled before the verbs ran, so the text is kept if only they differ.
    pattern = ".{0,80}".join(map(re.escape, re.split(r"\{\w+\}", event.text)))
    if not re.fullmatch(pattern, step.text.removeprefix(step.lead_in).removeprefix("\n\n"), re.IGNORECASE):
        step.text = "\n\n".join(filter(None, (step.lead_in, naming.fill(ctx, event.text))))


def _close_retired_scene(ctx: GameContext, step: SceneStep) -> None:
    ctx.finish(step)
    facts.campaign_state(ctx).cast = None
    if not ctx.hero.gone:
        ctx.push(*step.then)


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
