"""What the map shows of things that are worked: cables, what a way would touch, noise and captions."""

from functools import lru_cache
from itertools import product
from textwrap import shorten

from pygame import Rect, Vector2

from game.base.geometry import Tile, span
from game.protocol import events as ev
from game.ui import kit
from game.ui.render.maps import areas, markings
from game.ui.render.maps.pen import Pen
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.map import watch
from game.ui.screens.fight.work.prompt import WorkPrompt
from game.view.campaign.records import Cable, FixtureView

_CABLE, _ROOM = "#ffe782", "#74b0ee"
_LONGEST_CAPTION = 100  # letters; the log has the whole text


def draw(
    canvas: kit.Canvas, board: Rect, covered: list[Rect], controls: Controls, prompt: WorkPrompt | None
) -> None:
    """Draws over the finished map. `covered` is where panels lie on it."""
    with canvas.clip(board):
        pen = Pen(canvas, controls.camera, controls.scene.field.tile_metres)
        pen.cover(covered)
        pointed = controls.aiming.tile if controls.aiming else controls.hovered_tile
        at = prompt.asked.at if prompt else pointed
        if machine := next((each for each in controls.scene.fixtures if each.tile == at), None):
            _draw_circuit(pen, machine)
        if prompt and at:
            _draw_way(pen, controls, prompt, at)
        else:
            _draw_captions(pen, controls)


@lru_cache(maxsize=8)
def _runs(cables: tuple[Cable, ...]) -> list[tuple[Tile, Tile, bool]]:
    """Chains each machine's loads from one to the nearest next, which is clearer than a line to each."""
    runs = []
    for feeder in dict.fromkeys(cable.start for cable in cables):
        joined, left = [feeder], [cable for cable in cables if cable.start == feeder]
        while left:
            start, cable = min(product(joined, left), key=lambda pair: span(pair[0], pair[1].end))
            runs.append((start, cable.end, cable.live))
            joined.append(cable.end)
            left.remove(cable)
    return runs


def _draw_circuit(pen: Pen, machine: FixtureView) -> None:
    """Draws a machine's cables, solid while they carry power and broken while they do not."""
    point = pen.camera.point
    for start, end, live in _runs(machine.cables):
        corner = point((end[0], start[1]))
        for one, other in ((point(start), corner), (corner, point(end))):
            if live:
                pen.line(one, other, _CABLE, 1)
            else:
                pen.dashes(one, other, "dim")
        pen.disc(point(end), pen.width(4), _CABLE if live else "dim", 255)
    if machine.serves:
        room = areas.of_tiles(machine.serves)
        areas.hatch(pen, room, _ROOM)
        areas.outline(pen, room, _ROOM)
        if not markings.in_view(pen, middle := point(machine.serves[len(machine.serves) // 2])):
            markings.pointer(pen, middle, "The room that it serves", _ROOM)


def _draw_way(pen: Pen, controls: Controls, prompt: WorkPrompt, at: Tile) -> None:
    option = prompt.considered
    if option.noise and (earshot := controls.scene.earshot_at(at, option.noise)):
        watch.draw_earshot(pen, earshot)
        watch.label_earshot(pen, controls.scene, earshot, dict(controls.boxes))
    for each in option.consequences:
        if each.subject in ("fill", "empty"):
            continue  # the room is marked with the machine's cables
        for tile in each.tiles:
            markings.cursor(pen, tile, "ink")
    markings.cursor(pen, at, "amber")


def _draw_captions(pen: Pen, controls: Controls) -> None:
    """Shows what came of the last command beside the thing, until the next command."""
    told = [event for event in controls.app.told if isinstance(event, ev.Noted) and event.tile]
    for number, note in enumerate(reversed(told)):
        assert note.tile is not None
        # It goes above the thing, and above whoever worked it if they stand to the north.
        x, y = note.tile
        top = (x, y - 1) if controls.scene.here[1] == y - 1 else note.tile
        above = pen.camera.point(top) - Vector2(0, 1.6 * pen.camera.tile_px + pen.width(24 * number))
        pen.label(
            shorten(note.text, _LONGEST_CAPTION, placeholder="…"),
            above,
            "red" if note.deed == "botched" else "ink",
        )
