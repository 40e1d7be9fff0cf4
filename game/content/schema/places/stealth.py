"""`[ruleset.stealth]`: how far the people of a level see and hear, and how long they stay stirred."""

from pydantic import Field

from game.content.schema.fields import Record


class Stealth(Record):
    """The figures of watching, noise and alarms in a site or a town."""

    arc: int = Field(default=120, ge=1, le=360, description="Degrees that a watcher's sight covers.")
    sight: int = Field(default=20, ge=2, le=60, description="Metres that it covers in good light.")
    sight_lost: int = Field(default=3, ge=0, description="Metres less for each -1 from light or weather.")
    close: int = Field(default=4, ge=2, le=60, description="Metres that count as close, and are always seen.")
    far: int = Field(default=12, ge=2, description="Metres beyond which a glimpse counts as far off.")
    scent: int = Field(default=6, ge=0, le=60, description="The most metres at which a tracker smells you.")
    loudest: int = Field(
        default=40, ge=2, le=200, description="The most metres that a shot or blast carries."
    )
    alarming: int = Field(default=40, ge=1, description="A noise this loud starts a search at once.")
    door: int = Field(default=10, ge=0, le=200, description="Metres that a door takes off a noise.")
    wall: int = Field(default=24, ge=0, le=200, description="Metres that each tile of wall takes off.")
    masked_by: list[str] = Field(
        default=["storm", "noisy"], description="Weather tags and terrain marks that drown a noise."
    )
    masked_within: int = Field(default=10, ge=0, le=60, description="Metres around such terrain.")
    masked_share: float = Field(default=0.5, ge=0, le=1, description="What is left of a drowned noise.")
    footsteps: int = Field(default=14, ge=0, le=60, description="Metres at which the hero hears people.")
    shout: int = Field(default=16, ge=0, le=200, description="Metres that a shout carries.")
    bell: int = Field(default=120, ge=0, le=200, description="Metres that an alarm bell carries.")
    answering: int = Field(default=3, ge=0, description="How many come to a bell or a radio call.")
    radio_users: list[str] = Field(
        default=["leader"], description="Whoever has one of these words can call through a level's radio set."
    )
    errand: int = Field(default=40, ge=0, le=200, description="The most metres that a runner will go.")
    runner_pace: int = Field(default=2, ge=1, le=6, description="Times MR that a runner covers in a round.")
    suspicious_rounds: int = Field(default=4, ge=1, description="Rounds of looking, besides the walk there.")
    search_rounds: int = Field(default=12, ge=1, description="Rounds of searching, besides the walk there.")
    sweep: int = Field(default=10, ge=2, le=60, description="Metres of each leg of a search.")
    lures: int = Field(default=2, ge=0, description="How often one person is fooled by a lure.")
    hiding_height: float = Field(default=2.4, ge=0, description="The tallest cover that can hide a body.")
    lost_rounds: int = Field(default=4, ge=1, description="Rounds unseen and unheard that end a fight.")
