"""A level's power: what goes dead, who comes to mend it, and what desks, pumps and air plant do."""

import pytest

from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.rules.combat import sides
from game.rules.map import changes
from game.rules.perception import senses
from game.rules.stealth import alertness, noise
from game.state.map.local_map import PARTY
from tests import premises
from tests.flow.campaign.test_campaign import give
from tests.flow.campaign.workshop import BESIDE, BLAST_DOOR, GUN, LAMP, MAG_DOOR, ROOM, SOURCE, Workshop


@pytest.fixture
def shop(content):
    shop = Workshop(content)
    shop.ctx.hero.skills = shop.ctx.hero.skills | {"mek": 1, "security_systems": 1, "robomancy": 1}
    return shop


def state(shop):
    """The lamp, the magnetic door and the blast door, and whether the gun is stopped."""
    return *map(shop.terrain, (LAMP, MAG_DOOR, BLAST_DOOR)), shop.ctx.has(shop.gun, "inert")


DEAD = "dead_lamp", "door", "shutter", True


def test_the_prompt_says_what_will_go_dead_and_that_is_what_does(shop):
    panel = shop.circuit("breaker_panel")
    effect = shop.open(panel)["stop"].consequences[0]
    assert set(effect.tiles) == {LAMP, MAG_DOOR, BLAST_DOOR, GUN} and "sentry gun" in effect.text
    assert state(shop) == ("lamp", "shutter", "shutter", False)
    give(shop.ctx, do.Choose("stop"))
    assert state(shop) == DEAD
    shop.work(panel, "start")
    assert state(shop) == ("lamp", "door", "shutter", False)


def test_wrecking_a_source_kills_all_below_it_and_no_switch_helps(shop):
    panel = shop.circuit("breaker_panel")
    changes.damage_tiles(shop.ctx, [SOURCE], 100, ())
    assert state(shop) == DEAD
    shop.work(panel, "stop"), shop.work(panel, "start")
    assert state(shop) == DEAD


def test_a_dead_blast_door_has_no_keypad(shop):
    shop.work(shop.circuit("breaker_panel"), "stop")
    ways = shop.open(next(each for each in shop.level.fixtures if each.tile == BLAST_DOOR))
    assert ways["bridge_keypad"].reason and not ways["wind_hand_crank"].reason


def test_a_generator_covers_noise_only_while_it_runs(shop):
    generator = shop.circuit("generator")
    for way, masked in [("stop", False), ("start", True)]:
        shop.work(generator, way)
        assert noise.is_masked(shop.ctx, shop.ctx.hero.tile, shop.ctx.grid) == masked


def test_an_overload_bursts_the_lamps_for_good(shop):
    generator = shop.circuit("generator")
    shop.work(generator, "overload")
    assert generator.spent and state(shop) == ("debris", *DEAD[1:])


def test_taking_the_cell_kills_the_circuit(shop):
    shop.work(shop.circuit("power_cell"), "unclamp")
    assert state(shop) == DEAD and any(item.kind == "drakonium_cell" for item in shop.ctx.hero.items)


@pytest.mark.parametrize(("way", "least", "most"), [("stop", 2, 12), ("rig", 12, 24)])
def test_someone_is_sent_and_a_cut_takes_them_longer(shop, way, least, most):
    panel = shop.circuit("breaker_panel")
    hand = premises.settle(shop.ctx, "skavenger_raider", (24, 6))
    hand.peaceful = True
    shop.wait(1)
    shop.work(panel, way)
    shop.wait(least)
    assert state(shop) == DEAD
    shop.wait(most - least)
    assert shop.terrain(LAMP) == "lamp" and shop.ctx.metres(hand.tile, BESIDE) <= 3


def test_a_desk_opens_doors_and_stops_offering_to(shop):
    desk = shop.circuit("control_desk")
    shop.work(desk, "doors")
    assert state(shop) == ("lamp", "door", "door", False)
    assert "doors" not in shop.open(desk)


def test_a_turned_gun_fights_for_the_party(shop):
    shop.work(shop.circuit("control_desk"), "turn")
    assert sides.side_of(shop.gun) == PARTY
    shop.gun.peaceful, shop.ctx.hero.tile = False, (22, 7)
    rat = premises.settle(shop.ctx, "skavenger_raider", (26, 10))
    shop.wait(1)
    alertness.provoke(shop.ctx, rat, "attack")
    senses.record_sighting(shop.ctx, rat.side, shop.ctx.hero, "sight", notice=True)
    for _ in range(6):
        if not rat.status("painted"):
            prompt = shop.ctx.prompt
            give(shop.ctx, do.Choose(prompt.options[0].id) if isinstance(prompt, Choice) else do.EndPhase())
    assert rat.status("painted")


@pytest.mark.parametrize(
    ("kind", "fill", "empty"), [("flood_pump", "flood", "drain"), ("air_plant", "gas", "vent")]
)
def test_a_room_is_filled_and_emptied(shop, kind, fill, empty):
    machine = shop.circuit(kind)
    assert empty not in shop.open(machine)
    give(shop.ctx, do.Choose("leave_it"))
    shop.work(machine, fill)
    (layer,) = shop.ctx.map.layers
    assert all(layer.rounds_at(tile) for tile in ROOM)
    shop.work(machine, empty)
    assert not any(layer.rounds_at(tile) for layer in shop.ctx.map.layers for tile in ROOM)


@pytest.mark.parametrize(("kind", "fill"), [("flood_pump", "flood"), ("air_plant", "gas")])
def test_a_plant_that_is_switched_off_feeds_and_fills_nothing(shop, kind, fill):
    machine = shop.circuit(kind)
    shop.work(machine, "stop")
    assert state(shop) == DEAD and shop.open(machine)[fill].reason


def test_in_a_fight_only_a_quick_way_is_open_and_it_takes_the_phase(shop):
    panel = shop.circuit("breaker_panel")
    foe = premises.settle(shop.ctx, "king_rat", (29, 11))
    shop.wait(1)
    alertness.provoke(shop.ctx, foe, "attack")
    shop.wait(1)
    before, ways = shop.ctx.map.round, shop.open(panel)
    assert shop.ctx.map.fight and ways["rig"].reason and not ways["stop"].reason
    give(shop.ctx, do.Choose("stop"))
    assert state(shop) == DEAD and shop.ctx.map.round == before + 1
