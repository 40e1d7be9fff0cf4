"""Routes lead to screens, and the title loads none of the others."""

import subprocess
import sys

import pytest

from game.ui import navigation
from tests.ui.driver import launch

# These need a game in another state, and the tests of their own screens reach them by playing.
ELSEWHERE = {
    navigation.RosterRoute,
    navigation.CampRoute,
    navigation.FightRoute,
    navigation.ObituaryRoute,
    navigation.EndingRoute,
}


def test_every_route_leads_to_a_screen(content):
    app, ui = launch(content, "1")
    app.quick_campaign()
    hero = app.game.view().party[0].id
    for kind in navigation.ScreenRoute.__subclasses__():
        if kind not in ELSEWHERE:
            before = len(ui.window.screens)
            app.open(kind(hero) if kind in (navigation.SheetRoute, navigation.InventoryRoute) else kind())
            assert len(ui.window.screens) == before + 1
            ui.window.pop()


def test_a_route_that_is_not_in_the_table_is_named(content):
    app, _ = launch(content)
    with pytest.raises(TypeError, match="No screen is listed"):
        app.open(navigation.ScreenRoute())


def test_the_title_is_drawn_before_the_engine_or_another_subject_loads():
    script = (
        "import sys; from game.ui.main import make_app; app = make_app(); app.to_title(); app.window.step();"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "game.ui.screens.menus.title" in loaded
    for unwanted in ("game.rules", "game.flow", "screens.fight", "screens.campaign", "screens.setup"):
        assert unwanted not in loaded
