"""What makes a feature part of a site's power: a source, a link in a circuit, or a load."""

from pydantic import Field

from game.content.schema.fields import Record, StatusId, SubstanceId


class Countermeasure(Record):
    """How a site's people turn a machine on a party that fights in the room which it serves."""

    by: str = Field(description="A foe with this mark sets it off from the fight, on seeing the hero there.")
    warning: str = Field(description="For the log, when it is set off. `{foe}` is who did it.")
    delay: int = Field(default=3, ge=1, le=20, description="The rounds from the warning until it works.")
    text: str = Field(description="For the log, when it works.")
    substance: SubstanceId = Field(description="What fills the room.")
    rounds: int = Field(ge=1, le=1000, description="How long that lasts.")


class Machine(Record):
    """A feature's part in the power of its level. It passes power on to whatever it is wired to."""

    source: bool = Field(default=False, description="It makes power. Any other machine must be fed.")
    stalls: StatusId | None = Field(
        default=None, description="Given to a wired gun while this machine, which feeds it, has no power."
    )
    countermeasure: Countermeasure | None = Field(default=None, description="Its one use against the party.")
    opens_when_dead: bool = Field(default=False, description="A barrier that only power holds shut.")
    mend_rounds: int = Field(
        default=10, ge=1, le=1000, description="What it takes a dweller to mend it once it has been cut."
    )
