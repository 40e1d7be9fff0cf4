"""The plain records that make up the view: what the player knows. `View` is the root.

Throughout, `page` is the key of a codex page, as "kind.id". LF is life force, MR movement rate and AR armor
rating. A phase is one character's turn. "The viewer" is the party member who has the phase, or else the hero.
"""

from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.content.schema.effects import Manoeuvre
from game.content.schema.fields import Characteristic
from game.content.schema.items import Place
from game.protocol.commands import Command
from game.protocol.events import Alertness, Outcome, Sense
from game.protocol.prompts import Prompt
from game.protocol.rolls import Terms
from game.protocol.setup import Mode
from game.state.map.ground import Ground
from game.view.objective_records import ObjectiveView

# What kind of command an offer is.
Role = Literal[
    "fire", "single", "strike", "spread", "weapon", "throw", "power", "manoeuvre", "escape", "gear",
    "reload", "draw", "take", "drop", "advance", "hold", "withdraw", "overwatch", "wait", "parley",
    "break_off", "surrender", "take_back", "end", "direct", "buy", "sell", "learn", "rest", "travel", "pick",
    "quest", "enter", "explore", "halt", "leave", "talk", "instruct", "play_out", "object", "terrain",
    "objective",
]  # fmt: skip


class Offer(Struct, frozen=True):
    """A command that the player could give now, or the reason that they cannot."""

    label: str
    command: Command
    role: Role
    reason: str = ""  # why it would be refused; empty if it is allowed
    text: str = ""
    page: str = ""
    # What the command still needs: its `tile`, its `target`, or more `targets`.
    aim: Literal["", "tile", "friend", "anyone", "targets"] = ""
    reach: int = 0  # metres, for something to be aimed
    cost: str = ""  # in words
    credits: int = 0  # the price, if it is bought
    xp: int = 0  # the XP that it takes, if it is learned
    manoeuvre: Manoeuvre | None = None  # which of the common manoeuvres it is


class Figure(Struct, frozen=True):
    """A number, with the labelled terms that add up to it."""

    value: int
    terms: Terms


class Line(Struct, frozen=True):
    """One row of a list, such as a skill or a status. `detail` is its short figure, such as a level."""

    name: str
    page: str
    detail: str = ""
    text: str = ""
    harmful: bool = False
    level: int = 0  # of a skill, a power or an ability
    reach: str = ""  # of an attack: close, ranged, thrown or mind


class ItemView(Struct, frozen=True):
    id: int
    name: str
    page: str
    art: str
    text: str
    summary: str  # its main figures, in a few words
    place: Place
    host: int | None  # the id of the item that this one is fitted to
    count: int
    weight: float
    price: int
    loaded: bool
    reloads: int | None  # None unless it is a gun whose reloads are counted
    personal: bool = False  # a companion's own, which cannot be sold or handed over


class Sheet(Struct, frozen=True):
    """A character sheet."""

    id: int
    name: str
    title: str
    page: str
    art: str
    weapon_art: str | None
    ride_art: str | None
    hand: str
    commanded: bool  # controlled by the player, not the AI
    scores: dict[Characteristic, int]
    lf: int
    max_lf: Figure
    mr: Figure
    ar: Figure
    carry: Figure
    healing: Figure
    load: float
    xp: int
    credits: int
    skills: tuple[Line, ...]
    powers: tuple[Line, ...]
    abilities: tuple[Line, ...]
    disadvantages: tuple[Line, ...]
    statuses: tuple[Line, ...]
    attacks: tuple[Line, ...]  # what is ready, the main weapon first
    items: tuple[ItemView, ...]
    armor_art: str | None = None
    ride_mr: Figure | None = None  # while riding; `mr` is on foot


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
    doing: str = ""  # what its routine has it do, in a few words
    alertness: Alertness | None = None  # only for someone who lives on a level
    peaceful: bool = False  # it has no quarrel with the party
    running_for: Literal["bell", "help"] | None = None  # it is carrying the alarm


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


class Score(Struct, frozen=True):
    """One characteristic during character creation. `cost` is the price of the next level."""

    id: Characteristic
    name: str
    level: int
    cost: int
    up: Offer
    down: Offer


class DraftQuestion(Struct, frozen=True):
    prompt: str
    options: tuple[Offer, ...]
    chosen: int


class DraftView(Struct, frozen=True):
    """A character who is being created."""

    source: str
    pregen: bool
    formula: str
    dice: tuple[int, ...]
    points: int
    left: int  # points not yet spent
    scores: tuple[Score, ...]
    questions: tuple[DraftQuestion, ...]


class RouteView(Struct, frozen=True):
    biome: str
    name: str
    text: str
    weather: str
    light: str  # on arrival
    hours: int
    km: int
    range: str
    danger: int
    xp: int
    tracks: str  # what the tracks show of the foes; empty if they could not be read
    art: str | None
    warning: str
    travel: Offer
    light_id: str = ""
    weather_id: str = ""
    crossing: Line | None = None  # the way over the ground, which decides the range
    objective: Line | None = None  # what the fight is about; `detail` is its reward and its price
    cache: Line | None = None  # what winning brings; `detail` lists it
    set_piece: Line | None = None  # the drawn field, if it has one


class Ware(Struct, frozen=True):
    """An item for sale or among the spoils, with the commands that apply to it."""

    item: ItemView
    offers: tuple[Offer, ...]


class CaravanView(Struct, frozen=True):
    """A trader: a caravan on the road, or a counter in a town."""

    name: str
    offers: tuple[str, ...] | None  # a town counter's services; None for a caravan, which has them all
    discount: int
    stock: tuple[Ware, ...]
    services: tuple[Offer, ...]
    recruit: Sheet | None
    price_terms: Terms = ()  # the reasons for the discount, each as a percent added to the list price


class CampView(Struct, frozen=True):
    biome: str
    place: str
    light: str
    brightness: float
    raid_percent: int
    routes: tuple[RouteView, ...]
    spoils: tuple[Ware, ...]
    rests: tuple[Offer, ...]
    actions: tuple[Offer, ...]
    caravan: CaravanView | None
    # The chance that the first rest hides the camp, which ends the risk of a raid. None if no roll is due.
    hide_chance: float | None = None


class RunRecord(Struct, frozen=True):
    """The totals of the run so far."""

    legs: int
    km: int
    fights: int
    felled: dict[str, int]
    cause: str  # of the hero's death


class View(Struct, frozen=True):
    prompt: Prompt
    seed: str
    mode: Mode
    day: int
    clock: str
    party: tuple[Sheet, ...]  # the hero first
    record: RunRecord
    draft: DraftView | None
    camp: CampView | None
    field: FieldView | None
    successor: bool = False  # the character being made follows a dead one
    minute: int = 0  # of the day, from midnight
    encounter: str | None = None  # the id of the chance encounter that is under way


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
    crosses: str = ""  # names the harmful substances that its path comes into
