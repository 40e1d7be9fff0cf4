"""Draws what matters to someone who is sneaking: watchers' cones, the odds of a step, and a noise's reach."""

from collections import defaultdict

import pygame
from pygame import Rect, Surface, Vector2

from game.base.geometry import Tile, neighbours
from game.base.words import counted, signed
from game.protocol.events import Alertness
from game.protocol.rolls import total
from game.ui import kit
from game.ui.map_scene import Scene
from game.ui.render.maps import areas
from game.ui.render.maps.pen import SHADE, Pen
from game.ui.widgets.log.sums import percent
from game.view.records import Token
from game.view.stealth.records import Earshot

# Cones keep to pinks and reds, which show on sand as well as on steel.
_CONES: dict[Alertness, kit.Colour] = {"unwary": "#f08cff", "suspicious": "#ff5aa8", "searching": "#ff4860"}
_ERRANDS = {"bell": "running for the bell", "radio": "running for the radio", "help": "running for help"}
_PLATE_COLOURS: dict[Alertness, kit.Colour] = {
    "suspicious": "amber",
    "searching": "#ff8a3c",
    "fighting": "red",
}
_NOISE = "#7fd0ff"
# A watched tile's wash runs between these opacities, as the chance of being noticed there rises.
_FAINTEST, _STRONGEST = 40, 150
# Each state's plate has its own outline, as corners round a unit circle, and its own sign.
_PLATES: dict[Alertness, tuple[list[Vector2], str]] = {
    "suspicious": ([Vector2(0, -1.45).rotate(120 * n) + Vector2(0, 0.1) for n in range(3)], "?"),
    "searching": ([Vector2(1.25, 0).rotate(60 * n) for n in range(6)], "?!"),
    "fighting": ([Vector2(0, -1.4 if n % 2 else -0.9).rotate(22.5 * n) for n in range(16)], "!"),
}
_FIGHT_FADE = 3  # in a fight, the wash is this many times fainter


def draw_cones(pen: Pen, scene: Scene) -> None:
    """Washes the watched ground, darker where the odds are worse. A stirred watcher's edge is solid."""
    watch, side = scene.watch, max(1, round(pen.camera.tile_px))
    colours = {tile: _CONES[cone.alertness] for cone in watch.cones for tile in cone.tiles}
    washes = defaultdict(list)
    for tile, chance in watch.chances.items():
        alpha = round(_FAINTEST + (_STRONGEST - _FAINTEST) * chance)
        washes[colours[tile], alpha if scene.exploring else alpha // _FIGHT_FADE].append(tile)
    for (colour, alpha), tiles in washes.items():
        film = Surface((side, side), pygame.SRCALPHA)
        film.fill((*kit.rgb(colour).rgb, alpha))
        pen.surface.fblits([(film, pen.camera.corner(tile)) for tile in tiles])
    for cone in watch.cones if scene.exploring else ():
        areas.outline(
            pen, areas.of_tiles(cone.tiles), _CONES[cone.alertness], solid=cone.alertness != "unwary"
        )


def draw_step_odds(pen: Pen, scene: Scene) -> None:
    """Writes the chance of being noticed on each watched tile beside the viewer, and on the viewer's own.

    A fight needs the room for its fighters, so there the odds are shown only for the tile pointed at.
    """
    if not scene.exploring:
        return
    chances, taken = scene.watch.chances, {token.tile for token in scene.field.tokens}
    if pen.camera.tile_px >= pen.width(pen.canvas.text_width("88%", "small_bold") + 6):
        for tile in neighbours(scene.here):
            if tile in chances and tile not in taken:
                point = pen.camera.point(tile)
                for drop, colour in ((1, SHADE), (0, "#ffffff")):
                    place = pen.canvas.logical((point.x + drop, point.y + drop))
                    pen.canvas.text(percent(chances[tile]), place, "small_bold", colour, anchor="center")
    if scene.here in chances:
        below = pen.camera.point(scene.here) + Vector2(0, pen.camera.tile_px * 1.5 + pen.width(14))
        pen.label(f"Watched: {percent(chances[scene.here])} a round to be noticed", below, "amber")


def label_risk(pen: Pen, scene: Scene, tile: Tile, under: Rect) -> None:
    """Gives the odds of being noticed on the way to a tile, and the likeliest roll there, under a label."""
    risk = scene.risk(tile) if scene.watch.cones else None
    if risk is None:
        return
    way = f"{percent(risk.chance)} to be noticed, in {counted(risk.steps, 'watched step')}"
    lines = [way if risk.steps else "Out of their sight all the way"]
    if worst := max(risk.there, key=lambda glance: glance.chance, default=None):
        why = [f"{term.label.lower()} {signed(term.value)}" for term in worst.perception if term.value]
        terms = f" ({', '.join(why)})" if why else ""
        theirs, ours = signed(total(worst.perception)), signed(total(worst.stealth))
        lines.append(f"Perception {theirs}{terms} against Stealth {ours}")
        lines.append(f"{worst.name} would {'fight or raise the alarm' if worst.fights else 'come to look'}")
    for row, line in enumerate(lines, 1):
        place = Vector2(pen.canvas.pixels(under.move(0, 24 * row)).center)
        pen.label(line, place, "dim" if row > 1 else "amber" if risk.steps else "teal")


def draw_earshot(pen: Pen, earshot: Earshot) -> None:
    areas.outline(pen, areas.of_tiles(earshot.tiles), _NOISE, solid=False)


def label_earshot(pen: Pen, scene: Scene, earshot: Earshot, boxes: dict[int, Rect]) -> None:
    """Says how far the noise carries, and marks those who would hear it."""
    drowned = ", half drowned" if earshot.masked else ""
    above = pen.camera.point(scene.here) - Vector2(0, pen.camera.tile_px * 1.5 + pen.width(20))
    if scene.exploring or earshot.hearers:
        pen.label(f"Heard for {earshot.metres} m{drowned}", above, _NOISE, needed=False)
    for who in earshot.hearers:
        if box := boxes.get(who):
            centre = Vector2(box.midleft)
            for radius in (5, 9):
                ring = Rect(0, 0, *[pen.width(2 * radius)] * 2).move_to(center=centre)
                pygame.draw.arc(pen.surface, kit.rgb(_NOISE), ring, 2.2, 4.1, pen.width(2))


def draw_alertness(pen: Pen, token: Token, box: Rect) -> None:
    """Draws the plate of someone who is stirred: a triangle, a hexagon or a burst."""
    if token.alertness not in _PLATES:
        return
    corners, sign = _PLATES[token.alertness]
    centre = Vector2(box.topright) + Vector2(pen.width(16), pen.width(6))
    points = [centre + corner * pen.width(9) for corner in corners]
    pygame.draw.polygon(pen.surface, kit.rgb(_PLATE_COLOURS[token.alertness]), points)
    pygame.draw.polygon(pen.surface, kit.rgb(SHADE), points, pen.width(1))
    pen.canvas.text(sign, pen.canvas.logical((centre.x, centre.y)), "small_bold", SHADE, anchor="center")
    pen.keep_clear(Rect(0, 0, *[pen.width(24)] * 2).move_to(center=centre))
    if token.running_for:
        pen.label(
            _ERRANDS[token.running_for],
            Vector2(box.midbottom),
            "red",
        )
