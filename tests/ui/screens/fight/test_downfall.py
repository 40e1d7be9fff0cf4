"""The hero's fall is shown, and what follows it is read a page at a time."""

import pytest

from game.protocol import commands as do
from game.protocol import events as ev
from game.session.game import Game
from game.state.words import Verbatim
from game.ui.main import make_app
from game.ui.window import Window
from tests.scene import Scene, person, who
from tests.ui.driver import Driver


@pytest.fixture
def fallen(content, home):
    """The hero is shot down. A companion wins the fight over some rounds, and gives first aid."""
    hero = person(lf=1, called=Verbatim("Ada"), name="Ada")
    friend = person(
        called=Verbatim("Bo"), name="Bo", dx=6, lf=300, kit=["sword"], skills={"blade": 6, "healing": 12}
    )
    foe = who("skavenger_raider", kit=["sword"], dx=9, lf=80, profile="berserker")
    s = Scene(content, "......\n.aB...\n......\n.....b", a=hero, b=friend, B=foe, road=True, seed=5)
    s.begin(s.a)
    app = make_app(Window(size=(1024, 640)), content=content)
    app.start(Game(s.ctx))
    ui = Driver(app.window)
    while not any(isinstance(event, ev.Fell) and event.who.name == "Ada" for event in app.told):
        ui.press("space")
    assert app.game.view().field.outcome == "won"
    return app, ui


def test_the_fall_waits_to_be_read_and_gives_nothing_away(fallen):
    _, ui = fallen
    ui.press("enter", "space")
    ui.wait(6)
    assert ui.shows("Ada is down") and ui.shows("strikes at Ada") and ui.shows("LF 0/")
    assert not any(ui.shows(later) for later in ("field is yours", "won", "regains"))


def test_each_round_and_the_first_aid_have_a_page_and_the_banner_is_true(fallen):
    app, ui = fallen
    ui.wait(3)
    seen, commands = [], len(app.game.journal)
    while ui.shows("Go on") and len(seen) < 40:
        seen.append(" ".join(" ".join(ui.texts()).split()))
        ui.press("enter")
    assert sum("The fight goes on without you" in page for page in seen) >= 2
    assert "Ada comes round" in seen[-1] and "regains" in seen[-1]
    assert ui.shows("Ada fell, but the party won") and len(app.game.journal) == commands


def test_the_rest_can_be_skipped(fallen):
    app, ui = fallen
    ui.wait(3)
    ui.click("Skip to the end")
    assert ui.shows("Ada is brought round")
    ui.press("enter")
    assert app.game.journal[-1].command == do.Choose("go_on")


def test_a_lone_hero_reads_the_death_roll_before_the_verdict(content, home):
    foe = who("skavenger_raider", kit=["sword"], dx=12, profile="berserker")
    s = Scene(
        content,
        "....\n.aB.\n....",
        a=person(lf=1, st=-9, called=Verbatim("Ada"), name="Ada"),
        B=foe,
        road=True,
        seed=3,
    )
    s.begin(s.a)
    app = make_app(Window(size=(1024, 640)), content=content)
    app.start(Game(s.ctx))
    ui = Driver(app.window)
    while not app.game.view().field.outcome:
        ui.press("space")
    ui.wait(3)
    assert ui.shows("Ada is down") and not ui.shows("death roll")
    ui.press("enter")
    assert ui.shows("Ada is dead") and ui.shows("Ada: death roll")
