"""Draws the overworld map of Avernus, with the places, routes and goals that the party knows.

The terrain is painted once for each world, on a thread, by `ui/render/atlas`. `draw_country` draws it and
returns a `Pen`, which the other functions use to mark things on top.
"""

import math
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.base.geometry import Tile
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.atlas.icons import place_icon
from game.ui.render.atlas.looks import CELL, AtlasLooks, load_atlas_looks
from game.ui.render.atlas.painter import AtlasPainter, paint_preview
from game.ui.render.ground.looks import load_looks
from game.ui.render.maps.camera import Camera
from game.ui.render.maps.haze import draw_banks
from game.ui.render.maps.pen import SHADE, Pen, scaled_image
from game.ui.render.vista.brush import shine
from game.view.campaign.records import CampaignView, Chart, PlaceView

_NIGHT, _DUSK = pygame.Color(104, 122, 200), pygame.Color(246, 184, 160)
_LAMPLIGHT = pygame.Color(255, 160, 50)
_NAMED_SITES = 14  # units to a cell, below which only towns are named


class _ChartKey:
    """Wraps a chart as a cache key. Two keys are equal if their charts would be painted the same."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self._key = chart.seed, tuple(chart.palette), chart.lands.tobytes(), chart.roads.tobytes()

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ChartKey) and other._key == self._key


@lru_cache(maxsize=1)
def _painting(world: _ChartKey, looks: AtlasLooks) -> Future[AtlasPainter]:
    executor = ThreadPoolExecutor(1)
    painting = executor.submit(AtlasPainter, world.chart, looks)
    executor.shutdown(wait=False)
    return painting


def painter_future(app: AppContext) -> Future[AtlasPainter]:
    """Returns the future painter of this world's map.

    The first call for a world starts the work on a thread, so that it can go on while the player reads a
    scene.
    """
    return _painting(_ChartKey(app.campaign.chart), load_atlas_looks(app.assets))


def chart_camera(chart: Chart) -> Camera:
    return Camera((chart.lands.shape[0], chart.lands.shape[1]))


def icon_of(app: AppContext, place: PlaceView) -> Surface:
    return place_icon(load_atlas_looks(app.assets), place.kind, place.origin, place.dark)


def _tint(app: AppContext, brightness: float) -> pygame.Color:
    dusk = _DUSK.lerp("white", min(1, max(0, 2 * brightness - 1)))
    light = _NIGHT.lerp(dusk, min(1, max(0, 5 * (brightness - 0.4))))
    return light if app.window.settings.tints else light.grayscale()


def _draw_sky(pen: Pen, app: AppContext, drift: float) -> None:
    """Draws the weather and, after dark, the glow of towns."""
    campaign, camera, tint = app.campaign, pen.camera, _tint(app, app.campaign.brightness)
    for place in campaign.places:
        if campaign.brightness < 1 and place.kind != "site" and not place.dark:
            box = Rect(0, 0, 6 * camera.tile_px, 5 * camera.tile_px).move_to(center=camera.point(place.cell))
            shine(pen.surface, box, _LAMPLIGHT, 0.5 * (1 - campaign.brightness))
    if not app.window.settings.tints:
        return
    airs = load_looks(app.assets).air
    for air in (airs[tag] for tag in campaign.weather_tags if tag in airs):
        draw_banks(
            pen.surface, replace(air, haze=air.haze // 3, banks=air.banks * 3 // 4), camera, tint, drift
        )


def _draw_sketch(pen: Pen, app: AppContext, tint: pygame.Color) -> None:
    """Draws a quick, blurred stand-in for the terrain while it is still being painted."""
    camera, chart = pen.camera, app.campaign.chart
    whole = paint_preview(chart, load_atlas_looks(app.assets), chart.seen)
    whole.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    cells = (
        Rect(camera.origin, Vector2(camera.area.size) / camera.tile_px).inflate(4, 4).clip(whole.get_rect())
    )
    if cells:
        grown = pygame.transform.smoothscale_by(whole.subsurface(cells), camera.tile_px)
        pen.surface.blit(grown, camera.corner(cells.topleft))


def _graves(campaign: CampaignView) -> list[tuple[str, Vector2]]:
    """Returns each grave's name and position, shifted aside from any place or earlier grave in its cell."""
    taken, graves = [place.cell for place in campaign.places], []
    for name, cell in campaign.graves:
        graves.append((name, Vector2(cell) + Vector2(taken.count(cell) * 1.1, 0)))
        taken.append(cell)
    return graves


def draw_country(canvas: kit.Canvas, camera: Camera, app: AppContext, drift: float | None = None) -> Pen:
    """Draws the terrain and the icons of places. Returns a pen for what goes on top.

    `drift` is the seconds for which the weather has been moving. With it, the map shows the present light and
    weather, and a sketch stands in until the terrain is painted. Without it, the map is in plain daylight and
    the call waits for the painting.
    """
    pen, campaign = Pen(canvas, camera, 1), app.campaign
    tint = _tint(app, 1 if drift is None else campaign.brightness)
    if drift is None or painter_future(app).done():
        painter = painter_future(app).result()
        painter.draw(
            canvas.surface, camera.area, camera.origin, camera.tile_px, campaign.chart.seen, tint[:3]
        )
    else:
        _draw_sketch(pen, app, tint)
    if drift is not None:
        _draw_sky(pen, app, drift)
    icons = [(icon_of(app, place), Vector2(place.cell)) for place in campaign.places]
    icons += [(place_icon(load_atlas_looks(app.assets), "grave", ""), spot) for _, spot in _graves(campaign)]
    for icon, cell in sorted(icons, key=lambda each: each[1].y):
        image = scaled_image(icon, max(camera.tile_px / CELL, 0.75))
        box = canvas.surface.blit(image, image.get_rect(center=camera.point(cell.xy[:])))
        pen.keep_clear(box.scale_by(0.7))
    return pen


def draw_names(pen: Pen, app: AppContext) -> None:
    canvas, camera, campaign = pen.canvas, pen.camera, app.campaign
    close = camera.tile_px >= _NAMED_SITES * canvas.scale
    names = []
    for place in sorted(campaign.places, key=lambda each: each.kind):
        if close or place.kind != "site":
            name = f"{place.name} (dark)" if place.dark else place.name
            style = {"city": "heading", "settlement": "bold", "site": "small_bold"}[place.kind]
            colour = "dim" if place.dark else "#ffe2a8" if place.kind == "city" else "ink"
            names.append(
                (name, style if close else "small_bold", colour, place.cell, icon_of(app, place).height)
            )
    for name, style, colour, cell, tall in names:
        point = camera.point(cell)
        box = Rect(0, 0, canvas.text_width(name, style), canvas.line_height(style))
        box.midtop = canvas.logical((point.x, point.y + tall * max(camera.tile_px / CELL, 0.75) / 2))
        if pen.bounds.contains(box) and box.inflate(0, -6).collidelist(pen.taken) < 0:
            canvas.fill(box.inflate(10, 0), "#1a1016dc", 6)
            canvas.text(name, box.topleft, style, colour)
            pen.taken.append(box)
    for name, spot in _graves(campaign):
        if close and camera.area.collidepoint(point := camera.point(spot.xy[:])):
            pen.label(f"Grave of {name}", point)


def draw_route(pen: Pen, cells: Sequence[Tile], colour: kit.Colour) -> None:
    points = [pen.camera.point(cell) for cell in cells]
    if len(points) > 1:
        pygame.draw.lines(pen.surface, kit.rgb(SHADE), False, points, pen.width(5))
        pygame.draw.lines(pen.surface, kit.rgb(colour), False, points, pen.width(2))
        pen.badge(points[-1], pen.width(5), True, colour, SHADE)


def draw_flag(pen: Pen, point: Vector2, colour: kit.Colour) -> None:
    """Draws a quest marker with its tip at the point."""
    centre = point - Vector2(0, pen.width(13))
    pen.badge(centre, pen.width(10), False, colour, SHADE)
    pen.canvas.text("!", pen.canvas.logical((centre.x, centre.y)), "bold", SHADE, anchor="center")
    pen.keep_clear(Rect(0, 0, pen.width(24), pen.width(24)).move_to(center=centre))


def draw_goal(pen: Pen, cell: Tile, colour: kit.Colour) -> None:
    point, radius = pen.camera.point(cell), max(pen.camera.tile_px * 0.8, pen.width(9))
    pen.ring(point, radius, colour, dashed=True)
    draw_flag(pen, point - Vector2(0, radius), colour)


def draw_pointer(pen: Pen, cell: Tile, text: str) -> None:
    """Draws a labelled arrow at the edge of the map, if the cell is out of view."""
    inner, point = pen.camera.area.inflate(-pen.width(36), -pen.width(96)), pen.camera.point(cell)
    if not pen.camera.area.collidepoint(point) and (ends := inner.clipline(inner.center, point)):
        tip, heading = Vector2(ends[1]), (point - inner.center).normalize()
        arrow = [tip + heading.rotate(turn) * pen.width(12) for turn in (0, 135, -135)]
        pygame.draw.polygon(pen.surface, kit.rgb("amber"), arrow)
        pygame.draw.polygon(pen.surface, kit.rgb(SHADE), arrow, pen.width(1))
        pen.keep_clear(Rect(0, 0, pen.width(20), pen.width(20)).move_to(center=tip))
        pen.label(text, tip - heading * pen.width(30), "amber")


def draw_inset(canvas: kit.Canvas, rect: Rect, app: AppContext, goal: Tile) -> None:
    """Draws a small map, zoomed to show both the party and `goal`."""
    campaign = app.campaign
    camera, area = chart_camera(campaign.chart), canvas.pixels(rect)
    camera.place(area, canvas.scale)
    spans = [abs(goal[n] - campaign.cell[n]) for n in (0, 1)]
    fit = min((area.size[n] - canvas.px(90)) / max(1, spans[n]) for n in (0, 1))
    camera.tile_px = next((zoom for zoom in (24, 16, 12, 8, 6, 4, 3) if zoom <= fit), 2)
    camera.centre = (Vector2(goal) + campaign.cell + (1, 1)) / 2
    camera.confine()
    with canvas.clip(rect):
        pen = draw_country(canvas, camera, app)
        if math.dist(goal, campaign.cell):
            pen.dashes(camera.point(campaign.cell), camera.point(goal), SHADE, 5)
        pen.badge(camera.point(campaign.cell), pen.width(6), True, "teal", SHADE)
        draw_goal(pen, goal, "amber")
        draw_names(pen, app)
    canvas.outline(rect, radius=0)
