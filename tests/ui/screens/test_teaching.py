"""Tips, help and warnings, worked with real input."""

import importlib
import pkgutil

import pytest

import game.ui
from game.protocol import commands as do
from game.session.game import Game
from game.ui import kit
from game.ui.screens.teaching import attach
from game.ui.screens.teaching.help import HelpScreen
from tests.scene import Scene, duel, person, who
from tests.ui.driver import launch
from tests.ui.screens.test_campaign import settle

GUNNER = who("skavenger_raider", kit=["assault_rifle"], dx=3)


@pytest.fixture
def taught(content):
    app, ui = launch(content, "1", (1024, 640))
    app.window.settings.animation = "off"
    attach(app)
    return app, ui


def enter(app, ui, scene):
    scene.begin(scene.a)
    app.start(Game(scene.ctx))
    ui.window.step()


def tips_on_screen(ui):
    return [text for text in ui.texts() if text.startswith("Tip: ")]


def test_tips_come_one_at_a_time_take_no_key_and_are_not_repeated(taught, content):
    app, ui = taught
    enter(app, ui, duel(content, "magda_stern", "king_rat", metres=90))
    assert tips_on_screen(ui) == ["Tip: Your phase"] and ui.shows("The lit button")
    ui.press("right")
    assert len(app.game.journal) == 1
    ui.click("Tip: Your phase")
    assert tips_on_screen(ui) == [] and app.window.settings.tips_seen == ["first_fight"]
    ui.window.step(7)
    assert tips_on_screen(ui) == ["Tip: Long range"]
    ui.window.step(30)
    assert tips_on_screen(ui) == []
    enter(app, ui, duel(content, "magda_stern", "king_rat", metres=90))
    ui.window.step(7)
    assert tips_on_screen(ui) == []


def test_a_tip_tied_to_a_rule_comes_when_it_alters_a_roll_and_tips_can_be_turned_off(taught, content):
    app, ui = taught
    app.window.settings.tips_seen = [name for name, tip in content.tip.items() if tip.on]
    enter(app, ui, Scene(content, "....... a....=B .......", a="magda_stern", B=person(lf=500)))
    assert tips_on_screen(ui) == []
    ui.press("v")
    assert tips_on_screen(ui) == ["Tip: Cover"]
    ui.click("No more tips")
    assert tips_on_screen(ui) == [] and not app.window.settings.tips


def test_a_tip_that_waits_for_a_rule_names_one_that_can_alter_a_roll(content):
    assert all(content.rule[tip.rule].modifiers for tip in content.tip.values() if not tip.on)


def test_a_town_and_its_shop_have_tips_and_help_of_their_own(taught):
    app, ui = taught
    app.character = "lara"
    app.quick_campaign()
    ui.window.step()
    settle(app, ui)
    if not app.campaign.level:
        assert tips_on_screen(ui) == ["Tip: Crossing the wastes"]
        ui.press("e")
        settle(app, ui)
    ui.window.step()
    assert tips_on_screen(ui) == ["Tip: In town"]
    ui.press("?")
    assert ui.shows("Help: a town or a site")
    ui.press("f1")
    app.submit(do.Interact(next(each.id for each in app.campaign.level.fixtures if "buys" in each.offers)))
    ui.window.step()
    assert tips_on_screen(ui) == ["Tip: Trading"]
    ui.click("?")
    assert isinstance(ui.screen, HelpScreen) and ui.shows("Help: trade and rest")


def test_every_screen_has_help_of_its_own():
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        importlib.import_module(module.name)

    def family(kind):
        return [each for child in kind.__subclasses__() for each in (child, *family(child))]

    screens = [kind for kind in family(kit.Screen) if kind.__module__.startswith("game.")]
    assert {kind.__name__ for kind in screens if "help_page" not in vars(kind)} == {"Splash", "HelpScreen"}


def gauntlet(content):
    picture = "......B ..b...C ......D ....... #####.. a......"
    return Scene(content, picture, a=person(), b=person(), B=GUNNER, C=GUNNER, D=GUNNER)


def test_a_deadly_step_is_questioned_once_and_enter_backs_out(taught, content):
    app, ui = taught
    enter(app, ui, gauntlet(content))
    ui.press(*["right"] * 6)
    assert ui.shows("to be dropped")
    steps = len(app.game.journal)
    ui.press("enter", "right")
    assert ui.shows("to be dropped") and len(app.game.journal) == steps
    ui.press("y")
    assert len(app.game.journal) == steps + 1
    ui.press("left", "right")
    assert len(app.game.journal) == steps + 3


def test_warnings_can_be_turned_off(taught, content):
    app, ui = taught
    app.window.settings.warn_of_death = False
    enter(app, ui, gauntlet(content))
    ui.press(*["right"] * 6)
    assert len(app.game.journal) == 6


def test_the_log_filters_by_kind(taught, content):
    app, ui = taught
    enter(
        app,
        ui,
        duel(
            content,
            person(kit=["autopistol"], lf=500),
            who("skavenger_raider", kit=["assault_rifle"], lf=500),
            20,
        ),
    )
    ui.press("v", "space", "space", "space", "l")

    def rows():
        return {text.split()[0] for text in ui.texts()[ui.texts().index("Log") :] if "fires at" in text}

    assert len(rows()) == 2
    ui.click("Against you")
    assert rows() == {"Skavenger"}
    ui.press("left")
    assert len(rows()) == 1 and "Skavenger" not in rows()
