"""Times one step of the hero on a level full of people, with the autosave's journal on.

The people are hostile and keep their routines, so each step pays for their walking and their looking. A round
goes by only every few steps, so the figure is the mean and not the median. It is the CPU time of the
thread that runs the step, and leaves out the snapshots that the autosave writes in the background.
"""

import time
from collections.abc import Sequence
from itertools import cycle
from statistics import mean

import numpy as np
from msgspec.structs import replace

from game.base.errors import GameError
from game.base.folders import home
from game.base.geometry import bearing, neighbours, span
from game.base.streams import Stream
from game.bench import Figures
from game.content.library import Content
from game.content.loading import load_content
from game.flow import runner
from game.flow.campaign import enter_leave
from game.protocol.commands import Step
from game.protocol.prompts import Acting, Creating
from game.rules.campaign import facts, levels
from game.rules.context import GameContext
from game.saves.slot import Slot
from game.session.game import Game
from game.state.campaign.atlas import Place
from game.state.map.level import Placement
from game.state.steps import RoamStep, VisitStep

USUAL, LARGE = 60, 600
STEPS, WARM_UP = 120, 12
# Nobody lives this near the hero, in tiles, so that no fight cuts the measurement short.
_CLEAR_TILES = 20


def measure(mods: Sequence[str]) -> Figures:
    content = load_content(mods)
    return {
        "step_alone_ms": _step_ms(content, here=0),
        "step_60_people_ms": _step_ms(content, here=USUAL),
        "step_600_people_ms": _step_ms(content, here=LARGE),
        "step_600_people_elsewhere_ms": _step_ms(content, here=0, elsewhere=LARGE),
    }


def crowded_game(content: Content, here: int, elsewhere: int = 0) -> Game:
    """A campaign whose hero stands in a site with `here` people, having left another with `elsewhere`."""
    game = Game.new("bench", campaign=True, content=content)
    while isinstance(game.prompt, Creating):
        game.submit(game.suggest())
    ctx = game._ctx
    campaign = facts.campaign_state(ctx)
    campaign.tasks.clear()
    sites = [place for place in campaign.atlas.places.values() if place.kind == "site"]
    sites.sort(key=lambda place: -content.site[place.origin].size * content.site[place.origin].breadth)
    for place, count in ((sites[1], elsewhere), (sites[0], here)):
        enter_leave.close(ctx)
        _enter(ctx, place, count)
    return Game(ctx)


def _enter(ctx: GameContext, place: Place, count: int) -> None:
    """Opens a site with that many people. Its ground is repeated, so that more are no more crowded."""
    facts.campaign_state(ctx).cell = place.cell
    enter_leave.go_to_level(ctx, place, 0, "exit")
    level = levels.current(ctx)
    assert level is not None
    repeats = (2, 1) if count <= USUAL else (5, 4)
    terrain, elevation = np.tile(level.ground.terrain, repeats), np.tile(level.ground.elevation, repeats)
    level.ground = replace(level.ground, terrain=terrain, elevation=elevation)
    level.seen = np.zeros(terrain.shape, np.uint8)
    level.fixtures = [each for each in level.fixtures if levels.feature_of(ctx, each).role == "exit"]
    walkable = np.array([ctx.content.terrain[name].move_cost == 1 for name in level.ground.palette])[terrain]
    tiles = [(x, y) for x, y in np.argwhere(walkable).tolist() if span((x, y), ctx.hero.tile) > _CLEAR_TILES]
    dwellers = [row.creature for row in ctx.content.site[place.origin].dwellers]
    faction = ctx.content.creature[dwellers[0]].faction
    kinds = cycle(name for name in dwellers if ctx.content.creature[name].faction == faction)
    picked = Stream("bench", "homes").shuffled(tiles)[:count]
    level.placements = [Placement(next(kinds), tile) for tile in picked]
    ctx.world.stack = [RoamStep(), VisitStep()]
    runner.run(ctx)


def _step_ms(content: Content, here: int, elsewhere: int = 0) -> float:
    game = crowded_game(content, here, elsewhere)
    game.autosave(Slot(home() / f"people-{here}-{elsewhere}"))
    ctx, start = game._ctx, game._ctx.hero.tile
    aside = next(tile for tile in neighbours(start) if ctx.grid.walkable(tile))
    times = []
    for _ in range(WARM_UP + STEPS):
        if not isinstance(game.prompt, Acting) or ctx.map.fight:
            raise GameError("The hero was found, so the steps could not be timed.")
        step = Step(bearing(ctx.hero.tile, aside if ctx.hero.tile == start else start))
        before = time.thread_time()
        game.submit(step)
        times.append((time.thread_time() - before) * 1000)
    game.close()
    return mean(times[WARM_UP:])
