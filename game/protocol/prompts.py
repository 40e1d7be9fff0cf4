"""What the game is waiting for."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from game.base.geometry import Tile
from game.protocol.rolls import Terms


class _Prompt(Struct, frozen=True, tag_field="asks"):
    pass


class Creating(_Prompt, frozen=True, tag="creating"):
    """The game waits for the commands that make a character."""


class Acting(_Prompt, frozen=True, tag="acting"):
    """It is this actor's phase on the tactical map."""

    actor: int


ConsequenceKind = Literal[
    "price", "credits", "bank", "xp", "standing", "hours", "water", "item", "loot", "reloads", "wear",
    "harm", "lasting_harm", "healing", "status", "disadvantage", "ability", "companion", "burden", "contact",
    "quest", "fight", "pursuer", "caravan", "chart", "journey", "ending", "sequel", "surprise",
    "witnesses", "fine",
    "machine", "noise", "spill", "people", "air",
]  # fmt: skip
# The condition on which a consequence happens: a fight is won, a fight is not won, or time passes.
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
    text: str = ""  # the consequence in words, leaving out `after`
    tiles: tuple[Tile, ...] = ()  # what it touches on the map


class Option(Struct, frozen=True):
    """One of the answers to a Choice."""

    id: str
    label: str
    text: str = ""
    chance: float | None = None
    terms: Terms = ()
    reason: str = ""  # why it cannot be chosen
    # Hints for the screen and for bots. In a scene: progress, ending, gives_up, fight or harm, with the
    # prefix risks_ if only a failure brings it.
    # On the map: leaves, on the one that only walks away; spies, on those that only learn what is behind.
    # Among reactions: advised, on the one that the AI would take.
    stakes: tuple[str, ...] = ()
    consequences: tuple[Consequence, ...] = ()  # of a choice in a scene
    seconds: int = 0  # on the map: how long it takes
    noise: int = 0  # on the map: the metres at which it is heard, whatever comes of it

    def __post_init__(self) -> None:
        # A certain chance may arrive as the int 1. A save would load it as 1.0, changing the state hash.
        if self.chance is not None:
            force_setattr(self, "chance", float(self.chance))


class Choice(_Prompt, frozen=True, tag="choice"):
    """A question with listed options, answered by a Choose command."""

    topic: Literal["contact", "ambushed", "defence", "reaction", "interrupt", "toll", "aftermath", "scene"]
    title: str
    text: str
    options: tuple[Option, ...]
    art: str = ""
    at: Tile | None = None  # the thing on the map that a scene is about, if it is worked there


class Camping(_Prompt, frozen=True, tag="camping"):
    """The party is off the tactical map: in camp, on the overworld or at a shop."""


class Over(_Prompt, frozen=True, tag="over"):
    pass


Prompt = Creating | Acting | Choice | Camping | Over
