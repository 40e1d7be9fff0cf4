"""The prompt beside a person, or beside the hero, that lists quiet deeds; and doing one, with its time."""

from collections.abc import Iterable

from game.base.geometry import COMPASS, Tile, bearing
from game.flow.campaign import map_work
from game.flow.stealth import level_fights, picking_up
from game.protocol.commands import Approach
from game.protocol.events import Stopped
from game.protocol.prompts import Choice, Consequence, Option
from game.rules.campaign import levels
from game.rules.combat import sides
from game.rules.companions import limits
from game.rules.context import GameContext
from game.rules.deeds import captives, disguise, outcomes, plans, spying
from game.rules.deeds.plans import DeedPlan
from game.rules.people import remains, routines
from game.state.map.local_map import PARTY
from game.state.steps import DeedStep, WalkStep

_FAILURES = {"fight": "they fight", "search": "they search for you"}


def begin(ctx: GameContext, command: Approach) -> None:
    """Asks what to do, after walking up to the person if need be."""
    ctx.push(DeedStep(command.person))
    level, other = levels.current(ctx), ctx.world.actors.get(command.person or 0)
    if (
        level
        and other
        and not plans.is_beside(ctx, other)
        and (tile := plans.place_beside(ctx, level, other))
    ):
        ctx.push(WalkStep(tile))


def advance(ctx: GameContext, step: DeedStep) -> Choice | None:
    asked = question(ctx, step)
    if asked is None:
        ctx.finish(step)
    return asked


def _listed(ctx: GameContext, step: DeedStep) -> dict[str, DeedPlan]:
    level, other = levels.current(ctx), ctx.world.actors.get(step.person or 0)
    if level is None or not levels.exploring(ctx) or level_fights.is_due(ctx):
        return {}
    if step.person is None:
        return _by_id(plan for plan in plans.for_here(ctx, level) if plan.deed.on == "here")
    return _by_id(plans.for_person(ctx, other)) if other and plans.is_beside(ctx, other) else {}


def at_door(ctx: GameContext, tile: Tile) -> dict[str, DeedPlan]:
    """The deeds that a door's own prompt lists as well, by the id of their option."""
    level = levels.current(ctx)
    if level is None or not levels.exploring(ctx) or tile not in spying.doors_beside(ctx, level):
        return {}
    return _by_id(plan for plan in plans.for_here(ctx, level) if plan.tile == tile)


def _by_id(found: Iterable[DeedPlan]) -> dict[str, DeedPlan]:
    """A deed that could be done in several directions has a number after all but its first."""
    listed: dict[str, DeedPlan] = {}
    for plan in found:
        listed[f"{plan.id}.{len(listed)}" if plan.id in listed else plan.id] = plan
    return listed


def question(ctx: GameContext, step: DeedStep) -> Choice | None:
    """Lists the deeds. None if the walk was cut short, or the person has moved on."""
    listed, other = _listed(ctx, step), ctx.world.actors.get(step.person or 0)
    if not listed:
        return None
    ways = (*options(ctx, listed), map_work.LEAVE_IT)
    if other is None:
        return Choice("scene", "Sneak", "", ways, at=ctx.hero.tile)
    status = captives.marked(ctx, other, "subdued")
    text = routines.doing(ctx, other)
    if status:
        left = f", for {status.rounds * ctx.rules.scale.round_seconds} s more" if status.rounds else ""
        text = f"{ctx.content.status[status.kind].name}{left}"
    if other.vigil and other.vigil.hidden:
        text = f"{text}. Hidden".removeprefix(". ")
    return Choice("scene", other.name, text, ways, at=other.tile)


def options(ctx: GameContext, listed: dict[str, DeedPlan]) -> list[Option]:
    found = []
    for name, plan in listed.items():
        deed, contest, reason = plan.deed, plans.contest(ctx, plan), plans.objection(ctx, plan)
        label = deed.name
        if sum(each.id == plan.id for each in listed.values()) > 1:
            label += f" ({COMPASS[bearing(ctx.hero.tile, plan.tile)]})"
        found.append(
            Option(
                name,
                label,
                deed.text,
                contest.chance(ctx) if contest and not reason else None,
                contest.check.terms if contest else (),
                reason,
                consequences=tuple(_warnings(ctx, plan)),
                seconds=deed.rounds * ctx.rules.scale.round_seconds,
                noise=deed.noise,
            )
        )
    return found


def _warnings(ctx: GameContext, plan: DeedPlan) -> Iterable[Consequence]:
    """What may go wrong, as far as the party can tell."""
    deed = plan.deed
    if deed.failure in _FAILURES:
        fights = deed.failure == "fight"
        yield Consequence(
            "fight" if fights else "people", after="failure", tone="loss", text=_FAILURES[deed.failure]
        )
    if deed.failure_noise > deed.noise:
        yield Consequence("noise", after="failure", tone="loss", text=f"heard at {deed.failure_noise} m")
    if deed.does == "dress" and (flaw := disguise.flaw(ctx, ctx.hero, plan.id)):
        yield Consequence("people", tone="loss", text=flaw)
    for each in plans.hostile_witnesses(ctx, plan) if deed.does != "lift" else ():
        if ctx.shown(each):
            yield Consequence("witnesses", tone="loss", text=f"{each.name} will see it", tiles=(each.tile,))
    if deed.does == "lure":
        for each in outcomes.wise_in_sight(ctx, plan):
            yield Consequence("people", tone="loss", text=f"{each.name} is wise to it", tiles=(each.tile,))


def choose(ctx: GameContext, step: DeedStep, chosen: str) -> None:
    plan = _listed(ctx, step).get(chosen)
    ctx.finish(step)
    if plan is None:
        return
    do(ctx, plan)
    # There is more to decide about someone who has been dealt with, so the prompt stays open.
    if (
        plan.other
        and "body" in plans.subjects_of(ctx, plan.other)
        and plan.deed.does in ("subdue", "chart", "locate")
    ):
        ctx.push(DeedStep(plan.other.id))


def do(ctx: GameContext, plan: DeedPlan) -> None:
    """Does a deed. Its roll opens its last round, so that a quick one is made at the odds that were shown."""
    limits.cross(ctx, limits.against_rolls(ctx, plan.deed.rolls))
    level = levels.current(ctx)
    assert level is not None
    captives.drop_marked(ctx, ctx.hero, "peeking")
    accepted = {(foe, foe.alertness) for foe in sides.seen_foes(ctx, PARTY)}
    for _ in range(plan.deed.rounds - 1):
        reason = map_work.work_a_round(ctx, accepted)
        if not reason and plan.other and plan.deed.on not in plans.subjects_of(ctx, plan.other):
            reason = f"{plan.other.name} stirs before you can finish."
        if reason:
            ctx.tell(Stopped(reason))
            return
    outcomes.resolve(ctx, level, plan)
    if plan.other:
        remains.search_beside_hero(ctx)
        picking_up.pick_up(ctx)
    if plan.deed.rounds and not level_fights.is_due(ctx):
        map_work.work_a_round(ctx, accepted)
