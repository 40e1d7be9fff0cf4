"""An open map's light and weather keep up with the clock, and no weather gets under a roof."""

import numpy as np
import pytest

from game.flow.combat import fight_setup
from game.rules import clock
from game.rules.campaign import calendar, facts, levels
from game.rules.characters import create
from game.rules.perception import senses
from game.view.look import Look
from tests.premises import inside
from tests.scene import Scene, duel, person, terms


@pytest.mark.parametrize("site", ["ruined_town", "settlement"])
def test_light_and_weather_follow_the_clock_while_a_map_is_open(content, site):
    ctx, lights, skies = inside(content, site), set(), set()
    ctx.hero.scores = {**ctx.hero.scores, "st": 30}  # so that thirst does not end it early
    for _ in range(40):
        clock.pass_time(ctx, 7 * clock.HOUR)
        field, day = Look(ctx).view().field, ctx.world.day
        assert field.light == content.light[clock.light_at(ctx)].name
        assert day == 1 or field.weather == content.weather[calendar.weather_on(ctx, day)].name
        lights.add(field.light)
        skies.add(field.weather)
    assert (len(lights), len(skies) > 1) == (3, True)


def test_a_bunker_keeps_its_own_light_and_has_no_weather(content):
    ctx = inside(content, "bunker", "storm")
    before = Look(ctx).view().field.light
    clock.pass_time(ctx, 12 * clock.HOUR)
    field = Look(ctx).view().field
    assert (field.light, field.weather, field.weather_tags) == (before, "Indoors", ())
    assert "storm" not in facts.tags_here(ctx)


def test_a_storm_asked_for_in_an_indoor_arena_stays_outside(content):
    s = duel(content, person(kit=["assault_rifle"]), person(), 20)
    s.world.actors = {s.a.id: s.a}
    foe = create.spawn(s.ctx, "king_rat")
    fight_setup.set_up_fight(s.ctx, "bunker", "day", "storm", [[foe]], 10)
    assert senses.sky_tags(s.ctx, foe.tile) == set()


def test_a_storm_still_spoils_a_shot_in_the_open(content):
    s = Scene(
        content, "a....B", a=person(kit=["assault_rifle"], skills={"rifle": 0}), B=person(), weather="storm"
    )
    assert sum(terms(s.aim(s.a, s.B).check).values()) == -4


def test_a_krawler_s_holds_keep_out_the_storm_that_blows_round_it(content):
    ctx = inside(content, "wrecked_krawler", "storm")
    ground, outside = ctx.map.ground, ctx.hero.tile
    hold = tuple(np.argwhere(ground.terrain == ground.palette.index("steel_deck"))[0].tolist())
    assert ("storm" in senses.sky_tags(ctx, outside), "storm" in senses.sky_tags(ctx, hold)) == (
        True,
        False,
    )
    ctx.hero.tile = hold
    levels.current(ctx).seen[:] = 1
    look = Look(ctx)
    assert look.view().field.weather == "Indoors"
    assert (look.campaign().level.roofs[hold], look.campaign().level.roofs[outside]) == (True, False)
