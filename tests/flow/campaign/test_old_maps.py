"""A format 1 save's one record for a map and its fight opens as two."""

from pathlib import Path

from game import Game
from game.state.timetable import Deadline, Restock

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


def test_the_dens_of_the_open_level_become_people(content):
    world = world_in("site", content)
    people = [actor for actor in world.actors.values() if actor.side]
    assert people and all(actor.schedule and actor.bystander for actor in people)


def test_contracts_and_shops_get_their_dates_on_the_timetable(content):
    world = world_in("site", content)
    due = {each.what: each.minute for each in world.timetable}
    contracts = [task for task in world.campaign.tasks.values() if task.due and not task.result]
    assert contracts and all(due[Deadline(task.id)] == task.due * 24 * 60 for task in contracts)
    assert world.campaign.stalls and all(Restock(key) in due for key in world.campaign.stalls)
