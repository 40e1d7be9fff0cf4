"""Doors, locks and crates are worked on the map, in a small prompt, with time and noise."""

import pytest

from game.base.errors import Refusal
from game.flow import questions
from game.protocol import commands as do
from game.protocol.events import Noted, Stopped
from game.protocol.prompts import Acting
from game.rules.items import gear
from game.rules.machines import keys
from game.rules.stealth import alertness
from game.state.characters.actor import ItemInstance
from tests import premises
from tests.flow.campaign.test_campaign import give
from tests.flow.campaign.workshop import BESIDE, Workshop
from tests.scene import every


@pytest.fixture
def shop(content):
    return Workshop(content)


def carry(shop, item):
    gear.add(shop.ctx, shop.ctx.hero, ItemInstance(shop.ctx.world.new_id(), item))


def test_a_lock_asks_beside_itself_and_a_saved_game_asks_the_same(shop):
    ways = shop.open(shop.put("locked_door"))
    assert shop.ctx.prompt.at == BESIDE
    assert (ways["put_shoulder"].seconds, ways["put_shoulder"].noise) == (3, 30)
    assert "leaves" in ways["leave_it"].stakes and "use_key" not in ways
    assert questions.current(premises.copy_of(shop.ctx)) == shop.ctx.prompt


def test_a_way_takes_the_time_shown_and_ends_in_a_caption(shop):
    door, before = shop.put("locked_door"), shop.ctx.map.round
    events = shop.work(door, "file_through_bolt")
    assert shop.ctx.map.round - before == 100
    assert [note.deed for note in every(events, Noted) if note.tile == BESIDE] == ["worked"]
    assert shop.terrain(BESIDE) == "door" and isinstance(shop.ctx.prompt, Acting)


@pytest.mark.parametrize(("way", "heard"), [("put_shoulder", True), ("draw_hinge_pins", False)])
def test_noise_stirs_those_in_earshot_and_conjures_nobody(shop, way, heard):
    sleeper = premises.settle(shop.ctx, "skavenger_raider", (11, 6), asleep=True)
    shop.wait(1)
    shop.work(shop.put("locked_door", (5, 6)), way)
    assert (sleeper.alertness != "unwary") == heard
    assert len(shop.ctx.world.actors) == len(shop.ctx.party) + 1


def test_work_is_broken_off_when_someone_comes_and_taken_up_where_it_stopped(shop):
    shop.partition()
    door = shop.put("locked_door", (5, 6))
    guard = premises.settle(shop.ctx, "skavenger_raider", (26, 6))
    guard.errand = (3, 3)
    shop.wait(1)
    assert every(shop.work(door, "file_through_bolt"), Stopped)
    assert not door.spent and 0 < door.toil["file_through_bolt"] < 100


def test_work_that_is_done_is_taken_off_the_time(shop):
    door = shop.put("locked_door")
    door.toil = {"file_through_bolt": 90}
    assert shop.open(door)["file_through_bolt"].seconds == 30


def test_a_way_that_has_one_try_is_gone_once_it_fails(shop):
    shop.ctx.hero.skills = shop.ctx.hero.skills | {"security_systems": 1}
    door = shop.put("locked_door")
    shop.work(door, "pick_lock", die=1)
    assert "pick_lock" not in shop.open(door)


def test_a_crate_with_one_answer_asks_nothing_and_no_text_comes_twice(shop):
    texts = []
    for _ in range(7):
        crate = shop.put("footlocker")
        events = give(shop.ctx, do.Interact(crate.id))
        if isinstance(shop.ctx.prompt, Acting):
            assert crate.spent
            texts += [note.text for note in every(events, Noted) if note.tile]
        else:
            texts.append(shop.ctx.prompt.text)
            give(shop.ctx, do.Choose(shop.ctx.prompt.options[-1].id))
    told = [text for text in texts if text not in ("", "Footlocker.")]
    assert len(told) == len(set(told)) == 5
    assert any(crate.spent for crate in shop.level.fixtures)


def test_walking_away_cannot_deal_a_better_scene(shop):
    corpse, dealt = shop.put("corpse"), set()
    for _ in range(6):
        shop.work(corpse, "leave_it")
        dealt.add(corpse.event)
    assert len(dealt) == 1


def test_the_nearest_guard_has_the_key_and_it_opens_one_lock(shop):
    door = shop.put("locked_door")
    people = [
        premises.settle(shop.ctx, *each)
        for each in [("sentry_gun", (9, 6)), ("skavenger_raider", (12, 6)), ("skavenger_raider", (20, 6))]
    ]
    keys.hand_out(shop.ctx, shop.level, people)
    assert [any(item.kind == "guard_key" for item in each.items) for each in people] == [False, True, False]
    premises.clear_out(shop.ctx)
    carry(shop, "guard_key")
    shop.work(door, "use_key")
    assert door.spent and all(item.kind != "guard_key" for item in shop.ctx.hero.items)


def test_a_plain_door_is_propped_shut_and_wedged_through_the_same_prompt(shop):
    shop.partition()
    for way, terrain, clear in [("0", "open_door", True), ("0", "door", False), ("1", "wedged_door", False)]:
        give(shop.ctx, do.Handle(BESIDE))
        assert shop.ctx.prompt.at == BESIDE
        give(shop.ctx, do.Choose(way))
        assert (shop.terrain(BESIDE), shop.ctx.grid.clear((6, 6), (9, 6))) == (terrain, clear)
    give(shop.ctx, do.Move(BESIDE))
    assert shop.ctx.prompt.title == "Wedged door"


@pytest.mark.parametrize(
    "command", [do.Handle((9, 9)), do.Handle((-4, 900)), do.Work(BESIDE, 3), do.Work(BESIDE, 2)]
)
def test_what_cannot_be_worked_is_refused(shop, command):
    shop.partition()
    with pytest.raises(Refusal):
        give(shop.ctx, command)


@pytest.mark.parametrize(("door", "opened"), [("wedged_door", True), ("keyed_door", False)])
def test_a_searcher_knocks_out_a_wedge_but_needs_the_key_to_a_lock(shop, door, opened):
    shop.partition(door)
    shop.ctx.hero.tile = (2, 2)
    guard = premises.settle(shop.ctx, "skavenger_raider", (14, 6))
    shop.wait(1)
    alertness.stir(shop.ctx, guard, (3, 10), "noise", "searching")
    for _ in range(8):
        if shop.terrain(BESIDE) == door:
            shop.wait(1)
    assert (shop.terrain(BESIDE) == "door") == opened
