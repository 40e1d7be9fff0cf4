"""Roles in a squad: one pins, one throws, and the rest flank.

A side is divided into squads in the order that its members arrived. A role follows from who is still standing
and what each carries, so it is never stored, and another takes it over when its holder falls.
"""

from typing import Literal

from game.ai.actions import threats
from game.ai.places import positions
from game.base.geometry import Tile
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.map.straight_paths import Walker, Way
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY

Role = Literal["pin", "flank", "throw"]

SQUAD = 4  # the most members that one has
FLANKS = (25, 50, 80, 110)  # degrees around the target that a flanker tries, to either side
# A flanker or a thrower sets out only when it is within this many runs of the range that it wants.
MOST_RUNS = 2
# A thrower closes to this share of its throwing range.
THROWING = 0.8


def role_of(ctx: GameContext, actor: Actor) -> Role | None:
    """Returns None for one who fights alone or without a gun. The player's companions take orders instead."""
    side = sides.side_of(actor)
    if (side == PARTY and ctx.hero.commanded) or not _is_shooter(ctx, actor):
        return None
    members = sides.members(ctx, side)
    if actor not in members:
        return None
    first = members.index(actor) // SQUAD * SQUAD
    squad = members[first : first + SQUAD]
    if len(squad) < 2:
        return None
    shooters = [each for each in squad if _is_shooter(ctx, each)]
    thrower = next((each for each in shooters if _has_grenade(ctx, each)), None)
    if actor is thrower:
        return "throw"
    others = (each for each in shooters if each is not thrower)
    if actor is max(others, key=lambda each: ctx.content.profile[each.profile].keep_range):
        return "pin"
    return "flank" if ctx.content.profile[actor.profile].flanks else None


def _is_shooter(ctx: GameContext, actor: Actor) -> bool:
    profile = ctx.content.profile[actor.profile]
    if not profile.keep_range or profile.stands:
        return False

    def work() -> bool:
        able = ctx.traits(actor).words.isdisjoint(("handless", "routed"))
        return able and threats.gun(ctx, actor) is not None

    return ctx.derived(actor, "shooter", work)


def _has_grenade(ctx: GameContext, actor: Actor) -> bool:
    def work() -> bool:
        owned = actions.available_actions(ctx, actor)
        return any(deed.action.thrown and deed.action.intent in ("harm", "hinder") for deed in owned)

    return ctx.derived(actor, "has grenade", work)


def way_to_flank(ctx: GameContext, walker: Walker, target: Actor) -> Way | None:
    """Returns this phase's part of the way to the nearest angle from which the target has no cover."""
    actor, grid = walker.actor, ctx.grid
    keep_range = ctx.content.profile[actor.profile].keep_range
    metres = ctx.metres(actor.tile, target.tile)
    if metres > keep_range + MOST_RUNS * walker.metres:
        return None

    def exposes(tile: Tile) -> bool:
        free = grid.walkable(tile) and tile not in walker.taken and walker.welcomes(tile)
        return free and grid.cover(tile, target.tile) == "none" and grid.clear(tile, target.tile)

    front = threats.short_of(ctx, actor.tile, target.tile, min(metres, keep_range))
    # Neighbours try opposite sides first, so that two flankers close like pincers.
    hand = 1 if actor.id % 2 else -1
    around = (positions.rotated(target.tile, front, side * turn) for turn in FLANKS for side in (hand, -hand))
    goal = next(filter(exposes, around), None)
    if goal is None:
        return None
    covered = next(positions.tiles_with_cover(ctx, walker, target.tile, goal), None)
    if covered and exposes(covered) and (way := walker.to(covered, walker.metres)):
        return way
    return walker.towards(goal)


def throwing_place(ctx: GameContext, walker: Walker, target: Actor) -> Tile | None:
    """Returns where a thrower should make for, or None if it is in range already or much too far off."""
    actor = walker.actor
    reach, metres = stats.throw_range(ctx, actor), ctx.metres(actor.tile, target.tile)
    if not reach < metres <= reach + MOST_RUNS * walker.metres:
        return None
    return threats.short_of(ctx, actor.tile, target.tile, int(reach * THROWING))
