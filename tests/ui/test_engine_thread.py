"""The window keeps drawing while a command runs, and shows nothing of the command until it is done."""

from threading import Event

import pygame
import pytest

from game import Game
from game.flow import runner
from game.protocol import commands as do
from game.protocol.prompts import Acting, Choice
from game.protocol.setup import Arena
from game.ui import engine_thread
from game.ui.screens.fight.screen import FightScreen
from tests.ui.driver import launch

DUEL = Arena(("magda_stern",), ("skavenger_gunner",), metres=120, contact=False)


class SlowEngine:
    """A window layer. It holds each command, half done, until the window has drawn three frames."""

    def __init__(self, app, monkeypatch, each_frame=lambda: None, error=None):
        self.frames, self._each_frame, self._window = [], each_frame, app.window
        self._half_done, self._go_on = Event(), Event()
        run = runner.run

        def slow_run(ctx):
            run(ctx)
            self._half_done.set()
            assert self._go_on.wait(20), "The window stopped drawing."
            if error:
                raise error

        monkeypatch.setattr(runner, "run", slow_run)
        monkeypatch.setattr(engine_thread, "QUICK_SECONDS", 0)
        monkeypatch.setattr(engine_thread, "SIGN_SECONDS", 0)
        app.window.layers.append(self)

    def draw(self, canvas):
        self._canvas = canvas

    def update(self, seconds):
        if self._window.busy and not self._go_on.is_set():
            assert self._half_done.wait(20)
            self.frames.append([text for text, _ in self._canvas.frame.texts])
            self._each_frame()
            if len(self.frames) == 3:
                self._go_on.set()
        return False


@pytest.fixture
def fight(content):
    app, ui = launch(content, "1")
    app.window.settings.warn_of_death = False
    app.new_arena(DUEL)
    while not isinstance(app.game.prompt, Acting):
        app.submit(app.game.suggest())
    ui.wait(3)
    return app, ui


def a_step(game):
    return next(command for command in game.legal() if isinstance(command, do.Step))


def test_frames_keep_coming_with_a_sign_of_work_that_goes_afterwards(fight, monkeypatch):
    app, ui = fight
    screen, controls = ui.screen, ui.screen.controls
    engine = SlowEngine(app, monkeypatch)
    app.submit(a_step(app.game))
    assert len(engine.frames) == 3 and all("Working" in texts for texts in engine.frames)
    assert ui.window.step() and not ui.shows("Working")
    assert ui.screen is screen and screen.controls is controls


def test_a_quick_command_draws_no_frame_of_its_own(fight):
    app, ui = fight
    busy = []
    ui.window.step_while_busy = lambda *times: busy.append(times)
    before = app.game.commands_given
    ui.press(("kp8", "kp9", "kp6", "kp3", "kp2", "kp1", "kp4", "kp7")[a_step(app.game).direction])
    assert app.game.commands_given == before + 1 and not busy
    assert ui.screen.controls.field is app.game.view().field


def test_every_query_meanwhile_is_answered_as_before_the_command(fight, monkeypatch):
    app, _ = fight
    game, reach = app.game, app.game.look.reach

    def answers():
        here = next(token.tile for token in game.look.view().field.tokens if not token.side)
        return game.state_hash, game.prompt, here, game.legal(), len(game.log), reach().metres.tobytes()

    before, meanwhile = answers(), []
    SlowEngine(app, monkeypatch, lambda: meanwhile.append(answers()))
    app.submit(a_step(game))
    assert meanwhile == [before] * 3
    assert answers()[2] != before[2]


def test_the_game_is_the_same_as_a_programs(fight, content, monkeypatch):
    app, _ = fight
    SlowEngine(app, monkeypatch)
    app.submit(do.Order("advance"))
    plain = Game.new("1", arena=DUEL, content=content)
    for entry in app.game.journal:
        plain.submit(entry.command)
    assert plain.state_hash == app.game.state_hash


def test_an_error_on_the_thread_changes_nothing(fight, monkeypatch):
    app, ui = fight
    before = app.game.state_hash
    SlowEngine(app, monkeypatch, error=ZeroDivisionError())
    with pytest.raises(ZeroDivisionError):
        app.submit(a_step(app.game))
    assert app.game.state_hash == before and not ui.window.busy


def test_a_press_made_meanwhile_waits_for_its_turn(fight, monkeypatch):
    app, ui = fight
    before, given = app.game.commands_given, []

    def each_frame():
        if not given:
            ui.queue("left")
        given.append(app.game.commands_given)

    SlowEngine(app, monkeypatch, each_frame)
    app.submit(a_step(app.game))
    assert given == [before] * 3
    ui.window.step()
    assert app.game.commands_given == before + 2


def test_a_press_made_meanwhile_does_not_answer_the_question_that_follows(content, monkeypatch):
    app, ui = launch(content, "1")
    SlowEngine(app, monkeypatch, lambda: ui.queue("1"))
    app.new_arena(Arena(DUEL.party, DUEL.foes))
    ui.wait(1)
    assert isinstance(ui.screen, FightScreen) and isinstance(app.game.prompt, Choice)
    assert app.game.commands_given == 0


def test_frames_follow_a_resize(fight, monkeypatch):
    app, ui = fight
    sizes = []

    def each_frame():
        sizes.append(engine._canvas.surface.size)
        ui.window.native.size = (1500, 900)

    engine = SlowEngine(app, monkeypatch, each_frame)
    app.submit(a_step(app.game))
    assert sizes == [(1280, 760), (1500, 900), (1500, 900)]


def test_closing_meanwhile_finishes_the_command_and_saves_it(content, monkeypatch):
    app, ui = launch(content, "1")
    app.quick_campaign()
    ui.wait(1)
    game, path, command = app.game, app.game.save_path, app.game.suggest()
    before = game.commands_given
    SlowEngine(app, monkeypatch, lambda: ui.post(pygame.QUIT))
    app.submit(command)
    assert ui.window.running
    ui.window.step()
    assert not ui.window.running
    saved = Game.load(path, content=content)
    assert saved.commands_given == before + 1 and saved.state_hash == game.state_hash
