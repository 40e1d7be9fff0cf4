"""Habits: the ways of a creature that a player can read and use against it. See `ai/habits.py`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from game.content.schema.conditions import Condition
from game.content.schema.effects import Effect
from game.content.schema.fields import StatusId
from game.content.schema.verbs import Apply

Urge = Literal[
    "fears", "follows", "hunts", "picks_off", "sets_up", "winds_up", "heedless", "guards", "lurks", "shies",
    "mobs", "feeds",
]  # fmt: skip

Preparation = Literal["shot", "power", "charge"]

# The fields that each urge cannot do without.
_NEEDS: dict[Urge, tuple[str, ...]] = {
    "fears": ("what", "metres"),
    "follows": ("what", "metres"),
    "hunts": ("prey",),
    "sets_up": ("status",),
    "winds_up": ("status",),
    "guards": ("metres",),
    "lurks": ("metres",),
    "shies": ("metres",),
    "mobs": ("metres",),
    "feeds": ("status", "metres"),
}


class Habit(Effect):
    """Something that a creature always does, and that can be used against it."""

    counter: str = Field(min_length=1, description="How to use it against the creature.")
    does: Urge = Field(
        description="It `fears` ground that has `what`, and keeps `metres` from it. "
        "It `follows` a foe, a ride or ground that has `what`, within `metres`. "
        "It `hunts` its `prey` first. It `picks_off` those with no cover, and flanks hard cover. "
        "It `sets_up` before it attacks, or `winds_up` before it throws, by gaining `status`. "
        "It is `heedless` of hazards. It `guards` its leader, from within `metres`. "
        "It `lurks` until a foe is within `metres`. It `shies` from a foe within `metres`. "
        "It `mobs`: it will not go in without a friend within `metres`, while it has any. "
        "It `feeds` on a body within `metres`, by gaining `status`."
    )
    before: Preparation = Field(
        default="shot", description="What it `sets_up` for: a `shot`, a harmful `power` or a `charge`."
    )
    what: list[str] = Field(
        default=[], description="Any of these: a substance's or a material's tag, a mark or a capability."
    )
    metres: int = Field(default=0, ge=0, le=200, description="How far the habit reaches.")
    prey: list[Condition] = Field(default=[], description="What holds of the foe, who is the `other`.")
    status: StatusId | None = Field(default=None, description="What the habit's first action must apply.")
    when: list[Condition] = Field(default=[], description="It keeps to the habit only while these hold.")

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if missing := [name for name in _NEEDS.get(self.does, ()) if not getattr(self, name)]:
            raise ValueError(f'a habit that "{self.does}" needs {" and ".join(missing)}')
        first = self.actions[0] if self.actions else None
        script = first.do if first and first.target == "self" and first.use != "camp" else []
        if self.status and not any(isinstance(verb, Apply) and verb.status == self.status for verb in script):
            raise ValueError(
                f"give the habit a first action that gives its bearer '{self.status}' in a fight"
            )
        return self
