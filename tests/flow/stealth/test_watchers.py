"""Being seen on a level: cones, light, the odds of a step, and what a watcher does next."""

from math import prod

import pytest

from game.base.geometry import adjacent
from game.protocol import commands as do
from game.protocol.events import Checked, Moved, Stirred, Stopped
from game.protocol.prompts import Acting
from game.rules.campaign import levels
from game.rules.characters import create
from game.rules.effects import statuses
from game.rules.map import changes
from game.rules.perception import senses
from game.rules.stealth import watching
from game.state.characters.actor import ItemInstance
from game.state.map.local_map import Pile
from game.view.look import Look
from tests.flow.campaign.test_campaign import give
from tests.flow.stealth.drawn import EAST, level, loaded, wait
from tests.scene import every, only

HALL = """
    ####################
    #..................#
    #@............A....#
    #..................#
    ####################
"""
CORRIDOR = "################ #@............A# ################"
SEEN = 19, 2  # the watcher's perception, and the hero's Stealth


def test_seeing_someone_starts_no_fight(content):
    s = level(content, HALL)
    loaded(s.ctx)
    give(s.ctx, do.Step(EAST))
    token = next(t for t in Look(s.ctx).view().field.tokens if t.id == s.A.id)
    assert (s.ctx.map.fight, token.alertness, token.unaware) == (None, "unwary", True)


def test_a_watcher_sees_only_ahead_and_less_far_in_the_dark(content):
    s = level(content, HALL)
    assert sorted(x for x, y in Look(s.ctx).watch().chances if y == 2) == list(range(4, 14))
    s.ctx.map.light = "night"
    assert sorted(x for x, y in Look(s.ctx).watch().chances if y == 2) == list(range(10, 14))


def test_the_odds_on_the_map_are_those_of_the_dice(content):
    s = level(content, HALL)
    ctx, tile = s.ctx, (8, 2)
    shown = Look(ctx).watch().chances[tile]
    looks, noticed = watching.looks_at(ctx, ctx.hero, tile), 0
    for first in range(1, 21):
        for second in range(1, 21):
            s.A.alertness = "unwary"
            loaded(ctx, *([first, 1] if first == 20 else [first]), second, then=1)
            noticed += watching.roll(ctx, ctx.hero, looks)
    # The count leaves out the extra die of a natural 20, which is worth under 2 in 100.
    assert noticed / 400 == pytest.approx(shown, abs=0.02)


def test_the_odds_of_a_path_count_each_watched_step(content):
    s = level(content, CORRIDOR)
    look = Look(s.ctx)
    chances, risk = look.watch().chances, look.risk((6, 1))
    assert risk.steps == 3
    assert risk.chance == pytest.approx(1 - prod(1 - chances[x, 1] for x in (4, 5, 6)))


def test_a_glimpse_brings_a_look_and_a_second_brings_a_choice(content):
    s = level(content, HALL)
    s.ctx.hero.tile = (4, 2)
    loaded(s.ctx, *SEEN)
    events = give(s.ctx, do.Step(EAST))
    assert only(events, Checked).passed
    assert (only(events, Stirred).alertness, s.A.alert_tile, s.ctx.map.fight) == ("suspicious", (5, 2), None)
    lf = s.ctx.hero.lf
    loaded(s.ctx, *SEEN)
    give(s.ctx, do.Step(EAST))
    assert (s.A.alertness, s.ctx.prompt.topic, s.ctx.hero.lf) == ("fighting", "contact", lf)
    assert not next(option for option in s.ctx.prompt.options if option.id == "hail").reason


def test_the_suspicious_go_and_look_and_then_give_up(content):
    s = level(content, HALL)
    s.ctx.hero.tile = (7, 2)
    loaded(s.ctx, *SEEN)
    give(s.ctx, do.Step(EAST))
    s.ctx.hero.tile = (1, 1)
    wait(s.ctx, 10)
    assert (s.A.alertness, s.A.vigil.wary) == ("unwary", False)
    assert adjacent(s.A.tile, (8, 2))


def test_a_walk_stops_short_of_a_cone_and_enters_it_when_asked_again(content):
    s = level(content, CORRIDOR)
    loaded(s.ctx)
    assert "watching" in only(give(s.ctx, do.Move((8, 1))), Stopped).reason
    assert s.ctx.hero.tile == (3, 1)
    assert not every(give(s.ctx, do.Move((8, 1))), Stopped)
    assert s.ctx.hero.tile == (8, 1)


def test_a_walk_goes_round_a_cone_by_the_way_that_was_shown(content):
    s = level(content, "######### #.......# #...A...# #@......# #.......# #########")
    s.A.facing = 4
    loaded(s.ctx)
    wait(s.ctx)
    risk = Look(s.ctx).risk((7, 3))
    assert (risk.steps, (4, 1) in risk.path) == (0, True)
    assert only(give(s.ctx, do.Move((7, 3))), Moved).path[1:] == risk.path


def test_a_sleeper_watches_nothing(content):
    s = level(content, HALL)
    statuses.apply(s.ctx, s.A, "asleep")
    assert not Look(s.ctx).watch().cones


def test_a_follower_costs_stealth_and_one_told_to_wait_stays(content):
    s = level(content, HALL)
    ctx, friend = s.ctx, create.make(s.ctx, "khia")
    alone = Look(ctx).watch().chances[8, 2]
    friend.tile = (1, 1)
    ctx.world.party.append(friend.id)
    assert Look(ctx).watch().chances[8, 2] > alone
    give(ctx, do.Instruct("hold"))
    assert Look(ctx).watch().chances[8, 2] == alone
    loaded(ctx)
    for _ in range(2):
        give(ctx, do.Move((8, 2)))
    assert (ctx.hero.tile, friend.tile) == ((8, 2), (1, 1))


def test_a_lamp_stops_at_a_wall_and_is_missed_when_it_goes_out(content):
    s = level(content, "########## #@.#*...A# #..#.....# ##########", "night")
    assert senses.is_lit(s.ctx, (4, 2))
    assert not senses.is_lit(s.ctx, (2, 1))
    changes.change_tile(s.ctx, (4, 1), "sand")
    assert not senses.is_lit(s.ctx, (4, 2))
    loaded(s.ctx)
    wait(s.ctx)
    assert (s.A.alertness, s.A.vigil.cause, s.A.alert_tile) == ("suspicious", "darkness", (4, 1))


def test_someone_unseen_and_unheard_changes_nothing_in_the_view(content):
    picture = "#################### #@.###...........{}.# ####################"
    empty, manned = (level(content, picture.format(mark)).ctx for mark in ".A")
    for ctx in (empty, manned):
        give(ctx, do.Step(EAST))
        wait(ctx, 2)
    ours, theirs = (Look(ctx) for ctx in (empty, manned))
    for name in ("tokens", "blips", "hunted", "order", "round", "run", "outcome"):
        assert getattr(ours.view().field, name) == getattr(theirs.view().field, name)
    assert ours.campaign().offers == theirs.campaign().offers
    assert ours.offers() == theirs.offers()
    assert theirs.campaign().level.exploring


def test_someone_behind_a_door_is_heard(content):
    s = level(content, "####### #@+.A.# #######")
    s.ctx.hero.facing = EAST
    loaded(s.ctx)
    s.A.tile = (3, 1)
    wait(s.ctx)
    assert [(blip.tile, blip.sense, blip.name) for blip in Look(s.ctx).view().field.blips] == [
        ((3, 1), "hearing", "Something")
    ]


def test_exploring_takes_supplies_and_leaves_weapons(content):
    s = level(content, "############ #@.........# #..........# ############")
    ctx = s.ctx
    ctx.map.piles = [Pile((4, 2), ItemInstance(900, "medgel")), Pile((5, 2), ItemInstance(901, "sword"))]
    levels.current(ctx).seen[10] = 0
    give(ctx, do.Explore())
    assert [pile.item.kind for pile in ctx.map.piles] == ["sword"]
    assert any(item.kind == "medgel" for item in ctx.hero.items)
    assert isinstance(ctx.prompt, Acting)
