"""Takedowns, captives, bodies, lures, spying and disguise, in a bare hall."""

import pytest

from game.base.errors import Refusal
from game.flow import runner
from game.protocol import commands as do
from game.protocol import events as ev
from game.rules import clock
from game.rules.deeds import disguise
from game.rules.items import gear
from game.rules.map import changes
from game.rules.stealth import watching
from game.state.characters.actor import ItemInstance
from game.state.characters.vigil import Vigil
from game.view.combat.field import field_view
from game.view.stealth import deeds
from tests import premises
from tests.flow.campaign.test_campaign import give
from tests.flow.campaign.workshop import BESIDE, HERO, Workshop
from tests.scene import scripted

EAST, WEST = 2, 6
WIN, LOSE = [19, 2, ...], [2, ...]


class Hall(Workshop):
    def guard(self, tile=BESIDE, facing=EAST, kind="skavenger_raider", asleep=False):
        actor = premises.settle(self.ctx, kind, tile, asleep)
        actor.vigil, actor.facing = Vigil(met=True), facing
        self.look()
        return actor

    def look(self):
        premises.alertness.post_watch(self.ctx)
        watching.senses.refresh(self.ctx)
        runner.run(self.ctx)

    def do(self, deed, other=None, dice=None, tile=None):
        self.ctx.events = []
        with scripted(self.ctx, dice):
            give(self.ctx, do.Sneak(deed, other and other.id, tile))
        return self.ctx.events

    def prompt(self, other=None):
        give(self.ctx, do.Approach(other and other.id))
        options = {option.id: option for option in self.ctx.prompt.options}
        give(self.ctx, do.Choose(self.ctx.prompt.options[-1].id))
        return options

    def downed(self):
        guard = self.guard()
        self.do("take_down", guard, WIN)
        return guard

    def captive(self):
        guard = self.downed()
        self.do("bind", guard)
        return guard

    def disguised(self):
        guard = self.captive()
        self.do("dress", guard)
        premises.clear_out(self.ctx)
        return guard

    @property
    def marks(self):
        return {blip.tile for blip in field_view(self.ctx).blips}


@pytest.fixture
def hall(content):
    hall = Hall(content)
    hall.ctx.map.light = content.brightest_light
    return hall


def test_a_takedown_is_rolled_as_shown_and_takes_the_keys_and_no_life(hall):
    ctx, guard = hall.ctx, hall.guard()
    gear.add(ctx, guard, ItemInstance(ctx.world.new_id(), "guard_key"))
    shown, lf = hall.prompt(guard)["take_down"], guard.lf
    rolled = next(each for each in hall.do("take_down", guard, WIN) if isinstance(each, ev.Checked))
    assert rolled.roll.terms == shown.terms
    assert {("Grapple", -4), ("Surprise", 4), ("From behind", 4)} <= {(t.label, t.value) for t in shown.terms}
    assert guard.status("senseless") and guard.lf == lf and ctx.map.fight is None
    assert any(item.kind == "guard_key" for item in ctx.hero.items)


def test_a_failed_takedown_is_a_fight_with_that_one_and_opens_with_a_choice(hall):
    guard, other = hall.guard(), hall.guard((25, 10))
    hall.do("take_down", guard, LOSE)
    assert guard.alertness == "fighting" and other.bystander
    assert hall.ctx.prompt.topic == "contact"


def test_the_prompt_says_why_a_machine_cannot_be_taken_down(hall):
    gun = hall.guard(kind="sentry_gun")
    assert "breath" in hall.prompt(gun)["take_down"].reason
    with pytest.raises(Refusal, match="breath"):
        hall.do("take_down", gun)


def test_an_onlooker_is_named_first_and_then_turns_on_the_hero(hall):
    guard, friend = hall.guard(), hall.guard((14, 6), WEST)
    assert any(each.tiles == (friend.tile,) for each in hall.prompt(guard)["take_down"].consequences)
    hall.do("take_down", guard, WIN)
    assert friend.alertness == "fighting"


def test_the_unbound_come_round_and_the_bound_do_not(hall):
    bound = hall.captive()
    loose = hall.guard((6, 7), 4)
    hall.do("take_down", loose, WIN)
    hall.wait(38)
    assert loose.status("senseless")
    hall.wait(1)
    assert loose.alertness == "searching" and bound.status("bound")


def test_someone_held_up_bolts_once_the_hero_walks_off(hall):
    guard = hall.guard()
    hall.do("hold_up", guard, WIN)
    hall.wait(3)
    assert guard.status("hands_up")
    give(hall.ctx, do.Move((2, 11)))
    assert not guard.status("hands_up") and guard.alertness != "unwary"


@pytest.mark.parametrize("hidden", [False, True])
def test_a_friend_frees_a_captive_unless_it_is_hidden(hall, hidden):
    guard = hall.captive()
    assert "cover" in hall.prompt(guard)["hide"].reason
    changes.change_tile(hall.ctx, (7, 5), "crates")
    if hidden:
        hall.do("hide", guard, [19, ...])
    hall.ctx.hero.tile = (28, 3)
    hall.guard((11, 6), WEST)
    hall.wait(4)
    assert bool(guard.status("bound")) == hidden


def test_only_the_bound_are_still_down_after_a_halt(hall):
    bound, loose = hall.captive(), hall.guard((6, 7), 4)
    hall.do("take_down", loose, WIN)
    give(hall.ctx, do.Halt())
    hall.ctx.world.minutes += 5
    give(hall.ctx, do.Leave())
    assert bound.status("bound") and not loose.status("senseless")


def test_creeping_up_ends_at_their_back_with_the_prompt_open(hall):
    guard = hall.guard((12, 6), 0)
    (creep,) = (offer for offer in deeds.offers(hall.ctx) if offer.role == "creep")
    give(hall.ctx, creep.command)
    assert hall.ctx.prompt.at == guard.tile and not watching.faces(hall.ctx, guard, hall.ctx.hero.tile)


def test_a_picked_pocket_leaves_its_owner_unwary(hall):
    guard, before = hall.guard(), hall.ctx.hero.credits
    guard.credits = 30
    hall.do("pick_pocket", guard, WIN)
    assert hall.ctx.hero.credits == before + 30 and guard.alertness == "unwary"
    assert "pick_pocket" not in hall.prompt(guard)


def test_a_disguise_is_dropped_on_the_road_and_not_in_the_site(hall):
    ctx = hall.ctx
    hall.disguised()
    clock.pass_time(ctx, clock.HOUR)
    runner.run(ctx)
    assert disguise.worn(ctx, ctx.hero)
    give(ctx, do.Leave())
    taken = {place.cell for place in ctx.world.campaign.atlas.places.values()}
    ctx.world.campaign.cell = next((x, 5) for x in range(20) if (x, 5) not in taken)
    clock.pass_time(ctx, clock.HOUR)
    runner.run(ctx)
    assert disguise.worn(ctx, ctx.hero) is None


def test_a_dragged_body_follows_until_it_is_let_go(hall):
    guard = hall.downed()
    hall.do("drag", guard)
    give(hall.ctx, do.Move((3, 6)))
    assert guard.tile == (4, 6)
    hall.do("let_go", guard)
    give(hall.ctx, do.Move((3, 3)))
    assert guard.tile == (4, 6)


def test_a_captive_gives_the_plan_and_the_places_once_each(hall):
    hall.partition()
    changes.change_tile(hall.ctx, BESIDE, "bulkhead")
    friend, guard = hall.guard((25, 6)), hall.guard((5, 6), WEST)
    hall.do("take_down", guard, WIN)
    assert "Bind" in hall.prompt(guard)["ask_who"].reason
    hall.do("bind", guard)
    hall.level.seen = hall.level.seen * 0
    hall.do("ask_the_way", guard, WIN)
    hall.do("ask_who", guard, WIN)
    assert hall.level.seen.all() and hall.marks == {friend.tile}
    assert not {"ask_who", "ask_the_way"} & set(hall.prompt(guard))


def test_listening_at_a_door_counts_and_marks_even_sleepers(hall):
    hall.partition()
    sleeper = hall.guard((15, 6), asleep=True)
    give(hall.ctx, do.Handle(BESIDE))
    hall.ctx.events = []
    with scripted(hall.ctx, [19, ...]):
        give(hall.ctx, do.Choose("listen"))
    assert "You hear 1 asleep." in [each.text for each in hall.ctx.events if isinstance(each, ev.Noted)]
    assert hall.marks == {sleeper.tile}


def test_a_peek_shows_a_watcher_who_gets_no_roll_until_the_hero_moves(hall):
    hall.partition()
    guard = hall.guard((11, 6), WEST)
    assert not hall.ctx.shown(guard)
    hall.do("peek", dice=[19, ...])
    assert hall.ctx.shown(guard) and not watching.looks_at(hall.ctx, hall.ctx.hero, HERO)
    give(hall.ctx, do.Move((5, 6)))
    assert not hall.ctx.shown(guard)


def test_a_stone_fools_a_guard_twice_and_then_gives_the_hero_away(hall):
    guard, spot = hall.guard((14, 6)), (17, 6)
    for _ in range(2):
        hall.do("throw_stone", dice=[19, ...], tile=spot)
        assert (guard.alertness, guard.alert_tile) == ("suspicious", spot)
        premises.alertness.calm(hall.ctx, guard)
    assert "wise" in deeds.preview(hall.ctx, do.Sneak("throw_stone", tile=spot)).note
    hall.do("throw_stone", dice=[19, ...], tile=spot)
    assert (guard.alertness, guard.alert_tile) == ("searching", HERO)


def test_a_lamp_that_is_put_out_is_lit_again_by_whoever_misses_it(hall):
    changes.change_tile(hall.ctx, BESIDE, "lamp")
    give(hall.ctx, do.Work(BESIDE))
    assert hall.terrain(BESIDE) == "unlit_lamp"
    hall.ctx.hero.tile = (28, 3)
    hall.guard((12, 6), WEST)
    hall.wait(6)
    assert hall.terrain(BESIDE) == "lamp"


def test_a_disguise_shows_holds_at_a_distance_and_is_tested_close_by(hall):
    ctx, owner = hall.ctx, hall.disguised()
    assert field_view(ctx).tokens[0].art == owner.art
    guard = hall.guard((11, 6), WEST)
    assert not watching.looks_at(ctx, ctx.hero, HERO)
    (look,) = watching.looks_at(ctx, ctx.hero, (10, 6))
    assert "Their colours" in [term.label for term in look.against.terms]
    guard.faction = "hydra"
    assert watching.looks_at(ctx, ctx.hero, HERO)


def test_a_heavy_weapon_spoils_a_disguise_and_work_in_sight_blows_it(hall):
    ctx = hall.ctx
    hall.disguised()
    guard, victim = hall.guard((12, 6), WEST), hall.guard()
    held = ctx.hero.items
    ctx.hero.items = [ItemInstance(ctx.world.new_id(), "heavy_machine_gun", "right_hand")]
    assert not disguise.fools(ctx, guard, ctx.hero)
    ctx.hero.items = held
    assert disguise.fools(ctx, guard, ctx.hero)
    hall.do("take_down", victim, WIN)
    assert disguise.worn(ctx, ctx.hero) is None


def test_a_panzer_cannot_pass_for_one_of_them(content):
    hall = Hall(content, "dv_108")
    assert "No coat" in hall.prompt(hall.downed())["dress"].reason


def test_every_deed_on_a_prompt_is_an_offer_with_the_same_odds(hall):
    guard = hall.guard()
    offered = {offer.command: offer for offer in deeds.offers(hall.ctx)}
    for name, option in list(hall.prompt(guard).items())[:-1]:
        command = do.Sneak(name, guard.id)
        assert offered[command].reason == option.reason
        assert deeds.preview(hall.ctx, command).chance == option.chance


@pytest.mark.parametrize(
    "command",
    [do.Sneak("juggle"), do.Sneak("bind"), do.Sneak("take_down", 9999), do.Sneak("listen"), do.Approach(9999),
     do.Sneak("throw_stone", tile=(-3, 900)), do.Sneak("throw_stone", tile=(28, 6))],
)  # fmt: skip
def test_a_deed_that_makes_no_sense_is_refused(hall, command):
    with pytest.raises(Refusal):
        give(hall.ctx, command)
