"""What makes a feature part of a site's power: a source, a link in a circuit, or a load."""

from pydantic import Field

from game.content.schema.fields import Record, StatusId


class Machine(Record):
    """A feature's part in the power of its level. It passes power on to whatever it is wired to."""

    source: bool = Field(default=False, description="It makes power. Any other machine must be fed.")
    stalls: StatusId | None = Field(
        default=None, description="Given to a wired gun while this machine, which feeds it, has no power."
    )
    opens_when_dead: bool = Field(default=False, description="A barrier that only power holds shut.")
    mend_rounds: int = Field(
        default=10, ge=1, le=1000, description="What it takes a dweller to mend it once it has been cut."
    )
