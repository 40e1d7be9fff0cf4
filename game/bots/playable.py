"""The part of a game that a bot may use.

`Game` fits this description. The bots name the description and not the class, so that `Game.suggest` can
ask them for a command without the two importing each other.
"""

from collections import deque
from collections.abc import Sequence
from typing import Protocol

from game.content.library import Content
from game.protocol.commands import Command
from game.protocol.events import Event
from game.protocol.prompts import Prompt
from game.saves.journal import JournalEntry
from game.view.campaign.records import CampaignView
from game.view.look import Look
from game.view.records import View


class Playable(Protocol):
    look: Look
    log: deque[Event]

    @property
    def content(self) -> Content: ...

    @property
    def prompt(self) -> Prompt: ...

    @property
    def seed(self) -> str: ...

    @property
    def day(self) -> int: ...

    @property
    def state_hash(self) -> str: ...

    @property
    def journal(self) -> Sequence[JournalEntry]: ...

    def view(self) -> View: ...

    def campaign(self) -> CampaignView | None: ...

    def legal(self) -> list[Command]: ...

    def submit(self, command: Command) -> list[Event]: ...
