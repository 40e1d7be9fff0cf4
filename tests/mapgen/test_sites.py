import zlib
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import tomli
from pydantic import ValidationError

from game.base.errors import GameError
from game.base.folders import CONTENT
from game.base.masks import regions
from game.content.schema.places.sites import GOAL, Prefab, Site
from game.mapgen.drawings import marks_of
from game.mapgen.sites import generate_level
from game.mapgen.sites.level import plan_level
from game.mapgen.sites.plan import LevelPlan
from game.mapgen.sites.set_pieces import stamp
from game.mapgen.terrain.ground import generate
from game.ui.render.ground.looks import load_looks
from game.ui.render.sprites.library import Sprites


def ids(file, kind):
    return list(tomli.loads((CONTENT / "core" / "campaign" / file).read_text("utf-8"))[kind])


SITES, DISTRICTS = ids("sites.toml", "site"), ids("districts.toml", "site")


def services(content):
    return [name for name, feature in content.feature.items() if feature.role == "service"]


def walkable(content, ground):
    return np.array([content.terrain[name].move_cost > 0 for name in ground.palette])[ground.terrain]


def tiles_of(content, fixtures, *roles):
    return [fixture.tile for fixture in fixtures if content.feature[fixture.kind].role in roles]


def reached(content, clear, fixtures, start, opened=False):
    """Edge to edge, and never over a trap."""
    clear = clear.copy()
    for tile in tiles_of(content, fixtures, "barrier"):
        clear[tile] = opened
    for tile in tiles_of(content, fixtures, "trap"):
        clear[tile] = False
    labels = regions(clear)
    return clear & (labels == labels[start])


def apart(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def check_fixtures(content, level):
    clear, fixtures = walkable(content, level.ground), level.fixtures
    assert len({f.tile for f in fixtures}) == len({f.id for f in fixtures}) == len(fixtures)
    start = tiles_of(content, fixtures, "exit", "up")[0]
    freely, at_last = (reached(content, clear, fixtures, start, opened) for opened in (False, True))
    for fixture in fixtures:
        feature, (x, y) = content.feature[fixture.kind], fixture.tile
        assert fixture.hidden == (feature.role == "trap")
        if level.ledger:  # counters and landmarks stand on what blocks, and shops' doors start open
            assert at_last[x - 1 : x + 2, y - 1 : y + 2].any()
        elif feature.machine and feature.role == "thing":
            assert at_last[x - 1 : x + 2, y - 1 : y + 2].any(), fixture
        elif feature.role == "barrier":
            assert level.ground.terrain_at(fixture.tile) == feature.closed
            assert not clear[x, y] and at_last[x, y]
        elif feature.role == "trap":
            assert clear[x, y] and at_last[x - 1 : x + 2, y - 1 : y + 2].any()
        else:
            assert (at_last if feature.role == "thing" else freely)[x, y], fixture
    assert all(at_last[person.tile] for person in level.placements)


def check_site(content, site_id, seed):
    site, danger = content.site[site_id], 1 + seed % 5
    for depth in range(site.levels):
        level = generate_level(content, site_id, depth, seed, danger)
        check_fixtures(content, level)
        roles = Counter(content.feature[fixture.kind].role for fixture in level.fixtures)
        last = depth == site.levels - 1
        wanted = {"exit": 0 if depth else 2, "up": depth > 0, "down": not last, "heart": last}
        assert {role: roles[role] for role in wanted} == wanted
        ways_in = tiles_of(content, level.fixtures, "exit", "up")
        [goal] = tiles_of(content, level.fixtures, "down", "heart")
        assert min(apart(goal, way) for way in ways_in) >= 10
        foes = [person for person in level.placements if not person.peaceful]
        assert 2 <= len(foes) <= (3, 6, 12, 12, 12)[danger - 1]
        assert all(apart(foe.tile, way) > 8 for foe in foes for way in ways_in)
        if content.biome[level.ground.biome].indoors:
            rim = np.ones(level.ground.size, bool)
            rim[1:-1, 1:-1] = False
            for code in np.unique(level.ground.terrain[rim]):
                terrain = content.terrain[level.ground.palette[code]]
                assert terrain.move_cost == 0 and not terrain.climbable and terrain.height > 2


def check_district(content, site_id, seed):
    level = generate_level(content, site_id, 0, seed, 3, services(content))
    check_fixtures(content, level)
    kinds = Counter(fixture.kind for fixture in level.fixtures)
    assert all(kinds[name] == 1 for name in services(content))
    assert kinds["way_out"] == 2 and kinds["townsfolk"] and kinds["beggar"] and kinds["guard_post"]
    assert not tiles_of(content, level.fixtures, "trap", "heart")
    assert all(f.spent for f in level.fixtures if content.feature[f.kind].role == "barrier")
    clear = walkable(content, level.ground)
    for x, y in tiles_of(content, [f for f in level.fixtures if f.behind is None], "service"):
        assert clear[x - 1 : x + 2, y : y + 2].all()


@pytest.mark.parametrize("site_id", SITES)
def test_every_goal_of_a_site_can_be_reached(content, site_id):
    for seed in range(5):
        check_site(content, site_id, seed)


@pytest.mark.parametrize("site_id", DISTRICTS)
def test_a_district_has_room_for_every_service(content, site_id):
    for seed in range(4):
        check_district(content, site_id, seed)


@pytest.mark.soak
@pytest.mark.parametrize("site_id", SITES + DISTRICTS)
def test_many_levels(content, site_id):
    for seed in range(5, 105):
        (check_site if site_id in SITES else check_district)(content, site_id, seed)


@pytest.mark.parametrize("site_id", SITES + DISTRICTS)
def test_a_seed_fixes_the_level_and_danger_changes_only_its_people(content, site_id):
    def summary(seed, danger):
        level = generate_level(content, site_id, 0, seed, danger)
        fixtures = [(fixture.kind, fixture.tile) for fixture in level.fixtures]
        dens = [(each.tile, each.creature, each.asleep) for each in level.placements]
        return zlib.crc32(level.ground.terrain.tobytes()), fixtures, dens

    first = summary(7, 2)
    assert first == summary(7, 2)
    assert first[:2] == summary(7, 5)[:2]
    assert first[0] != summary(8, 2)[0]


def test_every_set_piece_and_feature_is_placed(content):
    unplaced = set(content.prefab) | set(content.feature) - set(services(content))
    for contract in content.contract.values():  # these are placed when the contract's level opens
        unplaced -= {stage.thing for stage in contract.stages.values()}
        unplaced -= {contract.mark.bolt_hole} if contract.mark else set()
    for seed in range(40):
        for site_id in SITES + ([] if seed else DISTRICTS):
            shops = ["trader"] if site_id in DISTRICTS else []
            plan = plan_level(content, site_id, seed % content.site[site_id].levels, seed, shops)
            unplaced -= {*plan.pieces, *(fixture.kind for fixture in plan.fixtures)}
        if not unplaced:
            break
    assert not unplaced


def test_no_set_piece_comes_twice_in_one_bunker(content):
    for seed in range(5):
        pieces = [name for depth in range(2) for name in plan_level(content, "bunker", depth, seed).pieces]
        assert len(pieces) == len(set(pieces)) >= 3


def test_every_part_of_every_set_piece_can_be_reached(content):
    for prefab_id, prefab in content.prefab.items():
        homes = [site for site in content.site.values() if set(site.tags) & set(prefab.tags)]
        assert homes, prefab_id
        for site in homes:
            plan, marks = LevelPlan(content, site, prefab_id), marks_of(prefab.rows)
            stamp(plan, prefab, marks, (2, 2))
            at_last = reached(content, plan.open(), plan.fixtures, (0, 0), opened=True)
            cut_off = {(x, y) for x, y in np.argwhere(plan.open() & ~at_last).tolist()}
            assert cut_off == set(tiles_of(content, plan.fixtures, "trap")), prefab_id
            freely = reached(content, plan.open(), plan.fixtures, (0, 0))
            assert all(freely[x + 2, y + 2] for x, y in np.argwhere(marks == GOAL)), prefab_id


def test_everything_has_art(content):
    sprites, looks = Sprites(), load_looks()
    assert [
        name for name, feature in content.feature.items() if not sprites.has("figure", feature.art or name)
    ] == []
    assert set(ids("site_terrain.toml", "terrain")) <= set(looks.terrain)
    assert set(ids("interiors.toml", "biome")) <= set(looks.biome)


@pytest.mark.parametrize("name", ids("interiors.toml", "biome"))
def test_an_open_fight_can_be_held_in_any_site_biome(content, name):
    ground = generate(name, content.biome[name], content.terrain, (64, 64), 1)
    assert len(np.unique(regions(walkable(content, ground)))) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("bunkr", 0, 1, 1), "bunker"),
        (("bunker", -1, 1, 1), "count from 0"),
        (("bunker", 0, 1, 6), "Danger"),
        (("janus_district", 0, 1, 1, ["barr"]), "no feature 'barr'"),
        (("janus_district", 0, 1, 1, ["bar"] * 200), "no room"),
    ],
)
def test_a_bad_request_names_its_cause(content, arguments, cause):
    with pytest.raises(GameError, match=cause):
        generate_level(content, *arguments)


def test_a_floor_that_cannot_be_walked_is_refused(content):
    site = content.site["bunker"]
    site = site.model_copy(update={"materials": site.materials.model_copy(update={"floor": "wall"})})
    with pytest.raises(GameError, match=r"floor .* must be walkable"):
        generate_level(replace(content, site={"bunker": site}), "bunker", 0, 1, 1)


def test_a_site_too_small_for_its_layout_is_refused(content):
    with pytest.raises(ValidationError, match="needs a size of 44"):
        Site(**content.site["raider_camp"].model_dump() | {"size": 40})


@pytest.mark.parametrize(("rows", "cause"), [("## #", "same length"), ("#? ##", "not in its legend")])
def test_a_badly_drawn_set_piece_is_refused(rows, cause):
    with pytest.raises(ValidationError, match=cause):
        Prefab(name="Hut", tags=["bunker"], map=rows)


@pytest.mark.parametrize(
    "layout",
    ["streets", "rooms", "stockade", "burrows", "halls", "hull", "galleries", "rings", "comb", "nave"],
)
def test_a_site_without_an_interior_is_strewn_as_its_mod_asks(content, layout):
    asked = {"layout": layout, "size": 56, "breadth": 50, "interior": None, "things": {"corpse": 2}}
    site = content.site["bunker"].model_copy(update=asked)
    level = generate_level(replace(content, site={"bunker": site}), "bunker", 1, 2, 3)
    check_fixtures(content, level)
    assert {"corpse", "heart"} <= {fixture.kind for fixture in level.fixtures} and level.placements
