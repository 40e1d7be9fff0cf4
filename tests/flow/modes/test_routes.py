"""The Long Road's routes: how they differ, and that each gives what its card shows."""

from dataclasses import replace

import pytest

from game.flow import runner
from game.flow.modes import long_road, routes
from game.flow.new_game import open_context
from game.protocol.commands import Begin, PickCharacter, Travel
from game.protocol.setup import Setup
from game.rules.combat import sides
from game.state.modes.long_road import Route
from game.view.camp import camp_view


def at_camp(content, seed="1"):
    ctx = open_context(Setup(seed), content)
    for command in (PickCharacter("magda_stern"), Begin()):
        runner.answer(ctx, command)
        runner.run(ctx)
    return ctx


def cards(ctx, leg):
    road = ctx.world.road
    road.leg = leg - 1
    road.routes = routes.draw(ctx)
    return camp_view(ctx, ctx.world.journey).routes


def test_a_camps_routes_differ_in_ground_reward_and_range(content):
    ctx, aims, risks = at_camp(content), [], []
    for leg in range(1, 19):
        shown = cards(ctx, leg)
        assert len({card.biome for card in shown}) == len({card.cache for card in shown}) == 3
        assert len({card.range for card in shown}) >= 2
        aims.append(len({card.objective for card in shown}))
        risks.append(len({card.danger for card in shown}))
    assert aims.count(3) >= 15
    assert sum(count > 1 for count in risks) >= 14


def test_every_third_leg_offers_a_set_piece_that_is_new(content):
    ctx = at_camp(content)
    offered = {leg: card.set_piece.name for leg in range(1, 21) for card in cards(ctx, leg) if card.set_piece}
    assert list(offered) == [2, 5, 8, 11, 14, 17, 20]
    assert len(set(offered.values())) == len(offered)


def test_each_set_piece_is_the_fight_that_its_card_shows(content):
    for name, piece in content.road.set_pieces.items():
        ctx, encounter = at_camp(content), piece.encounters[0]
        counts = (2,) * len(content.encounter[encounter].groups)
        ctx.world.road.routes = [Route(piece.biome, encounter, counts, "clear", 1, 9, piece=name)]
        card = camp_view(ctx, ctx.world.journey).routes[0]
        runner.answer(ctx, Travel(0))
        foes = sides.members(ctx, 1)
        assert card.range == f"{min(ctx.metres(ctx.hero.tile, foe.tile) for foe in foes)} m", name
        assert card.objective.page == f"objective.{ctx.fight.objective.kind}"
        assert set(content.scenery[piece.scenery].legend.values()) <= set(ctx.map.ground.palette)


def test_a_crossing_sets_the_dice_for_the_range(content):
    ctx = at_camp(content)
    ctx.world.road.routes = [Route("dunes", "raider_scouts", (1,), "clear", 1, 9, crossing="folds")]
    assert camp_view(ctx, ctx.world.journey).routes[0].range == "2d6 × 20 m"
    runner.answer(ctx, Travel(0))
    assert ctx.fight.range_metres == sum(ctx.fight.range_dice) * 20


@pytest.mark.parametrize("outcome", ["won", "parleyed"])
def test_only_a_win_brings_the_cache_on_the_card(content, outcome):
    def gains(cache):
        ctx = at_camp(content)
        road = ctx.world.road
        road.routes = [route := Route("dunes", "raider_scouts", (1,), "clear", 1, 9, cache=cache)]
        card = camp_view(ctx, ctx.world.journey).routes[0]
        road.route = route
        long_road.reward(ctx, outcome)
        gel = sum(item.count for item in ctx.world.journey.spoils if item.kind == "medgel")
        return card.cache and card.cache.detail, ctx.hero.credits, ctx.hero.xp, gel, road.caravan_due

    _, credits, xp, gel, _ = gains("")
    won = outcome == "won"
    assert gains("pay_chest") == ("70C", credits + 70 * won, xp, gel, False)
    assert gains("logbook") == ("1 more XP", credits, xp + won, gel, False)
    assert gains("medicine")[1:] == (credits, xp, gel + won, False)
    assert gains("trade_road") == ("a caravan at the next camp", credits, xp, gel, won)


def test_a_road_without_crossings_caches_or_set_pieces_still_has_routes(content):
    plain = content.road.model_copy(update={"crossings": {}, "caches": {}, "set_pieces": {}})
    shown = cards(at_camp(replace(content, road=plain)), 2)
    assert [(card.cache, card.crossing, card.set_piece) for card in shown] == [(None, None, None)] * 3
