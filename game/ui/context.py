"""The running program: one window, at most one game, and the screen that the game calls for.

The engine and the screens are imported where they are first used, so that the title is up before they load.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from game.base.errors import GameError
from game.base.memory import for_place
from game.content.assets import Asset
from game.ui.kit import Screen
from game.ui.kit.input.guard import Question
from game.ui.preloading import preload
from game.ui.render.sprites.library import Sprites
from game.ui.window import Window

if TYPE_CHECKING:
    from game.content.library import Content
    from game.protocol.commands import Command
    from game.protocol.events import Event
    from game.protocol.prompts import Prompt
    from game.protocol.setup import Arena
    from game.session.game import Game
    from game.session.save_folder import SaveFolder, SaveInfo
    from game.view.campaign.records import CampaignView


class AppContext:
    def __init__(
        self, window: Window | None = None, *, content: "Content | None" = None, mods: Sequence[str] = ()
    ) -> None:
        self.window = window or Window()
        self.window.on_close = self._shut_down
        self.window.question = lambda: self._question
        self.observers: list[Callable[[list[Event]], object]] = []
        """Told what came of each command, once the screens have followed it."""
        self.sound_out: Callable[[Sequence[Event]], object] = lambda events: None
        """Plays the sounds of events that a screen shows some time after their command."""
        self._sprites: tuple[Content | None, Sprites] | None = None
        self.mods = tuple(dict.fromkeys([*self.window.settings.mods, *mods]))
        self.seed = ""
        """For the next game only. Left empty, one is drawn."""
        self.options: list[str] = []
        self.checkpoints = False
        self.character: str | None = None
        self.arena: Arena | None = None
        """The last arena fight that was set up."""
        self.chart_zoom = 0.0
        """It outlasts the screen, but is no part of the game."""
        self.watching = False
        """A replay is being shown, so the keys are the viewer's and not the game's."""
        self.answered: Prompt | None = None
        self.told: list[Event] = []
        """The last prompt that was answered, and what came of it."""
        self._content = content
        self._coming: Future[Content] | None = None
        self._game: Game | None = None
        self._question: Question | None = None

    @property
    def content(self) -> "Content":
        """The running game's, which may have other mods, or else that for a new game. Raises GameError."""
        from game.content.loading import load_content

        if self._game:
            return self._game.content
        if not self._content:
            coming, self._coming = self._coming, None
            self._content = coming.result() if coming else load_content(self.mods)
        return self._content

    def load_ahead(self) -> None:
        self._coming = None if self._content else preload(self.mods)

    @property
    def loading(self) -> bool:
        return self._coming is not None and not self._coming.done()

    def finish_loading(self) -> None:
        """Call before anything that imports the engine, which two threads must not do at once."""
        wait([self._coming] if self._coming else [])

    @property
    def assets(self) -> tuple[Asset, ...]:
        """The pictures and sounds of the mods in use. Loads nothing."""
        content = self._game.content if self._game else self._content
        return content.assets if content else ()

    @property
    def sprites(self) -> Sprites:
        content = self._game.content if self._game else self._content
        if not self._sprites or self._sprites[0] is not content:
            self._sprites = content, Sprites(content)
        return self._sprites[1]

    def use_mods(self, mods: Sequence[str], content: "Content | None" = None) -> None:
        """For new games. `content` is theirs, if it has been loaded already."""
        self.mods, self._content, self._coming = tuple(dict.fromkeys(mods)), content, None

    @property
    def playing(self) -> bool:
        return self._game is not None

    @property
    def game(self) -> "Game":
        if self._game is None:
            raise GameError("No game is running.")
        return self._game

    @property
    def campaign(self) -> "CampaignView":
        campaign = self.game.campaign()
        if campaign is None:
            raise GameError("No campaign is running.")
        return campaign

    @cached_property
    def save_folder(self) -> "SaveFolder":
        from game.session.save_folder import SaveFolder

        return SaveFolder()

    def submit(self, command: "Command") -> "list[Event]":
        """Lets a Refusal through. Switches screens if the game has moved on."""
        from game.protocol.commands import Begin

        game, asked = self.game, self.game.prompt
        events = game.submit(command)
        self.answered, self.told = asked, events
        if isinstance(command, Begin) and not self.watching:
            self.seed = ""
            self.save_folder.keep(game)
        self.follow()
        for observer in self.observers:
            observer(events)
        return events

    def start(self, game: "Game") -> None:
        """Play this game from where it stands."""
        self._put_away()
        self._game, self.chart_zoom, self.answered, self.told = game, 0.0, None, []
        self.follow(afresh=True)

    def new_road(self) -> None:
        from game.session.game import Game

        self._put_away()
        self.start(Game.new(self.seed or None, options=self.options, content=self.content))

    def new_daily(self, day: date) -> None:
        """The Long Road with the date for its seed, under the usual rules."""
        from game.session.game import Game

        self._put_away()
        self.start(Game.new(day.isoformat(), content=self.content))

    def new_campaign(self) -> None:
        from game.session.game import Game

        self._put_away()
        self.start(
            Game.new(
                self.seed or None,
                options=self.options,
                campaign=True,
                checkpoints=self.checkpoints,
                content=self.content,
            )
        )

    def restart(self) -> None:
        """A new run of the same kind, with the seed and the rules as they now stand."""
        if self.game.view().mode == "campaign":
            self.new_campaign()
        else:
            self.new_road()

    def quick_campaign(self) -> None:
        """Set out at once, as the preselected character or a random one."""
        from game.protocol.commands import AutoSpend, Begin, PickCharacter

        self.new_campaign()
        for command in (PickCharacter(self.character), AutoSpend(), Begin()):
            self.submit(command)

    def new_arena(self, arena: "Arena") -> None:
        from game.session.game import Game

        self._put_away()
        game = Game.new(self.seed or None, options=self.options, arena=arena, content=self.content)
        self.arena, self.seed = arena, ""
        self.start(game)

    def again(self) -> None:
        """A rematch, or a new run, with a new seed."""
        from game.ui.screens.teaching.course import start_lesson

        self.seed = ""
        if lesson := self.game.look.tutorial():
            start_lesson(self, lesson)
        elif self.arena and self.game.view().mode == "arena":
            self.new_arena(self.arena)
        else:
            self.restart()

    def resume(self, save: "SaveInfo", *, backup: bool = False) -> None:
        self.start(self.save_folder.resume(save, self._content, backup))

    def to_title(self) -> None:
        from game.ui.screens.menus.title import TitleScreen

        self._put_away()
        self.watching = False
        self.window.reset(TitleScreen(self))

    def open_codex(self, page: str | None = None) -> None:
        from game.ui.screens.codex.screen import CodexScreen

        self.window.push(CodexScreen(self.content, self.sprites, page))

    def open_sheet(self, member_id: int) -> None:
        from game.ui.screens.character.party_member import PartyMemberScreen

        self.window.push(PartyMemberScreen(self, member_id))

    def open_inventory(self, member_id: int, item: int | None = None) -> None:
        from game.ui.screens.character.party_member import PartyMemberScreen

        self.window.push(PartyMemberScreen(self, member_id, inventory=True, item=item))

    def open_journal(self) -> None:
        from game.ui.screens.campaign.journal import JournalScreen

        self.window.push(JournalScreen(self))

    def open_settings(self) -> None:
        from game.ui.screens.setup.settings import SettingsScreen

        self.window.push(SettingsScreen())

    def open_menu(self) -> None:
        from game.ui.screens.menus.pause import PauseScreen

        self.window.push(PauseScreen(self))

    def _put_away(self) -> None:
        if self._game:
            self._game.close()
            self._show_notices()
        self._game = self._question = None
        for_place.end()

    def _shut_down(self) -> None:
        """A save that fails raises here, which keeps the window open and the game in play."""
        if self._game:
            if path := self._game.save_path:
                self._game.save(path)
            self._game.close()

    def follow(self, *, afresh: bool = False) -> None:
        """Show the screen that the game now calls for."""
        from game.ui.screens.menus.routing import screen_for

        kind = screen_for(self)
        shown: list[Screen] = self.window.screens
        if afresh or not shown or type(shown[0]) is not kind:
            campaign = self.game.campaign()
            if not (self.game.view().field or (campaign and campaign.level)):
                for_place.end()
            self.window.reset(kind(self))
            if not self.watching:
                self.window.drop_keys()
        self._note_question()
        self.window.redraw()
        self._show_notices()

    def _note_question(self) -> None:
        """Each command's question is a new one, even if it reads the same as the last."""
        from game.protocol.prompts import Choice, Over

        if self.watching:
            return
        if self._question:
            # Presses that were meant for the last question must not reach what follows it either.
            self.window.drop_keys()
        prompt, before = self.game.prompt, self.answered
        expected = isinstance(prompt, Choice) and isinstance(before, Choice) and prompt.topic == before.topic
        self._question = Question(object(), not expected) if isinstance(prompt, Choice | Over) else None

    def _show_notices(self) -> None:
        if self.game.notices:
            self.window.toast(" ".join(self.game.notices), "red")
            self.game.notices.clear()
