"""The campaign's machinery, with the Narrator's own scenes taken out so that only the machinery acts."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.base.distances import FAR
from game.base.errors import Refusal
from game.base.streams import Stream
from game.content.schema.campaign.story import Contract, Event
from game.flow import runner
from game.flow.campaign import battles, narrator
from game.flow.combat import spoils
from game.flow.new_game import open_context
from game.protocol import commands as do
from game.protocol.events import Stopped
from game.protocol.prompts import Acting, Camping, Choice, Over
from game.protocol.setup import Setup
from game.rules import clock
from game.rules.campaign import calendar, facts, levels, travel_routes
from game.rules.campaign.story import persons, quests
from game.rules.characters import wounds
from game.state.campaign.records import SceneCast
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


def give(ctx, command):
    ctx.events = []
    runner.answer(ctx, command)
    runner.run(ctx)
    return ctx.events


def read_on(ctx):
    while isinstance(ctx.prompt, Choice) and ctx.prompt.topic in ("scene", "aftermath"):
        give(ctx, do.Choose(ctx.prompt.options[0].id))


def start(content, seed=1, hero="lara", **setup):
    ctx = open_context(Setup(str(seed), campaign=True, **setup), content)
    give(ctx, do.PickCharacter(hero))
    give(ctx, do.Begin())
    read_on(ctx)
    return ctx


def job(ctx):
    task = quests.generate_quest(ctx, "contract", "job", Stream("1", "job"))
    quests.take_on(ctx, task)
    return task


def stand_at(ctx, kind):
    place = next(p for p in ctx.world.campaign.atlas.places.values() if kind in (p.kind, p.origin))
    ctx.world.campaign.cell = place.cell
    return place


def world_of(ctx):
    atlas = ctx.world.campaign.atlas
    places = [(p.name, p.origin, p.cell, p.danger) for p in atlas.places.values()]
    return atlas.lands.tobytes(), atlas.roads.tobytes(), places, calendar.weather_on(ctx, 9)


def test_a_seed_gives_every_character_the_same_world(calm):
    assert world_of(start(calm, 5, "lara")) == world_of(start(calm, 5, "panzer")) != world_of(start(calm, 6))


def test_no_two_people_in_a_story_share_a_name(calm):
    ctx = start(calm)
    picks = ctx.stream("story")
    people = [persons.make(ctx, picks) for _ in range(150)]
    for name in [*calm.contract] * 30:
        task = quests.generate_quest(ctx, "contract", name, picks)
        people += [persons.in_role(ctx, task, role) for role in task.roles]
    assert len({person.name for person in people}) == len(people) > 200


def test_names_are_used_again_once_they_run_out(calm):
    ctx = start(calm)
    every = [f"{first} {second}" for first in calm.campaign.names for second in calm.campaign.bynames]
    for name in every:
        persons.keep(ctx, persons.roll_up(ctx, None, name))
    assert persons.unused_name(ctx, ctx.stream("story")) in every


def test_a_level_is_the_same_whatever_was_visited_before(calm):
    def mine(*before):
        ctx = start(calm)
        for kind in (*before, "mine"):
            stand_at(ctx, kind)
            give(ctx, do.Enter())
            ground = ctx.map.ground
            give(ctx, do.Leave())
        return ground.terrain.tobytes()

    assert mine() == mine("settlement", "janus")


def assert_every_story_can_be_walked(content, calm, seed):
    ctx = start(calm, seed)
    ctx.content = replace(calm, quest=content.quest)
    campaign = ctx.world.campaign
    cities = [place.cell for place in campaign.atlas.places.values() if place.kind == "city"]
    assert len(cities) == 5
    goals = set(cities)
    for name, quest in content.quest.items():
        task = quests.generate_quest(ctx, "quest", name, Stream(str(seed), name))
        for role, where in quest.places.items():
            place = campaign.atlas.places.get(task.spots[role].place)
            if where.kind not in ("wild", "here"):
                assert {where.kind, where.tag or where.kind} <= facts.tags_of(ctx, place), (name, role)
            goals.add(task.spots[role].cell)
    for goal in goals - {campaign.cell}:
        assert travel_routes.plan(ctx, goal).cells[-1] == goal


@pytest.mark.parametrize("seed", range(2))
def test_every_city_lead_and_goal_can_be_reached(content, calm, seed):
    assert_every_story_can_be_walked(content, calm, seed)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(200))
def test_every_city_lead_and_goal_can_be_reached_on_many_worlds(content, calm, seed):
    assert_every_story_can_be_walked(content, calm, seed)


def test_a_journey_takes_time_and_pays_out_at_its_goal(calm):
    ctx = start(calm)
    task, credits, minutes = job(ctx), ctx.hero.credits, ctx.world.minutes
    task.due = 99
    events = give(ctx, do.Go(task.spots["goal"].cell))
    assert any(isinstance(event, Stopped) for event in events)
    assert ctx.world.minutes > minutes
    assert (task.result, ctx.hero.credits - credits, ctx.hero.xp) == ("done", 500, 5)
    assert ctx.world.campaign.standing == {"janus": 1}


def test_a_contract_lapses_or_can_be_dropped(calm):
    ctx = start(calm)
    lapsing, dropped = job(ctx), job(ctx)
    give(ctx, do.Abandon(dropped.id))
    clock.pass_time(ctx, 3 * DAY)
    assert (lapsing.result, dropped.result) == (None, "dropped")
    clock.pass_time(ctx, DAY)
    assert (lapsing.result, ctx.world.campaign.standing) == ("failed", {"janus": -2})


def test_the_goal_follows_a_story_and_moves_on_with_the_act(content):
    ctx = start(content)
    campaign, look = ctx.world.campaign, Look(ctx)
    with pytest.raises(Refusal, match="No such quest"):
        give(ctx, do.Track(0))
    quests.start(ctx, "arc_to_hydra")
    lead = list(campaign.tasks.values())[-1]
    give(ctx, do.Track(lead.id))
    with facts.using_cast(ctx, quests.cast_of(lead)):
        quests.finish(ctx, lead, "done")
        quests.start(ctx, "arc_hydra")
    assert campaign.tasks[look.campaign().goal.id].origin == "arc_hydra"
    narrator.play(ctx, "arc_third_bearing")
    runner.run(ctx)
    give(ctx, do.Choose("mark_vault"))
    goal = look.campaign().goal
    assert campaign.tasks[goal.id].origin == "arc_vault"
    assert goal.km == look.trek(goal.cell).km


def test_a_patron_whose_town_goes_dark_pays_elsewhere(calm):
    ctx = start(calm)
    campaign = ctx.world.campaign
    home = campaign.cell
    settlements = [place for place in campaign.atlas.places.values() if place.kind == "settlement"]
    tasks = []
    for place in settlements:
        campaign.cell = place.cell
        tasks.append(job(ctx))
        tasks[-1].due = None
    campaign.cell = home
    clock.pass_time(ctx, 30 * DAY)
    assert sum(place.dark for place in settlements) == 2
    assert not any(campaign.atlas.places[task.spots["home"].place].dark for task in tasks)
    assert facts.shortage(ctx) == 20


def test_ikarus_drifts_and_takes_its_visitors_along(calm):
    ctx = start(calm)
    city = stand_at(ctx, "ikarus")
    before = city.cell
    clock.pass_time(ctx, DAY)
    assert ctx.world.campaign.cell == city.cell != before


@pytest.mark.parametrize(
    ("hero", "days"), [("magda_stern", 7), ("lara", 30), ("shantach", 3), ("dv_108", None)]
)
def test_water_lasts_by_what_is_worn(calm, hero, days):
    assert calendar.water_left(start(calm, hero=hero)) == days


def test_thirst_wounds_once_the_water_is_gone(calm):
    ctx = start(calm, hero="shantach")
    stand_at(ctx, "site")
    ctx.world.campaign.dry_days, ctx.die = 3, lambda sides: 1
    clock.pass_time(ctx, DAY - ctx.world.minutes)
    assert ctx.hero.lf == 14 - 2


@pytest.mark.parametrize("kind", ["bunker", "ruined_town", "rat_warren", "mine"])
def test_exploring_ends_says_why_and_finds_everything_in_reach(calm, kind):
    ctx = start(calm)
    stand_at(ctx, kind)
    give(ctx, do.Enter())
    level = levels.current(ctx)
    assert isinstance(ctx.prompt, Acting)
    ctx.world.actors = {actor.id: actor for actor in ctx.party}
    level.fixtures = [f for f in level.fixtures if not f.hidden]
    for _ in range(100):
        try:
            events = give(ctx, do.Explore())
        except Refusal:
            break
        assert events[-1].reason
    assert np.all(level.seen[levels.distances(ctx, level) < FAR])
    assert any(levels.feature_of(ctx, f).role in ("down", "heart") for f in levels.known(level))


def test_a_place_stays_as_it_was_left(calm):
    ctx = start(calm)
    give(ctx, do.Enter())
    rifle = next(item for item in ctx.hero.items if item.kind == "assault_rifle")
    give(ctx, do.Drop(rifle.id))
    give(ctx, do.Leave())
    assert isinstance(ctx.prompt, Camping)
    give(ctx, do.Enter())
    give(ctx, do.Take(rifle.id))
    assert ctx.hero.item(rifle.id).place == "right_hand"


def test_each_counter_does_only_its_own_business(calm):
    ctx = start(calm)
    ctx.hero.xp = 2
    give(ctx, do.Enter())
    counters = {fixture.kind: fixture.id for fixture in levels.current(ctx).fixtures}
    give(ctx, do.Interact(counters["trader"]))
    with pytest.raises(Refusal, match="teacher"):
        give(ctx, do.Improve("skill", "healing"))
    give(ctx, do.Leave())
    give(ctx, do.Interact(counters["trainer"]))
    with pytest.raises(Refusal, match="do not do that"):
        give(ctx, do.Sell(ctx.hero.items[0].id))
    give(ctx, do.Improve("skill", "healing"))
    assert (ctx.hero.skills["healing"], ctx.hero.xp) == (0, 0)


@pytest.mark.parametrize(
    ("lf", "gone", "death_die", "fate"),
    [(0, None, 15, "alive"), (0, None, 2, "dead"), (0, "dead", 15, "dead"), (4, "fled", 15, "at_large")],
)
def test_a_target_has_a_fate_whoever_dealt_with_it(calm, lf, gone, death_die, fate):
    ctx = start(calm)
    task = job(ctx)
    narrator.play(ctx, "duel", SceneCast(task=task.id))
    runner.run(ctx)
    read_on(ctx)
    target = ctx.world.actors[task.roles["target"]]
    target.lf, target.gone, ctx.die = lf, gone, lambda sides: min(sides, death_die)
    give(ctx, do.Choose("fight"))
    give(ctx, do.Choose("go_on"))
    assert (task.fate, ctx.prompt.title) == (fate, "after")


def die_at_a_site(ctx):
    cell = stand_at(ctx, "site").cell
    ctx.hero.credits = 777
    wounds.kill(ctx, ctx.hero)
    runner.run(ctx)
    return cell


def test_a_successor_starts_in_the_same_world_and_can_find_the_body(calm):
    ctx = start(calm)
    world, task = world_of(ctx), job(ctx)
    cell = die_at_a_site(ctx)
    assert isinstance(ctx.prompt, Over)
    for command in (do.StartSuccessor(), do.PickCharacter("dv_108"), do.Begin()):
        give(ctx, command)
    read_on(ctx)
    assert (world_of(ctx), task.result) == (world, "failed")
    credits = ctx.hero.credits
    give(ctx, do.Go(cell))
    assert ctx.hero.credits == credits + 777
    assert "heavy_carapace" in [item.kind for item in ctx.world.journey.spoils]


def test_a_successor_starts_though_an_event_once_dealt_is_gone(calm):
    ctx = start(calm)
    ctx.world.campaign.dealt["since_removed"] = 1
    die_at_a_site(ctx)
    give(ctx, do.StartSuccessor())
    assert "since_removed" not in ctx.world.campaign.dealt


def test_a_character_who_has_died_is_not_listed_for_a_successor(calm):
    ctx = start(calm)
    die_at_a_site(ctx)
    give(ctx, do.StartSuccessor())
    legal = Look(ctx).legal()
    assert do.PickCharacter("khia") in legal and do.PickCharacter("lara") not in legal


def test_a_checkpoint_puts_the_party_back_as_it_left_town(calm):
    ctx = start(calm, checkpoints=True)
    home, credits = ctx.world.campaign.cell, ctx.hero.credits
    die_at_a_site(ctx)
    assert isinstance(ctx.prompt, Camping)
    assert (ctx.world.campaign.cell, ctx.hero.credits, ctx.hero.lf, ctx.world.day) == (
        home,
        credits,
        12,
        3,
    )


def test_gear_restored_by_a_checkpoint_is_not_the_gear_that_was_left_behind(calm):
    ctx = start(calm, hero="dv_108", checkpoints=True)

    def kit():
        hero = ctx.hero
        return [(item.kind, item.place, item.host and hero.item(item.host).kind) for item in hero.items]

    before, ids = kit(), {item.id for item in ctx.hero.items}
    die_at_a_site(ctx)
    assert kit() == before and any(host for *_, host in before)
    assert ids.isdisjoint(item.id for item in ctx.hero.items)


@pytest.mark.parametrize("cleared", [False, True])
def test_a_halt_is_safe_only_in_a_site_with_no_dwellers_left(calm, cleared):
    ctx = start(replace(calm, campaign=calm.campaign.model_copy(update={"halt_percent": 100})))
    stand_at(ctx, "bunker")
    give(ctx, do.Enter())
    if cleared:
        ctx.world.actors = {actor.id: actor for actor in ctx.party}
    give(ctx, do.Halt())
    give(ctx, do.Rest(2))
    assert (ctx.world.map is None) == cleared


def test_a_scene_about_a_disadvantage_is_about_every_one_of_its_family(calm):
    kindred = calm.disadvantage["code_of_honor_samurai"].model_copy(update={"family": "code_of_honor"})
    content = replace(calm, disadvantage=calm.disadvantage | {"code_of_honor_samurai": kindred})
    ctx = start(content, hero="khia")
    assert facts.find_disadvantage(ctx, ctx.hero, "code_of_honor") == "code_of_honor_samurai"
    assert facts.find_disadvantage(ctx, ctx.hero, "code_of_honor_wastelander") is None


def test_a_pregenerated_character_lives_once(calm):
    ctx = start(calm)
    die_at_a_site(ctx)
    give(ctx, do.StartSuccessor())
    with pytest.raises(Refusal, match="has died in this world"):
        give(ctx, do.PickCharacter("lara"))


def test_the_robbed_draw_what_they_have_left(calm):
    ctx = start(calm, hero="magda_stern")
    spoils.rob_party(ctx, calm.faction["skavengers"])
    assert [item.kind for item in ctx.hero.items if item.place == "right_hand"] == ["blaster_pistol"]


def test_the_same_encounter_is_not_dealt_twice_running(calm):
    ctx = start(calm)
    met = [battles.random_encounter(ctx).encounter for _ in range(30)]
    assert all(a != b for a, b in pairwise(met))


def test_hunters_take_the_beaten_in_instead_of_robbing_them(content, calm):
    taken = {name: event for name, event in content.event.items() if name.startswith("taken_")}
    ctx = start(replace(calm, event=calm.event | taken))
    stand_at(ctx, "site")
    credits = ctx.hero.credits
    ctx.push(BattleStep(SceneCast(), ["guild_hunter"], [], False, "foes", True, None, None))
    runner.run(ctx)
    ctx.hero.disadvantages = []
    give(ctx, do.Choose("give_up"))
    give(ctx, do.Choose("go_on"))
    give(ctx, do.Choose("go_on"))
    assert (facts.here(ctx).origin, ctx.hero.credits) == ("janus", credits)
    assert ctx.prompt.title == "The Guild's cells"
