"""Who lives in a town's district, and the rooms and hours of its shops."""

from typing import Annotated

from pydantic import Field

from game.content.schema.fields import CreatureId, Dice, Record, Ref
from game.content.schema.rooms import RoomId
from game.content.schema.routines import RoutineId


class Premises(Record):
    """The room that a service has, where a district has a building to spare. Without one it is a stall."""

    room: RoomId = Field(description="How the room is furnished.")
    keeper: CreatureId = Field(description="Who stands behind the counter.")
    routine: RoutineId = Field(description="The keeper's day. The shop is open in its `work` shifts.")
    art: str = Field(description="The counter's sprite.")
    till: Dice = Field(description="Credits in the till, which fills again when the shops restock.")


class Crowd(Record):
    """Some of a town's people, all of one kind."""

    creature: CreatureId = Field(description="What they are.")
    count: int = Field(default=1, ge=1, le=30, description="How many.")
    routine: RoutineId = Field(description="How they spend the day.")
    guards: bool = Field(default=False, description="They hear witnesses, and make arrests.")


class Populace(Record):
    """The people of a district, and what they have built."""

    crowds: list[Crowd] = Field(default=[], description="Everyone but the shops' keepers.")
    rooms: list[RoomId] = Field(default=[], description="Homes and other rooms, built after the shops.")
    landmark: Annotated[str, Ref("feature")] | None = Field(
        default=None, description="Stands in the middle, where the layout leaves room for one."
    )
    footing: Annotated[str, Ref("terrain")] | None = Field(
        default=None, description="The ground that the landmark fills."
    )
