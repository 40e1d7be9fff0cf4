"""Measures the window in play, with sound: its response time to keys, its idle CPU use and its memory."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice, pairwise
from random import Random
from statistics import median

from game.base.errors import Refusal
from game.bench import Figures
from game.bench.input_driver import choose_drivers, pause, peak_memory, press
from game.bench.timing import milliseconds, percentile
from game.bots.results.runs import play
from game.protocol.commands import Interact
from game.protocol.prompts import Acting, Over
from game.protocol.setup import Arena
from game.ui.context import AppContext
from game.ui.kit import Canvas
from game.ui.main import open_app
from game.ui.screens.teaching import attach

SIZE = (1600, 900)
PRESSES, PRESS_GAP = 100, 0.1  # key presses in each kind of place, and the seconds between them
SHOPS = 10
IDLE_SECONDS = 4
LONG_GAME = 1200  # commands
_ARROWS = ("up", "right", "down", "left")


class _Stopwatch:
    """A window layer that records when frames were shown. The first layer is updated right after each."""

    def __init__(self) -> None:
        self.times: list[float] = []

    def update(self, seconds: float) -> bool:
        self.times.append(time.perf_counter())
        return False

    def draw(self, canvas: Canvas) -> None:
        pass


def measure(mods: Sequence[str]) -> Figures:
    choose_drivers()
    with open_app(mods=mods) as app:
        attach(app)
        app.window.native.size = SIZE
        app.window.settings.warn_of_death = False
        app.to_title()
        app.preload_content()
        pause(app.window, 3)
        app.finish_loading()
        figures: Figures = {}
        every: list[float] = []
        for place, keys in PLACES.items():
            times = list(islice(_response_times(app, keys(app)), PRESSES))
            figures |= {f"key_{place}_median_ms": median(times), f"key_{place}_p95_ms": percentile(times, 95)}
            figures |= peak_memory(f"memory_after_{place}_mib")
            every += times
        shops = list(islice(_shop_times(app), SHOPS))
        figures |= {"shop_median_ms": median(shops), "shop_slowest_ms": max(shops)}
        figures |= {"key_p99_ms": percentile(every, 99)} | _idle(app) | _long_game(app)
        # This comes last, so that its crowd does not count towards the peak memory of ordinary play.
        return figures | _longest_gap(app)


def _response_times(app: AppContext, keys: Iterator[str]) -> Iterator[float]:
    """The milliseconds from each key press to its frame. A key that draws nothing is not counted."""
    watch = _Stopwatch()
    app.window.layers.insert(0, watch)
    for key in keys:
        pause(app.window, PRESS_GAP)
        while app.window.devices.guard.closed:
            pause(app.window, PRESS_GAP)
        # Quick presses after a question would be ignored as a double tap, and timed as if answered.
        app.window.devices.guard.update(1)
        start = time.perf_counter()
        if press(app.window, key):
            yield (watch.times[-1] - start) * 1000


def _longest_gap(app: AppContext) -> Figures:
    """The longest wait for a frame while the AI fights out 25 against 25, and how long that fight takes."""
    content, rng, watch = app.content, Random(1), _Stopwatch()
    wild = [group.creature for encounter in content.encounter.values() for group in encounter.groups]
    party, foes = rng.choices(list(content.pregen), k=25), rng.choices(wild, k=25)
    app.window.layers.insert(0, watch)
    app.window.step()
    app.seed = "1"
    app.new_arena(Arena(tuple(party), tuple(foes), metres=80, automatic=True))
    app.window.step()
    app.window.layers.remove(watch)
    return {
        "busy_frame_gap_ms": max(later - earlier for earlier, later in pairwise(watch.times)) * 1000,
        "busy_total_ms": (watch.times[-1] - watch.times[0]) * 1000,
    }


def _play_until(app: AppContext, wanted: Callable[[], bool], seeds: Iterator[int]) -> None:
    """Lets a bot play until `wanted()` holds, then lets the window catch up, as it would for a player."""
    if app.playing and wanted():
        return
    while not (app.playing and wanted()):
        if not app.playing or isinstance(app.game.prompt, Over):
            app.seed = str(next(seeds))
            app.quick_campaign()
        elif (run := play(app.game, "careful", stop_after=1)).outcome == "error":
            raise RuntimeError(run.cause)
    app.follow(afresh=True)
    pause(app.window, 0.5)


def _travelling(app: AppContext) -> Iterator[str]:
    """Endless keys to press on the overworld."""
    rng, seeds = Random(1), count(1)
    while True:
        _play_until(
            app, lambda: not (app.game.view().field or app.campaign.level or app.campaign.ending), seeds
        )
        yield rng.choice((*_ARROWS, "tab", "enter")) if app.game.view().camp else rng.choice("12")


def _is_exploring(app: AppContext) -> bool:
    level = app.campaign.level
    return bool(level and level.exploring and isinstance(app.game.prompt, Acting))


def _is_in_site(app: AppContext) -> bool:
    return _is_exploring(app) and app.campaign.here is not None and app.campaign.here.kind == "site"


def _is_in_town(app: AppContext) -> bool:
    return _is_exploring(app) and not _is_in_site(app)


def _is_watched(app: AppContext) -> bool:
    return _is_in_site(app) and bool(app.game.look.watch().cones)


def _walking(is_there: Callable[[AppContext], bool], app: AppContext) -> Iterator[str]:
    """Endless keys to press on a level. A bot plays on whenever the party is not in the right place."""
    rng, seeds = Random(1), count(1)
    app.to_title()
    while True:
        for key in [rng.choice(_ARROWS)] * 4:
            _play_until(app, partial(is_there, app), seeds)
            yield key


def _shop_times(app: AppContext) -> Iterator[float]:
    """The milliseconds from choosing a shop in a town to its first frame, with the walk there."""
    rng, seeds = Random(1), count(1)
    app.to_title()
    while True:
        _play_until(app, partial(_is_in_town, app), seeds)
        assert app.campaign.level
        shops = [fixture for fixture in app.campaign.level.fixtures if fixture.offers]
        start = time.perf_counter()
        with suppress(Refusal):
            app.submit(Interact(rng.choice(shops).id))
        app.window.step()
        if app.campaign.counter:
            yield (time.perf_counter() - start) * 1000
        play(app.game, "careful", stop_after=1)


def _skirmish(app: AppContext, seed: int, weather: str | None = None) -> None:
    """Starts an arena fight of two pregenerated characters against four creatures from the encounters."""
    content, rng = app.content, Random(seed)
    wild = [group.creature for encounter in content.encounter.values() for group in encounter.groups]
    party, foes = rng.choices(list(content.pregen), k=2), rng.choices(wild, k=4)
    app.seed = str(seed)
    app.new_arena(Arena(tuple(party), tuple(foes), weather=weather, metres=60, contact=True))
    pause(app.window, 0.5)


def _fighting(app: AppContext) -> Iterator[str]:
    """Endless keys to press in fights."""
    rng = Random(1)
    for seed in count(1):
        _skirmish(app, seed)
        for _ in range(PRESSES // 4):
            if isinstance(app.game.prompt, Over):
                break
            acting = isinstance(app.game.prompt, Acting)
            yield rng.choice((*_ARROWS, "f", "f", "f", "a", "tab", "space")) if acting else "1"


PLACES: dict[str, Callable[[AppContext], Iterator[str]]] = {
    "overworld": _travelling,
    "site": partial(_walking, _is_in_site),
    "town": partial(_walking, _is_in_town),
    "watched": partial(_walking, _is_watched),
    "fight": _fighting,
}


def _idle(app: AppContext) -> Figures:
    """Idle CPU use as a percentage of one core, on a field in the rarest weather, which costs the most."""
    window, weathers = app.window, app.content.weather
    _skirmish(app, 1, min(weathers, key=lambda name: weathers[name].weight))
    figures = {}
    for name, motion, volume in (("motion", True, 80), ("still", False, 80), ("silent", False, 0)):
        window.settings.ambient_motion, window.settings.master_volume = motion, volume
        pause(window, 3)
        before = time.process_time()
        taken = milliseconds(partial(pause, window, IDLE_SECONDS)) / 1000
        figures[f"idle_{name}_cpu_percent"] = (time.process_time() - before) / taken * 100
    return figures


def _long_game(app: AppContext) -> Figures:
    """Peak memory over a bot's campaigns. Every five commands, a frame is drawn and a second passes."""
    figures: Figures = {}
    seeds = count(1)
    app.window.settings.master_volume = 80
    app.to_title()
    for commands in range(5, LONG_GAME + 1, 5):
        _play_until(app, lambda: not isinstance(app.game.prompt, Over), seeds)
        play(app.game, "careful", stop_after=5)
        app.follow()
        app.window.redraw()
        app.window.step(1)
        if commands == LONG_GAME // 2:
            figures |= peak_memory("memory_long_game_half_mib")
    return figures | peak_memory("memory_long_game_mib")
