"""The action bar: what is lit, what the card says of it, and that buttons stay where they are."""

from game.rules.items import gear
from game.ui.widgets.log.sums import percent
from tests.ui.driver import launch, rig
from tests.ui.screens.fight.test_fight import RAIDERS, Player


def lit(ui):
    box = ui.window.frame.suggested
    return [text for text, area in ui.window.frame.texts if box and area and box.collidepoint(area.center)]


def test_buttons_keep_their_places_through_a_fight(content, home):
    player = Player(content, metres=60, size=(1024, 640))

    def places():
        bar = player.find("End phase")[1] - 60, player.find("End phase")[1] + 20
        keys = ("F", "V", "S", "R", "A", "H", "Space", "0")
        return {
            text: box.topleft
            for text, box in player.window.frame.texts
            if text in keys and bar[0] < box.y < bar[1]
        }

    first = places()
    assert len(first) == 8
    player.press("up")
    assert places() == first
    player.press("backspace")
    rig(player.app, player, lambda ctx: gear.change(ctx.hero, ctx.hero.items[0], loaded=False))
    assert places() == first and "Reload" in lit(player)
    foe, beside = player.foes[0].id, player.reachable()
    rig(player.app, player, lambda ctx: setattr(ctx.world.actors[foe], "tile", beside))
    assert places() == first and player.shows("Fight on")


def test_the_better_charge_is_lit_and_the_card_has_its_odds(content, home):
    player = Player(content, "lara", RAIDERS[:1], 16, light="night")
    charge = player.game.preview(player.offer("strike").command)
    assert "Charge" in lit(player) and charge.title in player.texts()
    assert percent(charge.forecasts[0].down) in player.texts()


def test_a_useless_power_is_not_lit_and_says_why(content, home):
    player = Player(content, "psycher", ("reaper_machine",), 20)
    assert "Psionic Blast" not in lit(player)
    player.press("p")
    assert player.shows("is immune to this attack")


def test_the_card_shows_the_shot_that_the_lesson_asks_for(content, home):
    app, ui = launch(content, "1")
    app.start_lesson("the_roll")
    for _ in range(2):
        ui.window.step()
        assert "Single shot" in lit(ui) and not ui.shows("Assault rifle, burst")
        assert ui.shows("Gun runs dry 5%") or ui.shows("5% Gun runs dry")
        ui.press("enter")
