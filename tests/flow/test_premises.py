"""What stands on a level: traps with foes about, and the counters of a town that has gone dark."""

import pytest

from game.base.geometry import neighbours
from game.flow import runner
from game.flow.campaign import visits
from game.protocol import commands as do
from game.protocol.events import Checked, Harmed, Moved
from game.rules import making, statuses
from game.rules.campaign import levels, traps
from game.state.level import Fixture
from game.state.steps import PhaseStep
from tests.flow.test_campaign import calm, give, stand_at, start
from tests.scene import every, only, scripted

__all__ = ["calm"]


def trapped(content, kind="mine_trap", **state):
    """The hero's phase in a site, with a sleeper about and a trap one step away."""
    table = start(content, hero="magda_stern")
    stand_at(table, "mine")
    give(table, do.Enter())
    level, hero = levels.current(table), table.hero
    tile = next(t for t in neighbours(hero.tile) if table.relief.cost[t] == 1)
    level.dens, level.fixtures = [], [Fixture(1, kind, tile, **{"hidden": True, **state})]
    rat = making.spawn(table, "king_rat")
    visits.admit(table, [rat], visits.lurking_place(table))
    statuses.apply(table, rat, "asleep")
    table.push(PhaseStep(hero.id))
    runner.run(table)
    return table, level.fixtures[0], rat


def step_on(table, trap, dice):
    with scripted(table, dice):
        return give(table, do.Move(trap.tile))


def test_a_hidden_trap_springs_in_a_fight(calm):
    table, trap, _ = trapped(calm)
    events = step_on(table, trap, [2, 2, 4, 4, ...])
    assert only(events, Harmed).damage == 8 - 3
    assert events.index(only(events, Moved)) < events.index(only(events, Harmed))
    assert trap.spent


def test_a_trap_that_drops_the_hero_ends_the_fight(calm):
    table, trap, _ = trapped(calm, searched=True)
    table.hero.lf = 1
    step_on(table, trap, [2, 6, 6, ...])
    assert (table.world.prompt.topic, table.hero.felled_by) == ("aftermath", "Buried mine")


def test_a_trap_can_be_spotted_at_the_last_moment(calm):
    table, trap, _ = trapped(calm)
    assert only(step_on(table, trap, [19]), Checked).roll.passed
    assert (trap.hidden, trap.spent) == (False, False)


def test_a_known_trap_is_stepped_over(calm):
    table, trap, _ = trapped(calm, hidden=False)
    assert not every(step_on(table, trap, []), Harmed)
    assert (table.hero.tile, trap.spent) == (trap.tile, False)


def test_dwellers_and_fliers_miss_traps(calm):
    table, trap, rat = trapped(calm)
    table.hero.tile = rat.tile = trap.tile
    assert [traps.underfoot(table, actor) for actor in (table.hero, rat)] == [trap, None]
    statuses.apply(table, table.hero, "flying")
    assert traps.underfoot(table, table.hero) is None


def test_every_trap_does_something_in_a_fight(content):
    assert all(bool(feature.underfoot) == (feature.role == "trap") for feature in content.feature.values())


@pytest.mark.parametrize("visited", [False, True])
def test_the_keepers_have_left_a_town_that_has_gone_dark(calm, visited):
    def roles():
        give(table, do.Enter())
        found = [levels.feature_of(table, f).role for f in levels.known(levels.current(table))]
        give(table, do.Leave())
        return found

    table = start(calm)
    place = stand_at(table, "settlement")
    assert not visited or "service" in roles()
    place.dark = True
    assert [role for role in roles() if role != "exit"] == ["thing"] * 3
