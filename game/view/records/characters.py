"""Characters and their things, as a sheet shows them, and a character who is being made."""

from msgspec import Struct

from game.content.schema.fields import Characteristic
from game.content.schema.items import Place
from game.protocol.rolls import Terms
from game.view.records.offers import Offer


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
    charges: int | None = None  # those left, if it holds any
    personal: bool = False  # a companion's own, which cannot be sold or handed over
    fittings: int = 0  # how many things are fitted to it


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
    face: int = 0  # the seed of its face, or 0 for the portrait as it was drawn
    story: tuple[Line, ...] = ()  # a hero's past, or a companion's trick, want and line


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
