"""A mark keeps a round, is met on the map, and is killed, taken or lost there."""

import pytest

from game.base.streams import Stream
from game.content.loading import load_content
from game.flow import runner
from game.flow.campaign import narrator, shops
from game.protocol import commands as do
from game.rules.campaign.story import persons, quests, wards
from game.rules.characters import wounds
from game.rules.hunts import drawing, fates, rounds
from game.rules.map import positioning
from game.rules.towns import townsfolk
from game.session.game import Game
from game.state.campaign.hunt import BOLT_HOLE, ROUND, RoundStop
from game.state.characters.actor import ActiveStatus
from game.state.map.local_map import PARTY
from game.state.map.rooms import room_at
from tests.hunt import Hunter

CONTENT = load_content()


def test_a_mark_is_drawn_from_its_stream_alone_with_one_trait_of_each_kind():
    wanted, met = CONTENT.contract["hunt_robber"].mark, set()
    for seed in range(300):
        first, again = (drawing.draw(CONTENT, wanted, "samurai", 2, Stream(seed, "mark")) for _ in range(2))
        assert first == again
        drawn = [CONTENT.mark_trait[name] for name in first.traits]
        assert [trait.kind for trait in drawn] == ["strength", "weakness", "habit", "tie"]
        assert all(set(trait.clashes).isdisjoint(first.traits) for trait in drawn)
        met.update(first.traits)
    assert met == {name for name, trait in CONTENT.mark_trait.items() if trait.kind != "preparation"}
    assert len(met) >= 30


def test_a_board_offers_the_plain_hunt_first_and_never_a_replaced_one():
    hunter = Hunter(CONTENT)

    def hunts():
        boards = (shops._contracts(hunter.ctx, Stream(seed, "board")) for seed in range(6))
        return {task.origin for board in boards for task in board} - {*OTHER_WORK}

    assert hunts() == {"hunt_first"}
    hunter.task.result = "done"
    assert hunts() <= {"hunt_robber", "hunt_deserter"}


OTHER_WORK = [name for name, contract in CONTENT.contract.items() if contract.kind != "hunt"]


def test_the_mark_is_in_bed_at_night_and_away_with_the_escort_at_the_hours_of_the_round():
    hunter = Hunter(CONTENT, "hounds")
    hunter.hunt.round = [
        RoundStop(hour, at) for hour, at in [(6, "well"), (12, "lair"), (30, "well"), (36, "lair")]
    ]
    hunter.go_to("lair", hour=2)
    assert hunter.ctx.has(hunter.mark, "asleep")
    assert hunter.mark.tile == hunter.hunt.lair.bed
    hunter.go_to("lair", hour=8)
    assert not hunter.is_here(hunter.mark)
    assert not hunter.is_here(hunter.crew("lieutenant"))
    assert hunter.is_here(hunter.crew("hound"))
    assert rounds.hours_until(hunter.hunt, "lair", hunter.ctx.world.minutes) == 4


def test_a_mark_in_town_is_in_the_bar_and_is_not_one_of_its_people():
    hunter = Hunter(CONTENT, haunt="bar").go_to("bar", hour=20)
    room = room_at(hunter.level.rooms, hunter.mark.tile)
    assert "drinking" in CONTENT.room[room.purpose].tags
    assert hunter.mark not in townsfolk.everyone(hunter.ctx)


def test_one_who_knows_the_round_sees_the_mark_first_at_the_well():
    hunter = Hunter(CONTENT, haunt="well", known=[ROUND]).go_to("well")
    assert hunter.ctx.fight.objective.mark == hunter.mark.id
    assert hunter.is_here(hunter.crew("lieutenant"))
    assert not hunter.ctx.map.sides[hunter.mark.side].alert


def test_a_mark_who_is_killed_is_paid_for_in_full():
    hunter = Hunter(CONTENT).go_to("lair")
    hunter.pick_fight(hunter.mark)
    hunter.kill_foes()
    hunter.play_on()
    assert (hunter.task.fate, hunter.task.stage) == ("dead", "dead")
    assert "will not be answered" in hunter.hand_in()


def test_a_mark_who_gives_up_follows_unarmed_and_pays_more_for_being_taken_unseen():
    hunter = Hunter(CONTENT).take_alive()
    assert wards.following(hunter.ctx) == [hunter.mark]
    assert hunter.mark.side == PARTY
    assert not any(CONTENT.item[item.kind].attack for item in hunter.mark.items)
    hunter.ctx.world.minutes += 4 * 24 * 60
    assert "Nobody out there" in hunter.hand_in()
    assert hunter.ctx.hero.credits == 1000 + hunter.task.reward * 170 // 100
    assert hunter.campaign.standing[hunter.task.faction] == 2


def bolt(hunter):
    hunter.go_to("lair")
    hunter.pick_fight(hunter.mark)
    positioning.set_down(hunter.ctx, hunter.mark, hunter.hunt.lair.bolt_hole)
    hunter.play_on()


def test_a_mark_who_bolts_returns_as_the_same_person_prepared_for_what_was_used():
    hunter = Hunter(CONTENT)
    hunter.hunt.methods = ["fire", "from_afar", "ranged"]
    hunter.mark.burnt_lf = 1
    bolt(hunter)
    assert (hunter.task.result, hunter.hunt.escapes) == ("failed", 1)
    hunter.stand_at(hunter.task.spots["other"])
    runner.run(hunter.ctx)
    hunter.ctx.world.minutes += 13 * 24 * 60
    hunter.send(do.Rest(1))
    assert "on your trail" in hunter.asked.text
    assert any("remembers burning" in getattr(event, "text", "") for event in hunter.ctx.events)
    hunter.read()
    hunter.send(do.Choose("face_them"))
    assert hunter.ctx.world.actors[hunter.mark.id].burnt_lf == 1
    assert {"furnace_suit", "deflector_belt"} <= {
        item.kind for item in hunter.mark.items if item.place != "pack"
    }
    hunter.kill_foes()
    hunter.play_on()
    assert (hunter.task.result, hunter.task.stage) == (None, "dead")


def test_the_partys_attacks_are_remembered():
    hunter = Hunter(CONTENT, haunt="well", known=[ROUND]).go_to("well")
    hunter.send(do.Choose(next(o.id for o in hunter.asked.options if o.id in ("ambush", "open_fire"))))
    fates.note_attack(hunter.ctx, hunter.ctx.hero, hunter.mark, frozenset(("fire", "surprise", "rifle")))
    assert {"fire", "crept_up"} <= set(hunter.hunt.methods)
    assert fates.preparations(hunter.ctx, hunter.hunt)[0] == "ready_for_fire"


@pytest.mark.parametrize(("known", "objective"), [([], "stop_the_mark"), ([BOLT_HOLE], "take_the_mark")])
def test_a_known_bolt_hole_is_stopped_up(known, objective):
    hunter = Hunter(CONTENT, known=known).go_to("lair")
    hunter.pick_fight(hunter.mark)
    hunter.send(do.EndPhase())
    assert hunter.ctx.fight.objective.kind == objective


@pytest.mark.parametrize("known", [[], [BOLT_HOLE]])
def test_a_mark_who_hears_a_fight_walks_to_the_bolt_hole_unless_it_is_stopped_up(known):
    hunter = Hunter(CONTENT, known=known).go_to("lair")
    lieutenant = hunter.crew("lieutenant")
    hunter.pick_fight(lieutenant)
    hunter.ctx.fight.alarms.append("shout")
    hunter.kill_foes()
    for _ in range(12):
        hunter.play_on()
    assert hunter.hunt.escapes == (0 if known else 1)


def test_a_game_saved_in_a_lair_opens_again(tmp_path):
    hunter = Hunter(CONTENT, "pitfalls", "double", "deaf").go_to("lair")
    hunter.game.save(tmp_path / "lair.wwsave")
    hunter.game.close()
    loaded = Game.load(tmp_path / "lair.wwsave", content=CONTENT)
    assert loaded._ctx.world.campaign.tasks[hunter.task.id].hunt.lair.traps == hunter.hunt.lair.traps
    assert [*loaded._ctx.world.actors[hunter.mark.id].mark_traits] == hunter.hunt.traits
    loaded.close()


def test_raiding_the_lair_while_the_mark_is_out_loses_them():
    hunter = Hunter(CONTENT, "hounds", haunt="well").go_to("lair")
    hunter.pick_fight(hunter.crew("hound"))
    hunter.kill_foes()
    hunter.play_on()
    hunter.send(do.Leave())
    assert (hunter.task.result, hunter.hunt.escapes) == ("failed", 0)


@pytest.mark.parametrize(("die", "result"), [(19, None), (2, "failed")])
def test_lying_in_wait_brings_the_mark_home_or_warns_them_off(die, result):
    hunter = Hunter(CONTENT)
    hunter.hunt.round = [
        RoundStop(0, "well"),
        RoundStop(15, "lair"),
        RoundStop(24, "well"),
        RoundStop(39, "lair"),
    ]
    hunter.go_to("lair")
    narrator.play_stage(hunter.ctx, hunter.task)
    runner.run(hunter.ctx)
    hunter.ctx.hero.skills = {}
    hunter.say("lie_in_wait", dice=(die, ...))
    assert (hunter.ctx.world.hour, hunter.task.result) == (15, result)
    assert hunter.is_here(hunter.mark) == (result is None)


def test_a_mark_who_is_called_out_and_taken_walks_with_the_party_at_once():
    hunter = Hunter(CONTENT).go_to("lair")
    narrator.play_stage(hunter.ctx, hunter.task)
    runner.run(hunter.ctx)
    hunter.say("call_out")
    hunter.kill_foes(spare=[hunter.mark])
    hunter.mark.statuses = [ActiveStatus("surrendered")]
    hunter.play_on()
    assert persons.on_foot(hunter.ctx) == [hunter.mark]


def test_a_prisoner_who_dies_on_the_way_is_still_worth_the_price_of_a_body():
    hunter = Hunter(CONTENT).take_alive()
    wounds.kill(hunter.ctx, hunter.mark)
    hunter.send(do.Leave())
    assert (hunter.task.fate, hunter.task.stage) == ("dead", "dead")


def test_a_hunt_that_was_taken_before_it_was_replaced_still_has_its_scenes():
    hunter = Hunter(CONTENT)
    task = quests.generate_quest(hunter.ctx, "contract", "job_bounty", Stream(1, "old"))
    quests.take_on(hunter.ctx, task)
    hunter.stand_at(task.spots["lead"])
    runner.run(hunter.ctx)
    assert task.hunt is None
    assert hunter.asked.title == "A cold fire"
