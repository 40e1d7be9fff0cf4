"""Substances, which lie on tiles, and the table of what happens where two things meet."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.fields import Entry, StatusId, SubstanceId, TerrainId
from game.content.schema.verbs import Remove, Verb

# The most rounds that a tile can hold of anything.
MOST_ROUNDS = 60_000


class Substance(Entry):
    """Something that lies on tiles for some rounds, such as fire, smoke or oil."""

    status: StatusId = Field(
        description="Whoever is in it has this status's effects. A `cloud` of the status is this substance."
    )
    form: Literal["gas", "liquid", "still"] = Field(
        default="still",
        description="A `gas` drifts with the wind, or spreads under a roof. A `liquid` runs downhill.",
    )
    tags: list[str] = Field(default=[], description="What a reaction's `meets`, or a habit, matches.")
    spread: int = Field(
        default=0,
        ge=0,
        le=90,
        description="The percent of its rounds that it gives a tile that it spreads to.",
    )
    pools: bool = Field(default=False, description="Under a roof, it lasts twice as long.")
    danger: float = Field(
        default=0, ge=0, le=100, description="What a phase in it costs, in LF, to paths and the AI."
    )
    glow: int = Field(default=0, ge=0, le=12, description="Metres around it that are lit at night.")
    sight: int | None = Field(default=None, ge=0, description="Nothing is seen through more metres of it.")
    seen_through_by: list[str] = Field(default=[], description="Marks of those whose sight it does not stop.")


class SubstanceReaction(Entry):
    """What happens where a substance meets another, or a material. It happens on the other's tile."""

    substance: SubstanceId = Field(description="The substance that acts.")
    meets: str | None = Field(
        default=None, description="A tag of a substance or a material. Without one, it acts wherever it is."
    )
    reach: Literal["here", "beside", "through"] = Field(
        default="here",
        description="Its own tile; that and the four `beside` it; or on `through` the other, as one pool.",
    )
    metres: int = Field(default=20, ge=0, le=200, description="How far `through` goes.")
    percent: int | None = Field(
        default=None, ge=1, le=100, description="The chance at each round's end. Without one, it is at once."
    )
    on_arrival: bool = Field(default=False, description="Happens only as the substance is spilled or made.")
    uses_up: Literal["neither", "itself", "other", "both"] = Field(
        default="neither", description="Which of the two substances is gone from the tile."
    )
    makes: dict[SubstanceId, Annotated[int, Field(ge=1, le=MOST_ROUNDS)]] = Field(
        default={}, description="What it leaves on the tile, and for how many rounds."
    )
    leaves: TerrainId | None = Field(default=None, description="What the terrain that it met turns into.")
    damage: int = Field(default=0, ge=0, le=10_000, description="Done to the terrain that it met.")
    damage_tags: list[str] = Field(default=[], description="The kinds of that harm, such as `fire`.")
    do: list[Verb] = Field(default=[], description="Done to whoever is on the tile.")
    logged: bool = Field(default=True, description="Whether the log tells of it.")

    @property
    def uses_itself(self) -> bool:
        return self.uses_up in ("itself", "both")

    @property
    def uses_other(self) -> bool:
        return self.uses_up in ("other", "both")

    @property
    def is_violent(self) -> bool:
        """Whether it does more to whoever is there than end a status."""
        return not all(isinstance(verb, Remove) for verb in self.do)

    @model_validator(mode="after")
    def _comes_to_an_end(self) -> Self:
        if self.meets is None and (self.reach != "here" or self.uses_other or self.leaves or self.damage):
            raise ValueError("it acts on something else, so it needs `meets` to say on what")
        if self.on_arrival:
            if self.percent:
                raise ValueError("`on_arrival` happens at once, so it takes no `percent`")
        elif not (self.percent or self.uses_up != "neither" or self.leaves):
            raise ValueError("it would never be over: give it `percent`, `on_arrival`, `uses_up` or `leaves`")
        elif self.substance in self.makes and not (self.uses_other or self.leaves):
            raise ValueError('it would renew itself for ever: give it `uses_up = "other"` or `leaves`')
        return self
