"""Bots play every template, policy, mode and bundled mod, and the world is checked after each command."""

from collections import Counter
from functools import cache

import pytest

from game import Game, load_content, prompts
from game.base.folders import CONTENT
from game.base.streams import Stream
from game.bots.results import runs
from game.cli.arguments import POLICIES
from game.rules.combat import sides
from game.rules.effects.modifiers import max_lf
from game.saves import invariants

MODS = [path.parent.name for path in sorted(CONTENT.glob("*/mod.toml"))]
CAMPAIGNS = [{"campaign": True}, {"campaign": True, "checkpoints": True}]
content_with = cache(lambda mod: load_content([mod]))


def broken(ctx):
    world = ctx.world
    yield from invariants.flaws(world)
    if ctx.pending:
        yield "a trigger was left waiting at a prompt"
    if isinstance(ctx.prompt, prompts.Choice) and all(option.reason for option in ctx.prompt.options):
        yield "a question has no answer"
    items = [item for actor in world.actors.values() for item in actor.items]
    items += [pile.item for pile in world.map.piles] if world.map else []
    items += world.journey.spoils if world.journey else []
    if twice := [number for number, n in Counter(item.id for item in items).items() if n > 1]:
        yield f"an item is in two places: {[item.kind for item in items if item.id in twice]}"
    if any(item.count < 1 or item.id > world.last_id for item in items):
        yield "an item has no count, or an id not yet given out"
    for actor in world.actors.values():
        if not 0 <= actor.lf <= max(0, max_lf(ctx, actor)):
            yield f"{actor.name} has LF {actor.lf} of {max_lf(ctx, actor)}"
        if min(actor.credits, actor.xp, *actor.reloads.values()) < 0:
            yield f"{actor.name} owns less than nothing"
        if any(item.host is not None and actor.item(item.host) is None for item in actor.items):
            yield f"{actor.name} has a fitting on a lost item"
    if world.map and isinstance(ctx.prompt, prompts.Acting):
        afoot = [actor for actor in sides.active(ctx) if sides.on_ground_level(ctx, actor)]
        if len({actor.tile for actor in afoot}) < len(afoot):
            yield "two stand on one tile"


class Checked(Game):
    def submit(self, command):
        minutes = self._ctx.world.minutes
        events = super().submit(command)
        assert self._ctx.world.minutes >= minutes, "time ran backwards"
        assert not (faults := list(broken(self._ctx))), faults
        return events


def test_a_broken_world_is_noticed(content):
    game = Checked.new(1, campaign=True, content=content)
    runs.play(game, "careful", stop_after=5)
    game._ctx.hero.credits = -(10**6)
    assert "less than nothing" in runs.play(game, "careful", stop_after=5).cause


def case(number):
    """The careful bot's runs are much the longest, so they are drawn half as often as the others."""
    picks, (turn, mod) = Stream(str(number), "invariants"), divmod(number, len(MODS))
    policy = picks.pick([*POLICIES, *(policy for policy in POLICIES if policy != "careful")])
    # Only the random bot can walk the Long Road.
    return MODS[mod], *((policy, picks.pick(CAMPAIGNS)) if number < 300 else ("random", {})), turn


@pytest.mark.parametrize(
    ("number", "length"),
    [*((n, 60) for n in range(4)), *(pytest.param(n, None, marks=pytest.mark.soak) for n in range(328))],
)
def test_the_world_stays_sound_and_no_bot_is_stuck(number, length):
    mod, policy, mode, turn = case(number)
    content = content_with(mod)
    template = list(content.template)[turn % len(content.template)]
    game = Checked.new(number, content=content, **mode)
    run = runs.play(game, policy, template, length, last_day=45)
    print(mod, policy, mode, template, run.outcome, run.commands)
    assert run.outcome not in ("error", "stuck"), (mod, policy, mode, run)
