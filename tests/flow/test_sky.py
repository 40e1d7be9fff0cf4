"""An open map's light and weather keep up with the clock, and no weather gets under a roof."""

import numpy as np
import pytest

from game.flow import staging
from game.rules import clock, making, senses
from game.rules.campaign import calendar, facts, levels
from game.view.look import Look
from tests.premises import inside
from tests.scene import Scene, duel, person, terms


@pytest.mark.parametrize("site", ["ruined_town", "settlement"])
def test_light_and_weather_follow_the_clock_while_a_map_is_open(content, site):
    table, lights, skies = inside(content, site), set(), set()
    table.hero.scores["st"] = 30  # so that thirst does not end it early
    for _ in range(40):
        clock.pass_time(table, 7 * clock.HOUR)
        field, day = Look(table).view().field, table.world.day
        assert field.light == content.light[clock.light_at(table)].name
        assert day == 1 or field.weather == content.weather[calendar.weather_on(table, day)].name
        lights.add(field.light)
        skies.add(field.weather)
    assert (len(lights), len(skies) > 1) == (3, True)


def test_a_bunker_keeps_its_own_light_and_has_no_weather(content):
    table = inside(content, "bunker", "storm")
    before = Look(table).view().field.light
    clock.pass_time(table, 12 * clock.HOUR)
    field = Look(table).view().field
    assert (field.light, field.weather, field.weather_tags) == (before, "Indoors", ())
    assert "storm" not in facts.tags_here(table)


def test_a_storm_asked_for_in_an_indoor_arena_stays_outside(content):
    s = duel(content, person(kit=["assault_rifle"]), person(), 20)
    s.world.keep_only_party()
    foe = making.spawn(s.table, "king_rat")
    staging.stage(s.table, "bunker", "day", "storm", [[foe]], 10)
    assert senses.sky_tags(s.table, foe.tile) == set()


def test_a_storm_still_spoils_a_shot_in_the_open(content):
    s = Scene(
        content, "a....B", a=person(kit=["assault_rifle"], skills={"rifle": 0}), B=person(), weather="storm"
    )
    assert sum(terms(s.aim(s.a, s.B).check).values()) == -4


def test_a_krawler_s_holds_keep_out_the_storm_that_blows_round_it(content):
    table = inside(content, "wrecked_krawler", "storm")
    ground, outside = table.fight.ground, table.hero.tile
    hold = tuple(np.argwhere(ground.terrain == ground.palette.index("steel_deck"))[0].tolist())
    assert ("storm" in senses.sky_tags(table, outside), "storm" in senses.sky_tags(table, hold)) == (
        True,
        False,
    )
    table.hero.tile = hold
    levels.current(table).seen[:] = 1
    look = Look(table)
    assert look.view().field.weather == "Indoors"
    assert (look.campaign().level.roofs[hold], look.campaign().level.roofs[outside]) == (True, False)
