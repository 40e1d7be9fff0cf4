"""Times the frames of a fight at 1920 x 1080, scrolling over new ground at each zoom, by night in weather."""

from collections.abc import Sequence
from statistics import median

from pygame import Vector2

from game.bench import Figures
from game.bench.input_driver import choose_drivers, pause
from game.bench.timing import milliseconds, percentile
from game.flow.new_game import MAX_RANGE
from game.protocol.setup import Arena
from game.ui.main import make_app
from game.ui.render.maps.camera import ZOOMS
from game.ui.screens.fight.screen import FightScreen
from game.ui.window import Window

SIZE = (1920, 1080)
FRAMES, PAN = 60, (10, 4)  # frames at each zoom, and pixels scrolled in each frame


def measure(mods: Sequence[str]) -> Figures:
    choose_drivers()
    app = make_app(Window(size=SIZE), mods=mods)
    window, content = app.window, app.content
    biome = next(name for name, each in content.biome.items() if not (each.enclosed or each.indoors))
    light = min(content.light, key=lambda name: content.light[name].brightness)
    weather = min(content.weather, key=lambda name: content.weather[name].weight)
    side = tuple(content.pregen)[:4]
    app.seed = "1"
    app.new_arena(Arena(side, side, biome, light, weather, MAX_RANGE, contact=True))
    pause(window, 1)
    screen = window.screens[0]
    assert isinstance(screen, FightScreen)
    camera = screen.controls.camera
    scrolls: list[list[float]] = []
    for zoom in ZOOMS[: ZOOMS.index(64) + 1]:
        camera.tile_px = zoom
        camera.look_at(Vector2(screen.controls.scene.here))
        window.redraw()
        while window.step() and window.frame.animating:
            pass
        scrolls.append([])
        for _ in range(FRAMES):
            camera.pan(*PAN)
            window.redraw()
            scrolls[-1].append(milliseconds(window.step))
    every = [frame for scroll in scrolls for frame in scroll]
    return {
        "frame_median_ms": median(every),
        "frame_slowest_zoom_median_ms": max(map(median, scrolls)),
        "frame_p99_ms": percentile(every, 99),
    }
