"""What the dossiers add to the chart and to the map."""

from itertools import pairwise

from pygame import Vector2

from game.base.geometry import Tile
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.maps import markings
from game.ui.render.maps.pen import SHADE, Pen
from game.ui.screens.dossier import words


def draw_on_chart(pen: Pen, app: AppContext) -> None:
    """Draws each known round, with where it has the mark now, and the rivals."""
    point, below = pen.camera.point, Vector2(0, pen.width(40))
    for file in app.game.dossiers():
        cells = {haunt.haunt: haunt.cell for haunt in file.haunts}
        route = [cells[stay.haunt] for stay in file.stays if stay.haunt in cells]
        for start, end in {tuple(sorted(pair)) for pair in pairwise(route)}:
            pen.dashes(point(start), point(end), "violet", 5)
        for haunt in file.haunts:
            pen.badge(point(haunt.cell), pen.width(7 if haunt.now else 4), False, "violet", SHADE)
            label = haunt.haunt.capitalize() + (f": {file.mark.name} is here" if haunt.now else "")
            pen.label(label, point(haunt.cell) + below, "violet", needed=False)
        for rival in file.rivals:
            if rival.cell and rival.strikes_at is not None:
                label = f"Rival: {rival.who.name}, {words.duration(rival.strikes_at - file.now)} to go"
                pen.label(label, point(rival.cell) + below, "red", needed=False)


def on_arrival(app: AppContext, cell: Tile) -> list[kit.TextRun]:
    """For a route's card: when the party would reach a place of a known round, and where the mark is then."""
    runs = []
    for file in app.game.dossiers():
        if any(haunt.cell == cell for haunt in file.haunts):
            minute = app.game.look.arrival(cell, app.window.settings.march_by_night)
            where = words.whereabouts(file, minute)
            text = f"\nThere about {words.moment(minute, file.now)}, with {file.mark.name} {where}."
            runs.append(kit.TextRun(text, "violet"))
    return runs


def draw_on_map(pen: Pen, app: AppContext) -> None:
    """Names what the dossiers tell of on the open map, such as a bed, a trap or a lieutenant."""
    for pin in (pin for file in app.game.dossiers() for pin in file.pins):
        point, colour = pen.camera.point(pin.tile), "red" if pin.danger else "violet"
        markings.cursor(pen, pin.tile, colour)
        if box := pen.label(pin.label, point + Vector2(0, pen.camera.tile_px / 2 + pen.width(14)), colour):
            pen.canvas.hotspot(box, tip=kit.Tooltip(pin.label, pin.text), focusable=False)
