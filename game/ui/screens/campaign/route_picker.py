"""The interactive overworld map: its cursor and camera, the choice of a route, and the march along it.

The game resolves a journey at once. The party's figure then walks the route as an animation, up to the cell
where the journey ended. `chart.py` does the drawing.
"""

from functools import partial
from math import pi, sin

from pygame import Rect, Vector2

from game.base.geometry import DIRECTIONS, Tile, span
from game.protocol import events as ev
from game.protocol.commands import Command, Go
from game.protocol.prompts import Choice
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.maps import markings
from game.ui.render.maps.camera import ZOOMS
from game.ui.render.maps.pen import Pen, scaled_image
from game.ui.render.vista.frame import signs_of
from game.ui.screens.campaign import chart
from game.ui.screens.dossier import marks
from game.ui.screens.teaching.warning import DeathWarning
from game.ui.settings import PACES
from game.ui.widgets import dossier_links
from game.view.campaign.records import CampaignView, PlaceView, TrekView

_CURSOR_KEYS = {"up": 0, "right": 2, "down": 4, "left": 6} | {f"kp{n}": d for d, n in enumerate("89632147")}
_CELL, _STRIDE = 32, 5
_PACE, _LONGEST = 0.11, 1.3  # seconds for a cell, and for a whole march
_WEATHER_FRAME = 1 / 15  # seconds between frames in which only the weather moves


class RoutePicker:
    def __init__(self, app: AppContext) -> None:
        self._app = app
        self.camera = chart.chart_camera(app.campaign.chart)
        self.cursor: Tile | None = None
        self.arrived = False
        """The last march ended at a place, and the party has not set out again."""
        self._treks: tuple[CampaignView, dict[Tile, TrekView | None]] | None = None
        self._march: list[Tile] = []
        self._cells_marched = self._drift = self._weather_wait = 0.0
        self._showing_sketch = False
        self._caution = DeathWarning(app)
        self._followed_position = Vector2(app.campaign.cell)

    @property
    def places(self) -> list[PlaceView]:
        campaign = self._app.campaign
        return sorted(campaign.places, key=lambda place: span(place.cell, campaign.cell))

    @property
    def marching(self) -> bool:
        return len(self._march) > 1

    @property
    def default_destination(self) -> Tile | None:
        """The default destination: that of an interrupted journey, or else the tracked quest's."""
        campaign = self._app.campaign
        quest = campaign.goal
        return next((c for c in (campaign.heading, quest and quest.cell) if c and c != campaign.cell), None)

    @property
    def shown_cell(self) -> Tile:
        """The cell that the route card describes: the cursor, a place just reached, or the destination."""
        return self.cursor or (None if self.arrived else self.default_destination) or self._app.campaign.cell

    def trek(self, cell: Tile) -> TrekView | None:
        """Returns the route to the cell, or None for the party's own. Cached until the game changes."""
        campaign = self._app.campaign
        if not self._treks or self._treks[0] is not campaign:
            self._treks = campaign, {}
        known = self._treks[1]
        if cell not in known:
            known[cell] = self._app.game.look.trek(cell) if cell != campaign.cell else None
        return known[cell]

    def submit(self, command: Command) -> None:
        """Sends the command to the game and, if it is a journey, starts the march's animation."""
        app, start = self._app, self._app.campaign.cell
        trek = self.trek(command.cell) if isinstance(command, Go) else None
        events = dossier_links.submit_and_report(app, command)
        self.cursor, self._march = None, []
        if trek and PACES[app.window.settings.animation]:
            cells, end = [start, *trek.cells], app.campaign.cell
            reached = min(range(len(cells)), key=lambda n: span(cells[n], end))
            self._march, self._cells_marched = [*cells[:reached], end], 0
        if trek:
            self.arrived = app.campaign.here is not None
            app.window.discard_presses()
        if not isinstance(app.game.prompt, Choice) and (
            stops := [e.reason for e in events if isinstance(e, ev.Stopped)]
        ):
            app.window.toast(stops[-1])

    def go(self, cell: Tile) -> None:
        march = Go(cell, self._app.window.settings.march_by_night)
        self._caution.before(march, partial(self.submit, march))

    def advance(self, seconds: float) -> bool:
        """Advances the march, the weather and the camera. Returns whether anything has moved."""
        settings, moved = self._app.window.settings, self.marching
        pace = PACES[settings.animation]
        self.camera.pace = 0 if settings.reduced_motion else 2 * pace
        if self.marching:
            cells = len(self._march) - 1
            self._cells_marched += seconds / (pace * min(_PACE, _LONGEST / cells)) if pace else cells
            if self._cells_marched >= cells:
                self._march = []
        blowing = self._app.campaign.weather_tags and not isinstance(self._app.game.prompt, Choice)
        if blowing and settings.ambient_motion and not settings.reduced_motion:
            self._weather_wait += seconds
            if self._weather_wait >= _WEATHER_FRAME:
                self._drift, self._weather_wait, moved = self._drift + self._weather_wait, 0, True
        if self._showing_sketch and chart.painter_future(self._app).done():
            self._showing_sketch, moved = False, True
        return self.camera.glide(seconds) or moved

    def _party_position(self) -> tuple[Vector2, bool]:
        """Returns where the party's figure is drawn, and whether it faces west."""
        if not self.marching:
            return Vector2(self._app.campaign.cell), False
        last, coming = self._march[int(self._cells_marched) :][:2]
        return Vector2(last).lerp(coming, self._cells_marched % 1), coming[0] < last[0]

    def _follow_party(self) -> None:
        """Moves the camera after a party that strays from the centre.

        With gliding off, it jumps to the march's end.
        """
        camera = self.camera
        place = self._party_position()[0] if camera.pace else Vector2(self._app.campaign.cell)
        if place != self._followed_position:
            self._followed_position, offset = place, place - camera.centre
            slack = Vector2(camera.area.size) / camera.tile_px / 8
            kept = Vector2([min(max(offset[n], -slack[n]), slack[n]) for n in (0, 1)])
            camera.glide_to(place - kept)

    def point_at(self, cell: Tile | None) -> None:
        self.cursor = cell
        self.camera.reveal(cell or self._app.campaign.cell)

    def cycle(self, step: int) -> None:
        """Points at the next or previous place, quest or grave, in order of distance."""
        campaign = self._app.campaign
        marked = [*(p.cell for p in campaign.places), *(q.cell for q in campaign.quests if q.cell)]
        cells = sorted(
            dict.fromkeys([*marked, *(c for _, c in campaign.graves)]), key=partial(span, campaign.cell)
        )
        if cells := [cell for cell in cells if cell != campaign.cell]:
            now = cells.index(self.cursor) if self.cursor in cells else min(0, -step)
            self.point_at(cells[(now + step) % len(cells)])

    def zoom(self, steps: int) -> None:
        point = self.camera.point(self.cursor or self._app.campaign.cell)
        self.camera.zoom(
            steps, point.xy[:] if self.camera.area.collidepoint(point) else self.camera.area.center
        )

    def centre(self) -> None:
        self.cursor = None
        self.camera.glide_to(Vector2(self._app.campaign.cell))

    def bind(self, canvas: kit.Canvas) -> None:
        for key, direction in _CURSOR_KEYS.items():
            canvas.bind(key, partial(self._nudge, direction, 1))
            canvas.bind(f"shift+{key}", partial(self._nudge, direction, _STRIDE))
        canvas.bind("shift+tab", partial(self.cycle, -1))
        canvas.bind("=", partial(self.zoom, 1))

    def draw(self, canvas: kit.Canvas, rect: Rect, covered: list[Rect], route_end: Tile | None) -> None:
        """Draws the map and the route to `route_end`. Labels keep out of the `covered` rectangles."""
        app, camera, campaign = self._app, self.camera, self._app.campaign
        camera.place(canvas.pixels(rect), canvas.scale)
        if not camera.tile_px:
            camera.tile_px = app.chart_zoom or min(ZOOMS, key=lambda z: abs(z - _CELL * canvas.scale))
            camera.look_at(self._followed_position)
        self._follow_party()
        app.chart_zoom = camera.tile_px
        camera.confine()
        with canvas.clip(rect):
            canvas.region(rect, self._on_mouse)
            self._showing_sketch = not chart.painter_future(app).done()
            pen = chart.draw_country(canvas, camera, app, self._drift)
            pen.taken += covered
            if self.marching:
                chart.draw_route(pen, self._march[int(self._cells_marched) + 1 :], "amber")
            elif route_end and (trek := self.trek(route_end)):
                chart.draw_route(pen, [campaign.cell, *trek.cells], "teal" if self.cursor else "amber")
            goal = campaign.goal
            for quest in sorted(campaign.quests, key=lambda each: each is goal):
                if quest.cell:
                    chart.draw_goal(pen, quest.cell, "amber" if quest is goal else "blue")
            marks.draw_rounds(pen, app)
            chart.draw_names(pen, app)
            marks.label_chart(pen, app)
            self._draw_party(pen)
            if self.cursor:
                markings.cursor(pen, self.cursor, "ink")
            if goal and goal.cell:
                chart.draw_pointer(pen, goal.cell, f"{goal.where} · {goal.km} km")

    def _draw_party(self, pen: Pen) -> None:
        hero, (place, west) = self._app.game.view().party[0], self._party_position()
        point = self.camera.point(place.xy[:])
        if not self.marching and self._app.campaign.here:
            point += Vector2(-1.3, -0.2) * self.camera.tile_px  # at the gate, so as not to hide the place
        figure = self._app.sprites.figure(
            hero.art,
            weapon=hero.weapon_art,
            armor=hero.armor_art,
            ride=hero.ride_art,
            flip=west,
            signs=signs_of(hero),
        )
        image = scaled_image(figure, max(1, round(self.camera.tile_px / 12) / 2))
        bob = pen.width(3) * abs(sin(self._cells_marched * pi)) if self.marching else 0
        pen.disc(point, pen.width(15), "ground", 130)
        pen.ring(point, pen.width(15), "teal")
        pen.surface.blit(image, image.get_rect(midbottom=(point.x, point.y + pen.width(7) - bob)))

    def _nudge(self, direction: int, cells: int) -> None:
        campaign = self._app.campaign
        (x, y), (dx, dy) = self.cursor or campaign.cell, DIRECTIONS[direction]
        width, height = campaign.chart.lands.shape
        self.point_at((min(max(x + dx * cells, 0), width - 1), min(max(y + dy * cells, 0), height - 1)))

    def _cell_at(self, pixel: Vector2) -> Tile | None:
        """Returns the cell under the pixel.

        A place's whole icon counts, though it is larger than its cell.
        """
        camera, campaign = self.camera, self._app.campaign
        marks = [*(place.cell for place in campaign.places), *(q.cell for q in campaign.quests if q.cell)]
        near = min(marks, key=lambda cell: pixel.distance_to(camera.point(cell)), default=None)
        if near and pixel.distance_to(camera.point(near)) <= max(10, camera.tile_px * 0.8):
            return near
        x, y = camera.tile_at(pixel.xy[:])
        return (x, y) if Rect((0, 0), campaign.chart.lands.shape).collidepoint(x, y) else None

    def _on_mouse(self, mouse: kit.Mouse) -> None:
        pixel = Vector2(mouse.pos) + self.camera.area.topleft
        if mouse.kind == "drag":
            self.camera.pan(-mouse.moved[0], -mouse.moved[1])
        elif mouse.kind == "wheel":
            self.camera.zoom(mouse.wheel, pixel.xy[:])
        elif mouse.kind == "leave" or mouse.button > 1:
            self.cursor = None
        elif self._app.game.view().camp:
            campaign, shown, self.cursor = self._app.campaign, self.cursor, self._cell_at(pixel)
            # Only a route that was on show is taken, so a stray click after a scene goes nowhere.
            if mouse.kind == "click" and self.cursor and self.cursor == shown:
                doors = [offer.command for offer in campaign.offers if offer.role == "enter"]
                if self.cursor == campaign.cell and doors:
                    self.submit(doors[0])
                else:
                    self.go(self.cursor)
