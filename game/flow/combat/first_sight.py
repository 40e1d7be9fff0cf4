"""The perception rolls that decide who sees whom as two sides draw near each other."""

from game.base.geometry import Tile, along
from game.flow.combat.fight_setup import place_group
from game.protocol.events import Checked, Noted, Who
from game.rules.campaign import levels
from game.rules.characters import stats
from game.rules.checks import roll_check
from game.rules.combat import morale, sides
from game.rules.context import GameContext
from game.rules.map.pathfinding import free_tile
from game.rules.perception import detection, senses
from game.rules.perception.unseen import is_invisible_to
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import ContactStep


def _within_sight(ctx: GameContext, observer: Actor, target: Actor) -> bool:
    """Whether a perception roll could find the target. Tremor sense works beyond the limit of sight."""
    if is_invisible_to(ctx, target, observer):
        return False
    reach = max(
        senses.sight_limit(ctx, observer, target.tile), stats.modified_stat(ctx, observer, "tremor_sense")
    )
    return ctx.has(observer, "asleep") or ctx.metres(observer.tile, target.tile) <= reach


def _look(ctx: GameContext, side: int, other: int) -> Checked | None:
    """Makes a side's best perception roll without reporting it. Returns None if it cannot make one."""
    visible = [a for a in sides.members(ctx, other) if not ctx.has(a, "underground")]
    looks = [
        detection.perception(ctx, observer, target, "hearing" if ctx.has(observer, "asleep") else "sight")
        for observer in sides.members(ctx, side)
        if not detection.sleeps_soundly(ctx, observer)
        for target in visible
        if _within_sight(ctx, observer, target)
    ]
    if not looks:
        return None
    best = max(looks, key=lambda look: look.bonus)
    result = roll_check(ctx, best)
    hidden = ctx.has(best.actor, "invisible") or ctx.has(best.actor, "underground")
    # A foe that is about to be shown can be named already.
    who = ctx.who(best.actor) if side == PARTY or hidden else Who(None, best.actor.name)
    return Checked(who, "Perception", "", result, result.passed, perception="first_sight")


def _keep_looking(ctx: GameContext, tries: int) -> tuple[Checked | None, Checked | None]:
    """Rolls for the party and the foes until one succeeds. Reports and returns only the last pair."""
    ours = theirs = None
    for _ in range(tries):
        ours = _look(ctx, PARTY, ctx.fight.met_side)
        if ours is None and _felt_by_tremor(ctx):
            break
        theirs = _look(ctx, ctx.fight.met_side, PARTY)
        if (ours and ours.passed) or (theirs and theirs.passed):
            break
    for look in (ours, theirs):
        if look:
            ctx.tell(look)
    return ours, theirs


def _felt_by_tremor(ctx: GameContext) -> bool:
    """Whether a foe feels the party's steps through the ground, which takes no roll."""
    return any(
        ctx.metres(foe.tile, ctx.hero.tile) <= stats.modified_stat(ctx, foe, "tremor_sense")
        for foe in senses.watchers(ctx, ctx.fight.met_side)
        if ctx.has(foe, "underground")
    )


def roll(ctx: GameContext) -> ContactStep:
    """Decides who sees whom. A side notices the other only on a successful roll.

    The rulebook sets the range, so both sides get many tries there. The gap closes only if neither succeeds,
    as in a storm, until they are too near to miss each other.
    """
    gap, closed_to = ctx.fight.range_metres, 0
    while True:
        can_close = gap > ctx.rules.combat.passing_distance and not levels.current(ctx)
        ours, theirs = _keep_looking(ctx, ctx.rules.combat.contact_looks if can_close else 1)
        if ours is None and _felt_by_tremor(ctx):
            return ContactStep("foes")
        we_see, they_see = (look is not None and look.passed for look in (ours, theirs))
        stumbled = not (we_see or they_see)
        if stumbled and can_close:
            gap = closed_to = max(gap // 2, ctx.rules.combat.passing_distance)
            _close_in(ctx, gap)
            continue
        if stumbled:
            we_see, they_see = ours is not None or theirs is None, theirs is not None
        if we_see:
            return ContactStep("both" if they_see else "party", stumbled, closed_to)
        return ContactStep("foes", stumbled, closed_to)


def _close_in(ctx: GameContext, metres: int) -> None:
    """Moves each side of foes to that distance from the party."""
    ctx.tell(Noted(f"Nobody notices anything, and the gap closes to {metres} m."))
    ctx.fight.range_metres = metres
    for side in ctx.fight.foe_sides:
        if foes := sides.members(ctx, side):
            place_group(ctx, foes, approach_point(ctx, metres, side), ctx.hero.tile)


def approach_point(ctx: GameContext, metres: int, side: int) -> Tile:
    """Where foes walking towards the party would be at that distance."""
    here, there = ctx.hero.tile, morale.leader(ctx, side).tile
    if ctx.metres(here, there) <= metres:
        return there
    return free_tile(ctx, along(here, there, metres / ctx.rules.scale.tile), seen_from=here)
