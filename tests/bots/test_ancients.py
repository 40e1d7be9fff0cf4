"""The careful bot's use of relics and Drakonium cells."""

from game import Game
from game.bots import ancients, policies
from game.content.schema.items import Kit
from game.protocol import commands as do
from game.protocol.events import Thrown
from game.rules.items import finds, gear


def started(content, campaign):
    game = Game.new(1, content=content, campaign=campaign)
    game.submit(do.PickCharacter("magda_stern"))
    game.submit(do.Begin())
    return game, game._ctx


def play_until(game, done):
    for _ in range(150):
        policies.move(game, "careful")
        if done():
            return True
    return False


def test_it_identifies_wears_what_suits_it_and_recharges(content):
    game, ctx = started(content, True)
    hero = ctx.hero
    hero.credits = 5000
    gear.add(ctx, hero, finds.deal(ctx, "relic"))
    heart = gear.change(hero, gear.issue(ctx, hero, Kit(item="second_heart")), drained=2, place="pack")
    halo = gear.issue(ctx, hero, Kit(item="treacle_halo"))
    gear.issue(ctx, hero, Kit(item="drakonium_cell"))
    assert play_until(game, lambda: not hero.item(heart.id).drained and hero.item(halo.id) is None)
    assert hero.item(heart.id).place == "worn"
    assert not any(content.item[item.kind].look for item in hero.items)


def test_it_throws_a_cell_in_a_desperate_fight(content, monkeypatch):
    monkeypatch.setattr(ancients, "DESPERATE", 1000)
    monkeypatch.setattr(ancients, "BOMB_WORTH", 1)
    game, ctx = started(content, False)
    gear.issue(ctx, ctx.hero, Kit(item="drakonium_cell"))
    assert play_until(
        game, lambda: any(isinstance(e, Thrown) and e.source == "item.drakonium_cell" for e in game.log)
    )
