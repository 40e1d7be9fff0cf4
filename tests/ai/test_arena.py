"""Whole fights, played by the AI on both sides."""

from dataclasses import replace

import pytest

from game.base.streams import Stream
from game.flow.new_game import open_context
from game.protocol.prompts import Over
from game.protocol.setup import Arena, Setup
from game.rules.combat import sides
from game.rules.effects.modifiers import max_lf


def random_fight(content, seed):
    picks = Stream(str(seed), "match-up")
    everyone = [*content.pregen, *content.template, *content.creature]

    def side():
        return tuple(
            n
            for n in (picks.pick(everyone) for _ in range(picks.between(1, 2)))
            for _ in range(picks.between(1, 2))
        )

    arena = Arena(
        side(),
        side(),
        picks.pick(list(content.biome)),
        picks.pick([None, None, *content.light]),
        picks.pick([None, None, *content.weather]),
        picks.pick([None, 2, 10, 30, 60, 120, 300]),
        automatic=True,
    )
    return Setup(str(seed), tuple(name for name in content.option if picks.chance(25)), arena)


def assert_ends_soundly(content, seed):
    ctx = open_context(random_fight(content, seed), content)
    assert isinstance(ctx.prompt, Over)
    assert ctx.fight.outcome in ("won", "defeated", "drawn")
    assert ctx.map.round < 400
    for actor in ctx.world.actors.values():
        assert 0 <= actor.lf <= max_lf(ctx, actor)
        assert ctx.map.ground.holds(actor.tile)
    if ctx.fight.outcome == "won":
        assert {sides.controlling_side(ctx, actor) for actor in sides.active(ctx)} <= {0}


@pytest.mark.parametrize("seed", range(20))
def test_random_fights_end(content, seed):
    assert_ends_soundly(content, seed)


@pytest.mark.soak
@pytest.mark.parametrize("batch", range(40))
def test_two_thousand_random_fights_end(content, batch):
    for seed in range(50 * batch, 50 * (batch + 1)):
        assert_ends_soundly(content, seed)


def mirror_wins(content, seeds):
    """Riflemen among ruins: the real AI against the same men standing still. Sides alternate."""
    raider = content.creature["skavenger_raider"]
    gunman = raider.model_copy(update={"loadouts": raider.loadouts[:1], "profile": "rifleman"})
    statue = gunman.model_copy(update={"profile": "turret"})
    mirrored = replace(content, creature={**content.creature, "gunman": gunman, "statue": statue})
    wins = 0
    for seed in seeds:
        teams = [("gunman",) * (1 + seed % 3), ("statue",) * (1 + seed % 3)][:: 1 if seed % 2 else -1]
        ctx = open_context(Setup(str(seed), (), Arena(*teams, "ruins", automatic=True)), mirrored)
        wins += ctx.fight.outcome == ("won" if seed % 2 else "defeated")
    return wins / len(seeds)


@pytest.mark.soak
def test_the_ai_beats_one_that_stands_and_shoots_over_many_fights(content):
    share = mirror_wins(content, range(1000, 1600))
    print(f"the real AI won {share:.1%}")
    assert share >= 0.65
