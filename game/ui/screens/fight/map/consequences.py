"""Shows, before a choice is made, what it would break, burn, cover and shove, and who would be caught."""

from collections.abc import Mapping, Sequence

from pygame import Rect, Vector2

from game.ui import kit
from game.ui.map_scene import Scene
from game.ui.render.ground.looks import GroundLooks
from game.ui.render.maps import areas, markings
from game.ui.render.maps.glyphs import draw_sign
from game.ui.render.maps.pen import Pen
from game.ui.widgets.log.sums import percent
from game.view.records import LayerView, Preview

_BLAST, _BREAKS = "#ff5030", "#fff2b8"
_MOST_SIGNS = 16


def _colour(looks: GroundLooks, layer: LayerView) -> kit.Colour:
    """Returns a substance's own colour, from the light end of its palette."""
    look = looks.cloud.get(layer.art) or looks.pool.get(layer.art) or looks.mote.get(layer.art)
    return look.colours[-2:][0] if look else "violet"


def draw_spread(pen: Pen, layers: Sequence[LayerView], looks: GroundLooks) -> None:
    """Marks where substances may have spread by the next round."""
    for layer in layers:
        areas.hatch(pen, areas.of_layer(layer), _colour(looks, layer), rising=False, wash=0)


def draw_on_ground(pen: Pen, preview: Preview, looks: GroundLooks) -> None:
    """Draws the part that lies under the figures."""
    draw_spread(pen, preview.threatens, looks)
    for layer in preview.covers:
        areas.hatch(pen, areas.of_layer(layer), _colour(looks, layer), rising=False, wash=80)
        areas.outline(pen, areas.of_layer(layer), _colour(looks, layer))
    if preview.blast:
        areas.hatch(pen, areas.of_tiles(preview.blast), _BLAST)
        areas.outline(pen, areas.of_tiles(preview.blast), "red")
    if preview.breaks:
        areas.outline(pen, areas.of_tiles(preview.breaks), _BREAKS, solid=False)


def draw_over_figures(
    pen: Pen, scene: Scene, preview: Preview, boxes: Mapping[int, Rect], looks: GroundLooks
) -> None:
    camera = pen.camera
    for push in preview.pushes:
        start, end = camera.point(push.start), camera.point(push.struck or push.end)
        colour = "amber" if push.harmful else "ink"
        markings.arrow(pen, start, end, colour)
        markings.cursor(pen, push.end, colour)
        if push.result:
            pen.label(push.result, end + Vector2(0, camera.tile_px / 2 + pen.width(16)), colour, needed=False)
    if camera.tile_px >= pen.width(24):
        for tile in preview.breaks[:_MOST_SIGNS]:
            draw_sign(pen, looks.glyph["breaks"], camera.corner((tile[0] + 1, tile[1])), _BREAKS)
    # Those who have odds of their own are labelled with them instead.
    blast, rolled = set(preview.blast), {forecast.target for forecast in preview.forecasts}
    for token in scene.field.tokens:
        caught = token.id in preview.caught or token.tile in blast
        if caught and token.id not in rolled and (box := boxes.get(token.id)):
            text, colour = ("caught", "amber") if token.side else ("friend caught!", "red")
            pen.label(text, Vector2(box.midtop) - Vector2(0, pen.width(22)), colour, needed=not token.side)
    words = list(preview.reactions[:2])
    if preview.breaks and preview.break_chance:
        words.insert(0, f"{percent(preview.break_chance)} to break")
    if words and (
        marked := [*preview.breaks, *preview.blast] or [t for c in preview.covers[:1] for t in c.tiles]
    ):
        top = min(marked, key=lambda tile: tile[1])
        pen.label(
            " · ".join(words),
            camera.corner((top[0] + 0.5, top[1])) - Vector2(0, pen.width(16)),
            _BREAKS,
            needed=False,
        )
