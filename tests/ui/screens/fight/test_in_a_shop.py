"""The bar while the hero stands in a shop's room."""

from game import Game
from tests.town import Visit
from tests.ui.driver import launch


def test_the_shelves_are_offered_once_from_beside_them(content):
    visit = Visit(content)
    visit.go_up_to(visit.fixture("shop_shelves", "armorer"))
    visit.wait(1)
    app, ui = launch(content, size=(1600, 900))
    app.start(Game(visit.ctx))
    ui.wait(1)
    assert sum(text.startswith("Shop shelves") for text in ui.texts()) == 1
    ui.press("shift+e")
    assert ui.shows("Rob the till")
