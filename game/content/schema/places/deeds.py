"""`[deed.*]`: the quiet things that the hero can do on a level while no fight is on."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.conditions import Condition
from game.content.schema.fields import Entry, Ref, SkillId, StatusId
from game.content.schema.rolls import Resistance, Roll

DeedId = Annotated[str, Ref("deed")]
Subject = Literal["foe", "captive", "body", "here", "ground"]
Does = Literal[
    "subdue", "lift", "chart", "locate", "drag", "let_go", "hide",
    "dress", "undress", "listen", "peek", "lure"
]  # fmt: skip

_PEOPLE: tuple[Subject, ...] = ("foe", "captive", "body")
_SUBJECTS: dict[Does, tuple[Subject, ...]] = {
    "subdue": ("foe", "captive"),
    "lift": ("foe",),
    "chart": _PEOPLE,
    "locate": _PEOPLE,
    "drag": ("body",),
    "let_go": ("body",),
    "hide": ("body",),
    "dress": ("captive", "body"),
    "undress": ("here",),
    "listen": ("here",),
    "peek": ("here",),
    "lure": ("here", "ground"),
}
_GIVE_A_STATUS: tuple[Does, ...] = ("subdue", "drag", "dress", "peek")


class Deed(Entry):
    """A quiet act, such as a takedown or a thrown stone. Its `text` is shown at the foot of the prompt."""

    on: Subject = Field(
        description="A `foe` is on their feet, a `captive` is alive and helpless, and a `body` is a captive "
        "or one of the fallen. `here` is where the hero stands, and `ground` is a tile in `reach`."
    )
    does: Does = Field(description="What comes of it.")
    when: list[Condition] = Field(default=[], description="It is left off the prompt unless these hold.")
    needs: list[Condition] = Field(
        default=[], description="It is greyed, with the reason, unless these hold."
    )
    unwary_only: bool = Field(default=False, description="It cannot be done to someone who is searching.")
    rolls: list[Roll] = Field(default=[], description="The hero makes the best. With none, it is sure.")
    against: Resistance | None = Field(default=None, description="The other's roll to resist.")
    once: bool = Field(default=False, description="Each person allows one try.")
    rounds: int = Field(default=1, ge=0, le=100, description="The time that it takes.")
    noise: int = Field(default=0, ge=0, le=200, description="Metres at which it is heard.")
    reach: int = Field(
        default=0,
        ge=0,
        le=60,
        description="Metres of a throw or of hearing. One who is subdued stays so only this near the hero.",
    )
    status: StatusId | None = Field(
        default=None, description="Given to whoever is subdued, or to a hero who drags, dresses or peeks."
    )
    lasts: int | None = Field(default=None, ge=1, description="Rounds for which someone stays subdued.")
    failure: Literal["nothing", "fight", "search"] = Field(
        default="nothing", description="What the other does if the roll fails."
    )
    failure_noise: int = Field(default=0, ge=0, le=200, description="Metres at which a failure is heard.")
    done: str = Field(default="", description="The caption for a success.")
    failed: str = Field(default="", description="The caption for a failure.")
    passing: Roll | None = Field(default=None, description="For `dress`: the roll to pass a close look.")
    betrayed_by: list[SkillId] = Field(
        default=[], description="For `dress`: it fools nobody while a weapon of these skills is in hand."
    )

    @model_validator(mode="after")
    def _can_be_done(self) -> Self:
        if self.on not in _SUBJECTS[self.does]:
            raise ValueError(
                f"a deed that does '{self.does}' must be `on` {' or '.join(_SUBJECTS[self.does])}"
            )
        if self.does in _GIVE_A_STATUS and self.status is None:
            raise ValueError(f"a deed that does '{self.does}' needs a `status`")
        if self.does == "dress" and self.passing is None:
            raise ValueError("a deed that does 'dress' needs a `passing` roll")
        if (self.on == "ground" or self.does == "listen") and not self.reach:
            raise ValueError("a throw, or a deed that listens, needs a `reach`")
        return self
