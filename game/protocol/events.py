"""Events: what happened, as far as the player could tell. They carry dice; screens supply the words."""

from typing import Literal

from msgspec import Struct

from game.base.geometry import Tile
from game.protocol.rolls import Result, Terms

Sense = Literal["sight", "hearing", "scent", "life", "psi", "tremor"]
Landing = Literal["miss", "defended", "immune", "stopped", "hit", "wound"]
Pace = Literal["walk", "run", "fly", "leap", "shoved"]
Handling = Literal["draws", "stows", "equips", "reloads", "takes", "drops", "loses", "buys", "sells"]
Outcome = Literal["won", "defeated", "surrendered", "escaped", "avoided", "parleyed", "drawn"]
Alertness = Literal["unwary", "suspicious", "searching", "fighting"]
# What can stir someone on a level.
Cause = Literal["glimpse", "noise", "body", "damage", "darkness", "alarm", "attack", "lost"]
Alarm = Literal["shout", "runner", "bell", "radio_call", "radio"]


class Who(Struct, frozen=True):
    """Someone in an event. One that the player cannot see has no id and no tile."""

    id: int | None
    name: str
    friend: bool = False
    tile: Tile | None = None
    source: str = ""


UNSEEN = Who(None, "Something")


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    pass


class RangeRolled(_Event, frozen=True, tag="range_rolled"):
    formula: str
    dice: tuple[int, ...]
    metres: int


class Initiative(Struct, frozen=True):
    who: Who
    die: int
    total: int


class RoundBegan(_Event, frozen=True, tag="round_began"):
    number: int
    order: tuple[Initiative, ...]


class Moved(_Event, frozen=True, tag="moved"):
    who: Who
    path: tuple[Tile, ...]  # from the starting tile; only the part that was seen
    metres: int
    gait: Pace


class Attacked(_Event, frozen=True, tag="attacked"):
    """One attack on one target. `damage` is `hits` times (`per_hit` less `armor`, at least 0)."""

    who: Who
    target: Who
    weapon: str
    source: str
    reach: Literal["close", "ranged", "thrown", "mind"]
    tags: tuple[str, ...]
    roll: Result
    burst: tuple[int, ...]
    penalty: int  # off the successes, for a harder target of a shared roll
    defence: str
    defence_roll: Result | None
    net: int
    hits: int
    per_hit: Terms
    armor: Terms
    damage: int
    outcome: Landing
    emptied: bool = False


class Checked(_Event, frozen=True, tag="checked"):
    """A skill or characteristic check. `other` is the opponent, if there is one."""

    who: Who
    label: str
    source: str
    roll: Result
    passed: bool
    other: Who | None = None
    other_roll: Result | None = None
    # Set on a roll to see who sees whom at contact, and on one to notice a foe later.
    perception: Literal["", "first_sight", "noticing"] = ""
    action: int | None = None  # if it is an action's roll, the action's position among its source's


class Thrown(_Event, frozen=True, tag="thrown"):
    who: Who
    name: str
    source: str
    roll: Result
    aimed: Tile
    landed: Tile
    radius: int


class Used(_Event, frozen=True, tag="used"):
    """An action that needed no roll."""

    who: Who
    name: str
    source: str
    target: Who | None = None
    action: int | None = None  # its position among its source's actions; None for a reaction


class Harmed(_Event, frozen=True, tag="harmed"):
    """Damage that came from dice or a formula rather than an attack roll."""

    who: Who
    cause: str
    source: str
    dice: tuple[int, ...]
    amount: int
    dodge: Result | None
    armor: Terms
    damage: int


class Reacted(_Event, frozen=True, tag="reacted"):
    """A substance has met another, or a material. `source` is the substance's page."""

    name: str
    source: str
    tiles: tuple[Tile, ...]
    art: str  # of the first thing that it made, or else of the substance
    violent: bool  # it does something to whoever is there


class Healed(_Event, frozen=True, tag="healed"):
    who: Who
    amount: int


class Fell(_Event, frozen=True, tag="fell"):
    """Someone has dropped out of the fight, or has woken and rejoined it."""

    who: Who
    how: Literal["unconscious", "dead", "fled", "woke"]


class StatusChanged(_Event, frozen=True, tag="status_changed"):
    who: Who
    name: str
    source: str
    gained: bool
    rounds: int | None = None


class Noticed(_Event, frozen=True, tag="noticed"):
    """The party has found `who`; or, with `by_foes`, has itself been found."""

    who: Who
    sense: Sense
    metres: int
    by_foes: bool = False


class Stirred(_Event, frozen=True, tag="stirred"):
    """Someone on a level has become more alert, or less."""

    who: Who
    alertness: Alertness
    cause: Cause | None = None


class Alarmed(_Event, frozen=True, tag="alarmed"):
    """Someone is spreading the alarm. A `radio_call` is the round of warning before the `radio` is heard."""

    who: Who
    by: Alarm


class Handled(_Event, frozen=True, tag="handled"):
    """Someone did something with an item."""

    who: Who
    deed: Handling
    item: str
    source: str
    credits: int = 0
    count: int = 1


class TileChanged(_Event, frozen=True, tag="tile_changed"):
    """A tile has become another terrain. `was` and `now` are terrain ids, and `name` is the old name."""

    tile: Tile
    was: str
    now: str
    name: str
    how: Literal["broken", "worked", "changed"] = "changed"
    radius: int = 0  # metres that it burst or fell over, if it did
    tags: tuple[str, ...] = ()  # those of its material
    text: str = ""  # a line for the log, if it is worth one


class Stopped(_Event, frozen=True, tag="stopped"):
    """A standing order, move or journey has ended, for this reason."""

    reason: str


class Noted(_Event, frozen=True, tag="noted"):
    """A line of text for the log."""

    text: str
    source: str = ""
    warning: bool = False
    loss: bool = False  # the party is worse off, though in no danger
    tile: Tile | None = None  # the thing on the map that it tells of, where it is shown as a caption
    deed: Literal["", "worked", "botched", "power_lost", "power_restored"] = ""  # what happened there


class FightEnded(_Event, frozen=True, tag="fight_ended"):
    outcome: Outcome


Event = (
    RangeRolled | RoundBegan | Moved | Attacked | Checked | Thrown | Used | Harmed | Healed | Fell
    | StatusChanged | Noticed | Handled | TileChanged | Reacted | Stopped | Noted | FightEnded
    | Stirred | Alarmed
)  # fmt: skip
