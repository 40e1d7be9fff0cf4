"""Builds a person's bust from parts, and makes their figure on the map agree with it."""

from dataclasses import replace

from game.ui.render.sprites.definitions import Kind
from game.ui.render.sprites.drawings import Drawing, Pixels, to_drawing
from game.ui.render.sprites.face_recipes import STAND_INS, FaceRecipe
from game.ui.render.sprites.files import SpriteFiles
from game.ui.render.sprites.palette import Colour

_WIDTH = 32


def bust(sheets: SpriteFiles, recipe: FaceRecipe, seed: int) -> Pixels:
    picked, colours = recipe.parts(seed, sheets.names("part")), sheets.palette.colours
    layers = {slot: layer(sheets, "part", name) for slot, name in picked.items()}
    if "hair" in layers and "hat" in layers:
        layers["hair"] = _under_hat(layers["hair"], layers["hat"])
    pixels: Pixels = {}
    for name in picked.values():
        pixels |= layer(sheets, "part", f"back_{name}")
    for slot, part in layers.items():
        if slot in ("hair", "hat"):
            # What hangs over the brow casts a shadow on it.
            pixels |= {(x, y + 1): colours["S"] for x, y in part if pixels.get((x, y + 1)) == colours["s"]}
        pixels |= part
    return _recoloured(pixels, recipe.swaps(seed, colours, list(STAND_INS)))


def matching_figure(sheets: SpriteFiles, recipe: FaceRecipe, seed: int, body: Drawing) -> Drawing:
    """Gives a figure its person's skin. The recipe's own figure also gets their hair, hat and colours."""
    colours = sheets.palette.colours
    plain = sheets.definitions.get(("figure", recipe.figure or ""))
    if plain is None or (drawn := to_drawing(plain)) is None:
        return replace(body, pixels=_recoloured(body.pixels, recipe.swaps(seed, colours, ["skin"])))
    pixels = dict(drawn.pixels)
    for name in recipe.parts(seed, sheets.names("part")).values():
        pixels |= layer(sheets, "part", f"small_{name}", plain.size[0])
    return replace(drawn, pixels=_recoloured(pixels, recipe.swaps(seed, colours, list(STAND_INS))))


def layer(sheets: SpriteFiles, kind: Kind, name: str, width: int = _WIDTH) -> Pixels:
    """A part's pixels, centred on a picture of that width. A part that is not drawn has none."""
    definition = sheets.definitions.get((kind, name))
    drawing = to_drawing(definition) if definition else None
    if definition is None or drawing is None:
        return {}
    left = (width - definition.size[0]) // 2
    return {(x + left, y + definition.top): colour for (x, y), colour in drawing.pixels.items()}


def _under_hat(hair: Pixels, hat: Pixels) -> Pixels:
    """Drops the hair that would stick out through a hat. A band, which starts lower down, hides none."""
    crown = min((y for _, y in hat), default=0)
    if crown > 2:
        return hair
    brim = max((y for x, y in hat if x == _WIDTH // 2 and y < _WIDTH // 2), default=0)
    return {(x, y): colour for (x, y), colour in hair.items() if y > brim}


def _recoloured(pixels: Pixels, swaps: dict[Colour, Colour]) -> Pixels:
    return {point: swaps.get(colour, colour) for point, colour in pixels.items()}
