import pytest

from game.protocol.commands import Equip
from game.protocol.prompts import Acting
from game.protocol.setup import Arena
from game.ui import navigation
from game.ui.screens.codex.screen import CodexScreen
from game.ui.screens.fight.screen import FightScreen
from tests.ui.driver import launch, soak


@pytest.fixture
def draft(content):
    app, ui = launch(content, "1")
    ui.press("r", "down", "down", "enter")
    assert app.game.view().draft.source == "cyborg"
    return app, ui


def hero(app):
    return app.game.view().party[0]


@pytest.mark.parametrize("size", [(1024, 640), *soak((3840, 2160))])
def test_browsing_shows_everyone_and_draws_no_dice(content, size):
    app, ui = launch(content, "1", size)
    ui.press("enter")
    before = app.game.state_hash
    for entry in (*content.pregen.values(), *content.template.values()):
        assert ui.shows(entry.text)
        ui.press("right")
    assert app.game.state_hash == before


def test_points_are_spent_and_refunded(draft):
    app, ui = draft
    points = app.game.view().draft.points
    ui.press("right")
    assert hero(app).max_lf.value == 12
    assert ui.shows(f"{points - 1} left")
    ui.press("left", "left")
    assert ui.shows(f"{points} left")
    assert ui.shows("cannot go below")


def test_unspent_points_get_one_warning(draft):
    app, ui = draft
    ui.press("enter")
    assert app.game.view().draft
    ui.press("enter")
    assert app.game.view().camp


def test_choice_hand_and_name_are_settled_and_r_rolls_nothing_again(draft):
    app, ui = draft
    offered = {"Dark Secret", "Bad Reputation"}
    (other,) = offered - {line.name for line in hero(app).disadvantages}
    ui.press("up", "right", "h", "n")
    ui.type("Zoë " + "r" * 40)
    ui.press("enter")
    assert other in [line.name for line in hero(app).disadvantages]
    first = hero(app)
    ui.press("r")
    assert hero(app) == first
    assert (hero(app).name, hero(app).hand) == ("Zoë " + "r" * 28, "left")


def test_the_sheet_explains_figures_and_links_names(content):
    _, ui = launch(content, "1")
    ui.press("r", "right", "enter", "c")
    ui.hover("MR")
    assert ui.shows("4 + ST")
    ui.click("Tracking")
    assert isinstance(ui.screen, CodexScreen)
    assert ui.shows(content.skill["tracking"].text)


def test_the_inventory_follows_an_item_and_enter_never_drops_it(content):
    app, ui = launch(content, "1")
    ui.press("r", "right", "enter", "i")
    ui.click("Put away")
    assert hero(app).items[0].place == "pack"
    ui.press("enter")
    assert hero(app).items[0].place == "right_hand"
    ui.press("end")
    count = len(hero(app).items)
    ui.press("enter")
    assert len(hero(app).items) == count


def test_an_item_action_in_a_fight_closes_the_inventory(content):
    app, ui = launch(content, "1")
    app.new_arena(Arena(("magda_stern",), ("king_rat",), "salt_flats", metres=200, contact=False))
    assert isinstance(app.game.prompt, Acting)
    app.open(navigation.InventoryRoute(hero(app).id))
    ui.window.step()
    ui.click("Put away")
    assert isinstance(app.game.journal[-1].command, Equip)
    assert isinstance(ui.screen, FightScreen)
