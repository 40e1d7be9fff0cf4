"""Routes: small records that name a screen without importing it.

Code that wants a screen from another subject calls `app.open(navigation.JournalRoute())`, and the table in
`main.py` builds it. So screens need not import each other, and none is loaded before it is opened. A screen
that only its neighbour opens, such as a dialog, needs no route: the neighbour pushes it on the window.
"""

from dataclasses import dataclass


class ScreenRoute:
    """The base of every route. Two routes are equal if they lead to the same screen."""


@dataclass(frozen=True)
class TitleRoute(ScreenRoute):
    """The title menu."""


@dataclass(frozen=True)
class SavesRoute(ScreenRoute):
    """The list of saved games."""


@dataclass(frozen=True)
class HallRoute(ScreenRoute):
    """The hall of finished runs."""


@dataclass(frozen=True)
class ModsRoute(ScreenRoute):
    """The list of mods."""


@dataclass(frozen=True)
class SettingsRoute(ScreenRoute):
    """The settings."""


@dataclass(frozen=True)
class TutorialRoute(ScreenRoute):
    """The list of lessons."""


@dataclass(frozen=True)
class ArenaSetupRoute(ScreenRoute):
    """The choice of fighters and ground for an arena fight."""


@dataclass(frozen=True)
class CodexRoute(ScreenRoute):
    """The codex, at this page or else at its front."""

    page: str | None = None


@dataclass(frozen=True)
class PauseRoute(ScreenRoute):
    """The menu of a running game."""


@dataclass(frozen=True)
class DossierRoute(ScreenRoute):
    """The file on this bounty, or else on the one that is tracked."""

    quest: int | None = None


@dataclass(frozen=True)
class JournalRoute(ScreenRoute):
    """A campaign's quests, people and standing."""


@dataclass(frozen=True)
class SheetRoute(ScreenRoute):
    """A party member's character sheet."""

    member: int


@dataclass(frozen=True)
class InventoryRoute(ScreenRoute):
    """A party member's pack, with this item selected."""

    member: int
    item: int | None = None


@dataclass(frozen=True)
class RosterRoute(ScreenRoute):
    """The choice of a character for a new game."""


@dataclass(frozen=True)
class OverworldRoute(ScreenRoute):
    """A campaign's world map."""


@dataclass(frozen=True)
class CounterRoute(ScreenRoute):
    """Trade and rest in a town or a site."""


@dataclass(frozen=True)
class CampRoute(ScreenRoute):
    """A camp on the Long Road."""


@dataclass(frozen=True)
class FightRoute(ScreenRoute):
    """The tactical map: a fight, a town or a site."""


@dataclass(frozen=True)
class ObituaryRoute(ScreenRoute):
    """The end of a run by death."""


@dataclass(frozen=True)
class EndingRoute(ScreenRoute):
    """The end of a campaign that has been won."""
