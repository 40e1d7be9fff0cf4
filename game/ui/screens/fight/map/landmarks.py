"""Writes the names of landmarks on the map. A click on one goes there."""

from functools import partial

from pygame import Vector2

from game.protocol import commands as do
from game.ui import kit
from game.ui.render.maps import markings
from game.ui.render.maps.pen import Pen
from game.ui.screens.fight.controls import Controls
from game.view.records import Offer

_NEAREST = 8  # tiles; a landmark that is nearer than this needs no name, which would only hide the fight


def label_landmarks(pen: Pen, controls: Controls, considered: Offer | None) -> None:
    """Names those that there is room for. The one being considered also gets a line, even off the screen."""
    scene, camera = controls.scene, pen.camera
    if not scene.acting or controls.aiming:
        return
    for offer in sorted(scene.offers(controls.target), key=lambda offer: offer != considered):
        if offer.role != "travel" or not isinstance(offer.command, do.Move):
            continue
        tile, chosen = offer.command.to, offer == considered
        if chosen:
            pen.dashes(camera.point(scene.here), camera.point(tile), "teal")
            markings.cursor(pen, tile, "teal")
        elif Vector2(tile).distance_to(scene.here) < _NEAREST:
            continue
        below = camera.point(tile) + Vector2(0, camera.tile_px * 2.5 + pen.width(8))
        if box := pen.label(offer.label, below, "teal" if chosen else "dim", needed=chosen):
            # A label may have been moved aside to make room, so a ring shows the place itself.
            pen.ring(camera.point(tile), pen.width(4), "ink")
            tip = kit.Tooltip(f"Go to: {offer.label}", f"{offer.cost}. {offer.text}")
            pen.canvas.hotspot(box, partial(controls.take, offer), tip, focusable=False)
