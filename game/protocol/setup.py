"""How a game is started. With its journal, this is enough to replay it."""

from typing import Literal

from msgspec import Struct

Mode = Literal["campaign", "road", "arena"]


class Arena(Struct, frozen=True, forbid_unknown_fields=True):
    """One fight between chosen sides. Each id is a pregenerated character, a template or a creature."""

    party: tuple[str, ...]
    foes: tuple[str, ...]
    biome: str | None = None  # by default, one at random
    light: str | None = None  # by default, the brightest
    weather: str | None = None  # by default, the commonest
    metres: int | None = None  # by default, rolled
    automatic: bool = False  # the AI plays the party too
    contact: bool = True  # opens with a choice, so that nobody is hurt before the player has decided
    lesson: str | None = None  # a lesson of the tutorial, which brings its own sides and ground
    encounter: str | None = None  # brings its own foes, props and objective, so `foes` must be empty


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    seed: str
    options: tuple[str, ...] = ()
    arena: Arena | None = None
    campaign: bool = False  # with neither this nor an arena, the mode is the Long Road
    checkpoints: bool = False  # a death in the campaign goes back to the last town

    @property
    def mode(self) -> Mode:
        return "arena" if self.arena else "campaign" if self.campaign else "road"
