"""Connects sound to the running game. It loads on another thread, and is silent until that is done."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from typing import TYPE_CHECKING, Self

import pygame

from game.content.assets import Asset
from game.ui.context import AppContext
from game.ui.kit import Canvas

if TYPE_CHECKING:
    from game.protocol.events import Event
    from game.session.game import Game
    from game.ui.audio.bank import Bank
    from game.ui.audio.mixer import Mixer
    from game.view.records import View


def _load(modded: tuple[Asset, ...]) -> "Bank":
    from game.ui.audio.bank import Bank

    import_module("game.ui.audio.mixer")
    return Bank(modded)


class AudioPlayer:
    """Plays the game's sound inside `with AudioPlayer(app)`. It is a window layer, updated every frame."""

    def __init__(self, app: AppContext) -> None:
        self._app = app
        self._effects_worker, self._music_worker = (
            ThreadPoolExecutor(1, "effects"),
            ThreadPoolExecutor(1, "music"),
        )
        self._assets: tuple[Asset, ...] | None = None
        self._loading: Future[Bank] | None = None
        self.mixer: Mixer | None = None
        self._no_device = False
        self._last_seen: tuple[Game, View] | None = None

    def __enter__(self) -> Self:
        self._app.window.layers.append(self)
        self._app.window.cue = self._cue
        self._app.observers.append(self._on_events)
        self._app.play_event_sounds = self._play
        return self

    def __exit__(self, *_: object) -> None:
        self._app.window.layers.remove(self)
        self._app.observers.remove(self._on_events)
        for worker in (self._effects_worker, self._music_worker):
            worker.shutdown(cancel_futures=True)
        self._close()

    def _close(self) -> None:
        """Closes the device, because an open one costs processor time even when it is silent."""
        if self.mixer:
            self.mixer.stop()
            self.mixer = self._assets = None
            pygame.mixer.quit()

    def update(self, seconds: float) -> bool:
        if self._no_device:
            return False
        if not self._app.window.settings.master_volume:
            self._close()
            return False
        if self._assets != self._app.assets:
            self._assets = self._app.assets
            self._loading = self._effects_worker.submit(_load, self._assets)
        if self._loading and self._loading.done():
            self._open(self._loading.result())
        if self.mixer:
            self._follow_view(self.mixer)
            self.mixer.update(seconds, self._app.window.settings)
        return False

    def draw(self, canvas: Canvas) -> None:
        """Sound has nothing to show."""

    def _open(self, bank: "Bank") -> None:
        from game.ui.audio.mixer import Mixer, open_device

        self._loading = self._last_seen = None
        if self.mixer:
            self.mixer.stop()
        elif not open_device():
            self._no_device = True
            return
        self.mixer = Mixer(bank, self._effects_worker, self._music_worker)
        self.mixer.set_surroundings({"title"})

    def _follow_view(self, mixer: "Mixer") -> None:
        if not self._app.playing:
            if self._last_seen:
                self._last_seen = None
                mixer.set_surroundings({"title"})
        elif not self._last_seen or self._last_seen[1] is not self._app.game.view():
            self._view_changed(mixer, self._app.game)

    def _view_changed(self, mixer: "Mixer", game: "Game") -> None:
        """Updates the ambience and music, and plays changes that no event reports, such as credits gained."""
        from game.ui.audio.surroundings import changes, surroundings

        view = game.view()
        mixer.set_surroundings(surroundings(game.content, view, game.campaign()))
        if self._last_seen and self._last_seen[0] is game:
            mixer.moments(changes(self._last_seen[1], view))
        self._last_seen = game, view

    def _cue(self, name: str) -> None:
        if self.mixer:
            self.mixer.moments([name])

    def _on_events(self, events: "list[Event]") -> None:
        """Plays a command's events.

        The hero's downfall is shown in pages: only the first page is played here, and the screen asks for
        each of the others.
        """
        if not (self.mixer and self._app.playing):
            return
        from game.view.combat import downfall

        party = self._app.game.view().party
        pages = downfall.pages(events, party[0].id) if party and not self._app.watching else []
        self._play(pages[0].events if pages else events)

    def _play(self, events: "Sequence[Event]") -> None:
        if not (self.mixer and events):
            return
        from game.ui.audio.event_cues import EventCues
        from game.ui.render.effects.gunfire import with_gunfire
        from game.ui.render.effects.timing import schedule

        game = self._app.game
        # After the attack that ends a fight the view has no field, so use the previous view's.
        field = game.view().field or (self._last_seen[1].field if self._last_seen else None)
        self.mixer.hurry()
        events = list(with_gunfire(events, game.content))
        self.mixer.play(EventCues(game.content, field).hear(schedule(events, self._app.window.settings)))
