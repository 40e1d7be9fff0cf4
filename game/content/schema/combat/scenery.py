"""`[scenery]`: things drawn as text, which are set on a battlefield or beside a site's dens."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.fields import BiomeId, Entry, Ref, TerrainId

SceneryId = Annotated[str, Ref("scenery")]
Standing = Literal["party", "foes", "way", "lane", "height", "gully", "den", "staged"]

AS_IT_WAS, CLEARED, PARTY_MARK, FOE_MARK, RIVAL_MARK, SPOT_MARK = "_", ".", "@", "f", "r", "X"
_COMMON_MARKS = {AS_IT_WAS, CLEARED, PARTY_MARK, FOE_MARK, RIVAL_MARK, SPOT_MARK}
LARGEST_DRAWING = 80  # tiles along either side


class Scenery(Entry):
    """A landmark, an arrangement of objects, or a whole field, drawn with the party coming from the left."""

    place: Standing = Field(
        default="staged",
        description="Where it is set: by the `party`, round the `foes`, beside the `way` between them, "
        "in the `lane` that a charge at the party takes, on a `height` to one side, or beside a site's "
        "`den`. A `gully` is repeated along the other side. One that is `staged` appears only where it "
        "is named.",
    )
    biomes: list[BiomeId] = Field(default=[], description="Empty: anywhere under the sky, or for a den, any.")
    weight: int = Field(default=10, ge=1, description="How common it is.")
    map: str = Field(
        description="Rows of marks. `_` is the ground as it was, less any obstacle, and `.` is bare ground. "
        "`X` is where a walk to it ends. The nearest `f` is where the first foe starts. In one that "
        "is staged, the others start on the other `f`s, rivals on each `r`, and the party on `@`, which "
        "fixes the range."
    )
    legend: dict[str, TerrainId] = Field(
        default={}, description="The terrain of each other mark, or under `@frX`."
    )
    heights: dict[str, Annotated[float, Field(ge=-20, le=20)]] = Field(
        default={}, description="Metres by which a mark's tiles are raised, or sunk. Not for a den."
    )
    winding: int = Field(default=0, ge=0, le=10, description="For a gully: metres that its banks stray.")
    along: int = Field(
        default=50, ge=0, le=100, description="If staged with no `f`: percent of the way to the foes..."
    )
    beyond: int = Field(default=0, ge=-400, le=400, description="...and metres further that way, or back.")
    road: TerrainId | None = Field(default=None, description="If staged: a road runs through both sides.")
    also: list[SceneryId] = Field(default=[], description="If staged with no `@`: others that come with it.")

    @property
    def rows(self) -> list[str]:
        return self.map.split()

    def drawn_range(self, tile_metres: int) -> int | None:
        """The metres from the party to the nearest foe, if the drawing shows both."""
        marks = [(mark, (x, y)) for y, row in enumerate(self.rows) for x, mark in enumerate(row)]
        starts, posts = ([at for mark, at in marks if mark == side] for side in (PARTY_MARK, FOE_MARK))
        return math.ceil(min(math.dist(starts[0], at) for at in posts) * tile_metres) if starts else None

    @model_validator(mode="after")
    def _map_is_whole(self) -> Self:
        rows = self.rows
        if len({len(row) for row in rows}) != 1:
            raise ValueError("the map needs rows that are all the same length")
        if max(len(rows), len(rows[0])) > LARGEST_DRAWING:
            raise ValueError(f"the map can be at most {LARGEST_DRAWING} marks each way")
        if unknown := sorted(set("".join(rows)) - _COMMON_MARKS - set(self.legend)):
            raise ValueError(f"the map uses '{unknown[0]}', which is not in its legend")
        if (self.place == "foes" or PARTY_MARK in self.map) and FOE_MARK not in self.map:
            raise ValueError(f"the map needs an '{FOE_MARK}', to show where the foes stand")
        if self.map.count(PARTY_MARK) > (1 if self.place == "staged" else 0):
            raise ValueError(f"only a staged map can have an '{PARTY_MARK}', and only one")
        return self
