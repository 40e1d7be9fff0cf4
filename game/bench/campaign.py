"""Times a bot's campaign, then saving, loading and hashing a late game at its usual size and at ten times."""

import gc
import tracemalloc
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

from game.base.folders import home
from game.bench import Figures
from game.bench.timing import median_ms, milliseconds
from game.bots.results.runs import play
from game.content.library import Content
from game.content.loading import load_content
from game.mapgen.sites import generate_level
from game.saves import snapshot
from game.saves.codec import WorldCodec
from game.saves.journal import JournalEntry
from game.saves.slot import Slot
from game.session.game import Game

SEEDS = range(1, 4)
USUAL_SITES = 40


def measure(mods: Sequence[str]) -> Figures:
    content = load_content(mods)
    games = [Game.new(seed, campaign=True, content=content) for seed in SEEDS]
    seconds = [milliseconds(partial(play, game, "careful")) / 1000 for game in games]
    longest = max(games, key=lambda game: len(game.journal))
    figures = {"bot_campaign_s": median(seconds), "bot_campaign_slowest_s": max(seconds)}
    late, path = Game.new(longest.seed, campaign=True, content=content), home() / "late"
    for entry in longest.journal[: len(longest.journal) * 9 // 10]:
        late.submit(entry.command)
    for times, suffix in ((1, ""), (10, "_10x")):
        late.save(path)
        _enlarge(path, content, times)
        game = Game.load(path, content=content)
        figures[f"save{suffix}_ms"] = median_ms(partial(game.save, path))
        figures[f"load{suffix}_ms"] = median_ms(partial(Game.load, path, content=content))
        figures[f"state_hash{suffix}_ms"] = median_ms(lambda game=game: game.state_hash)  # type: ignore[misc]
        tracemalloc.start()
        game = Game.load(path, content=content)
        figures[f"world{suffix}_mib"] = _traced_mib()
        tracemalloc.stop()
    return figures


def _traced_mib() -> float:
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / 2**20


def _enlarge(path: Path, content: Content, times: int) -> None:
    """Rewrites the save to hold `times` the usual number of visited levels, and `times` its journal."""
    saved = snapshot.read(path)
    world = deepcopy(saved.world)
    assert world.campaign
    sites = cycle(content.site)
    for number in range(len(world.campaign.levels), USUAL_SITES * times):
        world.campaign.levels[f"visited/{number}"] = generate_level(content, next(sites), 0, number, 1)
    journal = [JournalEntry(n, e.command, e.state_hash) for n, e in enumerate(saved.journal * times)]
    slot = Slot(path)
    slot.write(replace(saved, world=world, journal=journal).parts(WorldCodec()))
    slot.release()
