"""The Long Road's routes: how they differ, and that each gives what its card shows."""

from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from game.content.schema.modes.routes import Cache, Crossing
from game.flow import runner
from game.flow.modes import long_road, routes
from game.flow.new_game import open_context
from game.protocol.commands import Begin, Choose, PickCharacter, Travel
from game.protocol.setup import Setup
from game.rules.combat import sides
from game.rules.effects import verbs
from game.rules.map import changes
from game.session.game import Game
from game.state.modes.long_road import Route
from game.view.camp import camp_view
from game.view.combat.field import field_view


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


def break_nearest(content, piece, terrain):
    """Opens a set piece, and breaks the nearest tile of a terrain. Returns the context."""
    ctx = at_camp(content)
    biome = content.road.set_pieces[piece].biome
    ctx.world.road.routes = [Route(biome, "forgotten_post", (1,), "clear", 1, 9, piece=piece)]
    game = Game(ctx)
    game.submit(Travel(0))
    game.submit(Choose("open_fire"))
    nearest = min(tiles_of(ctx, terrain), key=lambda tile: ctx.metres(ctx.hero.tile, tile))
    changes.damage_tiles(ctx, [nearest], 30, [], ctx.hero)
    verbs.run_triggers(ctx)
    return ctx


def tiles_of(ctx, terrain):
    ground = ctx.map.ground
    return [tuple(at) for at in np.argwhere(ground.terrain == ground.palette.index(terrain)).tolist()]


def test_the_whole_sluice_bridge_falls_at_once(content):
    assert not tiles_of(break_nearest(content, "sluice_bridge", "catwalk"), "catwalk")


def test_one_cable_electrifies_most_of_the_waterworks(content):
    ctx = break_nearest(content, "waterworks", "power_cable")
    live = {(x, y) for layer in field_view(ctx).layers for x, y in zip(layer.xs, layer.ys, strict=True)}
    beds = set(tiles_of(ctx, "shallows"))
    assert len(beds & live) > len(beds) / 2 and ctx.hero.tile not in live


def test_a_range_or_a_cache_that_is_too_large_is_refused():
    with pytest.raises(ValidationError, match="between 1 and 1200 metres"):
        Crossing(name="Far", text="", range="2d6 * 1000")
    with pytest.raises(ValidationError, match="too many"):
        Cache(name="Heap", items=["medgel"], count="danger * 1000")
