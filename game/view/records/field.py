"""The tactical map, and who and what is on it."""

from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.protocol.events import Alertness, Outcome, Sense
from game.state.map.ground import Ground
from game.view.objective_records import ObjectiveView
from game.view.records.characters import Figure, ItemView, Line


class Token(Struct, frozen=True):
    """A character whom the party can see on the map."""

    id: int
    name: str
    page: str
    art: str
    weapon_art: str | None
    ride_art: str | None
    tile: Tile
    facing: int
    side: int  # 0 is the party's
    state: Literal["active", "unconscious", "dead", "yielded"]
    height: Literal["ground", "low", "high"]
    unaware: bool  # it is a foe that has not noticed the viewer
    lf: int
    max_lf: int
    ar: Figure
    mr: int
    metres: int  # its distance from the viewer
    cover: str  # its cover against the viewer
    attacks: tuple[Line, ...]
    statuses: tuple[Line, ...]
    powers: tuple[Line, ...]  # only once it has been studied
    watching: Tile | None  # the tile that its overwatch is aimed at
    asleep: bool = False
    armor_art: str | None = None
    signs: tuple[str, ...] = ()  # the art of the changes to its body
    face: int = 0  # the seed of its face
    doing: str = ""  # what its routine has it do, in a few words
    alertness: Alertness | None = None  # only for someone who lives on a level
    peaceful: bool = False  # it has no quarrel with the party
    running_for: Literal["bell", "radio", "help"] | None = None  # it is carrying the alarm
    hidden: bool = False  # it is a body or a captive that has been put out of sight

    @property
    def fell_in_this_fight(self) -> bool:
        """A level keeps the bodies of earlier fights, whose people are not marked as fighting."""
        return self.state != "active" and self.alertness in (None, "fighting")


IntentKind = Literal[
    "shoot", "charge", "strike", "throw", "pin", "shove", "trick", "set_up", "wind_up", "flank", "advance",
    "cover", "watch", "reload", "flee", "wait",
]  # fmt: skip


class Intent(Struct, frozen=True):
    """What a foe in sight will do in its next phase, unless something changes first."""

    foe: int
    kind: IntentKind
    label: str  # a few words, such as "Shoot you"
    target: int | None = None  # the id of whom it is aimed at
    tile: Tile | None = None  # where it is aimed
    path: tuple[Tile, ...] = ()  # the tiles that the foe crosses first
    radius: int = 0  # metres around `tile` that will be caught
    rounds: int = 0  # for something that takes time to come, the foe's phases until it does
    page: str = ""


class Reading(Struct, frozen=True):
    """What can be read of a foe in sight. A habit's `text` is what it does, and its `detail` the counter."""

    intent: Intent | None
    habits: tuple[Line, ...]
    counter: str  # how this kind of creature is beaten
    role: str = ""  # its job in its squad, in a few words


class Blip(Struct, frozen=True):
    """A foe that is out of sight, where it was last sensed."""

    id: int
    name: str
    tile: Tile
    sense: Sense
    rounds_ago: int
    metres: int


class PileView(Struct, frozen=True):
    """An item on the ground. `ride` is whether it is a vehicle or a mount."""

    tile: Tile
    item: ItemView
    ride: bool


class CloudView(Struct, frozen=True):
    name: str
    page: str
    art: str
    tile: Tile
    radius: int
    rounds: int


class LayerView(Struct, frozen=True, eq=False):
    """The tiles that one substance covers, or one kind of cloud. The three arrays have an entry for each."""

    name: str
    page: str
    art: str
    xs: NDArray[np.int32]
    ys: NDArray[np.int32]
    rounds: NDArray[np.uint16]  # how many are left
    glow: int = 0  # the metres around it that are lit
    danger: float = 0  # about how much LF a phase in it costs the viewer

    @property
    def tiles(self) -> list[Tile]:
        return list(zip(self.xs.tolist(), self.ys.tolist(), strict=True))

    def rounds_at(self, tile: Tile) -> int:
        """The rounds left on a tile, or 0 if it is not covered."""
        return int(self.rounds[(self.xs == tile[0]) & (self.ys == tile[1])].sum())


class Turn(Struct, frozen=True):
    """One entry in the initiative order. `total` is the initiative score."""

    id: int
    name: str
    friend: bool
    total: int
    state: Literal["acted", "acting", "to_act"]


class FieldView(Struct, frozen=True):
    """The tactical map, as far as the party knows it."""

    ground: Ground
    tile_metres: int
    place: str
    light: str
    brightness: float
    weather: str
    weather_tags: tuple[str, ...]
    lamps: tuple[tuple[Tile, int], ...]  # each with its radius in metres
    range_dice: tuple[int, ...]
    range_metres: int
    round: int
    hunted: bool  # some foe knows that the party is about
    order: tuple[Turn, ...]
    actor: int  # the viewer's id
    moved: int  # metres of movement spent in this phase
    walk: int  # metres left at a walk
    run: int  # metres left at a run
    powers_left: int
    overwatch_arc: int
    eye: Tile | None  # where the viewer's remote eye is, if it has one
    tokens: tuple[Token, ...]  # the party first, then active foes, nearest first
    blips: tuple[Blip, ...]
    piles: tuple[PileView, ...]
    clouds: tuple[CloudView, ...]
    outcome: Outcome | None
    light_id: str = ""
    layers: tuple[LayerView, ...] = ()  # fire, smoke, liquids and every cloud
    threatened: tuple[LayerView, ...] = ()  # where what harms the viewer may have spread by the next round
    wind: Tile = (0, 0)  # the step that it blows along
    objective: ObjectiveView | None = None
