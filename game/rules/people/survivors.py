"""What a level's survivors do while the party is away. Their plans are `[survivor_plan]` entries.

Plans are picked as the party leaves, and put on the world's timetable. Each is carried out on the closed
level when its hour comes, and leaves a report that the party reads on its return.
"""

from game.content.schema.places.routines import Barricade, SurvivorPlan
from game.protocol.events import Noted
from game.rules import timetable
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.people import barricades, recovery, schedules
from game.state.characters.actor import Actor, Schedule
from game.state.map.level import Level, Placement
from game.state.timetable import SurvivorsAct
from game.state.words import ContentText


def _band(level: Level, faction: str | None) -> list[Actor]:
    return [actor for actor in level.people if actor.faction == faction and not actor.peaceful]


def _able(ctx: GameContext, plan: SurvivorPlan, band: list[Actor]) -> list[Actor]:
    """Those who could carry the plan out. Even the fallen and the captives may leave, once they can."""
    return [
        actor
        for actor in band
        if (actor.gone is None if plan.moves_out else sides.standing(ctx, actor))
        and schedules.suits(ctx, actor, plan.has, plan.lacks)
    ]


def lay_plans(ctx: GameContext, level: Level, place: int, depth: int) -> None:
    """Has each faction that the party has hurt on a closed level decide what to do about it."""
    for faction in dict.fromkeys(actor.faction for actor in level.people):
        band = _band(level, faction)
        lost = sum(not sides.standing(ctx, actor) for actor in band)
        if faction is None or not (lost or any(actor.grudge for actor in band)):
            continue
        losses = 100 * lost // len(band)
        for name, plan in ctx.content.survivor_plan.items():
            fits = plan.least_losses <= losses <= plan.most_losses and faction in (plan.factions or [faction])
            if fits and (faction, name) not in level.plans_laid and (able := _able(ctx, plan, band)):
                level.plans_laid.append((faction, name))
                due = ctx.world.minutes + plan.hours * timetable.HOUR
                timetable.schedule(ctx.world, due, SurvivorsAct(place, depth, faction, name))
                if plan.omen and any(actor.grudge and actor.conscious for actor in able):
                    ctx.tell(Noted(plan.omen, f"survivor_plan.{name}"))


def catch_up(ctx: GameContext, level: Level) -> None:
    """Lets the hours go by that a closed level has not yet had."""
    now = ctx.world.minutes
    hours = now // timetable.HOUR - level.healed_to // timetable.HOUR
    recovery.pass_hours(ctx, level.people, max(0, hours), unwatched=True)
    level.healed_to = now


def carry_out(ctx: GameContext, act: SurvivorsAct) -> None:
    """Does a plan, unless nobody is left who could."""
    # Traits are read from the ground under an actor, and these people do not stand on the open map.
    open_map, ctx.world.map = ctx.world.map, None
    try:
        _carry_out(ctx, act)
    finally:
        ctx.world.map = open_map


def _carry_out(ctx: GameContext, act: SurvivorsAct) -> None:
    level = facts.campaign_state(ctx).levels.get(facts.level_key(act.place, act.depth))
    plan = ctx.content.survivor_plan.get(act.plan)
    if level is None or plan is None:
        return
    catch_up(ctx, level)
    band = _band(level, act.faction)
    able = _able(ctx, plan, band)
    if not able:
        return
    dead = [actor for actor in band if actor.gone == "dead"]
    mobile = [actor for actor in able if not ctx.content.profile[actor.profile].stands]
    done = [
        plan.barricade is not None and _build(ctx, level, plan.barricade, mobile),
        _replace(level, dead[: plan.replaces]),
        plan.mends and _mend(ctx, band),
        plan.clears_bodies and _remove(level, dead),
        plan.moves_out and _remove(level, mobile),
    ]
    if any(done):
        level.news.append(ContentText("survivor_plan", act.plan, ("report",)))


def _replace(level: Level, dead: list[Actor]) -> bool:
    """Has a newcomer of the same kind take over the routine of each of the dead."""
    before = len(level.placements)
    for actor in dead:
        if actor.kind == "creature" and actor.schedule:
            home = actor.schedule.stops[0][0].tile
            level.placements.append(
                Placement(actor.origin, home, actor.schedule.routine, faction=actor.faction)
            )
            actor.schedule = None
    return len(level.placements) > before


def _mend(ctx: GameContext, band: list[Actor]) -> bool:
    hurt = [actor for actor in band if actor.conscious and actor.lf < max_lf(ctx, actor)]
    for actor in hurt:
        actor.lf = max_lf(ctx, actor)
    return bool(hurt)


def _remove(level: Level, leaving: list[Actor]) -> bool:
    level.people = [actor for actor in level.people if actor not in leaving]
    return bool(leaving)


def _build(ctx: GameContext, level: Level, barricade: Barricade, builders: list[Actor]) -> bool:
    """Has the survivors put up a barricade, and posts guards behind it."""
    posts = barricades.build(ctx, level, barricade) if builders else []
    shifts = len(ctx.content.routine[barricade.routine].shifts)
    for guard, post in zip(builders[: barricade.guards], posts, strict=False):
        guard.schedule = Schedule(barricade.routine, ((post,),) * shifts)
    return bool(posts)
