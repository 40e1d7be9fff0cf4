"""Every goal has ways to it that differ in kind, and every kind of hero has one of its own."""

from dataclasses import replace

import numpy as np
import pytest

from game.mapgen.sites import generate_level
from game.state.map.rooms import room_at
from tests.mapgen import ways
from tests.mapgen.test_sites import SITES


def levels(content, site_id, seed):
    return [
        generate_level(content, site_id, depth, seed, 1 + seed % 5)
        for depth in range(content.site[site_id].levels)
    ]


@pytest.mark.parametrize("site_id", SITES)
def test_every_goal_has_three_kinds_of_way(content, site_id):
    for seed in range(2):
        for level in levels(content, site_id, seed):
            assert len(ways.kinds_of_way(content, level)) >= 3, seed


@pytest.mark.soak
@pytest.mark.parametrize("site_id", SITES)
def test_every_goal_has_three_kinds_of_way_on_many_seeds(content, site_id):
    for seed in range(200):
        for level in levels(content, site_id, seed):
            assert len(ways.kinds_of_way(content, level)) >= 3, seed


def test_a_keep_with_only_its_guarded_door_has_one_kind_of_way(content):
    site = content.site["raider_camp"]
    bare = site.model_copy(update={"interior": site.interior.model_copy(update={"ways": []})})
    content = replace(content, site={"raider_camp": bare})
    assert ways.kinds_of_way(content, generate_level(content, "raider_camp", 0, 1, 1)) == {"force"}


def test_a_powered_door_is_no_way_in_without_its_wiring(content):
    level = generate_level(content, "bunker", 0, 1, 1)
    assert "machinery" in ways.kinds_of_way(content, level)
    for fixture in level.fixtures:
        fixture.feeds = []
    assert "machinery" not in ways.kinds_of_way(content, level)


def born_to(content, template_id, condition):
    """Whether a new hero of this template meets the condition, by its kit, its abilities or what it is."""
    template = content.template[template_id]
    kit = [each.item for line in template.kit for each in (line, *line.fittings)]
    traits = [content.ability[name] for name in template.abilities]
    traits += [content.disadvantage[name] for name in template.disadvantages]
    words = {*template.marks, *(word for trait in traits for word in trait.grants)}
    return condition.template == template_id or condition.has in words or condition.carries in kit


def test_each_template_has_a_sure_way_of_its_own_in_most_sites(content):
    sites_with_one = dict.fromkeys(content.template, 0)
    for site_id in SITES:
        owners = set()
        for level in levels(content, site_id, 3):
            for pick in (pick for fixture in level.fixtures for pick in ways.choices(content, fixture)):
                able = [
                    name for name in content.template if all(born_to(content, name, c) for c in pick.when)
                ]
                if pick.roll is None and len(able) == 1:
                    owners.update(able)
        for name in owners:
            sites_with_one[name] += 1
    assert min(sites_with_one.values()) > len(SITES) / 2, sites_with_one


@pytest.mark.parametrize("site_id", SITES)
def test_no_breakage_turns_a_way_into_an_obstacle(content, site_id):
    level = generate_level(content, site_id, 0, 0, 3)
    for name in level.ground.palette:
        terrain = content.terrain[name]
        left = [burst.leaves for burst in (terrain.broken, terrain.worked) if burst]
        if terrain.move_cost:
            left.append(terrain.breaks_into)
        assert all(content.terrain[each].move_cost for each in left if each), name


@pytest.mark.parametrize("site_id", SITES)
def test_rooms_do_not_overlap_and_their_spots_can_be_stood_on(content, site_id):
    level = generate_level(content, site_id, 0, 4, 3)
    tiles = [tile for room in level.rooms for tile in room.tiles]
    assert len(tiles) == len(set(tiles)) and len(level.rooms) >= 8
    clear = ways.walkable(content, level)
    assert all(clear[spot.tile] and spot.tile in room.tiles for room in level.rooms for spot in room.spots)
    assert all(room_at(level.rooms, person.tile) for person in level.placements)


def test_one_faction_holds_a_camp_with_its_hounds_and_its_bell(content):
    level = generate_level(content, "raider_camp", 0, 2, 3)
    factions = {each.faction or content.creature[each.creature].faction for each in level.placements}
    assert factions == {"skavengers"} and "wastehound" in {each.creature for each in level.placements}
    assert np.any(level.ground.terrain == level.ground.palette.index("alarm_bell"))


def test_a_prison_has_its_cells_and_its_keep_on_one_circuit(content):
    level = generate_level(content, "demon_prison", 0, 2, 3)
    [panel] = [fixture for fixture in level.fixtures if fixture.kind == "breaker_panel"]
    doors = {fixture.tile for fixture in level.fixtures if fixture.kind == "mag_door"}
    assert len(doors) >= 3 and doors <= set(panel.feeds)


def test_stairs_in_an_old_save_that_lead_below_the_last_level_lead_to_the_heart(content):
    level = generate_level(content, "mine", content.site["mine"].levels, 1, 1)
    assert ways.tiles_of(content, level, "heart") and ways.tiles_of(content, level, "up")


def test_the_ground_round_a_camp_is_charted_and_its_rooms_are_not(content):
    level = generate_level(content, "raider_camp", 0, 2, 3)
    assert {room.purpose for room in level.rooms if level.seen[room.tiles[len(room.tiles) // 2]]} == {
        "approaches"
    }


@pytest.mark.parametrize("site_id", SITES)
def test_every_machine_is_wired_to_something(content, site_id):
    for level in levels(content, site_id, 5):
        fed = {tile for fixture in level.fixtures for tile in fixture.feeds}
        for fixture in level.fixtures:
            feature = content.feature[fixture.kind]
            if feature.machine and feature.role == "thing":
                assert fixture.feeds or fixture.tile in fed, fixture.kind
