"""The feed holds what really happened, and each side reads only what it could know."""

from game.protocol import commands as do
from game.protocol.events import UNSEEN, Attacked, Fell, Moved, RoundBegan, Stopped, Used
from game.rules.characters import wounds
from game.rules.perception import senses
from game.state.map.local_map import PARTY
from tests.scene import Scene, every, only, person

# The wall hides the two rival gangs from the party, and the party from them.
WALLED = """
    a.#.....
    ..#.B..C
    ..#.....
"""


def gangs(content):
    s = Scene(content, WALLED, a=person(), B=person(kit=["assault_rifle"]), C=person(side=2))
    senses.refresh(s.ctx)
    s.ctx.feed.happenings.clear()
    return s


def truth(s):
    return [happening.event for happening in s.ctx.feed.happenings]


def test_what_the_player_cannot_see_is_in_the_feed_with_who_and_where(content):
    s = gangs(content)
    wounds.wound(s.ctx, s.C, 99, "")
    (happening,) = s.ctx.feed.happenings
    assert happening.event == Fell(s.ctx.who(s.C), "unconscious")
    assert [(each.id, each.tile, sorted(each.seen_by)) for each in happening.involved] == [
        (s.C.id, (7, 1), [1, 2])
    ]
    assert s.ctx.events == []


def test_a_witness_learns_of_an_attack_that_the_player_misses(content):
    s = gangs(content)
    told = s.attack(s.B, s.C)
    seen = only(list(s.ctx.feed.read_by(2)), Attacked)
    assert (seen.who.id, seen.target.id) == (s.B.id, s.C.id)
    assert not every(told, Attacked)


def test_a_witness_does_not_learn_who_it_could_not_see(content):
    s = Scene(content, "a.........B", a=person(), B=person(), aware=False)
    s.ctx.tell(Used(s.ctx.who(s.a), "Curse", "", s.ctx.who(s.B)), s.a, s.B)
    seen = only(list(s.ctx.feed.read_by(1)), Used)
    assert (seen.who, seen.target.id) == (UNSEEN, s.B.id)
    assert only(truth(s), Used).who.id == only(s.ctx.events, Used).who.id == s.a.id


def test_the_feed_has_a_whole_move_and_the_player_has_none_of_it(content):
    s = gangs(content)
    assert not every(s.move(s.B, 1), Moved)
    assert only(truth(s), Moved).path == ((4, 1), (5, 1))
    assert only(list(s.ctx.feed.read_by(2)), Moved).who.id == s.B.id


def test_the_order_of_a_round_lists_only_those_whom_the_reader_sees(content):
    s = gangs(content)
    s.play(ai=False)
    listed = {
        side: {turn.who.id for turn in only(list(s.ctx.feed.read_by(side)), RoundBegan).order}
        for side in (PARTY, 1)
    }
    assert listed == {PARTY: {s.a.id}, 1: {s.B.id, s.C.id}}
    assert len(only(truth(s), RoundBegan).order) == 3


def test_the_partys_own_news_reaches_no_other_side(content):
    s = gangs(content)
    s.ctx.tell(Stopped("You stop."))
    assert (list(s.ctx.feed.read_by(PARTY)), list(s.ctx.feed.read_by(1))) == ([Stopped("You stop.")], [])


def test_the_players_events_are_the_partys_reading_and_each_command_starts_afresh(content):
    s = Scene(content, "a....B", a=person(kit=["assault_rifle"]), B=person(lf=90))
    s.attack(s.a, s.B)
    s.begin(s.a)
    told = s.submit(do.Move((1, 0)))
    assert every(told, Moved) and told == list(s.ctx.feed.read_by(PARTY))
