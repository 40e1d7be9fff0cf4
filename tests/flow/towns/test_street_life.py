"""Districts, their people's hours, and the shut doors of shops."""

import pytest

from game.base.distances import FAR, distance_map
from game.mapgen.sites import generate_level
from game.protocol import commands as do
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.people import routines
from game.rules.towns import townsfolk
from game.state.map.rooms import room_at
from tests.town import Visit

CITIES = "janus", "prometheus", "hydra", "shogunate", "ikarus"


@pytest.mark.parametrize("town_id", [*CITIES, "shanty", "outpost", "oasis"])
def test_every_shop_has_a_room_and_a_keeper_and_all_can_be_reached(content, town_id):
    town = content.town[town_id]
    for seed in range(4):
        level = generate_level(content, town.district, 0, seed, 1, town.services)
        steps = distance_map(level.fixtures[0].tile, TerrainGrid(level.ground, content.terrain).cost, 2, 3)
        shops = {name for name in town.services if content.feature[name].premises}
        assert {counter.kind for counter in townsfolk.counters(level)} == shops
        assert {level.fixtures[each.fixture].kind for each in level.placements if each.fixture} == shops
        assert content.site[town.district].populace.landmark in {fixture.kind for fixture in level.fixtures}
        for x, y in (fixture.tile for fixture in level.fixtures):
            assert steps[x - 1 : x + 2, y - 1 : y + 2].min() < FAR
        assert all(steps[each.tile] < FAR for each in level.placements)


def test_no_two_cities_share_a_plan_a_landmark_or_a_crowd(content):
    sites = [content.site[content.town[city].district] for city in CITIES]
    assert len({site.layout for site in sites}) == len({site.populace.landmark for site in sites}) == 5
    crowds = [kind for site in sites for kind in {crowd.creature for crowd in site.populace.crowds}]
    assert len(crowds) == len(set(crowds))


def test_people_work_by_day_drink_in_the_evening_and_sleep_indoors(content):
    visit = Visit(content, hour=10)

    def porters():
        folk = [actor for actor in townsfolk.everyone(visit.ctx) if actor.schedule.routine == "town_labourer"]
        rooms = (room_at(visit.level.rooms, actor.tile) for actor in folk)
        return {routines.duty(visit.ctx, a)[0].at for a in folk}, {room and room.purpose for room in rooms}

    guards = {guard: guard.tile for guard in townsfolk.guards(visit.ctx)}
    visit.wait(8)
    assert porters()[0] == {"round"} and any(guard.tile != tile for guard, tile in guards.items())
    visit.arrive("janus", 20)
    assert {"taproom", "card_room"} & porters()[1]
    visit.arrive("janus", 3)
    assert porters() == ({"bed"}, {"lodging"}) and townsfolk.guards(visit.ctx)


def test_one_command_reaches_an_open_shop(content):
    visit = Visit(content)
    visit.use("armorer")
    assert visit.campaign.stall.endswith("/armorer")


@pytest.mark.parametrize(("choice", "cost", "hour"), [("knock", 10, 2), ("wait", 0, 6)])
def test_a_shut_shop_is_one_more_press_away(content, choice, cost, hour):
    visit = Visit(content, hour=2)
    visit.use("armorer")
    assert "opens at 6:00" in visit.asked.text
    visit.choose(choice)
    assert visit.campaign.stall.endswith("/armorer")
    assert (visit.ctx.hero.credits, visit.ctx.world.hour) == (1000 - cost, hour)


def test_knocking_also_opens_a_service_that_is_a_scene(content):
    visit = Visit(content, hour=20)
    visit.use("bank")
    visit.choose("knock")
    assert content.event[visit.campaign.cast.event].feature == "bank"


def test_a_passer_by_says_something_of_the_town(content):
    visit = Visit(content, "hydra")
    gardener = visit.person("pod_gardener")
    visit.go_up_to(gardener)
    visit.send(do.Talk(gardener.id))
    sayings = content.site["hydra_district"].populace.sayings
    assert any(saying.text in visit.asked.text for saying in sayings if not saying.when)


def test_a_town_gone_dark_is_empty(content):
    visit = Visit(content, "shanty")
    assert townsfolk.everyone(visit.ctx)
    visit.campaign.atlas.places[visit.campaign.inside].dark = True
    visit.arrive("shanty", 23)
    assert not townsfolk.everyone(visit.ctx)
