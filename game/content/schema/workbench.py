"""Where parts are fitted, and how parts and relics are dealt to a run."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.fields import ItemId, Record
from game.content.schema.places.rooms import RoomId
from game.content.schema.rolls import Roll

FindSource = Literal["loot", "vault", "heart", "reward", "foe", "shop"]


class FindRules(Record):
    """How one deck of finds is dealt."""

    share: int = Field(ge=0, description="How many of the deck one run can find.")
    percent: dict[FindSource, Annotated[int, Field(ge=0, le=100)]] = Field(
        description="The chance of one in each lot of `loot`, `reward` for a task, armed `foe` and `shop`. "
        "`vault` takes the place of `loot` under a lock, and `heart` is rolled once at each site's."
    )
    beside: ItemId | None = Field(default=None, description="An item that may be found with each prize.")
    beside_percent: int = Field(default=0, ge=0, le=100, description="The chance of that.")


class Bench(Record):
    """A place to fit and strip parts. With no `services` and no `rooms`, it is in every camp."""

    name: str = Field(description="What the screen calls it.")
    services: list[str] = Field(default=[], description="It is at any trader who offers one of these.")
    rooms: list[RoomId] = Field(default=[], description="It is at a halt in any of these rooms.")
    roll: Roll = Field(description="Made by the party's best at it, for each part.")
    minutes: int = Field(ge=0, description="How long one try takes.")
    fee_percent: int | None = Field(
        default=None,
        ge=0,
        description="A failed job is finished for this much of the part's cost.",
    )
    breaks_at: int | None = Field(default=None, ge=1, description="This many failures break the part.")
