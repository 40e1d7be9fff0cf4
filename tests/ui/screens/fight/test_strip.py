"""The objective on screen: how it can fail, whom it is about, and that no toast hides it."""

from game.session.game import Game
from game.ui.kit import overlays
from game.ui.main import make_app
from game.ui.screens.fight.panels import foe_list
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


def test_the_foe_list_picks_out_the_runner(content, monkeypatch):
    app = make_app(Window(size=(1280, 720)), content=content)
    app.start(Game(arena(content, "levy_patrol", metres=30)))
    names, cells = set(), foe_list._cells

    def noting(canvas, row, *given):
        names.add(given[0])
        return cells(canvas, row, *given)

    monkeypatch.setattr(foe_list, "_cells", noting)
    ui = Driver(app.window)
    ui.wait(1)
    assert {("Runner", "amber"), ("Levy trooper", "ink")} <= names
    assert "the marked foe reaches" in app.game.view().field.objective.risks[0].text
