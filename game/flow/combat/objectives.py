"""Running a fight's objective: setting it out, counting rounds, bringing arrivals and settling it."""

from game.base.geometry import COMPASS, Tile, bearing
from game.content.schema.combat.objectives import Arrival, Mark
from game.protocol.events import Fell, Noted, Outcome
from game.rules.campaign import facts, levels
from game.rules.characters import create, stats, wounds
from game.rules.combat import morale, sides
from game.rules.context import GameContext
from game.rules.effects import statuses, verbs
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.effects.triggers import queue_triggers
from game.rules.map import changes, positioning
from game.rules.map.pathfinding import free_tile
from game.rules.objectives import places, progress, stakes
from game.rules.objectives.progress import ObjectiveProgress
from game.rules.perception import senses
from game.rules.stealth import alarms
from game.state.characters.actor import Actor, ItemInstance
from game.state.combat.objective import ObjectiveState
from game.state.map.local_map import PARTY, Pile, Side
from game.state.modes.journey import Journey
from game.state.words import ContentText, Words

WEIGHT_OF_NONE = 2  # against the weights of the objectives that suit an unplanned fight
# The outcomes that leave an open objective failed, once its rounds have begun to count.
_GIVEN_UP: tuple[Outcome, ...] = ("escaped", "surrendered")


def draw_unplanned(ctx: GameContext) -> str | None:
    """Draws an objective for a fight that no encounter or scene has set up, or None."""
    side = ctx.fight.met_side
    foes, where = sides.members(ctx, side), "level" if levels.current(ctx) else "open"
    scope = Scope(ctx, morale.leader(ctx, side), ctx.hero)
    weights = {
        name: chance.weight
        for name, objective in ctx.content.objective.items()
        for chance in objective.unplanned
        if chance.where == where and len(foes) >= chance.foes and not scope.unmet(chance.when)
        if where == "open" or places.site_has_parts(ctx, objective, foes[0].tile)
    }
    if not weights:
        return None
    return ctx.stream("objectives").weighted([*weights, None], [*weights.values(), WEIGHT_OF_NONE])


def set_out(ctx: GameContext, name: str, danger: int | None = None, quarry: int | None = None) -> None:
    """Gives the fight an objective, once both sides are in place. `quarry` is the id of a quest's target."""
    objective, foes = ctx.content.objective[name], sides.members(ctx, ctx.fight.met_side)
    if danger is None:
        campaign = ctx.world.campaign
        danger = facts.danger_at(ctx, campaign.cell) if campaign else 1
    flank = ctx.stream("objectives").pick((1, -1))
    state = ObjectiveState(name, ctx.hero.tile, foes[0].tile, flank, len(foes), danger)
    state.counted_round, state.half = ctx.map.round, [foe.id for foe in foes[::2]]
    if creatures := [foe for foe in foes if foe.kind == "creature"]:
        state.kin = min(creatures, key=lambda foe: (ctx.has(foe, "leader"), max_lf(ctx, foe))).origin
    if objective.thing:
        state.thing = places.standing_near(ctx, [objective.thing.terrain], state.there)
    if objective.thing and state.thing is None:
        state.thing = places.with_room(ctx, places.find(ctx, state, objective.thing))
        if state.thing:
            changes.change_tile(ctx, state.thing, objective.thing.terrain)
            if (screen := objective.thing.screen) and not levels.current(ctx):
                for tile in places.screening(ctx, state.thing, state.here):
                    changes.change_tile(ctx, tile, screen)
        elif objective.thing.wreck:
            # There is no room for the thing, so this is a plain fight.
            return
    if objective.zone:
        real = places.standing_near(ctx, objective.zone.around, state.there)
        state.zone = free_tile(ctx, real) if real else places.find(ctx, state, objective.zone)
    aim = state.zone or state.thing or state.there
    if objective.prize:
        aim = places.find(ctx, state, objective.prize)
        ctx.map.piles.append(Pile(aim, ItemInstance(ctx.world.new_id(), objective.prize.item)))
    if objective.mark:
        state.mark = _mark(ctx, objective.mark, foes, quarry).id
    state.distance = ctx.metres(state.here, aim)
    state.entries = [places.entry(ctx, state, arrival) for arrival in objective.coming]
    ctx.fight.objective = state
    ctx.tell(
        Noted(
            f"{objective.name}: {ObjectiveProgress(ctx, state).worded(objective.order)}", f"objective.{name}"
        )
    )


def _mark(ctx: GameContext, mark: Mark, foes: list[Actor], quarry: int | None) -> Actor:
    if mark.creature:
        tile = free_tile(ctx, ctx.hero.tile)
        ward = create.spawn(ctx, mark.creature)
        ward.tile = tile
        return ward
    chief = next((foe for foe in foes if foe.id == quarry), None)
    chief = chief or max(foes, key=lambda foe: (ctx.has(foe, "leader"), not ctx.has(foe, "speechless")))
    if mark.pick == "leader":
        return chief
    mobile = [foe for foe in foes if not ctx.content.profile[foe.profile].stands] or foes
    return min(mobile, key=lambda foe: (foe is chief, stats.run(ctx, foe), foe.lf))


def review(ctx: GameContext) -> None:
    """Decides the objective, if one of its cases has come to hold."""
    now = progress.standing(ctx)
    if now is None or now.state.result or ctx.fight.outcome or not (case := now.case()):
        return
    state = now.state
    state.result, state.case, state.decided_at = case.result, now.objective.cases.index(case), state.rounds
    ctx.map.standing_order = None
    ctx.map.note_progress()
    ctx.tell(Noted(now.worded(case.text), f"objective.{state.kind}", warning=case.result == "failed"))
    if now.mark and now.mark.conscious and case.mark == "flees":
        ctx.tell(Fell(ctx.who(now.mark), "fled"), now.mark)
        now.mark.gone = "fled"
        statuses.release(ctx, now.mark)
    elif now.mark and now.mark.conscious and case.mark == "yields":
        statuses.apply(ctx, now.mark, ctx.rules.roles.surrendered)


def end_round(ctx: GameContext) -> None:
    """Counts a round in which the foes were alert, and brings whatever is due."""
    now, local_map = progress.standing(ctx), ctx.map
    if now is None or local_map.quiet or local_map.round <= now.state.counted_round:
        return
    state = now.state
    state.rounds, state.counted_round = state.rounds + 1, local_map.round
    ours, theirs = progress.sides_in_zone(now)
    if ours:
        state.held += 1
    state.foes_held = state.foes_held + 1 if theirs and not ours else 0
    review(ctx)
    if (case := now.case()) and case.ends == "won":
        return
    for arrival, first in now.arrivals():
        if state.rounds in (comings := now.comings(arrival)):
            _arrive(now, arrival, places.of_coming(ctx, state, arrival, first, comings.index(state.rounds)))


def _arrive(now: ObjectiveProgress, arrival: Arrival, tile: Tile) -> None:
    ctx = now.ctx
    text = now.worded(arrival.text).replace("{compass}", COMPASS[bearing(ctx.hero.tile, tile)])
    ctx.tell(Noted(text, f"objective.{now.state.kind}", warning=arrival.side != "party"))
    ctx.map.standing_order = None
    ctx.map.note_progress()
    skies = (name for name, weather in ctx.content.weather.items() if arrival.weather in weather.tags)
    ctx.map.weather = next(skies, ctx.map.weather)
    kind, room = arrival.creature or now.state.kin, verbs.MAX_ACTORS - len(ctx.world.actors)
    if now.is_a_call(arrival):
        alarms.summon(ctx, ctx.fight.met_side, now.value(arrival.count), tile)
    elif kind and (count := min(now.value(arrival.count), room)) > 0:
        _bring(ctx, arrival, [create.spawn(ctx, kind) for _ in range(count)], tile)
    cause = ContentText("objective", now.state.kind)
    verbs.run(arrival.do, Scope(ctx, ctx.hero, tile=tile, cause=cause), "self")
    senses.refresh(ctx)


def _bring(ctx: GameContext, arrival: Arrival, group: list[Actor], tile: Tile) -> None:
    """Puts newcomers on the field. They have heard the fight, and everyone in it has heard them come."""
    local_map, fight = ctx.map, ctx.fight
    side = PARTY if arrival.side == "party" else fight.met_side
    if arrival.side == "own":
        side = len(local_map.sides)
        local_map.sides.append(Side(ctx.content.creature[group[0].origin].faction))
        fight.foe_sides.append(side)
    for actor in group:
        actor.side, actor.facing = side, bearing(tile, ctx.hero.tile)
        positioning.set_down(ctx, actor, free_tile(ctx, tile))
        queue_triggers(ctx, actor, "fight_start")
    fight.visitors += [actor.id for actor in group]
    local_map.sides[side].gained_round = local_map.round
    for other in (PARTY, *fight.foe_sides):
        for actor in group:
            senses.record_sighting(ctx, other, actor, "hearing", notice=not ctx.has(actor, "invisible"))
        if other != side and side != PARTY:
            for actor in sides.members(ctx, other):
                senses.record_sighting(ctx, side, actor, "hearing")


def close(ctx: GameContext, outcome: Outcome) -> None:
    """Decides an objective that is still open when the fight ends. Talk or stealth lets it lapse."""
    now = progress.standing(ctx)
    if now is None:
        return
    state = now.state
    if state.result is None and (outcome == "won" or (outcome == "escaped" and now.has_prize())):
        state.result = "done"
    elif state.result is None and (outcome == "defeated" or (outcome in _GIVEN_UP and state.rounds)):
        state.result = "failed"
    elif state.result == "done" and outcome in ("defeated", "surrendered"):
        state.result, state.case = "failed", None
    if now.objective.medics:
        for actor in ctx.party:
            statuses.end_of_fight(ctx, actor)
            wounds.heal(ctx, actor, 0 if actor.lf else 1)
        ctx.fight.hero_fell = False


def settle(ctx: GameContext, journey: Journey) -> list[Words]:
    """Gives the reward or takes the price. Returns the sentences for the fight's summary."""
    now = progress.standing(ctx)
    if now is None or now.state.result is None:
        return []
    if now.state.result == "failed":
        return stakes.charge(now)
    case = now.case()
    return stakes.reward(now, journey) if case is None or case.rewarded else []


def summary(ctx: GameContext) -> str:
    """How the objective was decided, in a sentence. It is empty if there was none, or it lapsed."""
    now = progress.standing(ctx)
    if now is None or now.state.result is None:
        return ""
    case = now.case()
    return now.worded(case.text) if case else f"The objective is {now.state.result}."


def leaves_time_to_search(ctx: GameContext) -> bool:
    now = progress.standing(ctx)
    case = now.case() if now and now.state.result else None
    return case is None or case.spoils
