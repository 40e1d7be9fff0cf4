"""Times the frames of a fight at 1920 x 1080 by night, at each zoom: on new ground, and on a great fire."""

from collections.abc import Sequence
from statistics import median

from pygame import Vector2

from game.base.geometry import Tile
from game.bench import Figures
from game.bench.fights import FIRE_METRES
from game.bench.input_driver import choose_drivers, pause
from game.bench.timing import milliseconds, percentile
from game.flow.new_game import MAX_RANGE, open_context
from game.protocol.setup import Arena, Setup
from game.rules.substances import spilling
from game.session.game import Game
from game.ui.context import AppContext
from game.ui.main import make_app
from game.ui.render.maps.camera import ZOOMS
from game.ui.screens.fight.screen import FightScreen
from game.ui.window import Window

SIZE = (1920, 1080)
FRAMES, PAN = 60, (10, 4)  # frames at each zoom, and pixels scrolled in each frame
BLAZE_RANGE = 200  # metres between the sides, which leaves room for the fire


def measure(mods: Sequence[str]) -> Figures:
    choose_drivers()
    app = make_app(Window(size=SIZE), mods=mods)
    content = app.content
    biome = next(name for name, each in content.biome.items() if not (each.enclosed or each.indoors))
    light = min(content.light, key=lambda name: content.light[name].brightness)
    weather = min(content.weather, key=lambda name: content.weather[name].weight)
    side = tuple(content.pregen)[:4]
    app.seed = "1"
    app.new_arena(Arena(side, side, biome, light, weather, MAX_RANGE, contact=True))
    scrolls = _frames(app, None, PAN)
    burning = _frames(app, _start_blaze(app, Arena(side, side, biome, light, metres=BLAZE_RANGE)), (0, 0))
    every = [frame for scroll in scrolls for frame in scroll]
    return {
        "frame_median_ms": median(every),
        "frame_slowest_zoom_median_ms": max(map(median, scrolls)),
        "frame_p99_ms": percentile(every, 99),
        "frame_burning_median_ms": median(frame for zoom in burning for frame in zoom),
        "frame_burning_slowest_zoom_median_ms": max(map(median, burning)),
    }


def _start_blaze(app: AppContext, arena: Arena) -> Tile:
    """Opens a fight with a fire that has had two rounds to make smoke, and returns the fire's middle."""
    ctx = open_context(Setup("1", arena=arena), app.content)
    width, height = ctx.map.ground.size
    fire = max(ctx.content.substance, key=lambda name: ctx.content.substance[name].glow)
    spilling.spill(ctx, fire, (width // 2, height // 2), FIRE_METRES, rounds=20)
    for _ in range(2):
        spilling.pass_round(ctx)
    app.start(Game(ctx))
    return width // 2, height // 2


def _frames(app: AppContext, middle: Tile | None, pan: tuple[int, int]) -> list[list[float]]:
    """Returns each frame's milliseconds at each zoom, starting over `middle` or else over the party."""
    window = app.window
    pause(window, 1)
    screen = window.screens[0]
    assert isinstance(screen, FightScreen)
    camera = screen.controls.camera
    zooms: list[list[float]] = []
    for zoom in ZOOMS[: ZOOMS.index(64) + 1]:
        camera.tile_px = zoom
        camera.look_at(Vector2(middle or screen.controls.scene.here))
        window.redraw()
        while window.step() and window.frame.animating:
            pass
        zooms.append([])
        for _ in range(FRAMES):
            camera.pan(*pan)
            window.redraw()
            zooms[-1].append(milliseconds(window.step))
    return zooms
