"""Rolling a deed, and making what comes of it happen."""

from typing import assert_never

from game.base.geometry import Tile, bearing, neighbours
from game.protocol.events import Noted
from game.rules.context import GameContext
from game.rules.deeds import captives, disguise, plans, spying
from game.rules.deeds.plans import DeedPlan
from game.rules.effects import statuses
from game.rules.items import gear
from game.rules.people import hostility, names
from game.rules.perception import detection
from game.rules.stealth import alertness, noise, watching
from game.state.characters.actor import Actor, Guise
from game.state.map.level import Level


def resolve(ctx: GameContext, level: Level, plan: DeedPlan) -> None:
    deed, hero, other = plan.deed, ctx.hero, plan.other
    if plan.tile != hero.tile:
        hero.facing = bearing(hero.tile, plan.tile)
    if other and deed.once:
        alertness.remember(other, tried=(*(other.vigil.tried if other.vigil else ()), plan.id))
    onlookers, contest = plans.hostile_witnesses(ctx, plan), plans.contest(ctx, plan)
    passed = contest is None or contest.resolve(ctx, deed.name, f"deed.{plan.id}") > 0
    if not passed and deed.on == "ground":
        plan = plan._replace(tile=_stray(ctx, plan.tile))
    # A clumsy peek still sees, and a stone that strays still falls somewhere.
    news = _take_effect(ctx, level, plan) if passed or deed.does in ("peek", "lure") else ""
    if caption := f"{deed.done if passed else deed.failed} {news}".strip():
        ctx.tell(Noted(caption, f"deed.{plan.id}", tile=plan.tile, deed="" if passed else "botched"))
    if other and not passed:
        _react(ctx, plan, other)
    heard = deed.noise if deed.does != "lure" else 0
    noise.make(ctx, hero.tile, heard if passed else max(heard, deed.failure_noise), hero, sure=False)
    if deed.does != "lift":
        watching.catch_at_work(ctx, onlookers)


def _react(ctx: GameContext, plan: DeedPlan, other: Actor) -> None:
    if plan.deed.failure == "nothing" or plan.deed.on != "foe":
        return
    disguise.blow(ctx, ctx.hero, other)
    if plan.deed.failure == "fight":
        watching.turn_on(ctx, other, ctx.hero, "attack")
    else:
        alertness.stir(ctx, other, ctx.hero.tile, "glimpse", "searching")


def _stray(ctx: GameContext, aim: Tile) -> Tile:
    """A throw that fails falls short, about half way."""
    (x, y), (hero_x, hero_y) = aim, ctx.hero.tile
    middle = (x + hero_x) // 2, (y + hero_y) // 2
    return next((tile for tile in (middle, *neighbours(middle)) if ctx.grid.walkable(tile)), aim)


def _take_effect(ctx: GameContext, level: Level, plan: DeedPlan) -> str:
    """Makes the change. Returns anything that has been learnt by it, in words."""
    deed, hero, other = plan.deed, ctx.hero, plan.other or ctx.hero
    status = deed.status or ""
    if deed.does in ("chart", "locate") and plan.other:
        names.learn(ctx, other)
    match deed.does:
        case "subdue":
            captives.subdue(ctx, other, status, deed.lasts, deed.reach)
            keys = _take_keys(ctx, other)
            return f"You take: {', '.join(keys)}." if keys else ""
        case "lift":
            found, credits = _take_keys(ctx, other), other.credits
            hero.credits, other.credits = hero.credits + credits, 0
            found += [f"{credits}C"] if credits else []
            return f"You take: {', '.join(found)}." if found else "There is nothing in it."
        case "chart":
            spying.chart(level)
        case "locate":
            return spying.locate(ctx, other)
        case "drag":
            statuses.apply(ctx, hero, status, by=other)
        case "let_go":
            captives.drop_marked(ctx, hero, "dragging")
        case "hide":
            alertness.remember(other, hidden=True, found=False)
            if captives.dragged(ctx) is other:
                captives.drop_marked(ctx, hero, "dragging")
        case "dress":
            assert other.faction is not None
            hero.guise = Guise(plan.id, other.faction, other.art)
            statuses.apply(ctx, hero, status)
            return disguise.flaw(ctx, hero, plan.id)
        case "undress":
            disguise.take_off(ctx, hero)
        case "listen":
            return spying.listen(ctx, plan.tile, deed.reach)
        case "peek":
            spying.peek(ctx, level, plan.tile, status)
        case "lure":
            _lure(ctx, plan.tile, deed.noise)
        case _:
            assert_never(deed.does)
    return ""


def _take_keys(ctx: GameContext, other: Actor) -> list[str]:
    """Gives the hero any keys that someone carries, and returns their names."""
    kinds = {feature.key for feature in ctx.content.feature.values()}
    keys = [item for item in other.items if item.kind in kinds]
    for key in keys:
        gear.remove_with_fittings(other, key)
        gear.add(ctx, ctx.hero, key)
    return [gear.display_name(ctx, key) for key in keys]


def _is_past_luring(ctx: GameContext, actor: Actor) -> bool:
    """Whether someone has been lured so often that the next noise sends them after whoever made it."""
    return actor.vigil is not None and actor.vigil.lured >= ctx.rules.stealth.lures


def wise_in_sight(ctx: GameContext, plan: DeedPlan) -> list[Actor]:
    """Those in sight who would hear a lure, and come for the hero instead."""
    heard = noise.hearers(ctx, noise.reach(ctx, plan.tile, plan.deed.noise), plan.tile)
    return [actor for actor in heard if ctx.shown(actor) and _is_past_luring(ctx, actor)]


def _lure(ctx: GameContext, tile: Tile, metres: int) -> None:
    for actor in noise.hearers(ctx, noise.reach(ctx, tile, metres), tile):
        deaf = detection.sleeps_soundly(ctx, actor)
        if deaf or not (actor.vigil and actor.bystander and hostility.is_hostile(ctx, actor)):
            continue
        if _is_past_luring(ctx, actor):
            ctx.tell(Noted(f"{actor.name} is not fooled again.", warning=True), actor)
            alertness.stir(ctx, actor, ctx.hero.tile, "noise", "searching")
        else:
            alertness.remember(actor, lured=actor.vigil.lured + 1)
            alertness.stir(ctx, actor, tile, "noise")
