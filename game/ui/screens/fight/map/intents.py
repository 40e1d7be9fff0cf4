"""Shows what the foes in sight are about to do.

Each has a sign over its head. Ground that one is about to blast is always marked. The way that a foe will
take, and the words for it, are shown only for the one that is targeted or pointed at.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from pygame import Rect, Vector2

from game.ui.map_scene import Scene
from game.ui.render.ground.looks import GroundLooks
from game.ui.render.maps import markings
from game.ui.render.maps.glyphs import draw_sign
from game.ui.render.maps.pen import Pen
from game.view.records import Intent

_HARMLESS = ("advance", "cover", "reload", "flee", "wait", "watch")


def draw_on_ground(pen: Pen, scene: Scene, intents: Sequence[Intent], chosen: int | None) -> None:
    camera = pen.camera
    for intent in intents:
        if intent.tile and intent.radius:
            centre, radius = camera.point(intent.tile), intent.radius * pen.metre
            pen.disc(centre, radius, "red", 48)
            pen.ring(centre, radius, "red", dashed=True)
        if intent.foe not in scene.tokens or not (intent.foe == chosen or intent.radius):
            continue
        points = [camera.point(tile) for tile in (scene.tokens[intent.foe].tile, *intent.path)]
        for start, end in pairwise(points):
            pen.line(start.lerp(end, 0.25), start.lerp(end, 0.75), "red")
        if intent.path:
            markings.cursor(pen, intent.path[-1], "red")
        # An attack on the viewer from where the foe stands would lie along the viewer's own line of fire.
        at_viewer = intent.target == scene.field.actor or intent.tile == scene.here
        if intent.tile and (intent.path or intent.radius or not at_viewer):
            end = camera.point(intent.tile).move_towards(points[-1], camera.tile_px * 0.6)
            markings.arrow(pen, points[-1].move_towards(end, camera.tile_px * 0.6), end, "red", dashed=True)


def draw_over_figures(
    pen: Pen,
    scene: Scene,
    intents: Sequence[Intent],
    boxes: Mapping[int, Rect],
    pointed: int | None,
    looks: GroundLooks,
) -> None:
    for intent in intents:
        box = boxes.get(intent.foe)
        # A foe that is only a dot has no room for a sign.
        if (
            intent.foe in scene.tokens
            and box
            and box.h > pen.width(16)
            and (intent.kind != "wait" or intent.foe == pointed)
        ):
            urgent = bool(intent.radius or intent.rounds) or intent.kind in ("wind_up", "set_up")
            colour = "dim" if intent.kind in _HARMLESS else "amber" if urgent else "red"
            # It goes over the head, and beside any status icons that are there.
            icons = len(scene.tokens[intent.foe].statuses[:4])
            place = Vector2(box.midtop) - Vector2(pen.width(12 + 6 * icons) if icons else 0, pen.width(19))
            # In close combat that place may be a friend's face.
            if any(boxes[friend.id].collidepoint(place) for friend in scene.friends if friend.id in boxes):
                place = Vector2(box.midbottom) + Vector2(0, pen.width(12))
            draw_sign(pen, looks.glyph[intent.kind], place, colour, urgent=urgent)
            if intent.foe == pointed:
                pen.label(intent.label, Vector2(box.midtop) - Vector2(0, pen.width(42)), "red")
    for intent in intents:
        if intent.tile and intent.radius:
            when = f" in {intent.rounds} rounds" if intent.rounds > 1 else ""
            top = pen.camera.point(intent.tile) - Vector2(0, intent.radius * pen.metre + pen.width(13))
            pen.label(intent.label + when, top, "red", needed=False)
