"""The state that all screens share: the window, the loaded content and the running game, if any.

Screens send commands through `AppContext.submit`, which then switches to the screen that fits the game's new
state (see `routing.py`). This module knows no screen: it names one by a route of `navigation.py`, and
`main.py` supplies the function that builds it.

The engine is imported where it is first used, so that the title screen appears before it loads.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING

from game.base.errors import GameError
from game.base.memory import for_place
from game.content.assets import Asset
from game.ui import navigation
from game.ui.engine_thread import EngineThread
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
        self,
        window: Window,
        screen_for: "Callable[[AppContext, navigation.ScreenRoute], Screen]",
        *,
        content: "Content | None" = None,
        mods: Sequence[str] = (),
    ) -> None:
        self.window = window
        self._screen_for = screen_for
        self._engine = EngineThread(window)
        self.window.on_close = self._shut_down
        self.window.question = lambda: self._question
        self.observers: list[Callable[[list[Event]], object]] = []
        """Called with each command's events, after the screen has been switched to match."""
        self.play_event_sounds: Callable[[Sequence[Event]], object] = lambda events: None
        """Plays the sounds of events that a screen shows some time after their command."""
        self._sprites: tuple[Content | None, Sprites] | None = None
        self.mods = tuple(dict.fromkeys([*self.window.settings.mods, *mods]))
        self.seed = ""
        """The seed for the next game only. If it is empty, a random seed is used."""
        self.options: list[str] = []
        """The ids of the rule options that new games use."""
        self.checkpoints = False
        self.character: str | None = None
        """The character or template that is preselected for a new game."""
        self.arena: Arena | None = None
        """The last arena fight that was set up."""
        self.chart_zoom = 0.0
        """The overworld map's zoom. It is kept here to outlast that screen, and is not saved."""
        self.watching = False
        """Whether a replay is being shown. Keys then control the replay and not the game."""
        self.answered: Prompt | None = None
        """The prompt that the last command answered."""
        self.told: list[Event] = []
        """The events that the last command produced."""
        self._content = content
        self._pending_content: Future[Content] | None = None
        self._game: Game | None = None
        self._question: Question | None = None
        self._main_screen: tuple[navigation.ScreenRoute, Screen] | None = None

    @property
    def content(self) -> "Content":
        """The running game's content, or else the content for a new game.

        The two may have different mods. Raises GameError if the content does not load.
        """
        return self._game.content if self._game else self._content_for_new_games()

    def _content_for_new_games(self) -> "Content":
        from game.content.loading import load_content

        if not self._content:
            pending, self._pending_content = self._pending_content, None
            self._content = pending.result() if pending else load_content(self.mods)
        return self._content

    def preload_content(self) -> None:
        """Starts loading the content on a background thread, unless it is already loaded."""
        self._pending_content = None if self._content else preload(self.mods)

    @property
    def loading(self) -> bool:
        return self._pending_content is not None and not self._pending_content.done()

    def finish_loading(self) -> None:
        """Waits for the background load.

        Call it before anything that imports the engine, which two threads must not do at once.
        """
        wait([self._pending_content] if self._pending_content else [])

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
        """Sets the mods for new games. Pass their `content` if it is already loaded."""
        self.mods, self._content, self._pending_content = tuple(dict.fromkeys(mods)), content, None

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
        """Sends a command to the game, switches screens if needed, and returns the events.

        The window keeps drawing if the command is slow. A `Refusal` is left to the caller.
        """
        from game.protocol.commands import Begin

        game, asked = self.game, self.game.prompt
        events = game.submit_through(self._engine.run, command)
        self.answered, self.told = asked, events
        if isinstance(command, Begin) and not self.watching:
            self.seed = ""
            self.save_folder.keep(game)
        self.follow()
        for observer in self.observers:
            observer(events)
        return events

    def start(self, game: "Game", told: "Sequence[Event]" = ()) -> None:
        """Closes any running game, and plays this one from its current state, which `told` led up to."""
        self._close_game()
        self._game, self.chart_zoom, self.answered, self.told = game, 0.0, None, list(told)
        self.follow(afresh=True)

    def _new_game(
        self, seed: str, options: Sequence[str] = (), *, arena: "Arena | None" = None, campaign: bool = False
    ) -> "Game":
        """Makes a game without starting it. Any running game stays on show meanwhile."""
        from game.session.game import Game

        make = partial(
            Game.new,
            seed or None,
            options=options,
            arena=arena,
            campaign=campaign,
            checkpoints=campaign and self.checkpoints,
            content=self._content_for_new_games(),
        )
        return self._engine.run(make)

    def new_road(self) -> None:
        self.start(self._new_game(self.seed, self.options))

    def new_daily(self, day: date) -> None:
        """Starts the Long Road with the date as its seed, and with no rule options."""
        self.start(self._new_game(day.isoformat()))

    def new_campaign(self) -> None:
        self.start(self._new_game(self.seed, self.options, campaign=True))

    def restart(self) -> None:
        """Starts a new run of the same mode, with the current seed and rule options."""
        if self.game.view().mode == "campaign":
            self.new_campaign()
        else:
            self.new_road()

    def quick_campaign(self) -> None:
        """Starts a campaign without the character screens, as the preselected character or a random one."""
        from game.protocol.commands import AutoSpend, Begin, PickCharacter

        game = self._new_game(self.seed, self.options, campaign=True)
        game.submit(PickCharacter(self.character))
        game.submit(AutoSpend())
        events = self._engine.run(partial(game.submit, Begin()))
        self.seed = ""
        self.save_folder.keep(game)
        self.start(game, events)

    def new_arena(self, arena: "Arena") -> None:
        game = self._new_game(self.seed, self.options, arena=arena)
        self.arena, self.seed = arena, ""
        self.start(game)

    def start_lesson(self, name: str) -> None:
        """Starts a lesson with no rule options, and a random seed unless one has been set."""
        from game.protocol.setup import Arena

        seed, self.seed = self.seed, ""
        self.start(self._new_game(seed, arena=Arena((), (), lesson=name)))

    def again(self) -> None:
        """Starts the same lesson, arena fight or kind of run again, with a new seed."""
        self.seed = ""
        if lesson := self.game.look.tutorial():
            self.start_lesson(lesson)
        elif self.arena and self.game.view().mode == "arena":
            self.new_arena(self.arena)
        else:
            self.restart()

    def resume(self, save: "SaveInfo", *, backup: bool = False) -> None:
        self.start(self._engine.run(partial(self.save_folder.resume, save, self._content, backup)))

    def to_title(self) -> None:
        self._close_game()
        self.watching = False
        self._switch_to(navigation.TitleRoute())

    def open(self, route: navigation.ScreenRoute) -> None:
        """Opens a screen over the current one."""
        self.window.push(self._screen_for(self, route))

    def open_codex(self, page: str | None = None) -> None:
        """Follows a link to the codex. Text with links in it is given this method to call."""
        self.open(navigation.CodexRoute(page))

    def _switch_to(self, route: navigation.ScreenRoute) -> None:
        """Replaces every open screen with this one."""
        screen = self._screen_for(self, route)
        self._main_screen = route, screen
        self.window.reset(screen)

    def _close_game(self) -> None:
        if self._game:
            self._game.close()
            self._show_notices()
        self._game = self._question = None
        for_place.end()

    def _shut_down(self) -> None:
        """Saves and closes the game. A failed save raises, which keeps the window and the game open."""
        if self._game:
            if path := self._game.save_path:
                self._game.save(path)
            self._game.close()

    def follow(self, *, afresh: bool = False) -> None:
        """Shows the screen that fits the game's state. `afresh` rebuilds it even if it is already shown."""
        from game.ui.routing import route_for

        view, campaign = self.game.view(), self.game.campaign()
        route, shown = route_for(view, campaign), self.window.screens
        if afresh or not shown or self._main_screen != (route, shown[0]):
            if not (view.field or (campaign and campaign.level)):
                for_place.end()
            self._switch_to(route)
            if not self.watching:
                self.window.discard_presses()
        self._update_question()
        self.window.redraw()
        self._show_notices()

    def _update_question(self) -> None:
        """Records whether the game is asking a question, for the input guard.

        The question after each command counts as new, even if it reads the same as the last.
        """
        from game.protocol.prompts import Choice, Over

        if self.watching:
            return
        if self._question:
            # Presses that were meant for the last question must not reach what follows it either.
            self.window.discard_presses()
        prompt, before = self.game.prompt, self.answered
        expected = isinstance(prompt, Choice) and isinstance(before, Choice) and prompt.topic == before.topic
        self._question = Question(object(), not expected) if isinstance(prompt, Choice | Over) else None

    def _show_notices(self) -> None:
        if self.game.notices:
            self.window.toast(" ".join(self.game.notices), "red")
            self.game.notices.clear()
