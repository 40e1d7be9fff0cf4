"""What the window saves itself: steps at rest, screens under overlays, clearing, and setting text."""

import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import pygame
import pytest

from game.protocol.commands import Choose
from game.protocol.setup import Arena
from game.ui import frame_pacing, kit
from game.ui.kit import fonts
from tests.ui.driver import Driver, launch


class Counting(kit.Screen):
    def __init__(self, overlay=False, unfinished=0):
        self.overlay, self.unfinished, self.draws = overlay, unfinished, 0

    def draw(self, canvas):
        self.draws += 1
        canvas.text(f"Drawn {self.draws}" if self.overlay else "Beneath", (10, 10 + 40 * self.overlay))
        canvas.bind("a", lambda: None)
        if self.draws <= self.unfinished:
            canvas.animate()


def picture(window):
    return pygame.image.tobytes(window.surface, "RGB")


def arena(content):
    app, ui = launch(content, "1", (1024, 640))
    app.new_arena(Arena(("magda_stern",), ("skavenger_raider",), "dunes", "day", "clear", 10, contact=True))
    app.window.settings.animation = "off"
    while ui.window.step():
        pass
    return app, ui


def test_a_screen_under_an_overlay_is_drawn_until_it_is_finished_and_then_kept():
    below = Counting(unfinished=3)
    ui = Driver(below)
    ui.window.push(Counting(overlay=True))
    ui.wait(0.5)
    ui.press("a", "a")
    assert below.draws == 4 and ui.screen.draws == 5 and ui.shows("Beneath")
    for change in (ui.window.save_settings, ui.window.redraw, lambda: ui.resize(1100, 700)):
        before = below.draws
        change()
        ui.window.step()
        assert below.draws == before + 1


def test_a_command_given_from_an_overlay_shows_beneath_it(content):
    app, ui = arena(content)
    ui.window.push(Counting(overlay=True))
    ui.window.step()
    assert ui.shows("CONTACT")
    app.submit(Choose(app.game.prompt.options[0].id))
    ui.press("a")
    assert ui.shows("ROUND 1")


def test_the_fight_screen_paints_every_pixel_even_beyond_the_edge_of_the_map(content):
    _, ui = arena(content)
    for corner in ((0, 0), (999, 999)):
        ui.screen.controls.camera.look_at(pygame.Vector2(corner))
        ui.window.redraw()
        while ui.window.step():
            pass
        before = picture(ui.window)
        ui.window.surface.fill("magenta")
        ui.window.redraw()
        assert ui.window.step() and picture(ui.window) == before


@pytest.mark.parametrize("text", ["Fires at a hound, 12 m", "  two  gaps ", "a Ångström Ẳ", "Привет мир", ""])
def test_a_line_set_by_words_is_as_large_as_measured_and_keeps_one_baseline(text):
    line = fonts.render(f"H {text}", "body", 1.13, "amber")
    whole = pygame.Font(kit.theme.text_style("body").font, 17).render(f"H {text}", True, kit.rgb("amber"))
    assert line.width == fonts.measure(f"H {text}", "body", 1.13) == pytest.approx(whole.width, abs=4)
    first, wanted = (each.subsurface(0, 0, 11, each.height) for each in (line, whole))
    ink = first.get_bounding_rect()
    assert line.height == whole.height and ink == wanted.get_bounding_rect()
    assert first.get_at(ink.midleft) == wanted.get_at(ink.midleft)


def test_a_veil_mixes_with_what_is_under_it_only_within_the_clip():
    canvas = kit.Canvas(pygame.Surface((20, 20), depth=32), 1)
    canvas.surface.fill((200, 100, 0))
    with canvas.clip((0, 0, 10, 20)):
        canvas.fill((-5, -5, 40, 10), (0, 100, 200, 128))
    assert canvas.surface.get_at((0, 4))[:3] == pytest.approx((100, 100, 100), abs=2)
    assert canvas.surface.get_at((10, 0))[:3] == canvas.surface.get_at((0, 5))[:3] == (200, 100, 0)


def test_steps_are_frequent_after_a_stir_and_seldom_at_rest_and_a_press_is_not_aged(monkeypatch):
    ui, clock = Driver(Counting()), SimpleNamespace(now=0.0, press=False)

    def sleep(milliseconds):
        clock.now += milliseconds / 1000 * (0.8 if clock.press else 1)
        if clock.press:
            ui.queue("a")

    monkeypatch.setattr(frame_pacing, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(frame_pacing, "_sleeper", lambda: sleep)
    pacer = ui.window.pacer = frame_pacing.Pacer()
    waits = [pacer.wait() for _ in range(125)]
    assert max(waits[:110]) < 0.02 and waits[-1] == pytest.approx(0.25)
    clock.press = True
    assert pacer.wait() == 1 / frame_pacing.RATE and ui.window.step()
    clock.press = False
    assert pacer.wait() < 0.02


def test_sleeping_leaves_a_waiting_press_to_be_handled():
    ui = Driver(Counting())
    ui.queue("a")
    ui.window.step(ui.window.pacer.wait())
    assert ui.screen.draws == 2


@pytest.mark.soak
def test_once_warmed_a_fight_imports_no_screen():
    script = """
import sys
from tests.ui.driver import launch
from game.protocol.setup import Arena
from game.ui.cache_warming import warm_caches
app, ui = launch(None)
app.content, list(warm_caches(app))
before = set(sys.modules)
app.new_arena(Arena(("magda_stern",), ("wastehound",)))
ui.wait(0.3)
print(*(name for name in set(sys.modules) - before if name.startswith("game.ui.") and "menus" not in name))
"""
    assert not subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip()


@pytest.mark.parametrize("scale", [0.8, 1, 1.22, 2.5])
def test_floating_panels_are_pasted_back_exactly_over_a_map_that_has_changed(scale):
    still, drawn, pictures = kit.CachedPanel(floating=True), [], []

    def panels(canvas, rect):
        drawn.append(canvas.text("Round 1", canvas.panel(kit.cut_left(rect, 90)).topleft))
        canvas.panel(kit.cut_right(rect, 30), "amber")

    for colour, kept in (("red", True), ("green", True), ("green", False)):
        canvas = kit.Canvas(pygame.Surface((500, 150), depth=32), scale)
        canvas.surface.fill(colour)
        (still if kept else kit.CachedPanel()).draw(
            canvas, pygame.Rect(3, 3, 180, 50), 1, partial(panels, canvas)
        )
        pictures.append(pygame.image.tobytes(canvas.surface, "RGB"))
    assert len(drawn) == 2 and pictures[1] == pictures[2]


def test_ground_that_has_scrolled_is_what_would_be_drawn_afresh(content):
    _, ui = arena(content)
    camera, ground = ui.screen.controls.camera, ui.screen._backdrop
    for _ in range(5):
        camera.pan(-170, 130)
        ui.window.redraw()
        while ui.window.step():
            pass
    scrolled = picture(ui.window)
    ground._land.patchwork._patches.clear()
    ui.window.redraw()
    assert ui.window.step() and picture(ui.window) == scrolled


def test_kept_panels_follow_zoom_menus_and_questions(content):
    _, ui = arena(content)
    for key in ("-", "1", "/", "escape", ";", "+", "space"):
        ui.press(key)
        while ui.window.step():
            pass
        kept = picture(ui.window)
        for name in ("_header", "_tools", "_question"):
            setattr(ui.screen, name, kit.CachedPanel(floating=True))
        ui.window.redraw()
        assert ui.window.step() and picture(ui.window) == kept, key
