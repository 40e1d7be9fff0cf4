"""The story's people are actors: they keep their wounds, follow the party and agree with the place."""

from dataclasses import replace

import pytest

from game.base.geometry import span
from game.base.streams import Stream
from game.content.schema.campaign.story import Contract, Event
from game.flow import runner
from game.flow.campaign import enter_leave, narrator
from game.protocol import commands as do
from game.rules import clock
from game.rules.campaign import facts, levels
from game.rules.campaign.story import naming, persons, quests, wards
from game.rules.combat import end_rules
from game.rules.effects.modifiers import max_lf
from game.rules.map.pathfinding import free_tile
from game.saves import codec
from game.state.campaign.records import SceneCast, Spot
from game.state.characters.actor import ItemInstance
from game.state.map.local_map import PARTY
from game.state.steps import BattleStep
from game.view.campaign.builders import campaign_view
from tests import premises
from tests.flow.campaign.test_campaign import JOB, give, read_on, start

OWN = {**JOB, "own": ["asked", "friend"]}
ASK = {
    "do": [
        {"verb": "flag", "name": "asked"},
        {"verb": "remember", "role": "friend", "note": "Met."},
        {"verb": "credits", "amount": 1, "when": [{"flag": "asked", "at_least": 2}]},
    ]
}


@pytest.fixture(scope="module")
def begun(content):
    events = {name: event for name, event in content.event.items() if event.on == "called"}
    events["ask"] = Event.model_validate({"name": "Ask", "text": "So.", **ASK})
    contracts = {**content.contract, "own": Contract.model_validate(OWN)}
    ctx = start(replace(content, event=events, contract=contracts), hero="magda_stern")
    if levels.current(ctx):
        give(ctx, do.Leave())
    ctx.world.campaign.tasks.clear()
    return ctx


@pytest.fixture
def ctx(begun):
    return premises.copy_of(begun)


def take(ctx, name, stage=None, seed="1"):
    task = quests.generate_quest(ctx, "contract", name, Stream(seed, name))
    quests.take_on(ctx, task)
    if stage:
        quests.advance(ctx, task, stage)
    task.prompted = True
    return task


def play(ctx, name, task=None):
    narrator.play(ctx, name, quests.cast_of(task) if task else None)
    runner.run(ctx)


def fight(ctx, task=None, foes=(), target=False):
    cast = quests.cast_of(task) if task else SceneCast()
    ctx.push(BattleStep(cast, list(foes), [], target, "both", True, None, None))
    runner.run(ctx)


def win(ctx):
    for foe in end_rules.foes(ctx):
        if not foe.gone:
            foe.lf, foe.gone = 0, "dead"
    give(ctx, do.Choose("fight"))
    read_on(ctx)


def go_to_heart(ctx, task):
    """Opens the deepest level of the task's site, with nobody living there, and returns its heart."""
    campaign = ctx.world.campaign
    place = campaign.atlas.places[task.spots["goal"].place]
    campaign.cell = place.cell
    runner.answer(ctx, do.Enter())
    while True:
        level = levels.current(ctx)
        level.placements = []
        level.fixtures = [f for f in level.fixtures if levels.feature_of(ctx, f).role != "trap"]
        if hearts := [f for f in level.fixtures if levels.feature_of(ctx, f).role == "heart"]:
            level.seen |= 1
            runner.run(ctx)
            return hearts[0]
        enter_leave.go_to_level(ctx, place, campaign.depth + 1, "up")


def test_a_target_who_fled_wounded_comes_back_with_the_wound_and_heals_in_time(ctx):
    task = take(ctx, "own")
    fight(ctx, task, target=True)
    target = ctx.world.actors[task.roles["target"]]
    was = target.name, target.face, list(target.items)
    target.lf, target.gone = 1, "fled"
    win(ctx)
    assert target.id not in ctx.world.actors

    ctx = premises.copy_of(ctx)
    task, later = ctx.world.campaign.tasks[task.id], premises.copy_of(ctx)
    fight(ctx, task, target=True)
    (again,) = end_rules.foes(ctx)
    assert (again.id, again.lf, again.name, again.face, again.items) == (target.id, 1, *was)

    later.world.minutes += 20 * 24 * clock.HOUR
    healed = persons.find(later, target.id)
    assert persons.lf_now(later, healed) == max_lf(later, healed)


def test_making_a_person_rolls_none_of_the_games_dice(ctx):
    before = dict(ctx.world.streams)
    persons.make(ctx, Stream("1", "names"), "skavenger_boss")
    assert ctx.world.streams == before


def test_people_offstage_are_not_encoded_again_until_one_changes(ctx, monkeypatch):
    person, coder = persons.make(ctx, Stream("1", "names")), codec.WorldCodec()
    first, encoded, section = coder.encode(ctx.world), [], codec._section
    monkeypatch.setattr(
        codec, "_section", lambda record, *last: encoded.append(record) or section(record, *last)
    )
    campaign_view(ctx)
    assert coder.encode(ctx.world) == first
    assert not any(record is ctx.world.campaign.offstage for record in encoded)
    person.lf = 3
    persons.keep(ctx, person)
    assert codec.decode_world(*coder.encode(ctx.world)).campaign.offstage[person.id].actor.lf == 3


def test_those_to_whom_nothing_refers_are_dropped(ctx):
    passer_by, task = persons.make(ctx, Stream("1", "names")), take(ctx, "own")
    quests.finish(ctx, task, "done")
    assert persons.find(ctx, passer_by.id) is None
    assert persons.in_role(ctx, task, "target").name in quests.title(ctx, task)


def test_two_copies_of_a_contract_keep_their_own_flags_and_roles(ctx):
    first, second, credits = take(ctx, "own"), take(ctx, "own", seed="2"), ctx.hero.credits
    for task in (first, second):
        play(ctx, "ask", task)
        read_on(ctx)
    assert ctx.hero.credits == credits
    patrons = [persons.in_role(ctx, task, "patron").name for task in (first, second)]
    assert [person.name for person in campaign_view(ctx).people] == patrons
    play(ctx, "ask", first)
    assert ctx.hero.credits == credits + 1


def test_a_patron_has_one_face_on_the_contract_in_the_scene_and_in_the_journal(ctx):
    task = take(ctx, "job_surveyor", "claim")
    (on_card,) = campaign_view(ctx).quests[0].people
    play(ctx, "job_paid", task)
    in_scene = campaign_view(ctx).pictured
    give(ctx, do.Choose("take_three_quarters"))
    (in_journal,) = campaign_view(ctx).people
    assert len({(each.name, each.art, each.face) for each in (on_card, in_scene, in_journal)}) == 1
    assert campaign_view(ctx).wards == ()


def test_a_captive_waits_at_the_heart_is_freed_follows_and_is_handed_over(ctx):
    task = take(ctx, "job_digger", "dig")
    heart = go_to_heart(ctx, task)
    digger, way_in = ctx.world.actors[task.roles["target"]], ctx.hero.tile
    assert span(digger.tile, heart.tile) < 3
    assert digger.status("captive")
    assert digger.side != PARTY

    ctx.hero.tile = free_tile(ctx, heart.tile)
    give(ctx, do.EndPhase())
    assert ctx.shown(digger)
    give(ctx, do.Interact(heart.id))
    give(ctx, do.Choose("dig_out_floor"))
    read_on(ctx)
    assert (digger.side, digger.status("captive")) == (PARTY, None)
    levels.current(ctx).fixtures = []
    give(ctx, do.Move(way_in))
    assert span(digger.tile, ctx.hero.tile) < 4 < span(digger.tile, heart.tile)

    give(ctx, do.Leave())
    assert [ward.who.name for ward in campaign_view(ctx).wards] == [digger.name]
    play(ctx, "job_paid", task)
    give(ctx, do.Choose("take_money"))
    assert (task.result, wards.following(ctx)) == ("done", [])


def test_a_hostage_is_on_the_field_and_is_no_foe(ctx):
    task = take(ctx, "job_ransom")
    fight(ctx, task, target=True)
    boy = ctx.world.actors[task.roles["ward"]]
    assert boy.status("captive")
    assert boy not in end_rules.foes(ctx)
    assert ctx.shown(boy) == ctx.grid.clear(ctx.hero.tile, boy.tile)
    win(ctx)
    quests.advance(ctx, task, "claim")
    assert wards.following(ctx) == [boy]
    assert not boy.statuses


@pytest.mark.parametrize(
    ("name", "stage", "after"), [("job_surveyor", "claim", "failed"), ("job_digger", "claim", "half")]
)
def test_a_ward_stands_on_the_field_keeps_a_wound_and_can_die(ctx, name, stage, after):
    task = take(ctx, name, stage)
    ctx.world.campaign.cell = task.spots["goal"].cell
    (ward,) = wards.following(ctx)
    fight(ctx, foes=["king_rat"])
    assert ctx.world.actors[ward.id] is ward
    assert span(ward.tile, ctx.hero.tile) < 6
    ward.lf = 4
    win(ctx)
    assert campaign_view(ctx).wards[0].lf == 4

    fight(ctx, foes=["king_rat"])
    ward.lf, ward.gone = 0, "dead"
    win(ctx)
    assert (task.result or task.stage, wards.following(ctx)) == (after, [])


def test_a_ward_does_not_fight_on_alone(ctx):
    take(ctx, "job_surveyor")
    fight(ctx, foes=["king_rat"])
    ctx.hero.lf = 0
    assert end_rules.outcome(ctx) == "defeated"


def test_nobody_has_been_hiding_in_a_site_that_the_party_has_searched(ctx):
    quests.start(ctx, "arc_surveyor")
    (task,) = quests.under_way(ctx)
    task.prompted, searched = True, task.spots["goal"]
    go_to_heart(ctx, task)
    give(ctx, do.Leave())
    quests.advance(ctx, task, "hide")
    assert task.spots["goal"] != searched
    assert all(take(ctx, "job_digger", seed=str(n)).spots["goal"] != searched for n in range(4))


def test_directions_name_only_places_that_are_on_the_chart(ctx):
    places = ctx.world.campaign.atlas.places.values()
    hidden = next(place for place in places if place.kind == "settlement" and not place.orbit)
    hidden.known = False
    assert hidden.name not in naming.spot_name(ctx, Spot((hidden.cell[0] + 1, hidden.cell[1])))
    for name in ctx.content.contract:
        for place in places:
            place.known = place.kind == "city" or place is facts.here(ctx)
        task = quests.generate_quest(ctx, "contract", name, Stream("1", name))
        told = naming.fill(ctx, quests.quest_of(ctx, task).text, task) + quests.goal(ctx, task)
        for role in task.roles:  # a person can share a name with a place
            told = told.replace(persons.in_role(ctx, task, role).name, "")
        assert not [place.name for place in places if not place.known and place.name in told]


def test_a_scene_in_a_room_is_pictured_indoors(ctx):
    task = take(ctx, "job_surveyor")
    play(ctx, "job_surveyor_road", task)
    assert not campaign_view(ctx).indoors
    play(ctx, "job_paid", task)
    assert campaign_view(ctx).indoors


def test_smoking_them_out_uses_up_a_smoke_grenade(ctx):
    task = take(ctx, "own")
    gear_without_smoke = [item for item in ctx.hero.items if item.kind != "smoke_grenade"]
    ctx.hero.items = [*gear_without_smoke, ItemInstance(ctx.world.new_id(), "smoke_grenade")]
    play(ctx, "job_well_rats", task)
    give(ctx, do.Choose("smoke_grenade"))
    assert ctx.hero.items == gear_without_smoke


def test_a_named_character_is_one_actor_with_the_face_that_the_content_gives(ctx):
    play(ctx, "arc_drawer")
    first, actor = campaign_view(ctx).pictured, ctx.world.campaign.cast.shown
    play(ctx, "succession")
    assert (campaign_view(ctx).pictured, ctx.world.campaign.cast.shown) == (first, actor)
    assert (first.name, first.face) == ("Guildmistress Orsk", ctx.content.campaign.characters["orsk"].face)


@pytest.mark.parametrize("woman", [True, False])
def test_a_name_and_a_face_agree(ctx, woman):
    for _ in range(10):
        person = persons.make(ctx, ctx.stream("story"), woman=woman)
        assert (
            (person.name.split()[0] in ctx.content.campaign.womens_names) == (person.face % 2 == 1) == woman
        )


def test_someone_on_a_closed_level_is_found_and_can_be_fetched_from_it(ctx):
    go_to_heart(ctx, take(ctx, "job_digger"))
    guard = premises.settle(ctx, "levy_trooper", ctx.hero.tile, asleep=True)
    persons.give_name(ctx, guard, ctx.stream("story"))
    enter_leave.close(ctx)
    ctx = premises.copy_of(ctx)
    found = persons.find(ctx, guard.id)
    assert (found.name, found.face) == (guard.name, guard.face)
    persons.bring_on(ctx, found)
    assert found not in levels.current(ctx).people
