"""A press that was given before a question could be seen never answers it."""

import msgspec
import pygame
import pytest

from game.content.schema.campaign.story import Event
from game.flow.campaign import narrator
from game.protocol import commands as do
from game.protocol.prompts import Choice, Option
from game.protocol.setup import Arena
from game.ui import kit
from game.ui.screens.teaching.warning import WarningScreen
from game.view.combat.odds.danger import DangerWarning
from tests.ui.driver import Driver, key_fields, launch, rig
from tests.ui.screens.test_campaign import settle

TOPICS = ("contact", "ambushed", "defence", "reaction", "interrupt", "toll", "aftermath")


class Shop(kit.Screen):
    """D, or the button, opens a dialog that Y, Enter or a click on its first button confirms."""

    def __init__(self):
        self.asking, self.heard = False, []
        self.while_drawing = lambda: None

    def draw(self, canvas):
        kit.button(canvas, canvas.rect, kit.Button("Sell", "d", self.ask))
        for key in "xy":
            canvas.bind(key, lambda key=key: self.heard.append(key))
        if self.asking:
            kit.dialog(canvas, "Sell it?", (400, 200), buttons=[kit.Button("Agree", "y", self.agree)])
            canvas.bind("enter", self.agree)
            canvas.bind("down", self.agree)
            canvas.bind("shift+f", self.agree)
            self.while_drawing()

    def ask(self):
        self.asking = True

    def agree(self):
        self.asking = False
        self.heard.append("sold")


def click(ui, pos):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        ui.post(kind, pos=pos, button=1)


def pad_a(ui):
    for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        ui.post(kind, instance_id=0, button=pygame.CONTROLLER_BUTTON_A)


def pull(ui, axis):
    for value in (0, 32767):
        ui.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=value)


PRESSES = {
    "key": lambda ui: ui.queue("y"),
    "click": lambda ui: click(ui, ui.agree_at),
    "pad": pad_a,
    "trigger": lambda ui: pull(ui, pygame.CONTROLLER_AXIS_TRIGGERRIGHT),
}


@pytest.fixture
def shop():
    ui = Driver(Shop())
    ui.press("d")
    ui.agree_at = ui.find("Agree")
    ui.screen.asking = False
    ui.window.redraw()
    ui.wait(0.5)
    return ui


@pytest.mark.parametrize("device", PRESSES)
@pytest.mark.parametrize("when", ["queued", "while it is drawn", "just after"])
def test_an_early_press_does_not_answer_a_dialog_and_a_later_one_does(shop, device, when):
    ui, press = shop, PRESSES[device]
    ui.queue("d")
    if when == "queued":
        press(ui)
    elif when == "while it is drawn":
        ui.screen.while_drawing = lambda: press(ui)
    ui.window.step()
    ui.screen.while_drawing = lambda: None
    if when == "just after":
        press(ui)
    ui.window.step(0.1 if when == "just after" else 1)
    ui.wait(0.5)
    assert ui.screen.heard == []
    press(ui)
    ui.window.step()
    assert ui.screen.heard == ["sold"]


def test_a_key_or_a_stick_that_is_held_does_not_answer(shop):
    shop.screen.asking = True
    shop.window.redraw()
    shop.queue("y")
    shop.queue("y", release=False)
    pull(shop, pygame.CONTROLLER_AXIS_LEFTY)
    for _ in range(15):
        shop.window.step(0.07)
        shop.post(pygame.KEYDOWN, **key_fields("y"))
    assert shop.screen.heard == []
    shop.queue("enter")
    shop.window.step()
    assert shop.screen.heard == ["sold"]


def test_a_run_of_quick_presses_is_ignored_to_its_end_and_the_player_is_told(shop):
    for key in "d" + "y" * 12:
        shop.queue(key)
        shop.window.step(0.15)
    assert shop.screen.heard == [] and shop.shows("that press was ignored")
    shop.wait(0.3)
    shop.queue("y")
    shop.window.step()
    assert shop.screen.heard == ["sold"] and not shop.shows("that press was ignored")


def test_a_double_tap_on_an_answer_does_not_reach_the_screen_below_but_another_key_does(shop):
    shop.press("d")
    shop.wait(0.5)
    for key in "yyxy":
        shop.queue(key)
        shop.window.step(0.1)
    assert shop.screen.heard == ["sold", "x", "y"]


def test_fast_typing_on_an_unchanged_screen_loses_no_key(shop):
    for key in "xxyxyyxy" * 3:
        shop.queue(key)
    shop.window.step()
    assert "".join(shop.screen.heard) == "xxyxyyxy" * 3


def test_a_warning_waits_for_a_persons_reaction(shop):
    accepted = []
    shop.window.push(
        WarningScreen(DangerWarning("fire", 0.9, "Three rifles."), lambda: accepted.append(True))
    )
    shop.window.step()
    for seconds, count in ((0.3, 0), (0.3, 1)):
        shop.queue("y")
        shop.window.step(seconds)
        assert len(accepted) == count


def ask_after_each_command(app, monkeypatch, topic):
    """Whatever the command, the game comes back with this question. Returns the commands that it gets."""
    given, view = [], app.game.view()
    question = Choice(topic, "Well?", "", (Option("yes", "Yes"), Option("no", "No")))
    asking = msgspec.structs.replace(view, prompt=question)

    def submit(game, worker, command):
        given.append(command)
        monkeypatch.setattr(type(game), "prompt", question)
        monkeypatch.setattr(type(game), "view", lambda _: asking)
        app.window.screens[0].controls.scene.view = asking
        return []

    monkeypatch.setattr(type(app.game), "submit_through", submit)
    return given


def test_no_kind_of_question_in_a_fight_takes_an_early_press(content, monkeypatch):
    app, ui = launch(content, "1", (1024, 640))
    app.new_arena(Arena(("dv_108",), ("wastehound",), "dunes", metres=100, contact=False))
    settle(app, ui)
    for topic in TOPICS:
        given = ask_after_each_command(app, monkeypatch, topic)
        app.submit(do.Step(0))
        ui.window.step()
        ui.queue("1")
        ui.window.step(0.3)
        assert given == [do.Step(0)], topic
        ui.window.step(5)
        for _ in range(2):  # The second would answer the next question, which reads the same.
            ui.queue("2")
            ui.window.step(0.1)
        assert given == [do.Step(0), do.Choose("no")], topic


def test_a_services_digit_does_not_answer_a_scene_and_is_not_shown_beside_it(content, monkeypatch):
    app, ui = launch(content, "4", (1024, 640))
    app.quick_campaign()
    settle(app, ui)
    ui.press("e")
    settle(app, ui)

    def keys_in_the_side_panel():
        top = dict(ui.window.frame.texts)["Services"]
        return [
            text
            for text, box in ui.window.frame.texts
            if box.x >= top.x and box.y > top.bottom and len(text) == 1
        ]

    assert "1" in keys_in_the_side_panel()
    choices = [{"label": label, "success": {}} for label in ("Pay", "Refuse")]
    monkeypatch.setitem(
        content.event, "levy", Event.model_validate({"name": "A levy", "text": "Well?", "choices": choices})
    )
    rig(app, ui, lambda ctx: narrator.play(ctx, "levy"))
    given = len(app.game.journal)
    ui.queue("1")
    ui.window.step(0.04)
    assert isinstance(app.game.prompt, Choice) and len(app.game.journal) == given
    assert keys_in_the_side_panel() == []
