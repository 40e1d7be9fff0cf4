"""Searching the fallen while a fight's summary is shown, and what stays behind in a site."""

import pytest

from game.base.errors import Refusal
from game.flow import runner
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.rules.characters import wounds
from game.state.campaign.records import SceneCast
from game.state.steps import BattleStep
from game.view.look import Look
from tests.flow.campaign.test_campaign import calm, give, read_on, stand_at, start  # noqa: F401
from tests.premises import clear_out
from tests.scene import Scene, person, who

GUNMAN = who("skavenger_raider", kit=["assault_rifle", "hide_armor"])
SWORDSMAN = who("skavenger_raider", kit=["sword"])


def won(content, hero=None):
    s = Scene(content, "a....B....C", a=hero or person(), B=GUNMAN, C=SWORDSMAN, road=True)
    for foe in (s.B, s.C):
        wounds.wound(s.ctx, foe, foe.lf, "A test")
    s.play([])
    return s


def spoils(ctx):
    return {spoil.item.page.removeprefix("item."): spoil for spoil in Look(ctx).spoils()}


def test_spoils_lie_where_they_fell(content):
    s = won(content)
    tiles = {kind: spoil.tile for kind, spoil in spoils(s.ctx).items()}
    assert tiles == {"assault_rifle": s.B.tile, "hide_armor": s.B.tile, "sword": s.C.tile}
    assert {pile.tile for pile in Look(s.ctx).view().field.piles} == {s.B.tile, s.C.tile}


def test_what_is_not_taken_at_the_summary_can_be_taken_in_camp(content):
    s = won(content)
    found = spoils(s.ctx)
    s.submit(found["sword"].takers[0].take.command)
    assert s.prompt.topic == "aftermath"
    with pytest.raises(Refusal):
        s.submit(do.Take(found["sword"].item.id))
    s.submit(do.Choose("go_on"))
    assert Look(s.ctx).spoils() == []
    for ware in Look(s.ctx).view().camp.spoils:
        s.submit(do.Take(ware.item.id))
    assert sorted(item.kind for item in s.a.items) == ["assault_rifle", "hide_armor", "sword"]


def test_armor_can_be_changed_at_the_summary(content):
    s = won(content, person(kit=["scrap_plate"]))
    taker = spoils(s.ctx)["hide_armor"].takers[0]
    s.submit(taker.take.command)
    s.submit(taker.equip)
    assert {item.kind: item.place for item in s.a.items} == {"scrap_plate": "pack", "hide_armor": "body"}


def test_in_a_site_bodies_and_spoils_stay_where_they_fell(calm):  # noqa: F811
    ctx = start(calm)
    stand_at(ctx, "site")
    give(ctx, do.Enter())
    read_on(ctx)
    clear_out(ctx)
    ctx.push(BattleStep(SceneCast(), ["skavenger_raider"], [], False, "foes", True, None, None))
    runner.run(ctx)
    foe = next(actor for actor in ctx.world.actors.values() if actor.side)
    while isinstance(ctx.prompt, Choice):
        give(ctx, do.Choose(ctx.prompt.options[0].id))
    wounds.wound(ctx, foe, foe.lf, "A test")
    give(ctx, do.EndPhase())
    left = {spoil.item.id for spoil in Look(ctx).spoils()}
    read_on(ctx)
    assert left and foe.tile != ctx.hero.tile
    assert {pile.tile for pile in ctx.map.piles if pile.item.id in left} == {foe.tile}
    assert [token.tile for token in Look(ctx).view().field.tokens if token.state != "active"] == [foe.tile]
    assert Look(ctx).campaign().level.blood == (foe.tile,)
