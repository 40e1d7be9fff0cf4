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
