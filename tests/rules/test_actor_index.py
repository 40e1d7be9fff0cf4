"""The actor index and what is built on it give the answers that a pass over everyone would."""

import random
from copy import deepcopy
from math import dist

import msgspec
import pytest

from game.base.geometry import steps
from game.rules.combat import morale, sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.perception import senses
from game.rules.substances import spilling
from game.state.characters.actor import ActiveStatus
from tests.scene import Scene, duel, granting, person


def crowd(content):
    rows = ["abcd" + "." * 32 + "EFGH", *["." * 40] * 19]
    return Scene(content, " ".join(rows), **{name: person() for name in "abcdEFGH"})


def change_something(s, picks, kinds):
    actor, change = picks.choice(list(s.world.actors.values())), picks.randrange(14)
    if change < 5:
        actor.tile = picks.randrange(40), picks.randrange(20)
    elif change < 7:
        actor.tile = picks.choice(list(s.world.actors.values())).tile
    elif change < 9:
        status = ActiveStatus(picks.choice(kinds), side=picks.choice((None, None, 0, 1)))
        actor.statuses = picks.choice(([], [status]))
    elif change < 10:
        actor.lf, actor.burnt_lf = picks.choice((0, 4, 9)), picks.randrange(3)
    elif change < 11:
        actor.side = picks.randrange(2)
    elif change < 12:
        actor.gone = picks.choice((None, None, "fled"))
    elif change < 13:
        s.map.layers = ()
        if picks.random() < 0.5:
            spilling.lay(s.ctx, picks.choice(kinds), actor.tile, 10, 1)
    else:
        s.world.add_actor(s.world.remove_actor(actor.id))


def test_every_query_matches_a_pass_over_everyone_through_any_run_of_changes(content):
    s, picks = crowd(content), random.Random(1)
    ctx, words = s.ctx, {"yielded", "absent", "asleep"}
    kinds = [name for name, status in content.status.items() if words & set(status.grants)]
    for _ in range(500):
        change_something(s, picks, kinds)
        senses.refresh(ctx)
        everyone = list(s.world.actors.values())
        actor, side, reach = picks.choice(everyone), picks.randrange(2), picks.choice((0, 1, 5, 30))
        active = ctx.lacking(sides.fighting(ctx, everyone), "absent")
        own = [a for a in everyone if a.side == side]
        conscious = [a for a in everyone if a.conscious]
        foes = [a for a in active if sides.hostile(actor, a)]

        assert list(ctx.index.at(actor.tile)) == [a for a in everyone if a.tile == actor.tile]
        assert ctx.index.near(actor.tile, reach) == [
            a for a in everyone if steps(a.tile, actor.tile) <= reach
        ]
        assert sides.within(ctx, actor.tile, reach) == [
            a for a in everyone if ctx.metres(a.tile, actor.tile) <= reach
        ]
        assert ctx.index.sharing_tiles() == [
            a for a in conscious if any(a is not b and a.tile == b.tile for b in conscious)
        ]
        assert sides.members(ctx, side) == [a for a in active if sides.side_of(a) == side]
        assert sides.side_lf(ctx, side) == sum(a.lf for a in sides.fighting(ctx, own))
        assert ctx.max_lf_totals.of(side, lambda a: max_lf(ctx, a), ()) == sum(max_lf(ctx, a) for a in own)
        assert morale.nearest_foe(ctx, actor) is min(
            foes, key=lambda foe: ctx.metres(actor.tile, foe.tile), default=None
        )
        known = sorted(sides.known_foes(ctx, side), key=lambda pair: (dist(actor.tile, pair[1]), pair[0].id))
        seen = [pair for pair in known if s.map.sides[side].sightings[pair[0].id].seen]
        assert sides.nearest_known_foes(ctx, side, actor.tile, 2) == known[:2]
        assert sides.nearest_known_foes(ctx, side, actor.tile, 2, seen=True) == seen[:2]


def test_two_contexts_on_one_world_both_follow_it(content):
    s = duel(content, person(), person(), 10)
    second = GameContext(s.world, content)
    for x in range(4):
        s.a.tile = (x, 0)
        for ctx in (s.ctx, second)[:: 1 if x % 2 else -1]:
            assert sides.occupant(ctx, (x, 0)) is s.a


def test_the_revision_rises_with_traits_and_not_with_a_move(content):
    s = duel(granting(content, "rooted"), person(), person(), 10)
    before = s.a.revision
    s.a.tile, s.a.lf = (0, 0), 3
    assert s.a.revision == before
    s.a.statuses = [ActiveStatus("granted")]
    assert s.a.revision > before


def test_what_an_actor_keeps_for_the_caches_is_neither_saved_nor_copied(content):
    s = duel(content, person(), person(), 10)
    assert sides.active(s.ctx)
    assert not {"revision", "changes"} & set(msgspec.to_builtins(s.a))
    assert s.a.changes is not None
    assert deepcopy(s.a).changes is None


def test_a_misspelt_field_is_refused(content):
    with pytest.raises(AttributeError, match="no field 'tiel'"):
        duel(content, person(), person(), 10).a.tiel = (0, 0)
