"""Moving tile by tile, so that a free attack, overwatch or a newly seen foe can interrupt the move."""

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent, bearing
from game.flow.combat import overwatch
from game.protocol.events import Moved, Pace, Stopped
from game.rules.campaign import levels, traps
from game.rules.characters import stats
from game.rules.combat import legality, sides, turn_limits
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.triggers import queue_triggers
from game.rules.map import positioning
from game.rules.map.pathfinding import airborne, step_cost
from game.rules.perception import senses
from game.rules.stealth import watching
from game.rules.substances import entering
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import AttackStep, MoveStep, PhaseStep


def advance(ctx: GameContext, step: MoveStep) -> None:
    """Moves along the path. If attacks interrupt, the step stays on the stack and resumes after them."""
    actor, phase = ctx.world.actors[step.actor], turn_limits.current(ctx)
    assert phase is not None
    seen: list[Tile] = [actor.tile] if ctx.shown(actor) else []
    trail, moved_before = [actor.tile], phase.moved
    metres, halt, cut_short = 0, "", False
    seen_before, trap = _in_sight(ctx) if step.halts else set(), None
    # Nobody else moves during this loop, so these are worked out once for the whole path.
    watchers = overwatch.watchers_for(ctx, actor)
    # Friends are passed, so their tiles matter only at the end.
    occupied = {
        tile
        for tile in ctx.index.occupied(step.path)
        if tile == step.path[-1] or any(sides.hostile(actor, other) for other in ctx.index.at(tile))
    }
    carrying, rough = bool(positioning.carried_by(ctx, actor)), ctx.grid.cost
    on_level, played = levels.current(ctx) is not None, ctx.hero.commanded
    while step.path and actor.conscious and not ctx.has(actor, "rooted") and not (halt or cut_short):
        tile = step.path[0]
        if phase.engaged and _push_free_attacks(ctx, phase, actor, tile):
            cut_short = True
            break
        if tile in occupied and _is_blocked(ctx, actor, tile, last=len(step.path) == 1):
            halt = "Something is in the way."
            break
        # A run-up to an attack is not rolled for, or the odds shown for the attack would not hold.
        looks = watching.looks_at_step(ctx, actor, tile) if on_level and step.halts else []
        cost = step_cost(ctx, actor, actor.tile, tile) or 0
        phase.rough |= rough.item(tile) > 1 and not airborne(ctx, actor)
        phase.moved += cost
        if (facing := bearing(actor.tile, tile)) != actor.facing:
            actor.facing = facing
        actor.tile = step.path.pop(0)
        trail.append(tile)
        if carrying:
            positioning.set_down(ctx, actor, tile)
        if actor.commanded:
            senses.refresh(ctx, actor)
        elif played:
            senses.track_mover(ctx, actor)
        if ctx.shown(actor):
            seen.append(tile)
            metres += cost
        if step.halts and not _in_sight(ctx) <= seen_before:
            phase.trail = []
            # A standing order makes its own check of whether the foe is a reason to stop.
            if step.path and ctx.map.standing_order is None:
                halt = "You have sighted a foe."
        if looks:
            phase.trail = []
            if watching.roll(ctx, actor, looks):
                halt = "You have been noticed."
        if on_level and (trap := traps.underfoot(ctx, actor)):
            halt, step.path = "There was a trap in the way.", []
        cut_short = bool(watchers) and overwatch.catch_mover(ctx, actor, watchers)
    if len(trail) > 1:
        walking = phase.moved <= stats.walk(ctx, actor)
        gait: Pace = "fly" if ctx.has(actor, "flying") else "walk" if walking else "run"
        who = ctx.who(actor)
        glimpse = Moved(replace(who, tile=seen[-1]), tuple(seen), metres, gait) if len(seen) > 1 else None
        ctx.tell_in_part(Moved(who, tuple(trail), phase.moved - moved_before, gait), glimpse)
    waiting = len(ctx.pending)
    sources = ctx.traits(actor).with_triggers
    if any(trigger.on == "left_tile" for source in sources for trigger in source.effect.triggers):
        for left in trail[:-1]:
            queue_triggers(ctx, actor, "left_tile", tile=left)
    if entering.enter(ctx, actor, trail) or len(ctx.pending) > waiting:
        phase.trail = []
    if trap:
        traps.tread(ctx, actor, trap)
    if halt and actor.commanded:
        ctx.map.standing_order = None
        ctx.tell(Stopped(halt))
    if cut_short or halt:
        phase.trail = []
    if not cut_short:
        ctx.finish(step)
        positioning.separate_overlapping(ctx)
    statuses.break_stretched_holds(ctx)
    senses.refresh(ctx, actor)
    if step.halts and not cut_short and (level := levels.current(ctx)):
        charted = level.seen
        levels.reveal_visible(ctx, level, sides.members(ctx, PARTY))
        if level.seen is not charted:
            phase.trail = []


def _in_sight(ctx: GameContext) -> set[int]:
    return {other for other, sighting in ctx.map.sides[PARTY].sightings.items() if sighting.seen}


def _push_free_attacks(ctx: GameContext, phase: PhaseStep, actor: Actor, tile: Tile) -> bool:
    """Pushes a free attack for each foe that the actor breaks away from. True if there are any."""
    blows = []
    for foe in sides.engaged_with(ctx, actor):
        if foe.id in phase.engaged and not adjacent(foe.tile, tile):
            phase.engaged.remove(foe.id)
            weapon = legality.best_melee_weapon(ctx, foe)
            if weapon and ctx.traits(foe).words.isdisjoint(
                ("held", "inert", "unaware", "concentrating", "routed")
            ):
                blows.append(AttackStep(foe.id, weapon.key, [actor.id], tags=("break_away",), spares=True))
    ctx.push(*blows)
    return bool(blows)


def _is_blocked(ctx: GameContext, actor: Actor, tile: Tile, last: bool) -> bool:
    """Whether the tile's occupant stops the move. Bumping into an unknown foe reveals it."""
    other = sides.occupant(ctx, tile)
    if other is None or other is actor or ctx.has(actor, "underground"):
        return False
    if sides.hostile(actor, other) and not sides.knows_of(ctx, actor, other):
        senses.record_sighting(ctx, sides.side_of(actor), other, "sight", notice=True)
    passes = (
        airborne(ctx, actor) or not sides.hostile(actor, other) or not sides.within_reach(ctx, actor, other)
    )
    return last or not passes
