"""Other desktops, through stand-in windows and posted events: surfaces, wheels, modifiers and text input."""

import os
import time
from functools import partial

import pygame
import pytest

from game.protocol.setup import Arena
from game.ui import frame_pacing, kit
from game.ui.kit.input import keys
from game.ui.kit.input.keys import key_names
from tests.ui.driver import Driver, launch


class StandIn:
    """A window whose surface has another format, or more pixels than the window has points."""

    def __init__(self, size, flags=0, density=1):
        self.size = size
        self.surface = pygame.Surface((size[0] * density, size[1] * density), flags, 32)

    def get_surface(self):
        return self.surface

    def flip(self):
        pass


class Board(kit.Screen):
    """A map, a button that opens a text field, and a record of what reaches them."""

    def __init__(self):
        self.heard, self.draws, self.field = [], 0, None

    def draw(self, canvas):
        self.draws += 1
        canvas.region((0, 200, 400, 400), self.heard.append)
        kit.button(canvas, (100, 100, 100, 30), kit.Button("Name", "n", self.edit))
        canvas.bind("?", partial(self.heard.append, "?"))
        if self.field:
            kit.text_field(canvas, (300, 100, 200, 30), self.field)
            canvas.bind("escape", partial(setattr, self, "field", None))

    def edit(self):
        self.field = kit.FieldState()


def still_fight(content, light="day", weather="clear"):
    app, ui = launch(content, "1", (1024, 640))
    app.window.settings.animation, app.window.settings.ambient_motion = "off", False
    app.new_arena(Arena(("magda_stern",), ("skavenger_raider",), "dunes", light, weather, 10, contact=True))
    finish_drawing(ui)
    return app, ui


def finish_drawing(ui):
    ui.window.redraw()
    while ui.window.step():
        pass


def test_a_window_with_alpha_gets_the_same_picture_and_one_without_is_drawn_on_directly(content):
    pictures = []
    for flags in (0, pygame.SRCALPHA):
        _, ui = still_fight(content)
        ui.window.native = native = StandIn((1100, 700), flags)
        finish_drawing(ui)
        finish_drawing(ui)  # This time the panels are pasted from their copies.
        fight = pygame.image.tobytes(native.surface, "RGBA")
        ui.press("escape")
        pictures.append((fight, pygame.image.tobytes(native.surface, "RGBA")))
        assert flags or ui.window.surface is native.surface
    assert [hash(each) for each in pictures[0]] == [hash(each) for each in pictures[1]]


def test_a_dense_screen_has_the_same_layout_in_more_pixels_and_the_mouse_still_points_true():
    ui = Driver(Board())
    x, y = ui.find("Name")
    ui.window.native = StandIn(ui.window.native.size, density=2)
    finish_drawing(ui)
    assert ui.find("Name") == pytest.approx((2 * x, 2 * y), abs=3)
    ui.click_at((x, y))
    assert ui.screen.field


def test_the_window_asks_for_full_density_and_leaves_the_desktop_alone(monkeypatch):
    wanted = {
        "SDL_WINDOWS_DPI_SCALING": "1",
        "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
        "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    }
    for name in wanted:
        monkeypatch.delenv(name, raising=False)
    seen, start, real = {}, pygame.display.init, pygame.Window
    monkeypatch.setattr(pygame.display, "init", lambda: seen.update(os.environ) or start())
    monkeypatch.setattr(
        pygame, "Window", lambda *args, **options: seen.update(options) or real(*args, **options)
    )
    Driver(Board())
    assert {name: seen.get(name) for name in wanted} == wanted and seen["allow_high_dpi"]


def test_the_display_may_sleep_unless_a_gamepad_is_in_use():
    ui = Driver(Board())
    assert pygame.display.get_allow_screensaver()
    ui.pad("x")
    assert not pygame.display.get_allow_screensaver()
    ui.window.step(301)
    assert pygame.display.get_allow_screensaver()


def test_frames_are_timed_by_the_fine_clock(monkeypatch):
    Driver(Board())
    monkeypatch.setattr(time, "monotonic", lambda: 0.0)  # A coarse clock often stands still for a frame.
    assert frame_pacing.Pacer().wait() > 0


def test_a_fast_scroll_costs_one_frame_and_a_few_notches():
    ui = Driver(Board())
    ui.hover((50, 300))
    ui.wait(0.1)
    before = ui.screen.draws
    for _ in range(12):
        for _ in range(5):
            # As pygame does, add a press and a release of button 4 for each unit.
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 4:
                ui.post(kind, pos=(50, 300), button=4)
            ui.post(pygame.MOUSEWHEEL, x=0, y=4)
        ui.window.step(1 / 60)
    assert ui.screen.draws - before == 12
    assert [mouse.wheel for mouse in ui.screen.heard if mouse.kind == "wheel"] == [1, 1, 1]


def test_a_list_scrolls_by_all_of_a_fast_turn():
    scroll = kit.ScrollState()

    class Long(kit.Screen):
        def draw(self, canvas):
            with kit.scroll_area(canvas, (0, 0, 200, 200), scroll, 5000):
                pass

    ui, offsets = Driver(Long()), []
    for pos, turns in (((50, 50), [-1]), ((50, 50), [-2, -3]), ((195, 50), [-2, -2])):
        ui.hover(pos)
        for turn in turns:
            ui.post(pygame.MOUSEWHEEL, x=0, y=turn)
        ui.window.step()
        offsets.append(scroll.offset)
    assert offsets == [offsets[0] * notches for notches in (1, 6, 10)] and offsets[0] > 0


ALT_GR = pygame.KMOD_LCTRL | pygame.KMOD_RALT


@pytest.mark.parametrize(
    ("key", "scancode", "typed", "mod", "names"),
    [
        (pygame.K_RETURN, pygame.KSCAN_RETURN, "\r", pygame.KMOD_RALT, ["alt+enter"]),
        (pygame.K_RETURN, pygame.KSCAN_RETURN, "\r", ALT_GR, ["alt+enter"]),
        (pygame.K_f, pygame.KSCAN_F, "f", pygame.KMOD_RALT, ["alt+f"]),
        (pygame.K_e, pygame.KSCAN_E, "€", ALT_GR, ["alt+e"]),
        (pygame.K_h, pygame.KSCAN_H, "h", pygame.KMOD_LGUI, ["cmd+h"]),
        (pygame.K_1, pygame.KSCAN_1, "1", pygame.KMOD_LALT, ["alt+1"]),
        (pygame.K_2, pygame.KSCAN_2, "", pygame.KMOD_LCTRL, ["ctrl+2"]),
        (pygame.K_PERIOD, pygame.KSCAN_PERIOD, ".", pygame.KMOD_LALT, ["alt+."]),
        (pygame.K_LEFTBRACKET, pygame.KSCAN_LEFTBRACKET, "\x1b", pygame.KMOD_LCTRL, ["ctrl+["]),
        (pygame.K_KP2, pygame.KSCAN_KP_2, "", pygame.KMOD_LALT, ["alt+kp2", "alt+down"]),
        (pygame.K_QUOTE, pygame.KSCAN_4, "'", 0, ["4", "'"]),
        (pygame.K_MINUS, pygame.KSCAN_6, "-", 0, ["6", "-"]),
        (pygame.K_RIGHTPAREN, pygame.KSCAN_MINUS, ")", 0, [")", "-"]),
        (pygame.K_SLASH, pygame.KSCAN_SLASH, "/", pygame.KMOD_LSHIFT, ["?"]),
        (pygame.K_1, pygame.KSCAN_1, "1", pygame.KMOD_LSHIFT, ["!"]),
    ],
)
def test_a_modifier_never_falls_through_and_digits_come_first(key, scancode, typed, mod, names):
    Driver(Board())
    press = pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=typed, mod=mod)
    assert key_names(press) == names


@pytest.fixture
def switches(monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("start"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("stop"))
    return calls


def test_text_input_is_on_only_in_a_field_and_no_letter_is_lost_while_it_starts(switches):
    ui = Driver(Board())
    assert switches == ["stop"]
    for letter in "nab":  # With text input off, the system sends keys and no text.
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            ui.post(kind, key=ord(letter), scancode=ord(letter), unicode=letter, mod=0)
    ui.window.step()
    ui.type("c")
    assert ui.screen.field.text == "abc" and switches == ["stop", "start"]
    ui.press("escape")
    assert switches == ["stop", "start", "stop"]


def test_text_input_stays_on_where_only_the_layout_knows_the_shifted_symbols(switches, monkeypatch):
    monkeypatch.setattr(keys, "_ON_SLASH_KEY", {pygame.K_SLASH: False})
    ui = Driver(Board())
    ui.press("n", "escape")
    assert switches == ["start"]
    shifted_digit = {"key": pygame.K_4, "scancode": pygame.KSCAN_4, "unicode": "4", "mod": pygame.KMOD_LSHIFT}
    assert key_names(pygame.Event(pygame.KEYDOWN, shifted_digit)) == ["4"]


def test_without_tints_night_is_dark_but_not_blue(content):
    _, ui = still_fight(content, "night")

    def ground():
        finish_drawing(ui)
        return pygame.transform.average_color(ui.window.surface, ui.screen.controls.camera.area.scale_by(0.3))

    red, _, blue, _ = ground()
    assert blue > 0.8 * red
    ui.window.settings.tints = False
    red, _, blue, _ = ground()
    assert blue < 0.7 * red and red < 120
