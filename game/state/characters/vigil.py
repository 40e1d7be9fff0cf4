"""What someone who lives on a level remembers of their watch, and the signs that can stir them."""

from typing import Literal

from game.base.geometry import Tile
from game.protocol.events import Cause
from game.state.record import FrozenRecord


class Vigil(FrozenRecord, frozen=True):
    """Change it through `rules/stealth/alertness.py`. The party, and foes on open ground, have none."""

    wary: bool = False  # it has searched or fought before, and keeps a better watch
    cause: Cause | None = None  # what stirred it last
    startled: bool = False  # it has only just been stirred, and stands looking for a round
    running_for: Literal["bell", "radio", "help"] | None = None  # it is carrying the alarm
    sighted: Tile | None = None  # where a runner will say that the party is
    phases: int = 0  # the phases of this fight in which it has had the party in sight
    met: bool = False  # the party has seen it, so a walk does not stop for it again
    covered: tuple[Tile, ...] = ()  # its tile, then those that it was watching, when the party last saw it
    found: bool = False  # it has fallen, and someone has come upon it
    hidden: bool = False  # it has fallen or been subdued, and has been put out of sight
    lured: int = 0  # how often a lure has drawn it
    tried: tuple[str, ...] = ()  # the ids of the deeds that have had their one try on it


class Trace(FrozenRecord, frozen=True):
    """A sign of an intruder, such as a forced door. It stirs the first of a level's people to see it."""

    tile: Tile
    cause: Cause
