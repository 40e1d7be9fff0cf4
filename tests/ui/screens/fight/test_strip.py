"""The objective's strip says how it can fail, and a toast does not hide it."""

from game.session.game import Game
from game.ui.kit import overlays
from game.ui.main import make_app
from game.ui.window import Window
from tests.flow.combat.test_objectives import arena
from tests.ui.driver import Driver


def test_a_toast_lies_below_the_strip(content, monkeypatch):
    app = make_app(Window(size=(1024, 640)), content=content)
    app.start(Game(arena(content, "bike_gang")))
    ui = Driver(app.window)
    ui.wait(1)
    assert ui.shows("Fails if")
    cards = []
    monkeypatch.setattr(overlays, "_card", lambda canvas, box, colour: cards.append(box))
    app.window.toast("You are not alone.")
    ui.wait(0.1)
    assert cards[-1].top == ui.screen.toast_top > 100
