"""Works a window as a player would, with real events under SDL's dummy driver."""

import gc
import os
from string import ascii_lowercase

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
import pytest

from game.flow import runner
from game.state.words import Verbatim
from game.ui.main import make_app
from game.ui.screens.teaching import attach
from game.ui.window import Window

MODIFIERS = {
    "shift": pygame.KMOD_LSHIFT,
    "ctrl": pygame.KMOD_LCTRL,
    "alt": pygame.KMOD_LALT,
    "cmd": pygame.KMOD_LGUI,
}


def soak(*values):
    """Parameters that only the long run tries."""
    return [pytest.param(value, marks=pytest.mark.soak) for value in values]


def key_fields(name):
    """The attributes of the event that a key's name stands for."""
    mod = 0
    while (head := name.partition("+")[0]) in MODIFIERS:
        mod, name = mod | MODIFIERS[head], name[len(head) + 1 :]
    if len(name) > 1:
        key = getattr(pygame, "K_" + ("RETURN" if name == "enter" else name.upper()))
        return {"key": key, "scancode": 1000 + key % 1000, "mod": mod, "unicode": " " * (name == "space")}
    typed = "" if mod & pygame.KMOD_CTRL else name.upper() if mod & pygame.KMOD_SHIFT else name
    key = ord(name.lower()[0])
    scancode = pygame.KSCAN_A + key - ord("a") if chr(key) in ascii_lowercase else 2000 + key
    return {"key": key, "scancode": scancode, "mod": mod, "unicode": typed}


class Driver:
    """Drives a window, or opens one for a screen. Positions are in pixels."""

    def __init__(self, subject=None, size=(1280, 760)):
        # A window left over from an earlier test sends events when it is collected.
        gc.collect()
        self.window = subject if isinstance(subject, Window) else Window(size=size)
        if subject is not None and subject is not self.window:
            self.window.push(subject)
        pygame.event.clear()
        self.window.step()

    @property
    def screen(self):
        return self.window.screens[-1]

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def queue(self, name, release=True):
        """Post a press without letting the window see it yet."""
        fields = key_fields(name)
        self.post(pygame.KEYDOWN, **fields)
        if fields["unicode"]:
            self.post(pygame.TEXTINPUT, text=fields["unicode"])
        if release:
            self.post(pygame.KEYUP, **fields)

    def read(self):
        """Take the moment that a player needs to notice a new question, and that the window waits for."""
        if self.window.devices.stale or self.window._dirty:
            self.window.step(0)
        self.window.devices.guard.update(1)

    def press(self, *names):
        for name in names:
            self.read()
            self.queue(name)
            self.window.step()

    def type(self, text):
        self.press(*text)

    def pad(self, *buttons):
        """By SDL's names: "a", "dpad_up", "back"."""
        for name in buttons:
            self.read()
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}")
            self.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=button)
            self.post(pygame.CONTROLLERBUTTONUP, instance_id=0, button=button)
            self.window.step()

    def tilt(self, **axes):
        """Sticks and triggers, from -1 to 1: `leftx=1, lefty=0`."""
        self.read()
        for name, travel in axes.items():
            axis = getattr(pygame, f"CONTROLLER_AXIS_{name.upper()}")
            self.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=int(travel * 32767))
        self.window.step()

    def find(self, label):
        """The middle of the topmost text that is the label, or failing that contains it."""
        drawn = self.window.frame.texts[::-1]
        areas = [area for text, area in drawn if text.strip() == label]
        areas += [area for text, area in drawn if label in text]
        assert areas, f"{label!r} is not on screen: {self.texts()}"
        live = [area for area in areas if any(spot.on_click for spot in self.window.frame.under(area.center))]
        return (live or areas)[0].center

    def hover(self, target):
        self.post(pygame.MOUSEMOTION, pos=self.find(target) if isinstance(target, str) else target)
        self.window.step()

    def click(self, label):
        self.click_at(self.find(label))

    def click_at(self, pos, button=1):
        self.drag(pos, pos, button)

    def drag(self, start, end, button=1):
        self.read()
        self.post(pygame.MOUSEMOTION, pos=start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        if end != start:
            self.post(pygame.MOUSEMOTION, pos=end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)
        self.window.step()

    def wheel(self, target, turn):
        """Turn it a notch at a time."""
        self.hover(target)
        for _ in range(abs(turn)):
            self.post(pygame.MOUSEWHEEL, x=0, y=turn // abs(turn))
            self.window.step(0.1)

    def wait(self, seconds):
        """Let game time pass, without sleeping."""
        for _ in range(max(1, round(seconds * 10))):
            self.window.step(0.1)

    def resize(self, width, height):
        self.window.native.size = (width, height)
        self.window.step()

    def texts(self):
        return [text for text, _ in self.window.frame.texts if text]

    def shows(self, words):
        """Whether the words are on screen, even if they are wrapped."""
        return words in " ".join(" ".join(self.texts()).split())

    def shot(self, path):
        pygame.image.save(self.window.surface, str(path))


def launch(content, seed="", size=(1280, 760), *, taught=False):
    """An app at its title, and a driver for it. `taught` adds the tips and the help."""
    app = make_app(Window(size=size), content=content)
    app.seed = seed
    if taught:
        attach(app)
    app.to_title()
    return app, Driver(app.window)


def rig(app, ui, change):
    """Alter the world behind the game's back, and show the result."""
    ctx = app.game._ctx
    change(ctx)
    runner.run(ctx)
    app.game._view = app.game._campaign = app.game._dossiers = None
    app.follow()
    ui.window.redraw()
    ui.window.step()


def die(ctx):
    ctx.hero.lf, ctx.hero.gone, ctx.hero.felled_by = 0, "dead", Verbatim("a falling rock")
