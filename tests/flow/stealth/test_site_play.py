"""A visit to a site: exploring unseen, objectives about real things, lying low and the foes' machines."""

import numpy as np
import pytest

from game.base.errors import Refusal
from game.flow import runner
from game.flow.combat import objectives
from game.flow.stealth import level_fights
from game.protocol import commands as do
from game.protocol.events import Noted, Stopped
from game.protocol.prompts import Choice
from game.rules.campaign import levels
from game.rules.deeds import disguise
from game.rules.machines import countermeasures
from game.rules.map import changes
from game.rules.objectives import progress
from game.rules.perception import senses
from game.rules.stealth import alertness, cones
from game.state.map.level import MapObject
from game.state.map.rooms import Room
from tests.flow.campaign.test_campaign import give
from tests.flow.stealth.drawn import level, loaded

HALL = "#" * 40 + " #@" + "." * 27 + "A" + "." * 9 + "# " + "#" * 40
TWO_ROOMS = """
    ##################################
    #.......................#........#
    #...............@...A...+....B...#
    #.......................#........#
    ##################################
"""


def put(ctx, kind, tile, **fields):
    here = levels.current(ctx)
    here.fixtures.append(MapObject(len(here.fixtures), kind, tile, **fields))
    return here.fixtures[-1]


def unexplored(ctx):
    here = levels.current(ctx)
    here.seen = np.zeros_like(here.seen)
    level_fights.review(ctx)


def fight(ctx, foe):
    alertness.provoke(ctx, foe, "attack")
    senses.refresh(ctx)


def test_exploring_unseen_stops_short_of_a_cone_however_often_it_is_asked(content):
    s = level(content, HALL)
    unexplored(s.ctx)
    loaded(s.ctx)
    with pytest.raises(Refusal, match="Every way on is watched"):
        for _ in range(6):
            give(s.ctx, do.Explore(unseen=True))
            assert s.ctx.hero.tile not in cones.watched(s.ctx)
    stopped_at = s.ctx.hero.tile
    give(s.ctx, do.Explore())
    assert 1 < stopped_at[0] < s.ctx.hero.tile[0]


def test_exploring_glances_through_a_door_before_stepping_into_a_strangers_sight(content):
    s = level(content, TWO_ROOMS.replace("A", "."))
    unexplored(s.ctx)
    levels.current(s.ctx).seen[:25] = 1
    (stop,) = [event for event in give(s.ctx, do.Explore(unseen=True)) if isinstance(event, Stopped)]
    assert "draw back" in stop.reason and s.ctx.hero.tile[0] == 23 and (24, 2) in cones.shunned(s.ctx)


def test_exploring_opens_a_footlocker_and_walks_on_unless_there_is_a_choice(content):
    s = level(content, HALL.replace("A", "."))
    boxes = [put(s.ctx, "footlocker", (x, 1)) for x in (8, 16, 24)]
    unexplored(s.ctx)
    for _ in boxes:
        give(s.ctx, do.Explore(unseen=True))
        if not isinstance(s.ctx.prompt, Choice):
            break
        give(s.ctx, do.Choose(s.ctx.prompt.options[-1].id))
    assert all(box.event for box in boxes)


def test_a_walk_stops_short_of_a_known_trap(content):
    s = level(content, HALL.replace("A", "."))
    put(s.ctx, "tripwire", (6, 1))
    give(s.ctx, do.Move((9, 1)))
    assert s.ctx.hero.tile == (5, 1)


def test_a_watchers_ground_is_remembered_out_of_sight(content):
    s = level(content, TWO_ROOMS)
    s.ctx.hero.tile = (25, 1)
    senses.refresh(s.ctx)
    cones.commit_to_memory(s.ctx)
    s.ctx.hero.tile = (23, 1)
    senses.refresh(s.ctx)
    assert not s.ctx.shown(s.B) and (27, 2) in cones.shunned(s.ctx)
    s.ctx.hero.tile, s.B.errand = (25, 1), (32, 3)
    senses.refresh(s.ctx)
    cones.commit_to_memory(s.ctx)
    assert s.B.vigil.covered == ()


@pytest.mark.parametrize(("kind", "stops"), [("water_tank", False), ("gulf", False), ("heart", True)])
def test_exploring_stops_for_the_goal_and_for_no_other_thing(content, kind, stops):
    s = level(content, HALL.replace("A", "."))
    put(s.ctx, kind, (30, 1))
    unexplored(s.ctx)
    (stop,) = [event for event in give(s.ctx, do.Explore(unseen=True)) if isinstance(event, Stopped)]
    assert stop.reason.startswith("You find") == stops


def test_an_objective_is_about_the_beacon_that_stands_there_and_its_drone_uses_the_entrance(content):
    s = level(content, TWO_ROOMS, A="hunter_drone")
    put(s.ctx, "way_out", (1, 1))
    changes.change_tile(s.ctx, (23, 3), "beacon")
    fight(s.ctx, s.A)
    assert "wreck_the_machine" in {objectives.draw_unplanned(s.ctx) for _ in range(20)}
    ground = s.ctx.map.ground
    objectives.set_out(s.ctx, "wreck_the_machine")
    state = s.ctx.fight.objective
    assert (state.thing, state.entries, s.ctx.map.ground) == ((23, 3), [(1, 1)], ground)


def test_a_leaders_call_brings_the_levels_own_people_and_makes_nobody(content):
    s = level(content, TWO_ROOMS)
    fight(s.ctx, s.A)
    objectives.set_out(s.ctx, "drop_the_leader")
    now, everyone = progress.standing(s.ctx), set(s.ctx.world.actors)
    objectives._arrive(now, *now.arrivals()[0])
    assert (s.B.alertness, s.B.alert_tile, set(s.ctx.world.actors)) == ("searching", s.A.tile, everyone)


@pytest.mark.parametrize("choice", ["go_on", "lie_low"])
def test_after_breaking_off_the_party_may_stay_by_the_entrance(content, choice):
    s = level(content, TWO_ROOMS)
    put(s.ctx, "way_out", (1, 1))
    fight(s.ctx, s.A)
    s.ctx.fight.outcome, fled_from, began = "escaped", s.ctx.hero.tile, s.ctx.world.minutes
    s.ctx.world.stack.pop()
    runner.run(s.ctx)
    give(s.ctx, do.Choose(choice))
    assert levels.exploring(s.ctx) == (choice == "lie_low")
    if choice == "lie_low":
        assert (s.ctx.hero.tile, s.A.alertness) == ((1, 1), "searching") and s.ctx.world.minutes < began + 5
        assert s.A.alert_tile == fled_from


@pytest.mark.parametrize("stopped", [False, True])
def test_a_drone_fouls_the_air_after_a_warning_unless_the_plant_is_stopped(content, stopped):
    s = level(content, TWO_ROOMS, A="hunter_drone")
    plant = put(s.ctx, "air_plant", (30, 1), serves=[(x, 2) for x in range(10, 22)], energised=True)
    fight(s.ctx, s.A)
    for _ in range(3):
        countermeasures.pass_round(s.ctx)
    assert plant.primed == 3 and not s.ctx.map.layers
    plant.setting = "off" if stopped else "on"
    countermeasures.pass_round(s.ctx)
    assert any(layer.rounds_at(s.ctx.hero.tile) for layer in s.ctx.map.layers) != stopped


def test_a_locked_doors_prompt_lets_the_hero_listen(content):
    s = level(content, TWO_ROOMS.replace("A", "."))
    s.ctx.hero.tile = (23, 2)
    changes.change_tile(s.ctx, (24, 2), content.feature["locked_door"].closed)
    give(s.ctx, do.Interact(put(s.ctx, "locked_door", (24, 2)).id))
    spying = {option.label: option.id for option in s.ctx.prompt.options if "spies" in option.stakes}
    assert len(spying) == 2
    told = give(s.ctx, do.Choose(next(name for label, name in spying.items() if "Listen" in label)))
    assert any(isinstance(event, Noted) for event in told) and levels.exploring(s.ctx)


def test_a_guard_on_post_looks_twice_at_a_disguise_from_further_off(content):
    s = level(content, TWO_ROOMS)
    levels.current(s.ctx).rooms = [Room("guard_room", [s.B.tile])]
    assert [disguise.tested_within(s.ctx, each) for each in (s.A, s.B)] == [4, 12]


def test_a_lantern_can_be_put_out_and_lit_again(content):
    s = level(content, TWO_ROOMS.replace("A", "."), light="night")
    changes.change_tile(s.ctx, (16, 1), "lantern")
    glows = []
    for _ in range(2):
        give(s.ctx, do.Work((16, 1)))
        glows.append(s.ctx.grid.kind((16, 1)).glow)
    assert glows == [0, 10]
