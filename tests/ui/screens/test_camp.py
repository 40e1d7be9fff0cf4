import pytest

from game.flow import runner
from game.flow.new_game import open_context
from game.protocol.commands import Begin, Describe, PickCharacter
from game.protocol.setup import Setup
from game.session.game import Game
from tests.ui.driver import launch


@pytest.fixture
def camp(content):
    """A rich, wounded hero with a long name, and a caravan."""
    ctx = open_context(Setup("3"), content)
    for command in (PickCharacter("magda_stern"), Describe("W" * 32), Begin()):
        runner.answer(ctx, command)
        runner.run(ctx)
    ctx.hero.credits, ctx.hero.xp, ctx.hero.lf = 5000, 6, 4
    ctx.world.journey.camp.called = True
    ctx.world.journey.camp.hidden = True
    runner.run(ctx)
    app, ui = launch(content, size=(1024, 640))
    app.start(Game(ctx))
    ui.window.step()
    return app, ui


def hero(app):
    return app.game.view().party[0]


def test_route_cards_tell_all_that_is_known(camp):
    app, ui = camp
    for route in app.game.view().camp.routes:
        for fact in (route.name, f"{route.km} km, {route.hours} h", route.range, route.tracks, route.warning):
            assert ui.shows(fact)
    assert ui.shows("Training (6 XP)")
    assert ui.shows("Moving on leaves the caravan behind.")


def test_first_aid_shows_its_odds_and_rest_heals(camp):
    app, ui = camp
    aid = app.game.view().camp.actions[0]
    assert f"{app.game.preview(aid.command).chance:.0%}" in ui.texts()
    ui.click("Rest until healed")
    assert hero(app).lf == hero(app).max_lf.value


def test_what_is_dropped_can_be_taken_back(camp):
    app, ui = camp
    count = len(hero(app).items)
    ui.press("i")
    ui.click("Drop")
    ui.click("Drop")
    ui.press("escape")
    ui.click("Spoils (2)")
    ui.press("a")
    assert len(hero(app).items) == count


def test_training_spends_xp_and_a_refusal_says_why(camp):
    app, ui = camp
    ui.press("e", "enter")
    assert {line.name: line.detail for line in hero(app).skills}["Dodge"] == "2"
    assert hero(app).xp == 3
    ui.press("enter")
    assert hero(app).xp == 3
    assert ui.shows("That costs 5 XP")


def test_the_caravan_sells_hires_and_buys(camp):
    app, ui = camp
    caravan = app.game.view().camp.caravan
    ui.press("b", "enter")
    assert f"{5000 - hero(app).credits}C" == min(caravan.stock, key=lambda w: w.item.price).offers[0].cost
    for _ in range(len(caravan.stock) + len(caravan.services)):
        if not ui.shows("Full sheet"):
            ui.press("down")
    ui.press("v")
    assert ui.shows(caravan.recruit.skills[0].name)
    ui.press("escape", "enter")
    assert app.game.view().party[1].name == caravan.recruit.name
    before = hero(app).credits
    ui.press("end", "enter")
    assert hero(app).credits == before
    ui.press("1")
    assert hero(app).credits > before
    ui.press("p", "c")
    assert ui.screen.member == caravan.recruit.id
