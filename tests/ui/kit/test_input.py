"""Rebinding, the vi keys, other layouts and gamepads."""

from functools import partial
from random import Random

import pygame
import pytest

from game.base.errors import Refusal
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.protocol.setup import Arena
from game.ui import kit
from game.ui.kit.input.bindings import COMMANDS, Keymap, bindable
from game.ui.kit.input.focus import ARROW_DIRECTIONS, Focus
from game.ui.kit.input.keys import key_names
from tests.ui.driver import Driver, launch

KEYS = [*(command.key for command in COMMANDS.values()), "ctrl+g", "shift+l", "shift+z", "f2", "=", "ctrl+a"]
LABELLED = (("f", "Fire"), ("h", "Hold"))
DIRECTIONS = [*ARROW_DIRECTIONS, *(f"kp{n}" for n in "12346789"), "shift+up"]


class Switchboard(kit.Screen):
    rebindable = True

    def __init__(self, keys=(*KEYS, *DIRECTIONS)):
        self.keys, self.heard = keys, []

    def draw(self, canvas):
        for key in self.keys:
            canvas.bind(key, partial(self.heard.append, key))
        buttons = [kit.Button(label, key, partial(self.heard.append, key)) for key, label in LABELLED]
        kit.button_row(canvas, (0, 0, 600, 34), buttons)


def in_a_fight(content):
    app, ui = launch(content, "1", (1024, 640), taught=True)
    app.window.settings.warn_of_death = False
    app.new_arena(Arena(("dv_108",), ("wastehound",) * 3, "salt_flats", metres=100, contact=False))
    ui.window.step()
    while isinstance(app.game.prompt, Choice):
        ui.press("1")
    return app, ui


def last_command(app, kind):
    return next(entry.command for entry in reversed(app.game.journal) if isinstance(entry.command, kind))


@pytest.mark.parametrize("device", ["keyboard", "pad"])
def test_one_press_fires_at_the_nearest_foe(content, device):
    app, ui = in_a_fight(content)
    nearest = min(ui.screen.controls.scene.foes, key=lambda foe: foe.metres)
    ui.press("f") if device == "keyboard" else ui.pad("x")
    assert last_command(app, do.Attack).targets == (nearest.id,)


def test_a_key_rebound_from_the_pause_menu_fires_and_is_on_the_button(content):
    app, ui = in_a_fight(content)
    ui.press("escape", "o", "tab", "tab", "tab", "enter", "7")
    assert ui.shows("That key has a fixed use.")
    ui.press("c")
    assert ui.shows("“Character sheet” had that key. It is now on F.")
    ui.press("escape", "escape")
    label = ui.screen.controls.scene.best_attack(ui.screen.controls.target).label
    assert ui.shows(f"C {label}")
    ui.press("c")
    assert last_command(app, do.Attack)


@pytest.mark.parametrize("movement", ["arrows", "vi"])
def test_no_run_of_rebinding_leaves_a_key_unreachable(movement):
    dice, keymap, refused = Random(1), Keymap({}, movement), 0
    assert all(map(bindable, KEYS)) and len(set(KEYS)) == len(KEYS)
    for _ in range(400):
        name, key = dice.choice(list(COMMANDS)), dice.choice(KEYS)
        try:
            keymap = Keymap(keymap.rebound(name, key), movement)
        except Refusal:
            refused += 1
            continue
        assert keymap.key_for(COMMANDS[name].key) == key
        assert [keymap.meaning(keymap.key_for(default)) for default in KEYS] == KEYS
    assert bool(refused) == (movement == "vi")


def test_vi_keys_step_and_their_commands_move_to_ctrl():
    ui = Driver(Switchboard())
    ui.window.settings.movement = "vi"
    ui.window.save_settings()
    ui.press("h", "j", "k", "l", "y", "shift+k", "ctrl+h")
    assert ui.screen.heard == ["left", "down", "up", "right", "y", "shift+up", "h"]
    assert ui.shows("Ctrl+H Hold")


def test_with_num_lock_one_press_is_one_step():
    ui = Driver(Switchboard([*DIRECTIONS, "8"]))
    fields = {"key": pygame.K_KP8, "scancode": pygame.KSCAN_KP_8, "unicode": "8", "mod": pygame.KMOD_NUM}
    ui.post(pygame.KEYDOWN, **fields)
    ui.post(pygame.TEXTINPUT, text="8")
    ui.post(pygame.KEYUP, **fields)
    ui.window.step()
    assert ui.screen.heard == ["kp8"]


_SCANCODES = (
    (30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 45, 46),
    (20, 26, 8, 21, 23, 28, 24, 12, 18, 19, 47, 48),
    (4, 22, 7, 9, 10, 11, 13, 14, 15, 51, 52, 49),
    (29, 27, 6, 25, 5, 17, 16, 54, 55, 56),
)
LAYOUTS = {
    "azerty": {
        0: ("&é\"'(-è_çà)=", "azertyuiop^$", "qsdfghjklmù*", "wxcvbn,;:!"),
        pygame.KMOD_LSHIFT: ("1234567890°+", "AZERTYUIOP¨£", "QSDFGHJKLM%µ", "WXCVBN?./§"),
        pygame.KMOD_LCTRL | pygame.KMOD_RALT: (" ~#{[|`\\^@]}",),
    },
    "russian": {
        0: ("1234567890-=", "йцукенгшщзхъ", "фывапролджэ\\", "ячсмитьбю."),
        pygame.KMOD_LSHIFT: ('!"№;%:?*()_+', "ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛДЖЭ/", "ЯЧСМИТЬБЮ,"),
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_command_and_digit_can_be_typed_on_other_layouts(layout):
    reached = {"tab", "shift+tab", "space", "backspace"}
    for mod, rows in LAYOUTS[layout].items():
        for row, plain, codes in zip(rows, LAYOUTS[layout][0], _SCANCODES, strict=False):
            for typed, key, code in zip(row, plain, codes, strict=True):
                press = pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=code, unicode=typed, mod=mod)
                reached.update(key_names(press))
    assert {*(command.key for command in COMMANDS.values()), *"0123456789"} - reached == set()


def test_a_stick_steps_once_then_repeats_and_stops_at_danger():
    ui = Driver(Switchboard())
    heard = ui.screen.heard
    ui.tilt(leftx=0.3, lefty=0)
    for travel in (0.8, 0.4, 0.8):
        ui.tilt(leftx=travel, lefty=-travel)
    assert heard == ["kp9"]
    ui.wait(0.6)
    assert heard == ["kp9"] * 3
    ui.window.discard_presses()
    ui.wait(1)
    ui.tilt(leftx=0, lefty=0)
    ui.tilt(leftx=-1)
    assert heard[3:] == ["left"]
    ui.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    ui.post(pygame.CONTROLLERDEVICEADDED, device_index=99)
    ui.wait(1)
    for pull in (0.7, 0.9, 1, 0):
        ui.tilt(triggerright=pull)
    assert heard[4:] == ["shift+f"]


def test_a_slanted_stick_chooses_no_numbered_option():
    ui = Driver(Switchboard(["kp1", "kp2", "kp3", "down"]))
    ui.tilt(leftx=0.6, lefty=0.7)
    assert ui.screen.heard == ["down"]


def test_a_pad_walks_among_buttons_and_they_show_its_names():
    ui = Driver(Switchboard())
    ui.pad("dpad_right", "back", "dpad_right", "a", "b", "dpad_right")
    assert ui.screen.heard == ["right", "h", "right"]
    assert ui.shows("(X) Fire")
    ui.press("a")
    assert ui.shows("F Fire")


def test_the_focus_never_slips_to_another_button():
    surface = pygame.Surface((400, 100))

    def drawn(*places):
        canvas = kit.Canvas(surface, 1)
        for x in places:
            canvas.hotspot((x, 0, 50, 20), print)
        return canvas.frame

    focus = Focus()
    focus.step(drawn(0, 100), -1)
    assert focus.spot(drawn(0, 50, 100)).area.x == 100
    assert focus.spot(drawn(0, 50, 200)) is None


def test_presses_refusals_and_dialogs_are_heard_and_steps_are_not(content):
    _, ui = launch(content)
    cues = []
    ui.window.cue = cues.append
    ui.press("down", "o", "tab", "tab", "r")
    ui.click("Display")
    ui.press("escape")
    assert cues == ["open", "press", "press", "refuse", "press", "close"]


def test_the_mouse_redraws_only_when_it_changes_something():
    ui = Driver(Switchboard())
    ui.hover((500, 500))
    drawn = []
    for pos in ((510, 500), (20, 15), (25, 15), (500, 500)):
        ui.post(pygame.MOUSEMOTION, pos=pos)
        drawn.append(ui.window.step())
    assert drawn == [False, True, False, True]


def test_a_key_that_does_nothing_draws_nothing_but_hides_no_press_before_it():
    ui = Driver(Switchboard())
    ui.queue("f9")
    assert not ui.window.step()
    ui.queue("f")
    ui.queue("f9")
    assert ui.window.step()
