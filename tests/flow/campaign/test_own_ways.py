"""The ways through doors and machines that only a Krok, a Panzer or a telekinetic has."""

import pytest

from tests.flow.campaign.workshop import Workshop


def telekinetic(content, level):
    shop = Workshop(content, hero="psycher")
    shop.ctx.hero.powers = {"telekinesis": level}
    return shop


@pytest.mark.parametrize(("hero", "way"), [("krok", "lift_it"), ("panzer", "plug_in")])
def test_a_blast_door_opens_to_a_kroks_claws_or_a_panzers_plug(content, hero, way):
    other, shop = Workshop(content), Workshop(content, hero=hero)
    assert way not in other.open(other.put("blast_door"))
    door = shop.put("blast_door")
    shop.work(door, way)
    assert shop.ctx.grid.walkable(door.tile)


@pytest.mark.parametrize(("kind", "way"), [("locked_door", "will_bolt"), ("cave_in", "will_slab")])
def test_telekinesis_opens_a_way_and_its_level_is_added(content, kind, way):
    weak, strong = telekinetic(content, 2), telekinetic(content, 5)
    chances = [shop.open(shop.put(kind))[way].chance for shop in (weak, strong)]
    assert chances[1] - chances[0] == pytest.approx(0.15)
    shop = telekinetic(content, 2)
    barrier = shop.put(kind)
    shop.work(barrier, way)
    assert shop.ctx.grid.walkable(barrier.tile) and "power.telekinesis" in shop.ctx.hero.practised


def test_telekinesis_cuts_a_junction(content):
    shop = telekinetic(content, 1)
    junction = shop.circuit("junction")
    shop.work(junction, "will")
    assert junction.setting == "cut"


def test_a_slab_is_too_heavy_below_level_two(content):
    shop = telekinetic(content, 1)
    assert shop.open(shop.put("cave_in"))["will_slab"].reason == "That takes Telekinesis at level 2."


def test_telekinesis_needs_psychic_power(content):
    shop = telekinetic(content, 3)
    shop.ctx.hero.scores = {**shop.ctx.hero.scores, "pw": 0}
    assert shop.open(shop.put("locked_door"))["will_bolt"].reason
