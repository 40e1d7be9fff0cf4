"""Places explored on foot: sites, town districts, their set pieces (prefabs), and their features."""

from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from game.content.schema.fields import BiomeId, CreatureId, Entry, ItemId, Record, Ref, TerrainId
from game.content.schema.items import Slot
from game.content.schema.places.interiors import Interior, InteriorLayout
from game.content.schema.places.machines import Machine
from game.content.schema.places.town_life import Populace, Premises
from game.content.schema.verbs import Verb

FeatureId = Annotated[str, Ref("feature")]
SiteId = Annotated[str, Ref("site")]
Layout = Literal[
    "streets", "rooms", "stockade", "burrows", "halls", "hull", "galleries", "rings", "comb", "nave",
    "plaza", "ranks", "pods", "canal", "decks", "shacks", "fort", "spring",
]  # fmt: skip
# The smallest size and breadth, in tiles, of each layout that has a minimum.
_SMALLEST = {
    "rooms": (54, 46),
    "stockade": (48, 44),
    "hull": (56, 36),
    "rings": (49, 49),
    "nave": (44, 41),
    "streets": (50, 44),
    **dict.fromkeys(("corridor", "aisle", "works", "tunnels", "workings", "cells"), (38, 26)),
    **dict.fromkeys(("holds", "wheel", "huts", "blocks"), (44, 32)),
}
_OPEN_PLAN = 40, 32  # the same for every other layout

# What these marks in a set piece mean depends on the site that it is placed in.
MATERIAL_MARKS = {
    ".": "floor",
    ",": "path",
    "~": "rough",
    "#": "wall",
    "=": "low",
    "+": "door",
    "o": "cover",
    "I": "fitting",
    "*": "lamp",
}
UNCHANGED, BARRIER, TRAP, DEN, SLEEPERS, GOAL = "_", "L", "^", "d", "z", "X"
_COMMON_MARKS = {*MATERIAL_MARKS, UNCHANGED, BARRIER, TRAP, DEN, SLEEPERS, GOAL}


class Counter(Record):
    """What a service buys, sells and does."""

    slots: list[Slot] = Field(default=[], description="It stocks items for these slots...")
    tags: list[str] = Field(default=[], description="...or with these tags.")
    staples: list[ItemId] = Field(default=[], description="Always in stock.")
    stock: int = Field(default=0, ge=0, le=100, description="How many random goods.")
    guns: int = Field(default=0, ge=0, le=100, description="How many of the run's guns it has besides.")
    illicit: bool = Field(default=False, description="Stocks what is banned, and a tier above the town's.")
    markup: int = Field(default=0, description="Percent.")
    offers: list[
        Literal["buys", "reloads", "surgeon", "teacher", "robomancer", "hires", "contracts", "changes"]
    ] = Field(default=[], description="What else it does. One that sells `changes` gets a room first.")


class Feature(Entry):
    """Something on a map that can be used. The events that name it say what using it does."""

    role: Literal["exit", "down", "up", "heart", "barrier", "trap", "thing", "service"] = Field(
        description="A quest's goal lies at a `heart`. A hidden `trap` is sprung by a step."
    )
    closed: TerrainId | None = Field(default=None, description="A barrier's or a machine's terrain...")
    opened: TerrainId | None = Field(default=None, description="...and what a barrier's becomes.")
    flanked_by: TerrainId | None = Field(default=None, description="Replaces the wall beside a site's way.")
    unlocked: bool = Field(default=False, description="Exploring a site looks into it on the way past.")
    tended: bool = Field(default=False, description="As a way into a keep, it has a doorkeeper behind it.")
    underfoot: list[Verb] = Field(
        default=[], description="What a trap does when it is sprung in a fight, with no time for its scene."
    )
    counter: Counter | None = Field(default=None, description="A service's trade.")
    premises: Premises | None = Field(default=None, description="A service's room and keeper.")
    person: Literal["stranger", "captive", "guard"] | None = Field(
        default=None, description="It is someone who stays on its tile, and is of use only while they do."
    )
    key: ItemId | None = Field(default=None, description="One of its level's people carries this item.")
    machine: Machine | None = Field(default=None, description="Its part in the power of its level.")
    art: str = Field(default="", description="Its sprite's name; by default, its id.")

    @model_validator(mode="after")
    def _barriers_have_terrain(self) -> "Feature":
        if self.role == "barrier" and not (self.closed and self.opened):
            raise ValueError("a barrier needs both `closed` and `opened` terrain")
        return self


class Materials(Record):
    """What a layout and its set pieces are built from."""

    ground: TerrainId = Field(description="Walkable: the land between buildings, and any way that is dug.")
    floor: TerrainId = Field(description="Walkable: inside rooms.")
    path: TerrainId = Field(description="Walkable: streets, aisles and trails.")
    rough: TerrainId = Field(description="Walkable: spills, pools and debris.")
    door: TerrainId = Field(description="Walkable: fills a doorway, or bridges a canal.")
    wall: TerrainId = Field(description="A full wall.")
    low: TerrainId = Field(description="A wall that can be fired over.")
    cover: TerrainId = Field(description="Something to shelter behind.")
    fitting: TerrainId = Field(description="What the layout sets in rows: machines, columns, trees.")
    lamp: TerrainId = Field(description="What gives light.")
    bulk: TerrainId | None = Field(default=None, description="Replaces wall that no open tile touches.")
    gulf: TerrainId | None = Field(default=None, description="Deep water or open air; else rough ground.")
    front: TerrainId | None = Field(default=None, description="Replaces the wall behind a service.")


class Clutter(Record):
    """Something strewn over a level, where it blocks no way."""

    terrain: TerrainId = Field(description="What is strewn.")
    count: int = Field(ge=1, le=200, description="How many on a level.")
    run: int = Field(default=1, ge=1, le=8, description="The most tiles in a row that one fills.")
    on: list[TerrainId] = Field(default=[], description="Empty: any open ground.")


class Dweller(Record):
    """A row in a site's table of dens."""

    creature: CreatureId = Field(description="Who lives there.")
    weight: int = Field(default=1, ge=1, description="How common it is.")
    least: int = Field(default=1, ge=1, le=5, description="The lowest danger at which it is met...")
    most: int = Field(default=5, ge=1, le=5, description="...and the highest.")
    pack: int = Field(default=1, ge=1, le=3, description="The most creatures in a den that it leads.")
    sleeps: bool = Field(default=True, description="May be found asleep.")


class Band(Record):
    """A ring of country, in cells from the hub."""

    least: int = Field(default=0, ge=0, le=100, description="Its inner edge.")
    most: int = Field(default=100, ge=0, le=100, description="Its outer edge.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.least > self.most:
            raise ValueError("`least` is more than `most`")
        return self


class Site(Entry):
    """A kind of place to explore, or the layout of a town's district."""

    # A district's people, sayings and landmark are its own, as its name is.
    NOT_COPIED: ClassVar[tuple[str, ...]] = ("populace",)

    count: int = Field(default=0, ge=0, le=100, description="How many the world has.")
    names: list[str] = Field(default=[], description="Each such site takes one of these.")
    lands: list[Annotated[str, Ref("land")]] = Field(default=[], description="Empty: anywhere.")
    lies: Band | None = Field(default=None, description="How far out they are; else some near and most far.")
    levels: int = Field(default=1, ge=1, le=9, description="How many levels deep.")
    light: Annotated[str, Ref("light")] | None = Field(default=None, description="Indoors; else the sky's.")
    roofed: list[TerrainId] = Field(
        default=[], description="Floors that keep the weather out, in a site whose biome is not `indoors`."
    )
    tags: list[str] = Field(default=[], description="Words for conditions and quests to find it by.")
    layout: Layout | InteriorLayout = Field(
        description="The plan that its levels follow. Those from `corridor` on need an `interior`. "
        "These have a least size and breadth: "
        + ", ".join(f"`{layout}` {size} by {breadth}" for layout, (size, breadth) in _SMALLEST.items())
        + "."
    )
    biome: BiomeId = Field(description="Gives it its look.")
    size: int = Field(default=52, ge=38, le=96, description="Tiles from west to east.")
    breadth: int = Field(default=48, ge=26, le=96, description="Tiles from north to south.")
    materials: Materials = Field(description="What it is built from.")
    interior: Interior | None = Field(
        default=None,
        description="Its rooms, ways, holders and power. An open layout ignores it, and grows to fit.",
    )
    clutter: list[Clutter] = Field(default=[], description="What is strewn about.")
    lamps_apart: int = Field(default=9, ge=3, le=96, description="Tiles between lamps, if no interior.")
    populace: Populace | None = Field(
        default=None, description="Who lives in a town's district. A copy does not inherit it."
    )
    pieces: int = Field(default=0, ge=0, le=9, description="Set pieces on each level, if there is room.")
    barriers: list[FeatureId] = Field(default=[], description="What closes side rooms and short cuts.")
    traps: list[FeatureId] = Field(default=[], description="What its traps may be.")
    prizes: list[FeatureId] = Field(default=[], description="One of these lies in each closed side room.")
    things: dict[FeatureId, Annotated[int, Field(ge=1, le=20)]] = Field(
        default={}, description="The most of each on a level; at least half as many are placed."
    )
    dwellers: list[Dweller] = Field(default=[], description="Empty for a district, which has no heart.")

    @model_validator(mode="before")
    @classmethod
    def _open_plan_has_no_interior(cls, table: Any) -> Any:
        """A copy that takes an open layout sheds its interior, and grows if that was a tighter fit."""
        if not (isinstance(table, dict) and "interior" in table and table.get("layout") in get_args(Layout)):
            return table
        table = {field: value for field, value in table.items() if field != "interior"}
        for field, least in zip(("size", "breadth"), _SMALLEST.get(table["layout"], _OPEN_PLAN), strict=True):
            if isinstance(table.get(field), int):
                table[field] = max(table[field], least)
        return table

    @model_validator(mode="after")
    def _layout_fits(self) -> "Site":
        if self.layout in get_args(InteriorLayout) and self.interior is None:
            raise ValueError(f"the layout '{self.layout}' needs an `interior`")
        size, breadth = _SMALLEST.get(self.layout, _OPEN_PLAN)
        if self.size < size or self.breadth < breadth:
            raise ValueError(f"the layout '{self.layout}' needs a size of {size} and a breadth of {breadth}")
        return self


class PrefabMark(Record):
    """What one character of a set piece stands for. Without a terrain, it is the site's floor."""

    terrain: TerrainId | None = Field(default=None, description="What fills the tile.")
    feature: FeatureId | None = Field(default=None, description="What stands on it.")


class Prefab(Entry):
    """A set piece, drawn as text. It is turned and mirrored at random; 9 by 7 fits every layout."""

    tags: list[str] = Field(min_length=1, description="It is placed in sites that have any of these tags.")
    map: str = Field(
        description="Rows of marks. The site supplies `.` floor, `,` path, `~` rough, `#` wall, `=` low "
        "wall, `+` door, `o` cover, `I` fitting, `*` lamp, `L` a barrier and `^` a trap. `d` is a den, "
        "`z` a sleeping one and `X` the site's heart; `_` leaves the tile as it was."
    )
    legend: dict[str, PrefabMark] = Field(default={}, description="Any other marks.")

    @property
    def rows(self) -> list[str]:
        return self.map.split()

    @model_validator(mode="after")
    def _map_is_whole(self) -> "Prefab":
        if len({len(row) for row in self.rows}) != 1:
            raise ValueError("the map needs rows that are all the same length")
        if unknown := sorted(set("".join(self.rows)) - _COMMON_MARKS - set(self.legend)):
            raise ValueError(f"the map uses '{unknown[0]}', which is not in its legend")
        return self
