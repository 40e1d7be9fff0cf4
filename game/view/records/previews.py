"""What a command would do, with its exact odds."""

from msgspec import Struct

from game.base.geometry import Tile
from game.protocol.rolls import Terms
from game.view.records.field import LayerView


class Forecast(Struct, frozen=True):
    """Exact odds against one target, over every attack of the phase."""

    target: int
    name: str
    lf: int
    hit: float  # the chance to hit
    mean: float  # the average damage
    down: float  # the chance that the target drops to 0 LF
    damage: dict[int, float]  # the chance of each amount of damage
    defence: str = ""
    defence_terms: Terms = ()
    rating: str = ""
    armor: Terms = ()


class OddsShift(Struct, frozen=True):
    """What a manoeuvre does to the next attack, if it succeeds."""

    attack: str  # such as "Assault rifle, burst"
    theirs: bool  # the target's attack on the viewer, and not the viewer's on the target
    before: Forecast
    after: Forecast


class Push(Struct, frozen=True):
    """Where someone in sight would be shoved to, and what would come of it."""

    target: int
    start: Tile
    end: Tile
    struck: Tile | None  # the tile of whatever stops it
    result: str  # in a few words, such as "into the wall"
    text: str  # in full
    harmful: bool  # it is slammed, falls, or lands in a hazard


class Preview(Struct, frozen=True):
    """What a command would do. Asking changes nothing and draws no dice."""

    title: str
    reason: str = ""  # why it would be refused; empty if it is allowed
    terms: Terms = ()  # of the first roll
    chance: float | None = None
    against: Terms | None = None  # the terms of the opposing roll, if there is one
    attacks: tuple[str, ...] = ()
    forecasts: tuple[Forecast, ...] = ()
    path: tuple[Tile, ...] = ()
    metres: int = 0
    note: str = ""
    radius: int = 0
    breaks: tuple[Tile, ...] = ()  # the tiles that would break, with all that they set off
    break_chance: float = 0.0
    blast: tuple[Tile, ...] = ()  # the ground that bursting or falling objects would reach
    dry: float = 0.0  # the chance that it leaves a gun empty
    useless: str = ""  # why it would do nothing, although it is allowed
    walks: bool = False  # a move that is made at a walk
    shifts: tuple[OddsShift, ...] = ()
    pushes: tuple[Push, ...] = ()
    covers: tuple[LayerView, ...] = ()  # what it would lay or set off, if it lands where it is aimed
    threatens: tuple[LayerView, ...] = ()  # where that may have spread by the next round
    caught: tuple[int, ...] = ()  # the ids of those in sight whom it would cover
    reactions: tuple[str, ...] = ()  # the names of the reactions that it would set off
    objection: str = ""  # warns of a companion's line that it would cross
    crosses: str = ""  # names the harmful substances that its path comes into
