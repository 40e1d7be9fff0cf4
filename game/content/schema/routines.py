"""How the people of a place spend their day."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.fields import Entry, Record, Ref

RoutineId = Annotated[str, Ref("routine")]


class Shift(Record):
    """One part of a day. It lasts until the next one begins."""

    hour: int = Field(ge=0, le=23, description="When it begins.")
    at: Literal["home", "post", "bed", "work", "seat", "round"] = Field(
        description="Where it is spent: at `home`, where the person was placed; at the nearest free spot of "
        "that kind in a room; or on a `round` from room to room. With no such spot, it is spent at home."
    )
    rooms: list[str] = Field(default=[], description="Rooms with any of these ids or tags are preferred.")
    stops: int = Field(default=3, ge=2, le=8, description="How many places a round calls at.")
    reach: int = Field(default=24, ge=2, le=200, description="The most tiles from home to any of them.")
    pause: int = Field(default=4, ge=0, le=200, description="Rounds spent at each stop of a round.")
    asleep: bool = Field(default=False, description="It is spent asleep.")
    doing: str = Field(min_length=1, description="What the look panel says, such as `Keeping watch`.")
    going: str = Field(default="", description="The same, on the way there.")


class Routine(Entry):
    """A day's work, meals and sleep."""

    shifts: list[Shift] = Field(min_length=1, max_length=12, description="In the order of their hours.")
    watches: int = Field(
        default=1,
        ge=1,
        le=4,
        description="Those who share it are split into this many watches, evenly spaced round the clock.",
    )

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        hours = [shift.hour for shift in self.shifts]
        if hours != sorted(set(hours)):
            raise ValueError("each shift must begin at a later hour than the one before")
        return self
