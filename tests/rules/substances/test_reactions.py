"""Each reaction of the base game, and what substances do to the people in them."""

import pytest
from msgspec.structs import replace
from pydantic import ValidationError

from game.content.schema.combat.substances import SubstanceReaction
from game.protocol import commands as do
from game.protocol.events import Checked, Harmed, Moved, Reacted
from game.rules import map_time
from game.rules.map import positioning
from game.rules.perception import senses
from game.rules.substances import hazards
from game.view.codex.book import codex_of
from game.view.combat.field import field_view
from game.view.combat.odds import danger, previews
from tests.rules.substances.ground import covered, field, pave, spill, wait
from tests.scene import Scene, duel, every, only, person, who

HERE = (7, 4)

# For each reaction: the substance or terrain that is there first, the substances that are there afterwards,
# and whether the terrain is then changed or damaged.
CASES = {
    "gas_explodes": ("gas", {"fire", "smoke"}, False),
    "oil_ignites": ("oil", {"fire", "smoke"}, False),
    "water_quenches": ("water", {"water", "steam"}, False),
    "fire_melts_ice": ("ice", {"water"}, False),
    "tinder_catches": ("scrub", {"fire"}, True),
    "wood_burns": ("crates", {"fire"}, True),
    "fuel_cooks_off": ("fuel_drum", {"fire"}, True),
    "fire_clears_air": ("blight", {"fire"}, False),
    "acid_boils": ("acid", {"fire", "stink"}, False),
    "waste_smoulders": ("sludge", {"fire", "blight"}, False),
    "fire_smokes": ("sand", {"fire", "smoke"}, False),
    "oil_finds_embers": ("embers", {"fire", "smoke"}, False),
    "gas_finds_embers": ("embers", {"fire"}, False),
    "water_boils": ("embers", {"steam"}, False),
    "steam_washes_air": ("stink", set(), False),
    "acid_thins": ("water", {"water"}, False),
    "acid_eats_metal": ("wreck", {"gas"}, True),
    "acid_eats_stone": ("low_wall", set(), True),
    "acid_withers": ("scrub", {"acid"}, True),
    "acid_stirs_waste": ("sludge", {"blight"}, False),
    "pool_freezes": ("water", {"ice"}, False),
    "steam_freezes": ("steam", {"ice"}, False),
    "ice_on_embers": ("embers", {"steam"}, False),
    "cold_cracks_glass": ("glass_slab", {"ice"}, True),
    "water_conducts": ("water", {"water", "current"}, False),
    "metal_conducts": ("steel_deck", {"current"}, False),
    "spark_in_gas": ("gas", {"fire", "smoke"}, False),
    "spark_in_oil": ("oil", {"fire", "smoke"}, False),
}


def lying_at(s, tile):
    return {name for name in s.content.substance if tile in covered(s, name)}


def test_every_reaction_has_a_case(content):
    assert {*CASES, "fire_spreads"} == set(content.reaction)


@pytest.mark.parametrize("name", CASES)
def test_a_reaction_does_what_the_table_says(content, name):
    (first, after, harms), reaction = CASES[name], content.reaction[name]
    s = field(content, weather="mist")
    if first in content.substance:
        spill(s, first, HERE, 0, 20)
    else:
        pave(s, first, [HERE])
    terrain = s.map.ground.terrain_at(HERE)
    spill(s, reaction.substance, HERE, 2, 20)
    for _ in range(10 if reaction.percent else 0):
        wait(s)
        if lying_at(s, HERE) >= after:
            break
    if reaction.percent:
        assert lying_at(s, HERE) >= after
    else:
        assert lying_at(s, HERE) == after
    assert (s.map.ground.terrain_at(HERE) != terrain or s.map.ground.damage_at(HERE) > 0) == harms
    assert bool(every(s.ctx.events, Reacted, name=reaction.name)) == reaction.logged


def test_fire_runs_downwind_through_scrub_and_stops_at_bare_ground(content):
    s = field(content, 23, 23, weather="storm")
    patch = [(x, y) for x in range(3, 20) for y in range(3, 20)]
    pave(s, "scrub", patch)
    spill(s, "fire", (11, 11), 2, 3)
    dx, dy = field_view(s.ctx).wind
    wait(s, 40)
    burnt = [(x, y) for x in range(23) for y in range(23) if s.map.ground.terrain_at((x, y)) == "ash"]
    along = [(x - 11) * dx + (y - 11) * dy for x, y in burnt]
    assert set(burnt) <= set(patch) and max(along) == 8 and min(along) >= -2


def test_gas_drifts_in_the_open_and_pools_under_a_roof(content):
    outside, inside = field(content, weather="storm"), field(content, weather="storm")
    roofed = next(name for name, biome in content.biome.items() if biome.indoors)
    inside.map.ground = replace(inside.map.ground, biome=roofed)
    for s in (outside, inside):
        spill(s, "gas", HERE, 0, 8)
        wait(s, 2)
    dx, dy = field_view(outside.ctx).wind
    assert covered(outside) == {(7 + 2 * dx, 4 + 2 * dy)}
    assert len(covered(inside)) == 13
    for s in (outside, inside):
        wait(s, 10)
    assert not covered(outside) and HERE in covered(inside)


def test_liquid_runs_downhill_and_never_up(content):
    s = Scene(content, "a^^^...B", a=person(), B=person())
    spill(s, "water", (3, 0), 0, 40)
    spill(s, "acid", (6, 0), 0, 9)
    wait(s, 3)
    assert covered(s, "water") == {(3, 0), (4, 0)} and covered(s, "acid") == {(6, 0)}


def test_what_falls_on_a_wall_lands_on_the_throwers_side(content):
    s = Scene(content, "a...#...B", a=person(st=3, kit=["smoke_grenade"]), B=person())
    s.use(s.a, "Throw smoke grenade", (4, 0), dice=[19])
    assert covered(s) == {(0, 0), (1, 0), (2, 0), (3, 0)}


@pytest.mark.parametrize(
    ("substance", "watcher", "sees"),
    [("smoke", person(), False), ("smoke", "sentry_gun", True), ("steam", "sentry_gun", False)],
)
def test_smoke_stops_sight_but_not_heat_sight(content, substance, watcher, sees):
    s = duel(content, person(), watcher, metres=24)
    spill(s, substance, (12, 6), 6)
    assert senses.can_see(s.ctx, s.B, s.a) == sees
    wait(s, 5)
    assert senses.can_see(s.ctx, s.B, s.a)


def test_someone_in_the_middle_of_a_smoke_grenade_can_still_be_seen(content):
    s = duel(content, person(), person(), metres=24)
    spill(s, "smoke", s.B.tile, 6)
    assert s.ctx.shown(s.B)


def test_a_fire_lights_the_dark(content):
    darkest = min(content.light, key=lambda name: content.light[name].brightness)
    s = duel(content, person(), person(), metres=24, light=darkest)
    assert not senses.can_see(s.ctx, s.a, s.B)
    spill(s, "fire", (s.B.tile[0] + 2, 6))
    assert senses.can_see(s.ctx, s.a, s.B)


@pytest.mark.parametrize(
    ("gas", "kit", "found"),
    [
        ("gas", [], True),
        ("gas", ["rebreather"], False),
        ("blight", ["rebreather"], True),
        ("blight", ["promethean_battlesuit"], False),
    ],
)
def test_gas_finds_whoever_lacks_the_right_seal(content, gas, kit, found):
    s = duel(content, person(), person(kit=kit), metres=20)
    spill(s, gas, s.B.tile)
    assert (hazards.danger_at(s.ctx, s.B, s.B.tile) > 0) == found
    assert bool(every(s.begin(s.B), Checked)) == found


def test_a_shove_into_fire_burns_at_once_and_sets_the_oiled_alight(content):
    s = duel(content, person(), person(lf=30, statuses=["oiled"]))
    spill(s, "fire", (9, 6))
    positioning.shove(s.ctx, s.B, s.a.tile, 4)
    harm = only(s.begin(s.a, dice=[4]), Harmed)
    assert (harm.who.id, harm.damage, [status.kind for status in s.B.statuses]) == (s.B.id, 4, ["burning"])


def test_water_puts_out_whoever_runs_into_it(content):
    s = duel(content, person(lf=30, statuses=["burning"]), person(), metres=20)
    spill(s, "water", (6, 4))
    s.move(s.a, 0, -2)
    assert not s.a.statuses


def test_a_pool_in_the_ground_puts_out_the_burning_too(content):
    s = duel(content, person(lf=30, statuses=["burning"]), person(), metres=20)
    pave(s, "shallows", [s.a.tile])
    assert not only(s.begin(s.a), Reacted).violent and not s.a.statuses


def test_an_arc_runs_through_a_pool_and_an_ice_gun_freezes_it(content):
    def pool(gun):
        gunner = person(dx=6, kit=[gun], skills={content.item[gun].attack.skill: 3})
        s = Scene(content, "a.....B.C...D", a=gunner, B=person(lf=99), C=person(lf=99), D=person(lf=99))
        spill(s, "water", (7, 0), 4, 30)
        s.begin(s.a)
        assert s.C.id in previews.preview(s.ctx, s.strike(s.a, s.B)).caught
        s.attack(s.a, s.B, dice=[19, 2, ...])
        assert s.D.lf == 99 and not s.D.statuses
        return s

    s = pool("arc_projector")
    assert s.C.lf < 99 and s.C.status("jolted")
    s = pool("ice_gun")
    assert s.C.status("frozen") and len(covered(s, "ice")) == 5 and not covered(s, "water")


def test_the_odds_of_a_throw_count_the_gas_that_it_would_light(content):
    s = Scene(content, "a.........B", a=person(st=3, dx=4, kit=["firebomb"]), B=person())
    s.begin(s.a)
    throw = s.deed(s.a, "Throw firebomb", (5, 0))
    assert not any(each.mean for each in previews.preview(s.ctx, throw).forecasts)
    spill(s, "gas", (8, 0), 4)
    preview = previews.preview(s.ctx, throw)
    forecast = next(each for each in preview.forecasts if each.target == s.B.id)
    assert preview.chance <= forecast.hit < 1 and forecast.mean > 2 and max(forecast.damage) == 12
    assert sum(forecast.damage.values()) == pytest.approx(1)


def test_the_odds_of_a_shot_count_the_current_that_a_hit_sends_through_a_pool(content):
    s = Scene(content, "a.....B.C", a=person(dx=4, kit=["arc_projector"]), B=person(), C=person())
    s.begin(s.a)
    (dry,) = previews.preview(s.ctx, s.strike(s.a, s.B)).forecasts
    spill(s, "water", (7, 0), 2)
    target, other = previews.preview(s.ctx, s.strike(s.a, s.B)).forecasts
    assert (target.mean, other.mean) == pytest.approx((dry.mean + 3.5 * dry.hit, 3.5 * dry.hit))


def test_a_fire_burns_on_while_the_party_walks(content):
    s = field(content)
    s.map.fight = None
    pave(s, "fuel_drum", [(8, 4)])
    spill(s, "fire", HERE, 0, 2)
    map_time.walk_on(s.ctx, 100)
    assert s.map.ground.terrain_at((8, 4)) != "fuel_drum" and not s.map.layers


def test_the_players_path_goes_round_a_fire_as_its_preview_does(content):
    s = duel(content, who("khia"), person(), metres=40)
    spill(s, "fire", (6, 4))
    s.begin(s.a)
    path = previews.preview(s.ctx, do.Move((6, 2))).path
    events = s.move(s.a, 0, -4)
    assert (6, 4) not in path and only(events, Moved).path[1:] == path and not every(events, Harmed)


def test_a_way_that_must_cross_a_fire_says_so_and_warns_the_weak(content):
    s = Scene(content, "a.......B", a=person(lf=3), B=person())
    spill(s, "fire", (1, 0))
    s.begin(s.a)
    assert previews.preview(s.ctx, do.Move((2, 0))).note == "through fire"
    warning = danger.danger_of(s.ctx, do.Move((2, 0)))
    assert (warning.kind, warning.chance) == ("ground", pytest.approx(4 / 6))
    # Stopping in it means a second die at the start of the next phase.
    assert danger.danger_of(s.ctx, do.Move((1, 0))).chance == pytest.approx(35 / 36)


def test_lighting_the_gas_that_you_stand_in_is_warned_of(content):
    s = Scene(content, "a.......B", a=person(st=3, lf=4, kit=["firebomb"]), B=person())
    s.begin(s.a)
    throw = s.deed(s.a, "Throw firebomb", (7, 0))
    assert danger.danger_of(s.ctx, throw) is None
    spill(s, "gas", (3, 0), 8)
    assert "the gas explodes" in danger.danger_of(s.ctx, throw).text


def test_the_view_shows_where_a_fire_may_go_and_keeps_its_cloud(content):
    s = Scene(content, 'a...""..B', a=person(kit=["firebomb"], st=3), B=person())
    s.use(s.a, "Throw firebomb", (2, 0), dice=[19])
    view = field_view(s.ctx)
    assert [(each.page, each.tiles) for each in view.layers] == [("substance.fire", [(1, 0), (2, 0), (3, 0)])]
    assert [each.tiles for each in view.threatened] == [[(4, 0)]]
    assert [(each.page, each.tile, each.radius, each.rounds) for each in view.clouds] == [
        ("status.flames", (2, 0), 3, 4)
    ]


def test_a_substances_page_lists_every_reaction_that_it_sets_off(content):
    pages = codex_of(content).pages
    for reaction in content.reaction.values():
        assert reaction.name in pages[f"substance.{reaction.substance}"].passages()


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"meets": "wood", "percent": 50, "makes": {"fire": 2}}, "renew itself for ever"),
        ({"meets": "wood", "damage": 2}, "never be over"),
        ({"percent": 50, "damage": 2}, "needs `meets`"),
        ({"percent": 50, "on_arrival": True}, "takes no `percent`"),
    ],
)
def test_a_reaction_that_makes_no_sense_is_refused(fields, complaint):
    with pytest.raises(ValidationError, match=complaint):
        SubstanceReaction.model_validate({"name": "Odd", "substance": "fire", **fields})


def test_a_charge_goes_round_a_fire_if_it_can_and_says_so_if_it_cannot(content):
    s = duel(content, who("khia"), person(), metres=10)
    spill(s, "fire", (8, 6))
    s.begin(s.a)
    charge = s.strike(s.a, s.B, weapon="Forceblade")
    preview = previews.preview(s.ctx, charge)
    assert preview.path and (8, 6) not in preview.path and not preview.crosses
    spill(s, "fire", s.B.tile, 3)
    assert previews.preview(s.ctx, charge).crosses == "fire"
