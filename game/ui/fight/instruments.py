"""What lies round the map's edge: the order of play, the conditions, the tools, a scale and the minimap."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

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


class Tool(NamedTuple):
    key: str
    label: str
    action: kit.Action
    tip: str
    lit: bool = False


def draw_tool_strip(canvas: kit.Canvas, rect: Rect, tools: Sequence[Tool]) -> None:
    """Cuts what it needs from the right of the rectangle."""
    for key, label, action, tip, lit in reversed(tools):
        runs = [kit.Run(kit.key_label(key), "amber", "small_bold"), kit.Run(f" {label}".rstrip())]
        width = sum(canvas.text_width(run.text, run.style or "small") for run in runs)
        box = kit.cut_right(rect, width + 14, 3)
        canvas.panel(box, "amber" if lit else "line", "hover" if canvas.hovered(box) else "panel")
        kit.runs(canvas, runs, (box.x + 7, box.y + 3), "small")
        canvas.hotspot(box, action, tip)
        canvas.bind(key, action)


def draw_header(canvas: kit.Canvas, rect: Rect, scene: Scene) -> None:
    field, view = scene.field, scene.view
    when = [f"Day {view.day}, {view.clock}"] * (view.mode != "arena")
    here = scene.campaign.here if scene.campaign and scene.level else None
    depth = f", level {scene.level.depth + 1}" if scene.level and scene.level.depth else ""
    name = field.place if here is None else here.title if scene.exploring else here.name + depth
    named = not (here and scene.exploring and here.title == here.name)
    place = " · ".join([*[name] * named, *when, field.light.lower(), field.weather.lower()])
    box = kit.cut_right(rect, canvas.text_width(place, "small") + 24)
    canvas.text(place, canvas.panel(box).center, "small", anchor="center")
    if here and scene.exploring:
        title = (here.name + depth).upper()
        rect.w = min(rect.w, canvas.text_width(title, "heading") + 24)
        canvas.text(title, canvas.panel(rect).center, "heading", "amber", anchor="center", width=rect.w - 16)
        return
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
    framing = (
        "Centre" if scene.exploring else "Close in" if controls.camera.mode == "fight" else "Whole fight"
    )
    tools: list[tuple[str, str, kit.Action, str]] = [
        ("tab", "Target", partial(controls.cycle, 1), "The next target"),
        ("shift+f", "Nearest", controls.attack_nearest, "Make your best attack on the nearest foe"),
        ("]", "Odds", partial(controls.browse, 1), "Show the odds of each action in turn"),
        ("x", "Examine", controls.examine, "A cursor that describes a place, and goes there"),
        (";", "Threat", controls.toggle_threat, "Show how far the target can reach in one phase and in two"),
        ("z", framing, controls.camera.toggle, "Switch between the whole fight and close on you"),
        ("+", "", partial(controls.zoom, 1), "Zoom in"),
        ("-", "", partial(controls.zoom, -1), "Zoom out"),
        ("c", "Sheet", partial(app.open_sheet, scene.sheet.id), "The character sheet"),
        ("i", "Pack", partial(app.open_inventory, scene.sheet.id), "The inventory"),
        ("?", "Keys", lambda: app.window.push(GuideScreen()), "Keys, and what the map's marks mean"),
        ("escape", "Menu", app.open_menu, "The game menu"),
    ]  # fmt: skip
    if scene.campaign:
        tools.insert(-4, ("j", "Journal", app.open_journal, "Quests, people and standing"))
    idle = ["shift+f", "]", "x"] * (not scene.acting) + ["tab", "shift+f", "]", ";"] * scene.exploring
    shown = [Tool(*tool, tool[0] == ";" and controls.show_threat) for tool in tools if tool[0] not in idle]
    draw_tool_strip(canvas, rect, shown)
    units = controls.camera.tile_px / scene.field.tile_metres / canvas.scale
    metres = max((length for length in _LENGTHS if length * units <= 90), default=_LENGTHS[0])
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

    canvas.region(box, on_mouse).blit(backdrop.overview(area.size, scene))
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
