"""The careful bot's use of relics and Drakonium cells."""

import pytest

from game import Game
from game.bots import policies
from game.bots.combat.fighting import Tactics
from game.bots.party import relics
from game.bots.situation import Situation
from game.content.schema.items import Kit
from game.protocol import commands as do
from game.rules.items import finds, gear
from game.view.look import Look
from tests.scene import duel, who


def started(content):
    game = Game.new(1, content=content, campaign=True)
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
    game, ctx = started(content)
    hero = ctx.hero
    hero.credits = 5000
    gear.add(ctx, hero, finds.deal(ctx, "relic"))
    heart = gear.change(hero, gear.issue(ctx, hero, Kit(item="second_heart")), drained=2, place="pack")
    halo = gear.issue(ctx, hero, Kit(item="treacle_halo"))
    gear.issue(ctx, hero, Kit(item="drakonium_cell"))
    assert play_until(game, lambda: not hero.item(heart.id).drained and hero.item(halo.id) is None)
    assert hero.item(heart.id).place == "worn"
    assert not any(content.item[item.kind].look for item in hero.items)


@pytest.mark.parametrize(("foe", "thrown"), [("siege_walker", True), ("king_rat", False)])
def test_it_throws_a_cell_only_in_a_desperate_fight(content, monkeypatch, foe, thrown):
    monkeypatch.setattr(relics, "BOMB_WORTH", 1)
    s = duel(content, who("magda_stern", extra=["drakonium_cell"]), foe, 24)
    s.begin(s.a)
    game, _ = started(content)
    game._ctx, game.look = s.ctx, Look(s.ctx)
    tactics = Tactics(Situation(game, policies.POLICIES["careful"]))
    assert [use.tile for use in relics.in_fight(tactics)] == [s.B.tile] * thrown
