"""What the game is waiting for."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from game.protocol.rolls import Terms


class _Prompt(Struct, frozen=True, tag_field="asks"):
    pass


class Creating(_Prompt, frozen=True, tag="creating"):
    pass


class Acting(_Prompt, frozen=True, tag="acting"):
    actor: int


ConsequenceKind = Literal[
    "price", "credits", "bank", "xp", "standing", "hours", "water", "item", "loot", "reloads", "wear",
    "harm", "lasting_harm", "healing", "status", "disadvantage", "ability", "companion", "burden", "contact",
    "quest", "fight", "pursuer", "caravan", "chart", "journey", "ending", "sequel", "surprise",
]  # fmt: skip
# What a consequence waits for: a fight that is won or not won, or only time.
Proviso = Literal["", "won", "not_won", "later"]


class Consequence(Struct, frozen=True):
    """One thing that a scene's choice would gain or cost."""

    kind: ConsequenceKind
    # The id of a faction, item, status or trait; the name of a lost quest or a place; or what a burden is.
    subject: str = ""
    # The range of the change. What is lost is negative. Hours, fights and statuses count upwards.
    least: int = 0
    most: int = 0
    after: Literal["always", "success", "failure"] = "always"  # the result of the choice's roll
    certain: bool = True  # false if it also hangs on further dice
    proviso: Proviso = ""
    whom: str = ""  # a companion's name, or "everyone"; by default, the hero
    tone: Literal["gain", "loss", "neutral", "unknown"] = "neutral"
    text: str = ""  # all but `after`, in words


class Option(Struct, frozen=True):
    id: str
    label: str
    text: str = ""
    chance: float | None = None
    terms: Terms = ()
    reason: str = ""  # why it cannot be chosen
    # In a scene: progress, ending, gives_up, fight, harm; and with risks_ before it, what a failure brings.
    # Of a reaction: advised, on the one that the AI would take.
    stakes: tuple[str, ...] = ()
    consequences: tuple[Consequence, ...] = ()  # of a choice in a scene

    def __post_init__(self) -> None:
        # A certainty may come as 1, which a save would give back as 1.0 and with another state hash.
        if self.chance is not None:
            force_setattr(self, "chance", float(self.chance))


class Choice(_Prompt, frozen=True, tag="choice"):
    topic: Literal["contact", "ambushed", "defence", "reaction", "interrupt", "toll", "aftermath", "scene"]
    title: str
    text: str
    options: tuple[Option, ...]
    art: str = ""


class Camping(_Prompt, frozen=True, tag="camping"):
    pass


class Over(_Prompt, frozen=True, tag="over"):
    pass


Prompt = Creating | Acting | Choice | Camping | Over
