"""What a fight's objective asks of one combatant. The AI reads this, and knows no objective by name."""

from dataclasses import dataclass
from typing import Literal

from game.base.geometry import Tile
from game.rules.context import GameContext
from game.state.characters.actor import Actor


@dataclass(frozen=True)
class Goal:
    """One of three things to do.

    `reach`: run to within `radius` metres of the tile, and fight only if that is impossible.
    `hold`: get within `radius` metres of the tile, and fight from there without leaving.
    `attack`: prefer `actor` to any other target, whenever it is known and can be attacked.
    """

    kind: Literal["reach", "hold", "attack"]
    tile: Tile
    radius: int = 0
    actor: int | None = None


def goal_of(ctx: GameContext, actor: Actor) -> Goal | None:
    """Returns the actor's goal, or None if it has only to fight. It takes constant time."""
    return None
