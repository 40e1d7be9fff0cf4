"""No run of keys, clicks, gamepad presses and resizes raises an error or spoils a save."""

from random import Random

import pygame
import pytest

from game.protocol.setup import Arena
from game.ui.kit.input.bindings import COMMANDS
from game.ui.kit.theme import use_palette
from game.ui.settings_file import SettingsFile
from tests.ui.driver import key_fields, launch

KEYS = [
    *(command.key for command in COMMANDS.values()),
    *("enter", "escape", "up", "down", "left", "right", "home", "end", "pageup", "pagedown", "delete"),
    *("f1", "f5", "f6", "shift+f6", "shift+up", "ctrl+backspace", "alt+left", "é", "漢", *"0123456789"),
    *(f"kp{n}" for n in range(10)),
]
SIZES = ((1024, 640), (1025, 900), (1280, 641), (1500, 700))
PATIENCE = 40
"""Gestures in the menus before a game is started, so that most of them land on one."""
STARTS = (
    lambda app: app.quick_campaign(),
    lambda app: app.new_road(),
    lambda app: app.new_arena(Arena(tuple(app.content.pregen)[-3:], tuple(app.content.creature)[:3])),
    lambda app: app.quick_campaign(),
)


def gesture(ui, dice):
    """The events of one thing that a hand does. Half the time it aims at something on the screen."""
    frame, (width, height) = ui.window.frame, ui.window.surface.size
    roll, aimed = dice.random(), dice.random() < 0.5

    def somewhere():
        spots = [spot for spot in frame.hotspots if spot.on_click]
        anywhere = dice.randrange(-5, width + 5), dice.randrange(-5, height + 5)
        return dice.choice(spots).area.center if spots and aimed else anywhere

    def travel(start, end):
        hops = dice.randint(1, 10) if start != end else 1
        for hop in range(1, hops + 1):
            x, y = pygame.Vector2(start).lerp(end, hop / hops)
            yield pygame.MOUSEMOTION, {"pos": (round(x), round(y))}

    if roll < 0.45:
        fields = key_fields(dice.choice(sorted(frame.keys) if aimed and frame.keys else KEYS))
        for _ in range(dice.choice((1, 1, 1, 3))):
            yield pygame.KEYDOWN, fields
            if fields["unicode"]:
                yield pygame.TEXTINPUT, {"text": fields["unicode"]}
        yield pygame.KEYUP, fields
    elif roll < 0.75:
        start, button = somewhere(), dice.choice((1, 1, 1, 1, 2, 3, 6))
        end = start if dice.random() < 0.8 else somewhere()
        yield from travel(somewhere(), start)
        yield pygame.MOUSEBUTTONDOWN, {"pos": start, "button": button}
        yield from travel(start, end)
        yield pygame.MOUSEBUTTONUP, {"pos": end, "button": button}
    elif roll < 0.82:
        yield from travel(somewhere(), somewhere())
        yield pygame.MOUSEWHEEL, {"x": 0, "y": dice.randint(-4, 4)}
    elif roll < 0.93:
        button = {"button": dice.randrange(pygame.CONTROLLER_BUTTON_MAX)}
        yield from ((pygame.CONTROLLERBUTTONDOWN, button), (pygame.CONTROLLERBUTTONUP, button))
    elif roll < 0.98:
        axis = dice.randrange(pygame.CONTROLLER_AXIS_MAX)
        for value in (dice.randint(-32768, 32767), 0):
            yield pygame.CONTROLLERAXISMOTION, {"axis": axis, "value": value}
    elif roll < 0.99:
        yield dice.choice((pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED)), {}
    else:
        ui.window.native.size = dice.choice(SIZES)
        yield pygame.WINDOWSIZECHANGED, {}


def run(content, seed, count):
    app, ui = launch(content, str(seed), SIZES[0], taught=True)
    dice, window, idle = Random(seed), ui.window, seed % 3 * PATIENCE
    while count > 0:
        idle = 0 if app.playing else idle + 1
        if idle > PATIENCE:
            idle, app.seed = 0, str(dice.random())
            STARTS[dice.randrange(len(STARTS))](app)
        for kind, fields in gesture(ui, dice):
            ui.post(kind, **fields)
            count -= 1
            if dice.random() < 0.1:
                window.step(dice.choice((0.016, 0.1)))
                window.running = True
                assert window.screens
    app.to_title()
    assert not any(save.problem for save in app.save_folder.saves())
    assert SettingsFile().problems == []


@pytest.fixture(autouse=True)
def steady(content, monkeypatch):
    monkeypatch.setattr("game.ui.screens.setup.reloading.load_content", lambda mods: content)
    yield
    use_palette(False)


def test_a_few_random_events(content):
    run(content, 1, 400)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(50))
def test_a_hundred_thousand_random_events(content, seed):
    run(content, seed, 2000)
