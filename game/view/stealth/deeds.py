"""The offers and previews of quiet deeds. They come from the plans of `rules/deeds/plans.py`."""

from collections.abc import Iterator

from game.base.errors import Refusal
from game.protocol.commands import Approach, Sneak
from game.protocol.prompts import Acting
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.companions import limits
from game.rules.context import GameContext
from game.rules.deeds import captives, outcomes, plans
from game.rules.deeds.plans import DeedPlan
from game.state.map.level import Level
from game.state.map.local_map import PARTY
from game.view.records import Offer, Preview


def offers(ctx: GameContext) -> Iterator[Offer]:
    """An `approach` for each person in reach, `sneak` for the hero's own prompt, and every `deed` in them."""
    if not isinstance(ctx.prompt, Acting) or facts.in_town(ctx):
        return
    try:
        level = plans.level_at_ease(ctx)
    except Refusal:
        return
    towed = captives.dragged(ctx)
    for other in sorted(
        ctx.index.near(ctx.hero.tile, 1), key=lambda each: (each is not towed, not each.conscious)
    ):
        if listed := list(plans.for_person(ctx, other)):
            names = ", ".join(plan.deed.name.lower() for plan in listed)
            yield Offer(
                f"Deal with {other.name}", Approach(other.id), "approach", text=f"{names.capitalize()}."
            )
            yield from (_offer(ctx, plan) for plan in listed)
    yield from _creeping_up(ctx, level)
    here = list(plans.for_here(ctx, level))
    if names := ", ".join(dict.fromkeys(plan.deed.name.lower() for plan in here if plan.deed.on == "here")):
        yield Offer("Sneak", Approach(), "sneak", text=f"{names.capitalize()}.")
    yield from (_offer(ctx, plan) for plan in here)


def _creeping_up(ctx: GameContext, level: Level) -> Iterator[Offer]:
    """The offer to walk up to the nearest foe in sight, if there is anything to be done to them."""
    foes = sides.seen_foes(ctx, PARTY)
    foe = min(foes, key=lambda each: ctx.metres(ctx.hero.tile, each.tile), default=None)
    if foe is None or plans.is_beside(ctx, foe):
        return
    possible = any(not plans.objection(ctx, plan) for plan in plans.for_person(ctx, foe))
    if possible and plans.place_beside(ctx, level, foe):
        text = "Walk round to their back. You stop before any step that could be seen."
        yield Offer(f"Creep up on {foe.name}", Approach(foe.id), "creep", text=text)


def _offer(ctx: GameContext, plan: DeedPlan) -> Offer:
    deed, page = plan.deed, f"deed.{plan.id}"
    if deed.on == "ground":
        return Offer(deed.name, plan.command, "lure", text=deed.text, page=page, aim="tile", reach=deed.reach)
    return Offer(deed.name, plan.command, "deed", plans.objection(ctx, plan), deed.text, page)


def preview(ctx: GameContext, command: Sneak) -> Preview:
    try:
        plan = plans.check(ctx, command)
    except Refusal as error:
        return Preview("", str(error))
    deed, contest = plan.deed, plans.contest(ctx, plan)
    wise = outcomes.wise_in_sight(ctx, plan) if deed.does == "lure" else []
    note = f"{wise[0].name} is wise to it, and will come for you." if wise else deed.text
    if objection := limits.warnings(ctx, limits.against_rolls(ctx, deed.rolls)):
        note = f"{objection} {note}"
    if contest is None:
        return Preview(deed.name, note=note)
    against = contest.against.terms if contest.against else None
    return Preview(
        deed.name, terms=contest.check.terms, chance=contest.chance(ctx), against=against, note=note
    )
