"""Draws what lies around the map's edge: turn order, time and weather, tools, scale bar and minimap."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import pygame
from pygame import Rect, Vector2

from game.base.geometry import COMPASS, DIRECTIONS
from game.ui import kit, navigation
from game.ui.map_scene import Scene
from game.ui.render.maps.pen import SHADE, Pen
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.map.backdrop import Backdrop
from game.ui.screens.fight.panels import popup
from game.ui.screens.setup.reloading import reload_arena
from game.ui.widgets import dossier_links
from game.view.records import Turn

HEADER_HEIGHT = 32
VIEW_MENU_KEY = "/"
_SCALE_METRES = (2, 4, 10, 20, 50, 100, 200, 500)


def _turn_runs(order: Sequence[Turn]) -> list[kit.TextRun]:
    """The turn order, with neighbours who are alike counted together."""
    runs = []
    for (total, name, friend, state), same in groupby(order, lambda t: (t.total, t.name, t.friend, t.state)):
        count = len(list(same))
        text = f"{total} {name} ×{count}" if count > 1 else f"{total} {name}"
        colour = "faint" if state == "acted" else "teal" if friend else "red"
        runs += [
            kit.TextRun("  ›  ", "faint"),
            kit.TextRun(text, colour, "bold" if state == "acting" else None),
        ]
    return runs[1:]


def _width(canvas: kit.Canvas, runs: list[kit.TextRun]) -> int:
    """The width of the runs with their margin, or 0 if there are none."""
    return sum(canvas.text_width(run.text, run.style or "body") for run in runs) + (14 if runs else 0)


def _room_name(scene: Scene) -> str:
    tile = next((token.tile for token in scene.field.tokens if token.id == scene.field.actor), None)
    spot = scene.spot(tile, None) if tile else None
    return f" · {spot.room.name}" if spot and spot.room else ""


def draw_header(canvas: kit.Canvas, rect: Rect, scene: Scene) -> None:
    """Draws the place, time and weather on the right, and the turn order or place name on the left."""
    field, view = scene.field, scene.view
    when = [f"Day {view.day}, {view.clock}"] if view.mode != "arena" else []
    here = scene.campaign.here if scene.campaign and scene.level else None
    depth = f", level {scene.level.depth + 1}" if scene.level and scene.level.depth else ""
    name = field.place if here is None else here.title if scene.exploring else here.name + depth
    named = not (here and scene.exploring and here.title == here.name)
    place = " · ".join([*([name] if named else []), *when, field.light.lower(), field.weather.lower()])
    if field.layers and any(field.wind):
        place += f" · wind blows {COMPASS[DIRECTIONS.index(field.wind)]}"
    box = kit.cut_right(rect, canvas.text_width(place, "small") + 24)
    canvas.text(place, canvas.panel(box).center, "small", anchor="center")
    if here and scene.exploring:
        title = (here.name + depth + _room_name(scene)).upper()
        rect.w = min(rect.w, canvas.text_width(title, "heading") + 24)
        canvas.text(title, canvas.panel(rect).center, "heading", "amber", anchor="center", width=rect.w - 16)
        return
    title = f"ROUND {field.round}" if field.round else "CONTACT"
    lead = canvas.text_width(title, "heading") + 24
    order = () if field.outcome else field.order
    runs = _turn_runs(order)
    to_come = [turn for turn in order if turn.state != "acted"]
    if lead + _width(canvas, runs) > rect.w and (acted := len(order) - len(to_come)):
        # Those who have acted give way, so that a long order still shows who is next.
        runs = [
            kit.TextRun(f"{acted} acted  ›  " if to_come else f"{acted} acted", "faint"),
            *_turn_runs(to_come),
        ]
    rect.w = min(rect.w, lead + _width(canvas, runs))
    canvas.panel(rect)
    canvas.text(title, (rect.x + 12, rect.centery), "heading", "amber", anchor="midleft")
    kit.runs(canvas, runs, (rect.x + lead, rect.y + 5), width=rect.w - lead - 6)
    rows = [(turn.name, f"{turn.total}, {turn.state.replace('_', ' ')}") for turn in field.order]
    canvas.hotspot(rect, tip=kit.Tooltip("Initiative", "Rolled each round. The highest acts first.", rows))


def _view_items(controls: Controls) -> list[popup.ActionItem]:
    """Returns the items of the View menu, without those that do not apply at this moment."""
    scene, close = controls.scene, controls.camera.mode == "fight"
    framing = "Centre on you" if scene.exploring else "Close in" if close else "Frame the whole fight"
    shields = "Shields mark cover from the target: whole if it is hard, half if it is soft."
    watched = "Red ground is in sight of a known foe. Rings show how far the target can strike."
    tools = [
        kit.Tool(
            "x", "Examine", controls.examine, "A cursor that tells of anything. A right click does it too."
        ),
        kit.Tool("'", "Cover", controls.toggle_cover, shields, controls.show_cover),
        kit.Tool(";", "What foes see", controls.toggle_threat, watched, controls.show_threat),
        kit.Tool("]", "Odds of each action", partial(controls.move_focus, 1), "Goes along the action bar."),
        kit.Tool("shift+f", "Attack the nearest", controls.attack_nearest, "With your best attack."),
        kit.Tool("z", framing, controls.camera.toggle, "The map then follows by itself."),
        kit.Tool("+", "Zoom in", partial(controls.zoom, 1), "The wheel does it too."),
        kit.Tool("-", "Zoom out", partial(controls.zoom, -1), "The wheel does it too."),
    ]
    if scene.view.mode == "arena":
        tools.append(
            kit.Tool(
                "f5",
                "Reload content",
                partial(reload_arena, controls.app),
                "Reads the mods again, and restarts.",
            )
        )
    hidden = [] if scene.acting else ["shift+f", "]", "x"]
    if scene.exploring:
        hidden += ["shift+f", "]", ";", "'"]
    return [
        popup.ActionItem(
            kit.Button(label, key, action), detail=partial(str, "shown" if lit else ""), about=tip
        )
        for key, label, action, tip, lit in tools
        if key not in hidden
    ]


def draw_tools(canvas: kit.Canvas, rect: Rect, controls: Controls) -> None:
    app, scene, items = controls.app, controls.scene, _view_items(controls)
    for item in items:
        canvas.bind(item.button.key, item.button.press)
    lit = controls.menu == VIEW_MENU_KEY or controls.show_cover or controls.show_threat
    tools = [
        kit.Tool(
            VIEW_MENU_KEY,
            "View…",
            partial(controls.open_menu, VIEW_MENU_KEY, 0),
            "Examine, overlays and zoom",
            lit,
        ),
        kit.Tool(
            "c", "Sheet", partial(app.open, navigation.SheetRoute(scene.sheet.id)), "The character sheet"
        ),
        kit.Tool("i", "Pack", partial(app.open, navigation.InventoryRoute(scene.sheet.id)), "The inventory"),
    ]
    if scene.campaign:
        tools += dossier_links.tools(app)
        tools.append(
            kit.Tool(
                "j", "Journal", partial(app.open, navigation.JournalRoute()), "Quests, people and standing"
            )
        )
    tools.append(kit.Tool("escape", "Menu", partial(app.open, navigation.PauseRoute()), "The game menu"))
    strip = rect.copy()
    kit.tool_strip(canvas, strip, tools)
    _draw_scale(canvas, strip, controls)


def draw_view_menu(canvas: kit.Canvas, tools: Rect, controls: Controls) -> None:
    if controls.menu == VIEW_MENU_KEY:
        bounds = Rect(tools.x, HEADER_HEIGHT + 14, tools.w, tools.y)
        popup.draw_menu(canvas, _view_items(controls), (tools.right, tools.y - 6), bounds, controls)


def _draw_scale(canvas: kit.Canvas, rect: Rect, controls: Controls) -> None:
    scene = controls.scene
    units = controls.camera.tile_px / scene.field.tile_metres / canvas.scale
    metres = max((length for length in _SCALE_METRES if length * units <= 90), default=_SCALE_METRES[0])
    width = round(metres * units) + canvas.text_width(f"{metres} m", "small") + 26
    if width > rect.w:
        return
    rect.w = width
    room = canvas.panel(rect, pad=9)
    end = room.x + metres * units
    canvas.line((room.x, rect.centery + 3), (end, rect.centery + 3), "ink")
    for x in (room.x, end):
        canvas.line((x, rect.centery - 4), (x, rect.centery + 3), "ink")
    canvas.text(f"{metres} m", (end + 8, rect.centery), "small", anchor="midleft")


def draw_minimap(canvas: kit.Canvas, rect: Rect, controls: Controls, backdrop: Backdrop) -> None:
    scene, camera = controls.scene, controls.camera
    size = scene.field.ground.size
    room = canvas.panel(rect, pad=5)
    box = Rect((0, 0), size).fit(room)
    area = canvas.pixels(box)
    scale = area.w / size[0]

    def on_mouse(mouse: kit.Mouse) -> None:
        if mouse.kind in ("click", "drag"):
            camera.look_at(Vector2(mouse.pos) / scale)

    canvas.region(box, on_mouse).blit(backdrop.overview(area.size))
    with canvas.clip(box):
        shown = Rect(
            Vector2(camera.origin) * scale + area.topleft, Vector2(camera.area.size) / camera.tile_px * scale
        )
        pygame.draw.rect(canvas.surface, kit.rgb("ink"), shown, 1)
        pen = Pen(canvas, camera, scene.field.tile_metres)
        for fixture in scene.fixtures:
            colour = "amber" if fixture.goal else "red" if fixture.role == "trap" else "ink"
            point = Vector2(fixture.tile) * scale + area.topleft
            pen.badge(point, pen.width(5 if fixture.goal else 3.5), True, colour, SHADE)
        for marks, colour in ((scene.field.blips, "amber"), (scene.foes, "red"), (scene.friends, "teal")):
            for mark in marks:
                pen.badge(
                    Vector2(mark.tile) * scale + area.topleft, pen.width(4), colour == "teal", colour, SHADE
                )
