"""The view: plain records of what the player knows. A `page` is a codex page, as "kind.id"."""

from typing import Literal

from msgspec import Struct

from game.base.geometry import Tile
from game.content.schema.fields import Characteristic
from game.content.schema.items import Place
from game.protocol.commands import Command
from game.protocol.events import Outcome, Sense
from game.protocol.prompts import Prompt
from game.protocol.rolls import Terms
from game.protocol.setup import Mode
from game.state.map.ground import Ground

Role = Literal[
    "fire", "single", "strike", "spread", "weapon", "throw", "power", "manoeuvre", "escape", "gear",
    "reload", "draw", "take", "drop", "advance", "hold", "withdraw", "overwatch", "wait", "parley",
    "break_off", "surrender", "take_back", "end", "direct", "buy", "sell", "learn", "rest", "travel", "pick",
    "quest", "enter", "explore", "halt", "leave", "talk",
]  # fmt: skip


class Offer(Struct, frozen=True):
    """A command that the player could give now, or the reason that they cannot."""

    label: str
    command: Command
    role: Role
    reason: str = ""
    text: str = ""
    page: str = ""
    # What the command still needs: its `tile`, its `target`, or more `targets`.
    aim: Literal["", "tile", "friend", "anyone", "targets"] = ""
    reach: int = 0  # metres, for something to be aimed
    cost: str = ""


class Figure(Struct, frozen=True):
    value: int
    terms: Terms


class Line(Struct, frozen=True):
    name: str
    page: str
    detail: str = ""
    text: str = ""
    harmful: bool = False


class ItemView(Struct, frozen=True):
    id: int
    name: str
    page: str
    art: str
    text: str
    summary: str  # its main figures, in a few words
    place: Place
    host: int | None
    count: int
    weight: float
    price: int
    loaded: bool
    reloads: int | None  # None unless it is a gun whose reloads are counted
    personal: bool = False  # a companion's own, which cannot be sold or handed over


class Sheet(Struct, frozen=True):
    id: int
    name: str
    title: str
    page: str
    art: str
    weapon_art: str | None
    ride_art: str | None
    hand: str
    commanded: bool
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
    """Someone in sight."""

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
    unaware: bool  # of whoever has the phase
    lf: int
    max_lf: int
    ar: Figure
    mr: int
    metres: int  # from whoever has the phase
    cover: str  # against whoever has the phase
    attacks: tuple[Line, ...]
    statuses: tuple[Line, ...]
    powers: tuple[Line, ...]  # only once it has been studied
    watching: Tile | None
    asleep: bool = False
    armor_art: str | None = None


class Blip(Struct, frozen=True):
    """A foe that is out of sight, where it was last sensed."""

    id: int
    name: str
    tile: Tile
    sense: Sense
    rounds_ago: int
    metres: int


class PileView(Struct, frozen=True):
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


class Turn(Struct, frozen=True):
    id: int
    name: str
    friend: bool
    total: int
    state: Literal["acted", "acting", "to_act"]


class FieldView(Struct, frozen=True):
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
    actor: int  # whoever has the phase, or else the hero
    moved: int
    walk: int  # metres left at a walk
    run: int  # metres left at a run
    powers_left: int
    overwatch_arc: int
    eye: Tile | None
    tokens: tuple[Token, ...]  # the nearest foe first among foes
    blips: tuple[Blip, ...]
    piles: tuple[PileView, ...]
    clouds: tuple[CloudView, ...]
    outcome: Outcome | None


class Score(Struct, frozen=True):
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
    source: str
    pregen: bool
    formula: str
    dice: tuple[int, ...]
    points: int
    left: int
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
    tracks: str  # nothing, if they could not be read
    art: str | None
    warning: str
    travel: Offer


class Ware(Struct, frozen=True):
    item: ItemView
    offers: tuple[Offer, ...]


class CaravanView(Struct, frozen=True):
    name: str
    offers: tuple[str, ...] | None  # what a town's counter does; a caravan does everything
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
    """How the run stands."""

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


class Forecast(Struct, frozen=True):
    """Exact odds against one target, over every attack of the phase."""

    target: int
    name: str
    lf: int
    hit: float
    mean: float
    down: float
    damage: dict[int, float]
    defence: str = ""
    defence_terms: Terms = ()
    rating: str = ""
    armor: Terms = ()


class Preview(Struct, frozen=True):
    """What a command would do. Asking changes nothing and draws no dice."""

    title: str
    reason: str = ""
    terms: Terms = ()  # of the first roll
    chance: float | None = None
    against: Terms | None = None
    attacks: tuple[str, ...] = ()
    forecasts: tuple[Forecast, ...] = ()
    path: tuple[Tile, ...] = ()
    metres: int = 0
    note: str = ""
    radius: int = 0
    dry: float = 0.0  # the chance that it leaves a gun empty
    useless: str = ""  # why it would do nothing, although it is allowed
