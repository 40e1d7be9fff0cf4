"""No text is cut off, off the screen or overlapping, on any screen, at any size."""

import pkgutil
from importlib import import_module

import pytest

import game.ui
from game.ui import kit
from game.ui.kit.input.bindings import Keymap
from tests.ui import tour
from tests.ui.driver import Driver, launch
from tests.ui.kit.test_kit import Sketch
from tests.ui.legibility import faults

SMALLEST = ((1024, 640), "large")
EVERY = [(size, text) for size in ((1024, 640), (1920, 1080), (3840, 2160)) for text in ("small", "large")]


def every_screen():
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        import_module(module.name)
    found = [kit.Screen]
    for kind in found:
        found += kind.__subclasses__()
    return {kind.__name__ for kind in found[1:] if kind.__module__.startswith("game.")}


def with_vi_keys(window):
    """Which make some labels much longer."""
    window.keymap = Keymap(movement="vi")
    found = faults(window)
    window.keymap = Keymap()
    return found


@pytest.mark.parametrize(
    ("long_names", "size", "text_size"),
    [
        (True, *SMALLEST),
        *(pytest.param(True, *look, marks=pytest.mark.soak) for look in EVERY if look != SMALLEST),
        pytest.param(False, *SMALLEST, marks=pytest.mark.soak),
    ],
)
def test_every_screen_can_be_read(content, long_names, size, text_size):
    content = tour.with_long_names(content) if long_names else content
    seen, found = set(), []
    for leg in tour.LEGS:
        app, ui = launch(content, "1", size, taught=True)
        settings = ui.window.settings
        settings.text_size, settings.animation, settings.warn_of_death = text_size, "off", False
        for place in leg(app, ui):
            found += [f"{place}: {fault}" for fault in faults(ui.window)]
            if not long_names:
                found += [f"{place}, with the vi keys: {fault}" for fault in with_vi_keys(ui.window)]
            seen.add(type(ui.screen).__name__)
    assert not found, "\n".join(found)
    assert every_screen() - seen == set(), "Add these to tests/ui/tour.py."


def cut_off(canvas):
    with canvas.clip((0, 0, 30, 30)):
        canvas.text("Wastehound", (0, 0))


@pytest.mark.parametrize(
    ("paint", "fault"),
    [
        (lambda c: c.text("Wastehound", (1250, 0)), "is off the screen"),
        (cut_off, "is cut off"),
        (lambda c: c.text("Wastehound", c.panel((0, 0, 60, 60)).topleft), "spills out of its box"),
        (
            lambda c: (c.text("Wastehound", c.panel(c.rect).topleft), c.fill((40, 0, 60, 60), "raised")),
            "is painted over",
        ),
        (lambda c: (c.text("Krok", (40, 4)), c.text("Wastehound", (0, 0))), "overlaps 'Krok'"),
        (lambda c: (c.text("Wastehound", (0, 0), width=50), c.frame.hotspots.clear()), "with no tooltip"),
    ],
)
def test_each_kind_of_fault_is_found(paint, fault):
    (found,) = faults(Driver(Sketch(paint)).window)
    assert found.endswith(fault)


def test_a_shortened_label_is_whole_in_its_buttons_tooltip():
    item = kit.Button("Fire the long rifle", "f", print, tip="It is loud.")
    ui = Driver(Sketch(lambda canvas: kit.button(canvas, (0, 0, 100, 34), item)))
    assert faults(ui.window) == []
    ui.hover("…")
    assert ui.shows("Fire the long rifle It is loud.")
