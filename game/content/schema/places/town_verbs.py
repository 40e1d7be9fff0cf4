"""The verbs of a town's streets. They act on the shop or the person that the hero is dealing with."""

from typing import Literal

from pydantic import Field

from game.content.schema.verbs import BaseVerb

Booty = Literal["shelf", "case", "till", "purse"]


class Steal(BaseVerb):
    """Takes something that is not the hero's. It is no crime in law until an `offence` is seen."""

    verb: Literal["steal"]
    what: Booty = Field(
        description="The dearest small item on the `shelf`, the dearest of all from the `case`, or the "
        "credits in the `till` or in someone's `purse`."
    )


class Offence(BaseVerb):
    """Makes witnesses of whoever is watching, and of a keeper who is asleep in the room."""

    verb: Literal["offence"]
    crime: str = Field(description="One of the campaign's `towns.crimes`.")


class Street(BaseVerb):
    """Moves on the hero's dealings with a keeper, a witness or the guards."""

    verb: Literal["street"]
    does: Literal["serve", "hush", "settle", "outrun", "brawl", "lull"] = Field(
        description="`serve` opens the shop's trade. `hush` keeps the witness quiet. `settle` clears the "
        "fine, and hands back stolen goods. `outrun` shakes off the guards for some `hours`. `brawl` "
        "attacks the person. `lull` sets the formula name `lull`, which counts down from `hours`."
    )
    hours: int = Field(default=0, ge=0, le=2400, description="For `outrun` and `lull`.")


TownVerb = Steal | Offence | Street
