"""Repeating orders: how long they go on, and whether the reason that they stop is true."""

from game.ai import standing_orders
from game.protocol import commands as do
from game.protocol.events import Attacked, Stopped
from game.rules.perception import senses
from game.state.map.local_map import StandingOrder
from tests.scene import Scene, duel, every, person, who


def swordsman(**changes):
    return person(kit=["sword"], skills={"blade": 4}, **changes)


def hold(s):
    return s.do(s.a, do.Order("hold", s.B.id)) + s.play()


def stop(events):
    return every(events, Stopped)[-1].reason


def test_one_order_repeats_close_combat_until_something_changes(content):
    s = duel(content, swordsman(dx=9, lf=50), who("king_rat", lf=60, profile="berserker"), seed=3)
    told = hold(s)
    blows = [blow for blow in every(told, Attacked) if blow.who.friend and blow.damage]
    assert len(blows) > 1 and s.map.round > 2


def test_being_hurt_stops_it_at_once(content):
    s = duel(content, swordsman(lf=200), who("king_rat", lf=500, dx=30, profile="berserker"))
    told = hold(s)
    assert stop(told) == "You have been hit." and s.map.round <= 3


def test_three_foes_who_can_do_no_harm_take_one_order(content):
    rat = who("king_rat", lf=20, profile="berserker")
    hero = person(kit=[], dx=8, st=3, skills={"unarmed_combat": 4}, natural_ar=40)
    s = Scene(content, ".....\n..B..\n.Ca..\n..D..\n.....", a=hero, B=rat, C=rat, D=rat, seed=2)
    hold(s)
    assert s.fight.outcome == "won" and s.map.round > 3


def test_an_order_that_can_do_nothing_says_so(content):
    s = duel(content, person(natural_ar=0, lf=50, dx=30, skills={"dodge": 9}), who("king_rat", natural_ar=90))
    s.B.profile = "turret"
    s.B.scores = {**s.B.scores, "st": 9}
    assert stop(hold(s)) == standing_orders.NOTHING_HURTS


def test_a_target_that_is_out_of_sight_is_not_said_to_be_in_range(content):
    row = "a" + "." * 70 + "#B"
    s = Scene(content, row, a=person(kit=["autopistol"]), B=person())
    senses.refresh(s.ctx)
    order = StandingOrder(s.a.id, "advance", standing_orders.take_snapshot(s.ctx, s.a, s.B.id), s.B.id)
    s.a.tile = (30, 0)
    senses.refresh(s.ctx)
    assert not s.sees(s.a, s.B)
    assert standing_orders.stop_reason(s.ctx, s.a, order) == ""
    s.B.tile = (70, 0)
    senses.refresh(s.ctx)
    assert standing_orders.stop_reason(s.ctx, s.a, order) == "The target is now in range."


def test_a_foe_that_leaves_is_not_said_to_have_been_hit(content):
    s = Scene(content, "a" + "." * 40 + "BC", a=person(), B="skavenger_raider", C="skavenger_raider")
    order = StandingOrder(s.a.id, "hold", standing_orders.take_snapshot(s.ctx, s.a, s.B.id), s.B.id)
    s.C.gone = "fled"
    assert standing_orders.stop_reason(s.ctx, s.a, order) == "A foe is out of the fight."
