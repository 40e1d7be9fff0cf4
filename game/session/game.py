"""A running game. Everything that changes it goes through `submit`."""

import secrets
from collections import deque
from collections.abc import Sequence

from game.content.library import Content
from game.content.loading import load_content
from game.flow import runner
from game.flow.opening import open_table
from game.protocol.commands import Command
from game.protocol.events import Event
from game.protocol.prompts import Prompt
from game.protocol.setup import Arena, Setup
from game.rules.table import Table
from game.view.look import Look
from game.view.records import Preview, View

LOG_LENGTH = 400


class Game:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._view: View | None = None
        self._journal: list[Command] = []
        self.look = Look(table)
        self.log: deque[Event] = deque(table.events, LOG_LENGTH)
        table.events = []

    @classmethod
    def new(
        cls,
        seed: int | str | None = None,
        *,
        options: Sequence[str] = (),
        arena: Arena | None = None,
        mods: Sequence[str] = (),
        content: Content | None = None,
    ) -> "Game":
        """Starts the Long Road, or one arena fight. Pass `content` to save loading it again."""
        word = str(secrets.randbelow(10**9) if seed is None else seed)
        return cls(open_table(Setup(word, tuple(options), arena), content or load_content(mods)))

    @property
    def content(self) -> Content:
        return self._table.content

    @property
    def prompt(self) -> Prompt:
        assert self._table.world.prompt is not None
        return self._table.world.prompt

    def view(self) -> View:
        self._view = self._view or self.look.view()
        return self._view

    def legal(self) -> list[Command]:
        return self.look.legal()

    def preview(self, command: Command) -> Preview:
        return self.look.preview(command)

    def submit(self, command: Command) -> list[Event]:
        """Runs until the player must decide again. A Refusal means that nothing has changed."""
        table = self._table
        runner.answer(table, command)
        self._journal.append(command)
        self._view = None
        runner.run(table)
        events, table.events = table.events, []
        self.log += events
        return events
