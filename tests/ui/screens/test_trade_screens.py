"""Picking things up, the wording of prices, and where a tip lies."""

import pytest

from game.protocol import commands as do
from game.session.game import Game
from game.state.characters.actor import ItemInstance
from game.state.map.local_map import Pile
from game.ui.screens.fight.panels import hud
from game.ui.screens.fight.screen import FightScreen
from tests.scene import duel
from tests.ui.driver import launch, rig
from tests.ui.screens.test_campaign import settle

LITTER = ("chainsword", "autopistol", "medgel")


def litter(ctx):
    ctx.map.piles += [Pile(ctx.hero.tile, ItemInstance(ctx.world.new_id(), kind)) for kind in LITTER]


def in_fight(content, size=(1280, 760), taught=False):
    app, ui = launch(content, "1", size, taught=taught)
    app.window.settings.animation = "off"
    scene = duel(content, "magda_stern", "king_rat", metres=200)
    litter(scene.ctx)
    scene.begin(scene.a)
    app.start(Game(scene.ctx))
    ui.window.step()
    return app, ui


def in_town(content):
    app, ui = launch(content, "1")
    app.window.settings.animation, app.character = "off", "lara"
    app.quick_campaign()
    ui.window.step()
    settle(app, ui)
    if not app.campaign.level:
        ui.press("e")
        settle(app, ui)
    return app, ui


def test_in_town_the_pick_up_list_shows_figures_and_stays_open(content):
    app, ui = in_town(content)
    rig(app, ui, litter)
    ui.press(",")
    assert ui.shows(str(content.item["chainsword"].attack.damage)) and ui.shows("list price")
    ui.press("enter")
    assert len(app.game.view().field.piles) == 2 and ui.shows("Take all")
    ui.press("a")
    assert isinstance(ui.screen, FightScreen)
    assert {f"item.{kind}" for kind in LITTER} <= {item.page for item in app.game.view().party[0].items}


def test_in_a_fight_one_thing_is_picked_up_and_the_list_closes(content):
    app, ui = in_fight(content)
    ui.press(",")
    assert ui.shows("takes the phase") and not ui.shows("Take all")
    ui.press("enter")
    assert isinstance(app.game.journal[-1].command, do.Take)
    assert isinstance(ui.screen, FightScreen)


@pytest.mark.parametrize("size", [(1024, 640), (1440, 810)])
def test_a_tip_leaves_the_minimap_clear(content, size, monkeypatch):
    minimaps = []
    monkeypatch.setattr(hud, "draw_minimap", lambda canvas, box, *_: minimaps.append(canvas.pixels(box)))
    _, ui = in_fight(content, size, taught=True)
    assert not any(minimaps[-1].collidepoint(ui.find(words)) for words in ("Tip: ", "No more tips"))


def test_a_tip_moves_out_of_the_corner_where_the_hero_stands(content, monkeypatch):
    _, ui = in_fight(content, (1440, 810), taught=True)
    camera, hero = ui.screen.controls.camera, ui.screen.controls.scene.here
    tip = ui.find("Tip: ")
    offset = (camera.point(hero) - tip) / camera.tile_px
    # This map is so small that the camera would otherwise keep it centred.
    monkeypatch.setattr(camera, "confine", lambda: None)
    camera.mode, camera.centre = "free", camera.centre + offset
    ui.window.redraw()
    ui.window.step()
    assert camera.point(hero).distance_to(tip) < 40
    assert camera.point(hero).distance_to(ui.find("Tip: ")) > 200


def test_a_shop_does_not_put_its_towns_rates_down_to_haggling(content):
    app, ui = in_town(content)
    ui.click("Armorer")
    settle(app, ui)
    assert ui.shows("local rates −10%")
