"""Items, and the kits that people start with."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.content.schema.effects import Effect
from game.content.schema.fields import Entry, ItemId, Record, SkillId
from game.content.schema.verbs import Attack

Slot = Literal["pack", "hand", "body", "worn", "arm", "leg", "eye", "fitting", "ride"]
Place = Literal[
    "pack",
    "right_hand",
    "left_hand",
    "shoulder",
    "body",
    "worn",
    "right_arm",
    "left_arm",
    "right_leg",
    "left_leg",
    "eye",
    "fitted",
    "ride",
]
HANDS: tuple[Place, ...] = ("right_hand", "left_hand")
ARMS: tuple[Place, ...] = ("right_arm", "left_arm")
LEGS: tuple[Place, ...] = ("right_leg", "left_leg")


class FireType(Entry):
    letter: str = Field(max_length=2)
    single: bool = Field(default=True, description="Whether it can fire a single shot.")
    hits: list[Annotated[int, Field(ge=1, le=20)]] = Field(
        default=[], max_length=20, description="Hits for each face of the burst die. Empty: no bursts."
    )
    open_ended: bool = Field(default=False, description="The top face rolls again and adds.")
    dry_face: int = Field(default=0, description="The face of the burst die that empties the gun.")
    dry_needs_fumble: bool = False


class Item(Effect):
    """Its effects apply while it is in its slot; those of a `pack` item, while it is carried."""

    cost: int = Field(ge=0, le=10**9)
    level_costs: list[int] = Field(default=[], description="What each level adds to the cost.")
    weight: float = Field(default=0, ge=0, description="kg.")
    slot: Slot = "pack"
    hands: Literal[1, 2] = 1
    attack: Attack | None = None
    tags: list[str] = []
    fits: list[str] = Field(default=[], description="Tags of the items that it can be fitted to.")
    implant: bool = Field(default=False, description="Takes a surgeon to fit, and is never looted.")
    quick_draw: SkillId | None = None
    reload_cost: int = Field(default=0, ge=0)
    tier: int = Field(default=1, ge=0, le=9, description="How far along the road it turns up; 0 is never.")
    art: str = ""


def _named(value: object) -> object:
    return {"item": value} if isinstance(value, str) else value


class Kit(Record):
    """An item to be issued. A bare id stands for one plain item."""

    item: ItemId
    count: int = Field(default=1, ge=1, le=999)
    level: int = Field(default=0, ge=0, le=99)
    place: Place | None = Field(default=None, description="By default, its slot if that is free.")
    fittings: list["Issued"] = []


Issued = Annotated[Kit, BeforeValidator(_named)]
