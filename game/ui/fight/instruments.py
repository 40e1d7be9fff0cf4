"""What lies round the map's edge: the order of play, the conditions, the tools, a scale and the minimap."""

from functools import partial
from itertools import groupby

import pygame
from pygame import Rect, Vector2

from game.ui import kit
from game.ui.fight.backdrop import Backdrop
from game.ui.fight.controls import Controls
from game.ui.fight.guide import GuideScreen
from game.ui.fight.pen import SHADE, Pen
from game.ui.fight.scene import Scene

STRIP = 32
_LENGTHS = (2, 4, 10, 20, 50, 100, 200, 500)


def draw_header(canvas: kit.Canvas, rect: Rect, scene: Scene) -> None:
    field, view = scene.field, scene.view
    when = [f"Day {view.day}, {view.clock}"] * (view.mode == "road")
    place = " · ".join([field.place, *when, field.light.lower(), field.weather.lower()])
    box = kit.cut_right(rect, canvas.text_width(place, "small") + 24)
    canvas.text(place, canvas.panel(box).center, "small", anchor="center")
    runs = []
    for (total, name, friend, state), same in groupby(
        field.order, lambda t: (t.total, t.name, t.friend, t.state)
    ):
        count = len(list(same))
        text = f"{total} {name}" + f" ×{count}" * (count > 1)
        colour = "faint" if state == "acted" else "teal" if friend else "red"
        runs += [kit.Run("  ›  ", "faint"), kit.Run(text, colour, "bold" if state == "acting" else None)]
    title = f"ROUND {field.round}" if field.round else "CONTACT"
    lead = canvas.text_width(title, "heading") + 24
    rect.w = min(
        rect.w,
        lead + sum(canvas.text_width(run.text, run.style or "body") for run in runs[1:]) + 14 * bool(runs),
    )
    canvas.panel(rect)
    canvas.text(title, (rect.x + 12, rect.centery), "heading", "amber", anchor="midleft")
    kit.runs(canvas, runs[1:], (rect.x + lead, rect.y + 5), width=rect.w - lead - 6)
    rows = [(turn.name, f"{turn.total}, {turn.state.replace('_', ' ')}") for turn in field.order]
    canvas.hotspot(rect, tip=kit.Tip("Initiative", "Rolled each round. The highest acts first.", rows))


def draw_tools(canvas: kit.Canvas, rect: Rect, controls: Controls) -> None:
    app, scene = controls.app, controls.scene
    framing = "Close in" if controls.camera.mode == "fight" else "Whole fight"
    tools: list[tuple[str, str, kit.Action, str]] = [
        ("tab", "Target", partial(controls.cycle, 1), "The next target"),
        ("shift+f", "Nearest", controls.attack_nearest, "Make your best attack on the nearest foe"),
        ("]", "Odds", partial(controls.browse, 1), "Show the odds of each action in turn"),
        ("x", "Examine", controls.examine, "A cursor that describes a place, and goes there"),
        ("j", "Threat", controls.toggle_threat, "Show how far the target can reach in one phase and in two"),
        ("z", framing, controls.camera.toggle, "Switch between the whole fight and close on you"),
        ("+", "", partial(controls.zoom, 1), "Zoom in"),
        ("-", "", partial(controls.zoom, -1), "Zoom out"),
        ("c", "Sheet", partial(app.open_sheet, scene.sheet.id), "The character sheet"),
        ("i", "Pack", partial(app.open_inventory, scene.sheet.id), "The inventory"),
        ("?", "Keys", lambda: app.window.push(GuideScreen()), "Keys, and what the map's marks mean"),
        ("escape", "Menu", app.open_menu, "The game menu"),
    ]  # fmt: skip
    for key, label, action, tip in reversed(tools):
        if not scene.acting and key in ("shift+f", "]", "x"):
            continue
        runs = [kit.Run(kit.key_label(key), "amber", "small_bold"), kit.Run(f" {label}".rstrip())]
        width = sum(canvas.text_width(run.text, run.style or "small") for run in runs)
        box = kit.cut_right(rect, width + 16, 3)
        lit = key == "j" and controls.show_threat
        canvas.panel(box, "amber" if lit else "line", "hover" if canvas.hovered(box) else "panel")
        kit.runs(canvas, runs, (box.x + 8, box.y + 3), "small")
        canvas.hotspot(box, action, tip)
        canvas.bind(key, action)
    units = controls.camera.tile_px / scene.field.tile_metres / canvas.scale
    metres = max((length for length in _LENGTHS if length * units <= 90), default=_LENGTHS[0])
    rect.w = round(metres * units) + canvas.text_width(f"{metres} m", "small") + 26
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

    canvas.region(box, on_mouse).blit(backdrop.overview(area.size, scene))
    with canvas.clip(box):
        shown = Rect(
            Vector2(camera.origin) * scale + area.topleft, Vector2(camera.area.size) / camera.tile_px * scale
        )
        pygame.draw.rect(canvas.surface, kit.rgb("ink"), shown, 1)
        pen = Pen(canvas, camera, scene.field.tile_metres)
        for marks, colour in ((scene.field.blips, "amber"), (scene.foes, "red"), (scene.friends, "teal")):
            for mark in marks:
                pen.badge(
                    Vector2(mark.tile) * scale + area.topleft, pen.width(4), colour == "teal", colour, SHADE
                )
