"""What the dossiers add to the chart and to the map."""

from itertools import pairwise

from pygame import Rect, Vector2

from game.base.geometry import Tile
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.maps import markings
from game.ui.render.maps.pen import SHADE, Pen
from game.ui.screens.dossier import words


def draw_rounds(pen: Pen, app: AppContext) -> None:
    """Draws each known round on the chart, with a larger badge where it has the mark now."""
    point = pen.camera.point
    for file in app.game.dossiers():
        cells = {haunt.haunt: haunt.cell for haunt in file.haunts}
        route = [cells[stay.haunt] for stay in file.stays if stay.haunt != "riding" and stay.haunt in cells]
        for start, end in {tuple(sorted(pair)) for pair in pairwise(route)}:
            pen.dashes(point(start), point(end), "violet", 4)
        for haunt in file.haunts:
            pen.badge(point(haunt.cell), pen.width(8 if haunt.now else 5), False, "violet", SHADE)


def label_chart(pen: Pen, app: AppContext) -> None:
    """Names the places of each known round, and the rivals."""
    labels: list[tuple[str, Tile, kit.Colour]] = []
    for file in app.game.dossiers():
        for haunt in file.haunts:
            here = f": {file.mark.name} is here" if haunt.now else ""
            labels.append((haunt.haunt.capitalize() + here, haunt.cell, "violet"))
        labels += [(f"Rival: {rival.who.name}", rival.cell, "red") for rival in file.rivals if rival.cell]
    for text, cell, colour in labels:
        point = pen.camera.point(cell)
        if pen.camera.area.collidepoint(point):
            pen.keep_clear(Rect(0, 0, pen.width(24), pen.width(48)).move_to(midbottom=point))
            pen.label(text, point + Vector2(0, pen.width(24)), colour)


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
        # The label goes to one side, clear of figures, and may move further, so a line joins it to the tile.
        aside = point - Vector2(pen.camera.tile_px + pen.width(64), 0)
        if box := pen.label(pin.label, aside, colour):
            pen.line(Vector2(pen.canvas.pixels(box).midright), point, colour, 1)
            pen.canvas.hotspot(box, tip=kit.Tooltip(pin.label, pin.text), focusable=False)
