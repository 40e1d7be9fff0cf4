"""The ground that an AI combatant keeps off: hazards, what it fears, and whatever is about to go off."""

from functools import reduce

import numpy as np

from game.ai.habits import Habits
from game.ai.places import landmarks
from game.base.geometry import Tile
from game.base.masks import Mask
from game.content.schema import verbs
from game.content.schema.campaign.verb_trees import walk
from game.content.schema.effects import Effect
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map.pathfinding import LOOKAHEAD, Shunned, airborne, dangerous_ground
from game.rules.substances import hazards
from game.state.characters.actor import Actor

# What a phase on terrain that has triggers is taken to cost, in LF.
HAZARDOUS_TERRAIN = 3.0
# A side that has got nowhere for this many rounds wades through hazards, though not through what it fears.
PATIENCE = 5
# How far round a foe to look for a hazard to shove it into, in tiles.
SHOVING_TILES = 2


def harm_at(ctx: GameContext, actor: Actor, tile: Tile) -> float:
    """About how much LF a phase on the tile would cost the actor."""
    terrain = HAZARDOUS_TERRAIN if ctx.grid.hazard[tile] and not airborne(ctx, actor) else 0
    return terrain + hazards.danger_at(ctx, actor, tile)


def any_hazard_near(ctx: GameContext, actor: Actor) -> bool:
    window = landmarks.window_around(ctx, actor.tile, SHOVING_TILES)
    return bool(ctx.grid.hazard[window].any()) or dangerous_ground(ctx, actor, window) is not None


def shunned(ctx: GameContext, actor: Actor, habits: Habits, seen: list[Actor], metres: int) -> Shunned | None:
    """Returns the tiles that the actor keeps off in a move of that many metres, or None if there are none."""
    bombs = [] if "heedless" in habits else [(foe.tile, size) for foe in seen if (size := _berth(ctx, foe))]
    if not (bombs or "fears" in habits or ctx.map.layers):
        return None
    scale = ctx.rules.scale.tile
    window = landmarks.window_around(ctx, actor.tile, metres // scale + LOOKAHEAD + 1)
    masks = [_discs(window, [(tile, size / scale) for tile, size in bombs])] if bombs else []
    for habit in habits.get("fears", ()):
        if (feared := landmarks.find(ctx, window, habit.what)) is not None:
            masks.append(_widened(feared, habit.metres / scale))
    idle = ctx.map.round - ctx.map.sides[sides.side_of(actor)].gained_round
    hazard = None if "heedless" in habits else dangerous_ground(ctx, actor, window)
    if hazard and (idle <= PATIENCE or hazard.covers(actor.tile)):
        masks.append(hazard.mask)
    if not masks:
        return None
    mask = reduce(np.logical_or, masks)
    return Shunned(window[0].start, window[1].start, mask) if mask.any() else None


def _discs(window: landmarks.Window, discs: list[tuple[Tile, float]]) -> Mask:
    """Marks the tiles of a window that are within some disc, each given by its centre and radius in tiles."""
    across, down = window
    mask = np.zeros((across.stop - across.start, down.stop - down.start), bool)
    for (x, y), radius in discs:
        reach = int(radius)
        for i in range(max(across.start, x - reach), min(across.stop, x + reach + 1)):
            half = int((radius * radius - (i - x) ** 2) ** 0.5)
            top, bottom = max(0, y - half - down.start), max(0, y + half + 1 - down.start)
            mask[i - across.start, top:bottom] = True
    return mask


def _widened(mask: Mask, tiles: float) -> Mask:
    """Adds every tile within that distance of a marked one."""
    reach = int(tiles)
    # A disc is a stack of rows, so the mask is first stretched to each length that a row can have.
    stretched = [mask]
    for _ in range(reach):
        row = stretched[-1].copy()
        row[1:] |= stretched[-1][:-1]
        row[:-1] |= stretched[-1][1:]
        stretched.append(row)
    wide = stretched[reach].copy()
    for down in range(1, reach + 1):
        row = stretched[int((tiles * tiles - down * down) ** 0.5)]
        wide[:, down:] |= row[:, :-down]
        wide[:, :-down] |= row[:, down:]
    return wide


def _fuse(effect: Effect) -> list[verbs.Verb]:
    return [verb for trigger in effect.triggers if trigger.on == "expired" for verb in trigger.do]


def _blast_radius(effect: Effect) -> int:
    """The metres within which a status does damage when it runs out, or 0."""
    blasts = (verb for verb in _fuse(effect) if isinstance(verb, verbs.Blast))
    return max((b.radius for b in blasts if any(isinstance(v, verbs.Hurt) for v in walk(b.do))), default=0)


def is_a_bomb(ctx: GameContext, foe: Actor) -> bool:
    """Whether the foe is a thing that blows itself up, such as a mine."""

    def work(creature: Effect) -> bool:
        given = (verb for action in creature.actions for verb in action.do if isinstance(verb, verbs.Apply))
        kinds = (ctx.content.status[verb.status] for verb in given if verb.to == "self")
        return any(_blast_radius(kind) and verbs.Hurt in map(type, _fuse(kind)) for kind in kinds)

    return foe.kind == "creature" and ctx.derived(foe, "bomb", lambda: work(ctx.content.creature[foe.origin]))


def bursts_when_downed(ctx: GameContext, foe: Actor) -> bool:
    """Whether the foe has a status that hurts those near it when it drops."""
    triggers = (trigger for status in foe.statuses for trigger in ctx.content.status[status.kind].triggers)
    blasts = (v for t in triggers if t.on == "downed" for v in t.do if isinstance(v, verbs.Blast))
    return any(isinstance(verb, verbs.Hurt) for blast in blasts for verb in walk(blast.do))


def _berth(ctx: GameContext, foe: Actor) -> int:
    """The metres to keep from a foe that is about to go off, or that could. 0 for any other."""

    def work() -> int:
        lit = (_blast_radius(ctx.content.status[status.kind]) for status in foe.statuses)
        return max([ctx.rules.scale.diagonal if is_a_bomb(ctx, foe) else 0, *lit])

    return ctx.derived(foe, "berth", work)
