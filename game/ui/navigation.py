"""Routes: small records that name a screen without importing it.

Code that wants a screen from another subject calls `app.open(navigation.Journal())`, and the table in
`main.py` builds it. So screens need not import each other, and none is loaded before it is opened. A screen
that only its neighbour opens, such as a dialog, needs no route: the neighbour pushes it on the window.
"""

from dataclasses import dataclass


class Route:
    """The base of every route. Two routes are equal if they lead to the same screen."""


@dataclass(frozen=True)
class Title(Route):
    """The title menu."""


@dataclass(frozen=True)
class Saves(Route):
    """The list of saved games."""


@dataclass(frozen=True)
class Hall(Route):
    """The hall of finished runs."""


@dataclass(frozen=True)
class Mods(Route):
    """The list of mods."""


@dataclass(frozen=True)
class Settings(Route):
    """The settings."""


@dataclass(frozen=True)
class Tutorial(Route):
    """The list of lessons."""


@dataclass(frozen=True)
class ArenaSetup(Route):
    """The choice of fighters and ground for an arena fight."""


@dataclass(frozen=True)
class Codex(Route):
    """The codex, at this page or else at its front."""

    page: str | None = None


@dataclass(frozen=True)
class Pause(Route):
    """The menu of a running game."""


@dataclass(frozen=True)
class Journal(Route):
    """A campaign's quests, people and standing."""


@dataclass(frozen=True)
class Sheet(Route):
    """A party member's character sheet."""

    member: int


@dataclass(frozen=True)
class Inventory(Route):
    """A party member's pack, with this item selected."""

    member: int
    item: int | None = None


@dataclass(frozen=True)
class Roster(Route):
    """The choice of a character for a new game."""


@dataclass(frozen=True)
class Overworld(Route):
    """A campaign's world map."""


@dataclass(frozen=True)
class Counter(Route):
    """Trade and rest in a town or a site."""


@dataclass(frozen=True)
class Camp(Route):
    """A camp on the Long Road."""


@dataclass(frozen=True)
class Fight(Route):
    """The tactical map: a fight, a town or a site."""


@dataclass(frozen=True)
class Obituary(Route):
    """The end of a run by death."""


@dataclass(frozen=True)
class Ending(Route):
    """The end of a campaign that has been won."""
