"""How the people of a place spend their day, and what they do after the party has been."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.fields import CreatureId, Entry, FactionId, Record, Ref, TerrainId

RoutineId = Annotated[str, Ref("routine")]
SurvivorPlanId = Annotated[str, Ref("survivor_plan")]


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
    creatures: list[CreatureId] = Field(default=[], description="In a site, these always keep it.")
    weight: int = Field(default=0, ge=0, description="How common it is among a site's other dwellers...")
    has: list[str] = Field(default=[], description="...who have all of these marks...")
    lacks: list[str] = Field(default=[], description="...and none of these.")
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


class Barricade(Record):
    """A line of cover across the way in, with guards behind it."""

    terrain: TerrainId = Field(description="What it is built of. It never closes a way.")
    length: int = Field(default=4, ge=1, le=8, description="The most tiles that it fills.")
    steps_in: int = Field(default=12, ge=3, le=60, description="How far from the way in it stands.")
    guards: int = Field(default=2, ge=0, le=8, description="How many take their post behind it.")
    routine: RoutineId = Field(description="The guards keep this routine, and spend all of it there.")


class SurvivorPlan(Entry):
    """What one faction's people on a level do once the party has hurt them and gone. Each is done once."""

    has: list[str] = Field(default=[], description="One of the survivors must have all of these marks...")
    lacks: list[str] = Field(default=[], description="...and none of these.")
    factions: list[FactionId] = Field(default=[], description="Empty: any faction.")
    least_losses: int = Field(
        default=0, ge=0, le=100, description="The least percent of them out of action..."
    )
    most_losses: int = Field(default=100, ge=0, le=100, description="...and the most.")
    hours: int = Field(ge=1, le=2400, description="How long after the party leaves it is done.")
    omen: str = Field(default="", description="Told as the party leaves, as a warning.")
    report: str = Field(min_length=1, description="Told when the party comes back, if it has been done.")
    barricade: Barricade | None = Field(default=None, description="They build this.")
    replaces: int = Field(
        default=0, ge=0, le=8, description="Newcomers take the places of up to this many of the dead."
    )
    mends: bool = Field(default=False, description="The survivors regain all of their LF.")
    clears_bodies: bool = Field(default=False, description="Their dead are taken away, with their gear.")
    moves_out: bool = Field(default=False, description="The survivors leave for good, with their gear.")

    @model_validator(mode="after")
    def _losses_in_order(self) -> Self:
        if self.least_losses > self.most_losses:
            raise ValueError("`least_losses` is more than `most_losses`")
        return self
