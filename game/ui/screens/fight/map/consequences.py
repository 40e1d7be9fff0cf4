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
_MOST_SIGNS = 3  # more would hide what they mark, so the outline has to do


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
    # Only one area is hatched, because two over the same ground would hide it.
    for n, layer in enumerate(preview.covers):
        if not n:
            areas.hatch(pen, areas.of_layer(layer), _colour(looks, layer), wash=50)
        areas.outline(pen, areas.of_layer(layer), _colour(looks, layer), solid=not n)
    if preview.blast:
        if not preview.covers or len(preview.covers[0].xs) < len(preview.blast) / 2:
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
    if camera.tile_px >= pen.width(24) and len(preview.breaks) <= _MOST_SIGNS:
        for tile in preview.breaks:
            draw_sign(pen, looks.glyph["breaks"], camera.corner((tile[0] + 1, tile[1])), _BREAKS)
    _label_caught(pen, scene, preview, boxes)
    words = list(preview.reactions[:2])
    if preview.breaks and preview.break_chance:
        words.insert(0, f"{percent(preview.break_chance)} to break")
    marked = [*preview.breaks, *preview.blast] or [
        tile for layer in preview.covers[:1] for tile in layer.tiles
    ]
    if words and marked:
        x, y = max(marked, key=lambda tile: tile[1])
        below = camera.corner((x + 0.5, y + 1)) + Vector2(0, pen.width(16))
        pen.label(" · ".join(words), below, _BREAKS, needed=False)


def _label_caught(pen: Pen, scene: Scene, preview: Preview, boxes: Mapping[int, Rect]) -> None:
    """Labels whoever would be caught, with the odds if there are any. One target's are on its card."""
    blast = set(preview.blast)
    several = preview.radius or blast or len(preview.forecasts) > 1
    odds = {each.target: each.down for each in preview.forecasts if several}
    caught = [
        token
        for token in scene.field.tokens
        if token.id in boxes
        and token.state == "active"
        and (token.id in odds or token.id in preview.caught or token.tile in blast)
    ]
    for token in caught:
        box, down = boxes[token.id], odds.get(token.id)
        text = f"{percent(down)} to drop" if down else "caught"
        if not token.side:
            pen.label(f"friend! {text}", Vector2(box.midtop) - Vector2(0, pen.width(22)), "red")
        elif not pen.label(text, Vector2(box.midtop) - Vector2(0, pen.width(22)), "amber", needed=False):
            # In a crowd there is no room for the words, so the figure itself wears the chance.
            short = percent(down) if down else "!"
            plate = Rect(0, 0, pen.canvas.text_width(short, "small_bold") + 8, 15)
            plate.midtop = pen.canvas.logical(box.midtop)
            pen.canvas.fill(plate.move(0, -12), "amber", 6)
            pen.canvas.text(short, plate.move(0, -13).center, "small_bold", "ground", anchor="center")
