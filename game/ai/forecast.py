"""What an AI combatant would do if its phase came now.

The forecast asks the same planner that plays the phase, and the planner rolls no dice. So the actor does what
was forecast unless something changes first. Asking leaves the world as it was.
"""

from copy import copy
from typing import NamedTuple

from game.ai import tactics
from game.ai.outlook import Choice, Purpose
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map.positioning import as_if_at
from game.rules.map.straight_paths import STAY, Way
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep


class PhaseOutline(NamedTuple):
    """A phase in outline: a move, which may be empty, and then a deed."""

    way: Way
    purpose: Purpose | None  # of the move, or of the deed if there is no move
    deed: Choice


def next_phase(ctx: GameContext, actor: Actor) -> PhaseOutline:
    engaged = [foe.id for foe in sides.engaged_with(ctx, actor)]
    phase = PhaseStep(actor.id, "acting", actor.tile, engaged, bool(engaged))
    kept = ctx.map.plans
    ctx.map.plans = {actor.id: copy(kept[actor.id])} if actor.id in kept else {}
    try:
        first, purpose = tactics.decide_with_purpose(ctx, phase)
        if not isinstance(first, Way):
            return PhaseOutline(STAY, purpose, first)
        phase.moved, phase.commands = first.metres, 1
        with as_if_at([actor], first.tiles[-1]):
            return PhaseOutline(first, purpose, tactics.decide(ctx, phase))
    finally:
        ctx.map.plans = kept
