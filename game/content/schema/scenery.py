"""`[scenery]`: things drawn as text, which are set on a battlefield or beside a site's dens."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.fields import BiomeId, Entry, Ref, TerrainId

SceneryId = Annotated[str, Ref("scenery")]
Standing = Literal["party", "foes", "way", "height", "den", "staged"]

AS_IT_WAS, CLEARED, PARTY_MARK, FOE_MARK, RIVAL_MARK, SPOT_MARK = "_", ".", "@", "f", "r", "X"
_COMMON_MARKS = {AS_IT_WAS, CLEARED, PARTY_MARK, FOE_MARK, RIVAL_MARK, SPOT_MARK}
LARGEST_DRAWING = 80  # tiles along either side


class Scenery(Entry):
    """A landmark, an arrangement of objects, or a whole field, drawn with the party coming from the left."""

    place: Standing = Field(
        description="Where it is set: by the `party`, round the `foes`, on the `way` between them, on a "
        "`height` to one side, or beside a site's `den`. One that is `staged` appears only where it is named."
    )
    biomes: list[BiomeId] = Field(default=[], description="Empty: anywhere under the sky, or for a den, any.")
    weight: int = Field(default=10, ge=1, description="How common it is.")
    map: str = Field(
        description="Rows of marks. `_` is the ground as it was, less any obstacle, and `.` is bare ground. "
        "`X` is where a walk to it ends. Foes start on each `f`, and rivals on each `r`. In one that is "
        "staged, `@` is where the party starts, which fixes the range."
    )
    legend: dict[str, TerrainId] = Field(default={}, description="The terrain of each other mark.")
    heights: dict[str, Annotated[float, Field(ge=-20, le=20)]] = Field(
        default={}, description="Metres by which a mark's tiles are raised, or sunk. Not for a den."
    )

    @property
    def rows(self) -> list[str]:
        return self.map.split()

    @model_validator(mode="after")
    def _map_is_whole(self) -> Self:
        rows = self.rows
        if len({len(row) for row in rows}) != 1:
            raise ValueError("the map needs rows that are all the same length")
        if max(len(rows), len(rows[0])) > LARGEST_DRAWING:
            raise ValueError(f"the map can be at most {LARGEST_DRAWING} marks each way")
        if unknown := sorted(set("".join(rows)) - _COMMON_MARKS - set(self.legend)):
            raise ValueError(f"the map uses '{unknown[0]}', which is not in its legend")
        if self.place in ("foes", "staged") and FOE_MARK not in self.map:
            raise ValueError(f"the map needs an '{FOE_MARK}', to show where the foes stand")
        if self.map.count(PARTY_MARK) > (1 if self.place == "staged" else 0):
            raise ValueError(f"only a staged map can have an '{PARTY_MARK}', and only one")
        return self
