"""Marks a fight's objective on the map: its ground, its people and things, and what is on its way."""

from collections.abc import Mapping, Set

from pygame import Rect, Vector2

from game.ui import kit
from game.ui.render.ground.looks import GroundLooks
from game.ui.render.maps import markings
from game.ui.render.maps.glyphs import draw_sign
from game.ui.render.maps.pen import Pen
from game.view.objective_records import ObjectiveMarker, ObjectiveView

_MOST_LABELS = 3


def _colour(marker: ObjectiveMarker) -> kit.Colour:
    return "green" if marker.purpose in ("reach", "hold", "protect") else "amber"


def draw_on_ground(pen: Pen, objective: ObjectiveView) -> None:
    for marker in objective.markers:
        centre, radius = pen.camera.point(marker.tile), max(pen.width(9), marker.radius * pen.metre)
        if marker.radius:
            pen.disc(centre, radius, _colour(marker), 40)
            pen.ring(centre, radius, _colour(marker), dashed=marker.purpose == "deny")
        elif marker.actor is None:
            markings.cursor(pen, marker.tile, _colour(marker))


def draw_over_figures(
    pen: Pen, objective: ObjectiveView, boxes: Mapping[int, Rect], signed: Set[int], looks: GroundLooks
) -> None:
    """`signed` has the ids of those who have a sign over their heads already."""
    camera, labelled = pen.camera, set[str]()
    for marker in objective.markers:
        point, colour = camera.point(marker.tile), _colour(marker)
        # Several markers of one kind share a label, which goes to the one to act on next.
        label = marker.label not in labelled and len(labelled) < _MOST_LABELS
        if markings.in_view(pen, point):
            box = boxes.get(marker.actor or 0)
            top = (
                Vector2(box.midtop) - Vector2(0, pen.width(29 if marker.actor in signed else 10))
                if box
                else point
            )
            if not (box or marker.radius):
                top = top - Vector2(0, camera.tile_px * 0.6)
            sign = draw_sign(
                pen, looks.glyph[marker.purpose], top - Vector2(0, pen.width(12)), colour, urgent=True
            )
            if label:
                pen.label(
                    marker.label, Vector2(sign.midtop) - Vector2(0, pen.width(13)), colour, needed=False
                )
        elif label:
            markings.pointer(pen, point, f"{marker.label} · {marker.metres} m", colour)
        labelled.add(marker.label)
    for coming in objective.coming[:_MOST_LABELS]:
        point, colour = camera.point(coming.tile), "teal" if coming.friendly else "violet"
        text = f"{coming.name} " + ("next round" if coming.rounds <= 1 else f"in {coming.rounds} rounds")
        if markings.in_view(pen, point):
            pen.ring(point, max(pen.width(20), camera.tile_px), colour, dashed=True)
            draw_sign(pen, looks.glyph["wait"], point, colour, urgent=True)
            pen.label(text, point + Vector2(0, pen.width(28)), colour)
        else:
            markings.pointer(pen, point, text, colour)
