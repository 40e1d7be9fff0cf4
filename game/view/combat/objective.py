"""Builds the view of a fight's objective. A marked foe is shown only where the party last knew it to be."""

from game.base.geometry import COMPASS, Tile, bearing
from game.rules.context import GameContext
from game.rules.objectives import places, progress, stakes
from game.rules.objectives.progress import ObjectiveProgress
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.view.combat.objective_risks import risks
from game.view.objective_records import ComingView, ObjectiveMarker, ObjectiveView


def _known_tile(ctx: GameContext, actor: Actor) -> Tile | None:
    if ctx.shown(actor):
        return actor.tile
    sighting = ctx.map.sides[PARTY].sightings.get(actor.id)
    return sighting.tile if sighting else None


def _markers(now: ObjectiveProgress, viewer: Actor) -> list[ObjectiveMarker]:
    ctx, state, objective = now.ctx, now.state, now.objective
    markers = []
    if pile := now.prize_pile():
        name, metres = ctx.content.item[pile.item.kind].name, ctx.metres(viewer.tile, pile.tile)
        markers.append(ObjectiveMarker("take", name, pile.tile, metres, item=pile.item.id))
    if objective.thing and objective.thing.wreck and state.thing:
        name, metres = ctx.content.terrain[objective.thing.terrain].name, ctx.metres(viewer.tile, state.thing)
        markers.append(ObjectiveMarker("wreck", name, state.thing, metres))
    if (mark := objective.mark) and now.mark and (tile := _known_tile(ctx, now.mark)):
        metres = ctx.metres(viewer.tile, tile)
        markers.append(ObjectiveMarker(mark.purpose, mark.label, tile, metres, actor=now.mark.id))
    if (zone := objective.zone) and state.zone:
        metres = max(0, ctx.metres(viewer.tile, state.zone) - zone.radius)
        markers.append(ObjectiveMarker(zone.purpose, zone.label, state.zone, metres, zone.radius))
    return markers


def _coming(now: ObjectiveProgress, viewer: Actor) -> list[ComingView]:
    ctx, state, coming = now.ctx, now.state, []
    for arrival, first in now.arrivals():
        comings = now.comings(arrival)
        if due := next((number for number in comings if number > state.rounds), None):
            tile = places.of_coming(ctx, state, arrival, first, comings.index(due))
            count = 0 if now.is_a_call(arrival) else now.value(arrival.count)
            kind = (arrival.creature or state.kin) if count > 0 else None
            name = f"{arrival.name} ({count})" if kind and count > 1 else arrival.name
            art = (ctx.content.creature[kind].art or kind) if kind else None
            direction = bearing(viewer.tile, tile)
            text = now.worded(arrival.text).replace("{compass}", COMPASS[direction])
            friendly = arrival.side == "party"
            coming.append(
                ComingView(name, text, due - state.rounds, direction, COMPASS[direction], tile, art, friendly)
            )
    return sorted(coming, key=lambda each: each.rounds)


def objective_view(ctx: GameContext, viewer: Actor) -> ObjectiveView | None:
    now = progress.standing(ctx)
    if now is None:
        return None
    state, objective = now.state, now.objective
    is_open, case = state.result is None, now.case() if state.result else None
    needed = now.value(objective.needed)
    count = min(now.value(objective.count), needed)
    return ObjectiveView(
        id=state.kind,
        name=objective.name,
        page=f"objective.{state.kind}",
        text=now.worded(case.text if case else objective.order),
        state=state.result or "open",
        progress=f"{objective.counted}: {count} of {needed}" if needed and is_open else "",
        count=count,
        needed=needed,
        rounds_left=now.value(objective.limit) - state.rounds if objective.limit and is_open else None,
        reward=stakes.describe(now, objective.reward),
        price=stakes.describe(now, objective.price),
        markers=tuple(_markers(now, viewer)) if is_open else (),
        coming=() if ctx.fight.outcome else tuple(_coming(now, viewer)),
        risks=tuple(risks(now, _known_tile(ctx, now.mark) if now.mark else None)) if is_open else (),
    )
