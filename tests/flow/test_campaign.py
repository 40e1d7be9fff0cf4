"""The campaign's machinery, with the Narrator's own scenes taken out so that only the machinery acts."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.base.distances import FAR
from game.base.errors import Refusal
from game.base.streams import Stream
from game.content.schema.story import Contract, Event
from game.flow import runner, spoils
from game.flow.campaign import battles, narrator
from game.flow.opening import open_table
from game.protocol import commands as do
from game.protocol.events import Stopped
from game.protocol.prompts import Acting, Camping, Choice, Over
from game.protocol.setup import Setup
from game.rules import clock, wounds
from game.rules.campaign import calendar, facts, levels, naming, quests, trekking
from game.state.campaign import Cast, Person
from game.state.steps import BattleStep
from game.view.look import Look

DAY = 24 * clock.HOUR
JOB = {
    "name": "Fetch {target}",
    "kind": "hunt",
    "places": {"goal": {"kind": "site"}},
    "targets": [["skavenger_raider"]],
    "reward": 500,
    "xp": 5,
    "days": 3,
    "stages": {"only": {"goal": "Go to {goal}.", "at": "goal", "event": "paid"}},
}
SCENES = {
    "paid": {"do": [{"verb": "finish"}]},
    "duel": {"do": [{"verb": "fight", "target": True, "won": "after", "otherwise": "after"}]},
    "after": {},
    "opening": {},
    "succession": {},
}


@pytest.fixture(scope="module")
def calm(content):
    events = {
        name: Event.model_validate({"name": name, "text": "So.", **body}) for name, body in SCENES.items()
    }
    return replace(
        content,
        event=events,
        contract={"job": Contract.model_validate(JOB)},
        land={name: land.model_copy(update={"peril": 0}) for name, land in content.land.items()},
        campaign=content.campaign.model_copy(update={"threads": {}, "raid_percent": 0}),
    )


def give(table, command):
    table.events = []
    runner.answer(table, command)
    runner.run(table)
    return table.events


def read_on(table):
    while isinstance(table.world.prompt, Choice) and table.world.prompt.topic in ("scene", "aftermath"):
        give(table, do.Choose(table.world.prompt.options[0].id))


def start(content, seed=1, hero="lara", **setup):
    table = open_table(Setup(str(seed), campaign=True, **setup), content)
    give(table, do.PickCharacter(hero))
    give(table, do.Begin())
    read_on(table)
    return table


def job(table):
    task = quests.draw_up(table, "contract", "job", Stream("1", "job"))
    quests.take_on(table, task)
    return task


def stand_at(table, kind):
    place = next(p for p in table.world.saga.atlas.places.values() if kind in (p.kind, p.origin))
    table.world.saga.cell = place.cell
    return place


def world_of(table):
    atlas = table.world.saga.atlas
    places = [(p.name, p.origin, p.cell, p.danger) for p in atlas.places.values()]
    return atlas.lands.tobytes(), atlas.roads.tobytes(), places, calendar.weather_on(table, 9)


def test_a_seed_gives_every_character_the_same_world(calm):
    assert world_of(start(calm, 5, "lara")) == world_of(start(calm, 5, "panzer")) != world_of(start(calm, 6))


def test_no_two_people_in_a_story_share_a_name(calm):
    table = start(calm)
    saga, picks, posted = table.world.saga, table.stream("story"), []
    for role in range(150):
        saga.people[str(role)] = Person(naming.stranger(table, picks), "")
    for name in [*calm.contract] * 30:
        quests.take_on(table, quests.draw_up(table, "contract", name, picks, *posted))
        posted.append(quests.draw_up(table, "contract", name, picks, *posted))
    names = [person.name for person in saga.people.values()]
    names += [name for task in (*saga.tasks.values(), *posted) for name in (task.patron, task.target)]
    assert len(set(names)) == len(names) > 250


def test_names_are_used_again_once_they_run_out(calm):
    table = start(calm)
    every = [f"{first} {second}" for first in calm.campaign.names for second in calm.campaign.bynames]
    assert naming.stranger(table, table.stream("story"), *every) in every


def test_a_level_is_the_same_whatever_was_visited_before(calm):
    def mine(*before):
        table = start(calm)
        for kind in (*before, "mine"):
            stand_at(table, kind)
            give(table, do.Enter())
            ground = table.fight.ground
            give(table, do.Leave())
        return ground.terrain.tobytes()

    assert mine() == mine("settlement", "janus")


def assert_every_story_can_be_walked(content, calm, seed):
    table = start(calm, seed)
    table.content = replace(calm, quest=content.quest)
    saga = table.world.saga
    cities = [place.cell for place in saga.atlas.places.values() if place.kind == "city"]
    assert len(cities) == 5
    goals = set(cities)
    for name, quest in content.quest.items():
        task = quests.draw_up(table, "quest", name, Stream(str(seed), name))
        for role, where in quest.places.items():
            place = saga.atlas.places.get(task.spots[role].place)
            if where.kind not in ("wild", "here"):
                assert {where.kind, where.tag or where.kind} <= facts.tags_of(table, place), (name, role)
            goals.add(task.spots[role].cell)
    for goal in goals - {saga.cell}:
        assert trekking.plan(table, goal).cells[-1] == goal


@pytest.mark.parametrize("seed", range(2))
def test_every_city_lead_and_goal_can_be_reached(content, calm, seed):
    assert_every_story_can_be_walked(content, calm, seed)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(200))
def test_every_city_lead_and_goal_can_be_reached_on_many_worlds(content, calm, seed):
    assert_every_story_can_be_walked(content, calm, seed)


def test_a_journey_takes_time_and_pays_out_at_its_goal(calm):
    table = start(calm)
    task, credits, minutes = job(table), table.hero.credits, table.world.minutes
    task.due = 99
    events = give(table, do.Go(task.spots["goal"].cell))
    assert any(isinstance(event, Stopped) for event in events)
    assert table.world.minutes > minutes
    assert (task.result, table.hero.credits - credits, table.hero.xp) == ("done", 500, 5)
    assert table.world.saga.standing == {"janus": 1}


def test_a_contract_lapses_or_can_be_dropped(calm):
    table = start(calm)
    lapsing, dropped = job(table), job(table)
    give(table, do.Abandon(dropped.id))
    clock.pass_time(table, 3 * DAY)
    assert (lapsing.result, dropped.result) == (None, "dropped")
    clock.pass_time(table, DAY)
    assert (lapsing.result, table.world.saga.standing) == ("failed", {"janus": -2})


def test_the_goal_follows_a_story_and_moves_on_with_the_act(content):
    table = start(content)
    saga, look = table.world.saga, Look(table)
    with pytest.raises(Refusal, match="No such quest"):
        give(table, do.Track(0))
    quests.start(table, "arc_to_hydra")
    lead = list(saga.tasks.values())[-1]
    give(table, do.Track(lead.id))
    with facts.about(table, quests.cast_of(lead)):
        quests.finish(table, lead, "done")
        quests.start(table, "arc_hydra")
    assert saga.tasks[look.campaign().goal.id].origin == "arc_hydra"
    narrator.play(table, "arc_third_bearing")
    runner.run(table)
    give(table, do.Choose("0"))
    goal = look.campaign().goal
    assert saga.tasks[goal.id].origin == "arc_vault"
    assert goal.km == look.trek(goal.cell).km


def test_a_patron_whose_town_goes_dark_pays_elsewhere(calm):
    table = start(calm)
    saga = table.world.saga
    home = saga.cell
    settlements = [place for place in saga.atlas.places.values() if place.kind == "settlement"]
    tasks = []
    for place in settlements:
        saga.cell = place.cell
        tasks.append(job(table))
        tasks[-1].due = None
    saga.cell = home
    clock.pass_time(table, 30 * DAY)
    assert sum(place.dark for place in settlements) == 2
    assert not any(saga.atlas.places[task.spots["home"].place].dark for task in tasks)
    assert facts.shortage(table) == 20


def test_ikarus_drifts_and_takes_its_visitors_along(calm):
    table = start(calm)
    city = stand_at(table, "ikarus")
    before = city.cell
    clock.pass_time(table, DAY)
    assert table.world.saga.cell == city.cell != before


@pytest.mark.parametrize(
    ("hero", "days"), [("magda_stern", 7), ("lara", 30), ("shantach", 3), ("dv_108", None)]
)
def test_water_lasts_by_what_is_worn(calm, hero, days):
    assert calendar.water_left(start(calm, hero=hero)) == days


def test_thirst_wounds_once_the_water_is_gone(calm):
    table = start(calm, hero="shantach")
    stand_at(table, "site")
    table.world.saga.dry_days, table.die = 3, lambda sides: 1
    clock.pass_time(table, DAY - table.world.minutes)
    assert table.hero.lf == 14 - 2


@pytest.mark.parametrize("kind", ["bunker", "ruined_town", "rat_warren", "mine"])
def test_exploring_ends_says_why_and_finds_everything_in_reach(calm, kind):
    table = start(calm)
    stand_at(table, kind)
    give(table, do.Enter())
    level = levels.current(table)
    assert isinstance(table.world.prompt, Acting)
    level.dens, level.fixtures = [], [f for f in level.fixtures if not f.hidden]
    for _ in range(100):
        try:
            events = give(table, do.Explore())
        except Refusal:
            break
        assert events[-1].reason
    assert np.all(level.seen[levels.distances(table, level) < FAR])
    assert any(levels.feature_of(table, f).role in ("down", "heart") for f in levels.known(level))


def test_a_place_stays_as_it_was_left(calm):
    table = start(calm)
    give(table, do.Enter())
    rifle = next(item for item in table.hero.items if item.kind == "assault_rifle")
    give(table, do.Drop(rifle.id))
    give(table, do.Leave())
    assert isinstance(table.world.prompt, Camping)
    give(table, do.Enter())
    give(table, do.Take(rifle.id))
    assert table.hero.item(rifle.id).place == "right_hand"


def test_each_counter_does_only_its_own_business(calm):
    table = start(calm)
    table.hero.xp = 2
    give(table, do.Enter())
    counters = {fixture.kind: fixture.id for fixture in levels.current(table).fixtures}
    give(table, do.Interact(counters["trader"]))
    with pytest.raises(Refusal, match="teacher"):
        give(table, do.Improve("skill", "healing"))
    give(table, do.Leave())
    give(table, do.Interact(counters["trainer"]))
    with pytest.raises(Refusal, match="do not do that"):
        give(table, do.Sell(table.hero.items[0].id))
    give(table, do.Improve("skill", "healing"))
    assert (table.hero.skills["healing"], table.hero.xp) == (0, 0)


@pytest.mark.parametrize(
    ("lf", "gone", "death_die", "fate"),
    [(0, None, 15, "alive"), (0, None, 2, "dead"), (0, "dead", 15, "dead"), (4, "fled", 15, "at_large")],
)
def test_a_target_has_a_fate_whoever_dealt_with_it(calm, lf, gone, death_die, fate):
    table = start(calm)
    task = job(table)
    narrator.play(table, "duel", Cast(task=task.id))
    runner.run(table)
    read_on(table)
    target = next(actor for actor in table.world.actors.values() if actor.name == task.target)
    target.lf, target.gone, table.die = lf, gone, lambda sides: min(sides, death_die)
    give(table, do.Choose("fight"))
    give(table, do.Choose("go_on"))
    assert (task.fate, table.world.prompt.title) == (fate, "after")


def die_at_a_site(table):
    cell = stand_at(table, "site").cell
    table.hero.credits = 777
    wounds.kill(table, table.hero)
    runner.run(table)
    return cell


def test_a_successor_starts_in_the_same_world_and_can_find_the_body(calm):
    table = start(calm)
    world, task = world_of(table), job(table)
    cell = die_at_a_site(table)
    assert isinstance(table.world.prompt, Over)
    for command in (do.StartSuccessor(), do.PickCharacter("dv_108"), do.Begin()):
        give(table, command)
    read_on(table)
    assert (world_of(table), task.result) == (world, "failed")
    credits = table.hero.credits
    give(table, do.Go(cell))
    assert table.hero.credits == credits + 777
    assert "heavy_carapace" in [item.kind for item in table.world.journey.spoils]


def test_a_successor_starts_though_an_event_once_dealt_is_gone(calm):
    table = start(calm)
    table.world.saga.dealt["since_removed"] = 1
    die_at_a_site(table)
    give(table, do.StartSuccessor())
    assert "since_removed" not in table.world.saga.dealt


def test_a_character_who_has_died_is_not_listed_for_a_successor(calm):
    table = start(calm)
    die_at_a_site(table)
    give(table, do.StartSuccessor())
    legal = Look(table).legal()
    assert do.PickCharacter("khia") in legal and do.PickCharacter("lara") not in legal


def test_a_checkpoint_puts_the_party_back_as_it_left_town(calm):
    table = start(calm, checkpoints=True)
    home, credits = table.world.saga.cell, table.hero.credits
    die_at_a_site(table)
    assert isinstance(table.world.prompt, Camping)
    assert (table.world.saga.cell, table.hero.credits, table.hero.lf, table.world.day) == (
        home,
        credits,
        12,
        3,
    )


def test_gear_restored_by_a_checkpoint_is_not_the_gear_that_was_left_behind(calm):
    table = start(calm, hero="dv_108", checkpoints=True)

    def kit():
        hero = table.hero
        return [(item.kind, item.place, item.host and hero.item(item.host).kind) for item in hero.items]

    before, ids = kit(), {item.id for item in table.hero.items}
    die_at_a_site(table)
    assert kit() == before and any(host for *_, host in before)
    assert ids.isdisjoint(item.id for item in table.hero.items)


@pytest.mark.parametrize("cleared", [False, True])
def test_a_halt_is_safe_only_in_a_site_with_no_dwellers_left(calm, cleared):
    table = start(replace(calm, campaign=calm.campaign.model_copy(update={"halt_percent": 100})))
    stand_at(table, "bunker")
    give(table, do.Enter())
    if cleared:
        levels.current(table).dens = []
    give(table, do.Halt())
    give(table, do.Rest(2))
    assert (table.world.fight is None) == cleared


def test_a_scene_about_a_disadvantage_is_about_every_one_of_its_family(calm):
    kindred = calm.disadvantage["code_of_honor_samurai"].model_copy(update={"family": "code_of_honor"})
    content = replace(calm, disadvantage=calm.disadvantage | {"code_of_honor_samurai": kindred})
    table = start(content, hero="khia")
    assert facts.flaw(table, table.hero, "code_of_honor") == "code_of_honor_samurai"
    assert facts.flaw(table, table.hero, "code_of_honor_wastelander") is None


def test_a_pregenerated_character_lives_once(calm):
    table = start(calm)
    die_at_a_site(table)
    give(table, do.StartSuccessor())
    with pytest.raises(Refusal, match="has died in this world"):
        give(table, do.PickCharacter("lara"))


def test_the_robbed_draw_what_they_have_left(calm):
    table = start(calm, hero="magda_stern")
    spoils.forfeit(table, calm.faction["skavengers"])
    assert [item.kind for item in table.hero.items if item.place == "right_hand"] == ["blaster_pistol"]


def test_the_same_encounter_is_not_dealt_twice_running(calm):
    table = start(calm)
    met = [battles.chance_route(table).encounter for _ in range(30)]
    assert all(a != b for a, b in pairwise(met))


def test_hunters_take_the_beaten_in_instead_of_robbing_them(content, calm):
    taken = {name: event for name, event in content.event.items() if name.startswith("taken_")}
    table = start(replace(calm, event=calm.event | taken))
    stand_at(table, "site")
    credits = table.hero.credits
    table.push(BattleStep(Cast(), ["guild_hunter"], [], False, "foes", True, None, None))
    runner.run(table)
    table.hero.disadvantages = []
    give(table, do.Choose("give_up"))
    give(table, do.Choose("go_on"))
    give(table, do.Choose("go_on"))
    assert (facts.here(table).origin, table.hero.credits) == ("janus", credits)
    assert table.world.prompt.title == "The Guild's cells"
