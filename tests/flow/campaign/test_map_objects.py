"""What stands on a level: traps with foes about, and the counters of a town that has gone dark."""

import pytest

from game.base.geometry import neighbours
from game.flow import runner
from game.flow.campaign import dwellers, enter_leave
from game.protocol import commands as do
from game.protocol.events import Checked, Harmed, Moved
from game.rules.campaign import levels, traps
from game.rules.campaign.story import naming
from game.rules.characters import create
from game.rules.effects import statuses
from game.state.map.level import MapObject
from game.state.steps import PhaseStep
from tests.flow.campaign.test_campaign import calm, give, stand_at, start
from tests.premises import clear_out
from tests.scene import every, only, scripted

__all__ = ["calm"]


def trapped(content, kind="mine_trap", **state):
    """The hero's phase in a site, with a sleeper about and a trap one step away."""
    ctx = start(content, hero="magda_stern")
    stand_at(ctx, "mine")
    give(ctx, do.Enter())
    level, hero = levels.current(ctx), ctx.hero
    tile = next(t for t in neighbours(hero.tile) if ctx.grid.cost[t] == 1)
    clear_out(ctx)
    level.fixtures = [MapObject(1, kind, tile, **{"hidden": True, **state})]
    rat = create.spawn(ctx, "king_rat")
    dwellers.place_foes(ctx, [rat], enter_leave.foe_spawn_tile(ctx))
    statuses.apply(ctx, rat, "asleep")
    ctx.push(PhaseStep(hero.id))
    runner.run(ctx)
    return ctx, level.fixtures[0], rat


def step_on(ctx, trap, dice):
    with scripted(ctx, dice):
        return give(ctx, do.Move(trap.tile))


def test_a_hidden_trap_springs_in_a_fight(calm):
    ctx, trap, _ = trapped(calm)
    events = step_on(ctx, trap, [2, 2, 4, 4, ...])
    assert only(events, Harmed).damage == 8 - 3
    assert events.index(only(events, Moved)) < events.index(only(events, Harmed))
    assert trap.spent


def test_a_trap_that_drops_the_hero_ends_the_fight(calm):
    ctx, trap, _ = trapped(calm, searched=True)
    ctx.hero.lf = 1
    step_on(ctx, trap, [2, 6, 6, ...])
    assert (ctx.prompt.topic, naming.told(ctx, ctx.hero.felled_by)) == ("aftermath", "Buried mine")


def test_a_trap_can_be_spotted_at_the_last_moment(calm):
    ctx, trap, _ = trapped(calm)
    assert only(step_on(ctx, trap, [19]), Checked).roll.passed
    assert (trap.hidden, trap.spent) == (False, False)


def test_a_known_trap_is_stepped_over(calm):
    ctx, trap, _ = trapped(calm, hidden=False)
    assert not every(step_on(ctx, trap, []), Harmed)
    assert (ctx.hero.tile, trap.spent) == (trap.tile, False)


def test_dwellers_and_fliers_miss_traps(calm):
    ctx, trap, rat = trapped(calm)
    ctx.hero.tile = rat.tile = trap.tile
    assert [traps.underfoot(ctx, actor) for actor in (ctx.hero, rat)] == [trap, None]
    statuses.apply(ctx, ctx.hero, "flying")
    assert traps.underfoot(ctx, ctx.hero) is None


def test_every_trap_does_something_in_a_fight(content):
    assert all(bool(feature.underfoot) == (feature.role == "trap") for feature in content.feature.values())


@pytest.mark.parametrize("visited", [False, True])
def test_the_keepers_have_left_a_town_that_has_gone_dark(calm, visited):
    def kinds():
        give(ctx, do.Enter())
        found = [
            f.kind for f in levels.known(levels.current(ctx)) if levels.feature_of(ctx, f).role != "exit"
        ]
        give(ctx, do.Leave())
        return found

    ctx = start(calm)
    place = stand_at(ctx, "settlement")
    assert not visited or "trader" in kinds()
    place.dark = True
    landmark = calm.site[calm.town[place.origin].district].populace.landmark
    assert sorted(kinds()) == sorted(["beggar", "guard_post", "townsfolk", landmark])
