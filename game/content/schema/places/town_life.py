"""Who lives in a town's district, and the rooms and hours of its shops."""

from typing import Annotated

from pydantic import Field

from game.content.schema.conditions import Condition
from game.content.schema.fields import CreatureId, Dice, EventId, Record, Ref, TerrainId
from game.content.schema.places.rooms import RoomId
from game.content.schema.places.routines import RoutineId

_FeatureId = Annotated[str, Ref("feature")]


class Premises(Record):
    """The room that a service has, where a district has a building to spare. Without one it is a stall."""

    room: RoomId = Field(description="How the room is furnished.")
    keeper: CreatureId = Field(description="Who stands behind the counter.")
    routine: RoutineId = Field(description="The keeper's day. The shop is open in its `work` shifts.")
    art: str = Field(description="The counter's sprite.")
    till: Dice = Field(description="Credits in the till. It is full again after `restock_days`.")


class Crowd(Record):
    """Some of a town's people, all of one kind."""

    creature: CreatureId = Field(description="What they are.")
    count: int = Field(default=1, ge=1, le=30, description="How many.")
    routine: RoutineId = Field(description="How they spend the day.")
    guards: bool = Field(default=False, description="They hear witnesses, and make arrests.")
    scene: EventId | None = Field(default=None, description="Played on speaking to one, if not the usual.")


class Saying(Record):
    """Something that the people of a town will tell you."""

    text: str = Field(min_length=1, description="The words, without quotation marks.")
    when: list[Condition] = Field(default=[], description="It is said only while these hold.")


class Populace(Record):
    """The people of a district, and what they have built."""

    crowds: list[Crowd] = Field(default=[], description="Everyone but the shops' keepers.")
    rooms: list[RoomId] = Field(default=[], description="Homes and other rooms, built after the shops.")
    sayings: list[Saying] = Field(default=[], description="What they say when spoken to.")
    landmark: _FeatureId | None = Field(
        default=None, description="Stands in the middle, where the layout leaves room for one."
    )
    footing: TerrainId | None = Field(default=None, description="The ground that the landmark fills.")


class Crime(Record):
    """What the law does about one kind of deed, once a witness has told of it."""

    name: str = Field(min_length=1, description="What the charge is called, in the middle of a sentence.")
    fine: int = Field(ge=0, description="Credits.")
    standing: int = Field(le=0, description="Added to standing with whoever runs the town.")


class TownRules(Record):
    """What every living town has in common: the fittings of its shops, and its law."""

    bed: TerrainId = Field(description="What a keeper sleeps on.")
    counter: TerrainId = Field(description="What a shop's counter stands on.")
    shelves: _FeatureId = Field(description="Where a shop's goods can be stolen.")
    lock: _FeatureId = Field(description="The barrier that closes a shop out of hours.")
    street: RoomId = Field(description="The places in the open where people stop.")
    watched: dict[_FeatureId, EventId] = Field(
        description="Features whose scene opens by saying who is watching, each with that scene."
    )
    talk: EventId = Field(description="Played on speaking to someone.")
    plea: EventId = Field(description="Played on speaking to a witness who has not yet told.")
    challenge: EventId = Field(description="Played when a guard catches up with a wanted party.")
    crimes: dict[str, Crime] = Field(description="By id, for the `offence` verb.")
    assault: str = Field(description="The crime of starting a fight.")
    killing: str = Field(description="The crime of killing a townsperson.")
    break_in: str = Field(description="The crime of breaking down a shop's door.")
    talk_tiles: int = Field(ge=1, description="How near someone must be to be spoken to.")
    shout_tiles: int = Field(ge=1, description="How near a witness must be to be called back.")
    challenge_tiles: int = Field(ge=1, description="How near a guard comes to make an arrest.")
    telling_minutes: int = Field(ge=1, description="After this long, a witness has found a guard somehow.")
    fine_percent: int = Field(ge=0, description="Of the worth of what was stolen: added to the fine.")
    shelf_price: int = Field(ge=0, description="Goods that cost more than this are kept in the locked case.")
    case_price: int = Field(
        default=1200, ge=0, description="Goods that cost more than this are out of any thief's reach."
    )
    thefts_per_town: int = Field(
        default=5, ge=1, description="After this many in a stocking, every shop locks up."
    )
    thefts_per_stock: int = Field(ge=1, description="After this many, a keeper locks the rest away.")
    robbed_percent: int = Field(ge=0, description="Added to prices by a keeper who knows who robbed them.")
    robbed_days: int = Field(ge=1, description="How long they remember.")
    wanted_percent: int = Field(ge=0, description="Added to every price while a fine is unpaid.")
    fence_percent: int = Field(
        ge=0, le=100, description="Of the usual offer: what a fence pays for hot goods."
    )
    hot_percent: int = Field(ge=0, le=100, description="The same, from anyone else.")
    heir_days: int = Field(ge=1, description="Until someone takes the place of a dead townsperson.")
