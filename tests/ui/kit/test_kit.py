import gc
import os
import subprocess
import sys
import weakref

import pygame
import pytest

from game.base.errors import GameError
from game.protocol.setup import Arena
from game.ui import kit
from game.ui.display import open_display
from game.ui.kit.input.keys import key_names
from game.ui.render.title_scene import draw_title_scene
from tests.ui.driver import Driver, launch, soak

SIZES = [(1024, 640), (1100, 1400), *soak((1600, 900), (3840, 2160))]
BOX = pygame.Rect(20, 20, 300, 200)


class Sketch(kit.Screen):
    def __init__(self, paint, overlay=False):
        self.paint, self.overlay = paint, overlay

    def draw(self, canvas):
        self.paint(canvas)


def with_button(key, action, **states):
    return Sketch(lambda canvas: kit.button_row(canvas, BOX, [kit.Button("Fire", key, action, **states)]))


def test_a_button_answers_to_its_key_a_click_and_the_focus():
    shots = []
    driver = Driver(with_button("f", lambda: shots.append(1)))
    driver.press("f", "g", "enter")
    driver.click("Fire")
    driver.press("tab", "enter")
    assert len(shots) == 3


def test_a_disabled_button_says_why_for_a_while():
    driver = Driver(with_button("f", pytest.fail, disabled="No rounds left."))
    driver.press("f")
    assert driver.shows("No rounds left.")
    driver.wait(6)
    assert not driver.shows("No rounds left.")


def test_an_overlay_shows_the_screen_below_and_takes_its_input():
    driver = Driver(with_button("f", pytest.fail))
    driver.window.push(Sketch(lambda c: kit.dialog(c, "Sure?", (400, 200), on_close=driver.window.pop), True))
    driver.press("f")
    driver.click("Fire")
    assert driver.shows("Sure?")
    driver.press("escape")
    assert driver.texts() == ["F", "Fire"]


def test_a_toast_goes_with_its_screen_unless_it_is_a_fault_or_has_yet_to_be_seen(content):
    app, ui = launch(content)
    for colour, seen, stays in (("amber", True, False), ("amber", False, True), ("red", True, True)):
        app.window.toast("Mind the gap.", colour)
        if seen:
            app.window.step()
        app.to_title()
        app.window.step()
        assert ui.shows("Mind the gap.") == stays


def test_nothing_holds_a_screen_that_is_gone(content):
    app, ui = launch(content, "1", taught=True)
    app.new_arena(Arena(("magda_stern",), ("skavenger_raider",), metres=20))
    ui.wait(0.3)
    screen, game = weakref.ref(ui.screen), weakref.ref(app.game)
    app.to_title()
    ui.wait(0.1)
    gc.collect()
    assert screen() is None and game() is None


def test_an_idle_window_draws_nothing_and_an_animated_one_keeps_drawing():
    assert not Driver(with_button("f", print)).window.step()
    assert Driver(Sketch(lambda canvas: canvas.animate())).window.step()


def test_danger_drops_queued_and_held_keys():
    steps = []

    def step():
        steps.append(1)
        driver.window.discard_presses()

    driver = Driver(with_button("f", step))
    for _ in range(2):
        for _ in range(3):
            driver.queue("f", release=False)
        driver.window.step()
    assert len(steps) == 1
    driver.press("f", "f")
    assert len(steps) == 2


@pytest.mark.parametrize(
    ("key", "scancode", "typed", "mod", "names"),
    [
        (pygame.K_SLASH, pygame.KSCAN_SLASH, "?", pygame.KMOD_LSHIFT, ["?"]),
        (pygame.K_f, pygame.KSCAN_F, "F", pygame.KMOD_CAPS, ["f"]),
        (pygame.K_a, pygame.KSCAN_Q, "a", 0, ["a"]),
        (0x430, pygame.KSCAN_F, "\u0430", 0, ["f"]),
        (0x44E, pygame.KSCAN_PERIOD, "Ю", pygame.KMOD_LSHIFT, [">"]),
        (0xE9, pygame.KSCAN_2, "é", 0, ["2"]),
        (pygame.K_AMPERSAND, pygame.KSCAN_1, "&", 0, ["1", "&"]),
        (pygame.K_8, pygame.KSCAN_8, "[", pygame.KMOD_LCTRL | pygame.KMOD_RALT, ["["]),
        (pygame.K_KP8, pygame.KSCAN_KP_8, "8", pygame.KMOD_NUM, ["kp8", "8"]),
        (pygame.K_TAB, pygame.KSCAN_TAB, "\t", pygame.KMOD_LSHIFT | pygame.KMOD_NUM, ["shift+tab"]),
    ],
)
def test_keys_have_the_same_names_on_every_layout(key, scancode, typed, mod, names):
    assert (
        key_names(pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=typed, mod=mod)) == names
    )


def test_a_field_takes_typing_but_not_the_key_that_opened_it():
    name = kit.FieldState()

    def form(canvas):
        canvas.bind("n", pytest.fail)
        kit.text_field(canvas, BOX, name)

    driver = Driver(with_button("n", lambda: driver.window.push(Sketch(form))))
    driver.press("n")
    driver.type("Жan 漢x")
    driver.press("backspace", "home", "delete", "J")
    assert name.text == "Jan 漢"


def test_a_list_skips_headers_and_keeps_its_selection_in_view():
    state, chosen = kit.ListState(), []
    rows = [kit.Row("Guns", header=True), *(f"Gun {n}" for n in range(1, 60))]
    driver = Driver(
        Sketch(lambda canvas: kit.scroll_list(canvas, BOX, state, rows, on_activate=chosen.append))
    )
    driver.press("up", "enter", "end", "enter")
    driver.click("Gun 58")
    driver.click("Gun 58")
    assert chosen == [1, 59, 58]
    driver.wheel("Gun 58", 100)
    assert driver.shows("Guns")
    driver.click_at((BOX.right - 4, BOX.bottom - 2))
    assert driver.shows("Gun 59")


def test_a_region_tells_clicks_from_drags_and_panels_cover_it():
    heard = []

    def paint(canvas):
        canvas.region(BOX, heard.append)
        canvas.panel((200, 20, 100, 100))

    driver = Driver(Sketch(paint))
    driver.click_at((30, 40), button=3)
    driver.drag((30, 40), (70, 40))
    driver.click_at((250, 50))
    assert [mouse for mouse in heard if mouse.kind != "move"] == [
        kit.Mouse("click", (10, 20), 3),
        kit.Mouse("drag", (50, 20), 1, (40, 0)),
        kit.Mouse("leave", (50, 20)),
    ]


@pytest.mark.parametrize("size", SIZES)
def test_wrapped_text_loses_nothing_and_stays_in_its_column(size):
    prose = ["Dust \0\u200b and rust. " * 9, kit.TextRun("a link", on_click=print), " ", "W" * 70]
    edges = []

    def paint(canvas):
        assert canvas.rect.contains((0, 0, 1280, 760))
        edges.append(canvas.pixels(kit.paragraph(canvas, BOX, prose)).right)
        canvas.text("\u200b", (0, 0))

    driver = Driver(Sketch(paint))
    driver.resize(*size)
    assert driver.window.surface.size == size
    assert all(area.right <= edges[-1] + 3 for text, area in driver.window.frame.texts if text[-1:] != " ")
    assert ("".join(driver.texts()).count("W"), "".join(driver.texts()).count("rust")) == (70, 9)


def test_a_tooltip_in_a_corner_stays_on_screen():
    tip = kit.Tooltip("To hit", rows=[("Long range", "−4")])
    driver = Driver(
        Sketch(lambda canvas: canvas.text("36%", canvas.rect.bottomright, anchor="bottomright", tip=tip))
    )
    driver.hover("36%")
    assert driver.texts() == ["36%", "To hit", "−4", "Long range"]


def test_a_failed_save_keeps_the_window_open_once():
    def save():
        raise GameError("The disk is full.")

    driver = Driver(with_button("f", print))
    driver.window.on_close = save
    for still_running in (True, False):
        driver.post(pygame.QUIT)
        driver.window.step()
        assert driver.window.running == still_running
        assert driver.shows("The disk is full.")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_clear_error_with_no_banner():
    hidden = (
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "XDG_RUNTIME_DIR",
        "SDL_VIDEODRIVER",
        "PYGAME_HIDE_SUPPORT_PROMPT",
    )
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    code = "from game.ui.window import Window; Window()"
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert "GameError: There is no display" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("driver", "before", "after"), [("x11", None, "0"), ("x11", "opengl", "opengl"), ("wayland", None, None)]
)
def test_only_on_x11_are_frames_kept_from_opengl(monkeypatch, driver, before, after):
    hint = "SDL_FRAMEBUFFER_ACCELERATION"
    monkeypatch.setattr(os, "environ", {hint: before} if before else {})
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    open_display("Waste World", (0, 0), fit_desktop=False).destroy()
    assert os.environ.get(hint) == after


@pytest.mark.parametrize("size", SIZES)
def test_the_title_scene_covers_the_surface(size):
    surface = pygame.Surface(size)
    surface.fill("green")
    draw_title_scene(surface)
    assert pygame.mask.from_threshold(surface, "green", (1, 1, 1, 255)).count() == 0


def test_a_tip_does_not_repeat_a_line_that_its_rows_list():
    order = kit.Tooltip("Initiative", rows=[("Lara", "17"), ("Bailiff", "7")])
    assert order.covers("17 Lara › 7 Bailiff")
    assert not order.covers("Lara, with a very long byname")
