"""Whether a deed can be done now, and with what roll. The prompt, the offers and the dice all ask here."""

from collections.abc import Iterator
from typing import NamedTuple

from game.base.distances import FAR
from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, neighbours
from game.content.schema.places.deeds import Deed, Subject
from game.protocol.commands import Sneak
from game.rules import checks
from game.rules.campaign import levels
from game.rules.checks import Contest
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.deeds import captives, disguise, spying
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope
from game.rules.people import hostility
from game.rules.perception import charting
from game.rules.stealth import cones, watching
from game.state.characters.actor import Actor
from game.state.map.level import Level
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep


class DeedPlan(NamedTuple):
    """A deed that applies to someone or somewhere."""

    id: str
    deed: Deed
    other: Actor | None
    tile: Tile  # the other's, the door, the corner, or where a throw is aimed

    @property
    def command(self) -> Sneak:
        return Sneak(self.id, self.other.id) if self.other else Sneak(self.id, tile=self.tile)


def level_at_ease(ctx: GameContext) -> Level:
    """The level that the hero is free to sneak about. Raises Refusal at any other time."""
    level, step = levels.current(ctx), ctx.world.stack[-1]
    if level is None or ctx.world.map is None:
        raise Refusal("That is for a site or a town.")
    if not levels.exploring(ctx):
        raise Refusal("Not in the middle of a fight.")
    if isinstance(step, PhaseStep) and step.actor != ctx.hero.id:
        raise Refusal(f"Only {ctx.hero.name} can do that.")
    if ctx.has(ctx.hero, "held"):
        raise Refusal("Get free first.")
    return level


def subjects_of(ctx: GameContext, other: Actor) -> tuple[Subject, ...]:
    """What someone in sight counts as. The peaceful count as nothing: see `rules/towns/`."""
    if other.side == PARTY or other.gone == "fled" or not ctx.shown(other) or ctx.has(other, "absent"):
        return ()
    if not other.conscious:
        return ("body",)
    if not hostility.is_hostile(ctx, other):
        return ()
    return ("foe",) if sides.standing(ctx, other) else ("captive", "body")


def person(ctx: GameContext, number: int) -> Actor:
    other = ctx.world.actors.get(number)
    if other is None or not subjects_of(ctx, other):
        raise Refusal("There is nobody like that in sight.")
    return other


def is_beside(ctx: GameContext, other: Actor) -> bool:
    return other.tile == ctx.hero.tile or adjacent(other.tile, ctx.hero.tile)


def place_beside(ctx: GameContext, level: Level, other: Actor) -> Tile | None:
    """The tile beside someone that is safest to walk to, at their back if one can be reached."""
    costs = levels.distances(ctx, level, guessing=False, watched=cones.watched(ctx))
    tiles = [tile for tile in neighbours(other.tile) if level.ground.holds(tile) and costs[tile] < FAR]
    looking = sides.standing(ctx, other) and not ctx.has(other, "asleep")
    return min(tiles, key=lambda t: (looking and watching.faces(ctx, other, t), costs[t]), default=None)


def check_approach(ctx: GameContext, number: int | None) -> None:
    level = level_at_ease(ctx)
    if number is None:
        return
    other = person(ctx, number)
    if not is_beside(ctx, other) and place_beside(ctx, level, other) is None:
        raise Refusal("There is no way to them from here.")


def for_person(ctx: GameContext, other: Actor) -> Iterator[DeedPlan]:
    """The deeds to list for someone. Some may be refused, with a reason."""
    subjects, scope = subjects_of(ctx, other), Scope(ctx, ctx.hero, other)
    for name, deed in ctx.content.deed.items():
        if deed.on in subjects and not scope.unmet(deed.when) and not _is_spent(ctx, name, deed, other):
            yield DeedPlan(name, deed, other, other.tile)


def _is_spent(ctx: GameContext, name: str, deed: Deed, other: Actor) -> bool:
    """Whether the deed has been done to them already, or would change nothing."""
    if other.vigil and name in other.vigil.tried:
        return True
    match deed.does:
        case "drag" | "let_go":
            return (captives.dragged(ctx) is other) == (deed.does == "drag")
        case "hide":
            return other.vigil is None or other.vigil.hidden
        case "dress":
            guise = disguise.worn(ctx, ctx.hero)
            return other.faction is None or (guise is not None and guise.faction == other.faction)
    return False


def for_here(ctx: GameContext, level: Level) -> Iterator[DeedPlan]:
    """The deeds to list where the hero stands. A throw is aimed at that tile until another is picked."""
    hero, doors = ctx.hero, spying.doors_beside(ctx, level)
    for name, deed in ctx.content.deed.items():
        if deed.on not in ("here", "ground") or Scope(ctx, hero).unmet(deed.when):
            continue
        tiles = [hero.tile]
        if deed.does == "listen":
            tiles = doors
        elif deed.does == "peek":
            tiles = doors + spying.corners_beside(ctx)
        elif deed.does == "undress" and not disguise.worn(ctx, hero):
            tiles = []
        yield from (DeedPlan(name, deed, None, tile) for tile in tiles)


def hiding_place(ctx: GameContext, body: Actor) -> Tile | None:
    """Something beside the body to push it behind or under: any cover but a wall or a door."""
    for tile in (body.tile, *neighbours(body.tile)):
        terrain = ctx.grid.kind(tile) if ctx.map.ground.holds(tile) else None
        if terrain and terrain.cover != "none" and terrain.height <= ctx.rules.stealth.hiding_height:
            return tile
    return None


def objection(ctx: GameContext, plan: DeedPlan) -> str:
    """Why a listed deed cannot be done. Empty if it can."""
    deed, other, hero = plan.deed, plan.other, ctx.hero
    if unmet := Scope(ctx, hero, other).unmet(deed.needs):
        return unmet.reason or f"{deed.name} cannot be done now."
    if deed.rolls and all(checks.barred(ctx, hero, roll) for roll in deed.rolls):
        return "You lack the skill."
    if other and deed.unwary_only and other.alertness == "searching":
        return "They are searching, and too much on their guard."
    if other and deed.does == "subdue" and statuses.resists(ctx, other, deed.status or ""):
        return "It would have no effect on them."
    if other and deed.does == "hide" and hiding_place(ctx, other) is None:
        return "Drag them beside a crate, a bed or some other cover first."
    if deed.on == "ground":
        return _throw_objection(ctx, plan)
    return ""


def _throw_objection(ctx: GameContext, plan: DeedPlan) -> str:
    here = ctx.hero.tile
    if not (ctx.map.ground.holds(plan.tile) and charting.is_explored(ctx, plan.tile)):
        return "You have not seen that ground."
    if (metres := ctx.metres(here, plan.tile)) > plan.deed.reach:
        return f"That is {metres} m away, and you can throw {plan.deed.reach} m."
    if not ctx.grid.clear_to_foot(here, plan.tile):
        return "Something is in the way."
    return ""


def check(ctx: GameContext, command: Sneak) -> DeedPlan:
    """The plan that a command stands for. Raises Refusal if it cannot be carried out."""
    level, deed = level_at_ease(ctx), ctx.content.deed.get(command.deed)
    if deed is None:
        raise Refusal(f"There is no deed called '{command.deed}'.")
    if command.person is None:
        listed = [plan for plan in for_here(ctx, level) if plan.id == command.deed]
        if deed.on == "ground" and command.tile:
            listed = [plan._replace(tile=command.tile) for plan in listed]
        listed = [plan for plan in listed if command.tile in (None, plan.tile)]
    else:
        other = person(ctx, command.person)
        if not is_beside(ctx, other):
            raise Refusal("Get beside them first.")
        listed = [plan for plan in for_person(ctx, other) if plan.id == command.deed]
    if not listed:
        raise Refusal(f"There is no call for that here: {deed.name}.")
    if reason := objection(ctx, listed[0]):
        raise Refusal(reason)
    return listed[0]


def contest(ctx: GameContext, plan: DeedPlan) -> Contest | None:
    """The hero's best roll for the deed, or None if it is sure."""
    hero, other, tags = ctx.hero, plan.other, set()
    if other and plan.deed.on == "foe":
        if other.alertness == "unwary":
            tags.add("on_the_unwary")
        if ctx.has(other, "asleep"):
            tags.add("on_a_sleeper")
        elif not watching.faces(ctx, other, hero.tile):
            tags.add("at_their_back")
    scope, rolls = Scope(ctx, hero, other), [r for r in plan.deed.rolls if not checks.barred(ctx, hero, r)]
    found = [checks.contest(scope, roll, plan.deed.against, tags) for roll in rolls]
    return max(found, key=lambda each: each.check.bonus, default=None)


def hostile_witnesses(ctx: GameContext, plan: DeedPlan) -> list[Actor]:
    """The foes who would see a deed that is done to one of their own."""
    if plan.other is None:
        return []
    return [each for each in watching.hostile_witnesses(ctx, plan.other.tile) if each is not plan.other]
