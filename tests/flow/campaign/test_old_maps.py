"""A format 1 save's one record for a map and its fight opens as two."""

from pathlib import Path

from game import Game

SAVES = Path(__file__).parents[2] / "frozen" / "format-1"


def world_in(name, content):
    return Game.load(SAVES / f"{name}.wwsave", content=content)._ctx.world


def test_a_level_that_was_being_explored_has_no_fight(content):
    assert world_in("site", content).map.fight is None


def test_a_fight_keeps_its_round_and_its_initiative(content):
    local_map = world_in("fight", content).map
    assert local_map.fight.initiative and local_map.fight.foe_sides[0] == 1
    assert local_map.fight.rounds_finished + 1 == local_map.fight_round == local_map.round > 1


def test_a_scenes_foes_will_not_stay_behind(content):
    world = world_in("story-battle", content)
    foes = [actor.id for actor in world.actors.values() if actor.side]
    assert foes and world.map.fight.visitors == foes
