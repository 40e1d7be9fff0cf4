"""Fits a saved game to content that may have changed since it was saved. Otherwise nothing changes.

A save names most content by id. Scene choices, encounter groups and a template's open choices are stored
by position, so they are rechecked here. So are figures that have a maximum, and the question in hand.
"""

import re

from msgspec.structs import replace

from game.flow import runner
from game.protocol.prompts import Choice
from game.rules.campaign import facts, naming
from game.rules.modifiers import max_lf
from game.rules.table import Table
from game.state.actor import Possession
from game.state.journey import Draft, Route
from game.state.steps import SceneStep


def resume(table: Table) -> list[str]:
    """Returns what the player should be told."""
    world, notices = table.world, _fit_figures(table)
    if journey := world.journey:
        journey.route = journey.route and _fitted(table, journey.route)
        if journey.camp:
            journey.camp.routes = [_fitted(table, route) for route in journey.camp.routes]
    if world.draft and not _draft_fits(table, world.draft):
        world.draft, world.party, world.actors = None, [], {}
        notices.append("The template of the character that you were making has changed. Pick again.")
    asker = world.stack[-1]
    if not isinstance(world.prompt, Choice):
        return notices
    if isinstance(asker, SceneStep):
        if asker.event in table.content.event:
            _fit_scene(table, asker)
        else:
            _close_retired_scene(table, asker)
            notices.append("The scene that you were in is no longer part of the game, so it has been closed.")
    # Asking again changes nothing, except that a question which no longer arises is passed over.
    runner.run(table)
    return notices


def _fitted(table: Table, route: Route) -> Route:
    """A group that is new has one member."""
    groups = len(table.content.encounter[route.encounter].groups)
    return replace(route, counts=(*route.counts, *[1] * groups)[:groups])


def _draft_fits(table: Table, draft: Draft) -> bool:
    if draft.pregen:
        return True
    template = table.content.template[draft.source]
    return (
        len(draft.picks) == len(template.choices)
        and all(
            pick < len(choice.options) for pick, choice in zip(draft.picks, template.choices, strict=True)
        )
        and all(table.hero.scores[score] <= most for score, most in template.maximum.items())
    )


def _fit_scene(table: Table, step: SceneStep) -> None:
    """Shows today's text, without running the scene's verbs again."""
    event = table.content.event[step.event]
    if step.stage != "asking":
        return
    if step.setback and not (
        step.setback.choice < len(event.choices) and event.choices[step.setback.choice].roll
    ):
        step.setback = None
    # The blanks were filled before the verbs ran, so text that is otherwise the same is left alone.
    pattern = ".{0,80}".join(map(re.escape, re.split(r"\{\w+\}", event.text)))
    if not re.fullmatch(pattern, step.text.removeprefix(step.lead_in).removeprefix("\n\n"), re.IGNORECASE):
        step.text = "\n\n".join(filter(None, (step.lead_in, naming.fill(table, event.text))))


def _close_retired_scene(table: Table, step: SceneStep) -> None:
    table.finish(step)
    facts.saga_of(table).cast = None
    if not table.hero.gone:
        table.push(*step.then)


def _fit_figures(table: Table) -> list[str]:
    """Brings down whatever has come to lie above its maximum."""
    world, saga, notices = table.world, table.world.saga, []
    actors = list(world.actors.values())
    if saga:
        actors += [stall.recruit for stall in saga.stalls.values() if stall.recruit]
        actors += saga.checkpoint.party if saga.checkpoint else []
        limits = facts.figures_of(table)
        saga.standing = {name: _within(value, limits.max_standing) for name, value in saga.standing.items()}
        saga.tension = _within(saga.tension, limits.max_tension)
    for actor in actors:
        _fit_wear(table, actor.items)
        if actor.lf > (most := max_lf(table, actor)):
            if any(actor is member for member in table.party):
                notices.append(f"{actor.name}'s LF falls from {actor.lf} to its new maximum of {most}.")
            actor.lf = most
    _fit_wear(table, world.journey.spoils if world.journey else [])
    piles = list(world.fight.piles) if world.fight else []
    if saga:
        piles += [pile for level in saga.levels.values() for pile in level.piles]
        for items in (*(g.items for g in saga.graves), *(s.counter.stock for s in saga.stalls.values())):
            _fit_wear(table, items)
    if world.journey and world.journey.camp and world.journey.camp.caravan:
        _fit_wear(table, world.journey.camp.caravan.stock)
    for pile in piles:
        pile.item = _less_worn(table, pile.item)
    return notices


def _within(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


def _less_worn(table: Table, item: Possession) -> Possession:
    most = table.rules.combat.most_wear
    return replace(item, wear=most) if item.wear > most else item


def _fit_wear(table: Table, items: list[Possession]) -> None:
    items[:] = [_less_worn(table, item) for item in items]
