"""Draws props (walls, rocks, wrecks), their shadows and litter on a painted chunk.

Each tile has a `joins` bit mask, which says which neighbours its prop connects to and what part of a roof it
is. A prop's picture is made once for each terrain, mask, variant and detail, and then reused.
"""

from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.base.masks import grown, shifted
from game.base.streams import Stream
from game.ui.render.ground import forms, walls
from game.ui.render.ground.country import Excerpt, tile_hash
from game.ui.render.ground.land import BORDER
from game.ui.render.ground.looks import TILE, GroundLooks, TerrainLook, WallStyle
from game.ui.render.ground.textures import SIDE
from game.ui.render.ground.tile_shading import TileShading

_VARIANTS = 8
_BUILT = ("wall", "roof")
_LITTERED, _TRIMMED = 9, 7  # one tile in so many
_SHADOW = (34, 16, 44, 105)
_SIDES = {forms.NORTH: (0, -1), forms.EAST: (1, 0), forms.SOUTH: (0, 1), forms.WEST: (-1, 0)}
_FORMS = {
    "crag": forms.crag,
    "stump": forms.stump,
    "heap": forms.heap,
    "bush": forms.bush,
    "rock": forms.rock,
    "pillar": forms.pillar,
}


class CroppedImage(NamedTuple):
    """A picture cropped to its visible pixels, with the position of its top left corner."""

    image: Surface
    corner: tuple[int, int]


class Sprite(NamedTuple):
    body: CroppedImage
    shadow: CroppedImage


def _cut(whole: Surface, detail: int) -> CroppedImage:
    if detail != TILE:
        whole = pygame.transform.smoothscale_by(whole, detail / TILE)
    used = whole.get_bounding_rect()
    return CroppedImage(whole.subsurface(used).copy(), used.topleft)


class Props:
    def __init__(self, shading: TileShading, art: GroundLooks) -> None:
        self._shading = shading
        self._art = art
        self._sprites: dict[tuple[int, int, int, int], Sprite] = {}
        roofs = (ramp for ramp, look in zip(shading.ramps, shading.looks, strict=True) if look.form == "roof")
        style = art.style.get(shading.biome.style or "", WallStyle())
        self._wall_painter = walls.WallPainter(style, art.ink, next(roofs, ()))
        self._litter = [grid for name in shading.biome.litter for grid in art.litter[name]]
        self._litter_images: dict[tuple[int, int, int], Surface] = {}
        self._arrange()

    def _arrange(self) -> None:
        self._shown = self._shading.props.copy()
        self._joins = np.zeros(self._shading.size, np.uint8)
        self._join_walls()
        self._raise_roofs()
        self._pair_drawings()

    def rearrange(self) -> NDArray[np.bool_]:
        """Follows a change in the terrain. Returns the tiles whose props join up differently."""
        shown, joins = self._shown, self._joins
        self._arrange()
        return np.asarray((shown != self._shown) | (joins != self._joins))

    def _join_walls(self) -> None:
        """A wall joins walls; a stump joins both walls and stumps."""
        shading = self._shading
        walls, stumps = (
            np.array([look.form in kin for look in shading.looks]).take(shading.terrain)
            for kin in (_BUILT, ("stump",))
        )
        for own, others in ((walls, walls), (stumps, walls | stumps)):
            for side, (dx, dy) in _SIDES.items():
                self._joins[own & shifted(others, -dx, -dy)] |= side

    def _raise_roofs(self) -> None:
        """Flags roofed tiles. A roof covers its walls, and slopes north and south from a ridge."""
        shading = self._shading
        roofs = np.array([look.form == "roof" for look in shading.looks]).take(shading.terrain)
        if not roofs.any():
            return
        roofed = grown(roofs) & np.array([look.form in _BUILT for look in shading.looks]).take(
            shading.terrain
        )
        self._joins[roofed] |= walls.ROOFED
        # In each column the changes alternate: where a roof begins, then where it ends.
        for (x, north), (_, south) in np.argwhere(np.diff(roofed, prepend=False, append=False)).reshape(
            -1, 2, 2
        ):
            self._joins[x, (north + south) // 2 : south] |= walls.SHADED
            self._joins[x, (north + south) // 2] |= walls.RIDGE
        xs, ys = np.nonzero(roofs)
        chosen = tile_hash(xs, ys) // _VARIANTS % _TRIMMED == 0
        self._joins[xs[chosen], ys[chosen]] |= walls.TRIMMED

    def _pair_drawings(self) -> None:
        """Pairs adjacent tiles of a prop that has a two-tile drawing. The first tile draws it for both."""
        shading = self._shading
        for code, terrain_id in enumerate(shading.palette):
            drawing = self._art.drawing.get(terrain_id)
            if drawing and shading.looks[code].form == "drawn" and (drawing.eastward or drawing.southward):
                free = {(x, y) for x, y in np.argwhere(shading.terrain == code).tolist()}
                for x, y in sorted(free):
                    for side, grids in ((forms.EAST, drawing.eastward), (forms.SOUTH, drawing.southward)):
                        pair = {(x, y), other := (x + _SIDES[side][0], y + _SIDES[side][1])}
                        if grids and pair <= free:
                            free -= pair
                            self._joins[x, y], self._shown[other] = side, False

    def scatter_litter(self, picture: Surface, excerpt: Excerpt, detail: int, column: int, row: int) -> None:
        """Scatters litter on a chunk. Each piece stays in its tile, and lies only on bare soil or crust."""
        shading, tiles = self._shading, SIDE // detail
        if not self._litter:
            return
        bare = np.array([not look.form and look.ramp in ("soil", "crust") for look in shading.looks])
        codes = excerpt.pick(shading.terrain)[BORDER:-BORDER, BORDER:-BORDER]
        xs, ys = np.nonzero(bare[codes])
        hashes = tile_hash(xs + column * tiles, ys + row * tiles)
        for x, y, roll in np.stack([xs, ys, hashes // _LITTERED], axis=1)[hashes % _LITTERED == 0].tolist():
            code, which, _ = key = int(codes[x, y]), roll % len(self._litter), detail
            if key not in self._litter_images:
                scrap = forms.grid_to_image(shading.ramps[code], self._art.ink, self._litter[which])
                self._litter_images[key] = pygame.transform.smoothscale_by(scrap, detail / TILE)
                self._litter_images[key].set_alpha(190)
            picture.blit(
                self._litter_images[key],
                (x * detail + roll // 7 % (detail // 2), y * detail + roll // 61 % (detail // 2)),
            )

    def stand(self, picture: Surface, excerpt: Excerpt, detail: int, column: int, row: int) -> None:
        """Draws a chunk's props and their shadows, including those that overhang from neighbouring chunks."""
        tiles = SIDE // detail
        shown = excerpt.pick(self._shown) & ~excerpt.cleared
        ys, xs = np.nonzero(shown.T)  # north to south, so that nearer props overlap farther
        if not len(xs):
            return
        codes, masks = (excerpt.pick(grid)[xs, ys] for grid in (self._shading.terrain, self._joins))
        xs, ys = xs + column * tiles - BORDER, ys + row * tiles - BORDER
        variants = (tile_hash(xs, ys) + self._shading.seed % _VARIANTS) % _VARIANTS
        inset = forms.INSET * detail // TILE
        facts = np.stack([xs, ys, codes, masks, variants], axis=1)
        bodies: list[CroppedImage] = []
        shades: list[CroppedImage] = []
        for x, y, code, joins, variant in facts.tolist():
            key, west, north = (code, joins, variant, detail), x * detail - inset, y * detail - inset
            if key not in self._sprites:
                self._sprites[key] = Sprite(
                    *(_cut(part, detail) for part in self._drawn(code, joins, variant))
                )
            for layer, (image, (right, down)) in zip((bodies, shades), self._sprites[key], strict=True):
                layer.append(CroppedImage(image, (west + right - column * SIDE, north + down - row * SIDE)))
        # Shadows merge before they fall, so that two do not make a darker one.
        shadows = Surface((SIDE, SIDE), pygame.SRCALPHA)
        shadows.fblits(shades, pygame.BLEND_RGBA_MAX)
        picture.blit(shadows)
        picture.fblits(bodies)

    def _drawn(self, code: int, joins: int, variant: int) -> tuple[Surface, Surface]:
        """Returns pictures of the prop and of its shadow."""
        terrain_id, look, ramp = (
            self._shading.palette[code],
            self._shading.looks[code],
            self._shading.ramps[code],
        )
        drawing, rng = self._art.drawing.get(terrain_id), Stream(terrain_id, str(variant))
        if look.form in _BUILT:
            image = self._wall_painter.build(ramp, joins, rng)
            if drawing:
                image.blit(forms.from_grid(ramp, self._art.ink, rng.pick(drawing.single), (1, 1)), (0, 1))
        elif drawing and look.form == "drawn":
            grids = {forms.EAST: drawing.eastward, forms.SOUTH: drawing.southward}.get(joins, drawing.single)
            tiles = 1 + (joins == forms.EAST), 1 + (joins == forms.SOUTH)
            image = forms.from_grid(ramp, self._art.ink, grids[variant % len(grids)], tiles)
        else:
            image = _FORMS.get(look.form or "", forms.rock)(ramp, joins, rng)
        shadow = _shadow(image, look)
        return _haloed(image, look.halo) if look.halo else image, shadow


def _shadow(image: Surface, look: TerrainLook) -> Surface:
    """The prop's footprint, dragged to the south-east."""
    footprint = pygame.mask.from_surface(image).to_surface(setcolor=_SHADOW, unsetcolor=(0, 0, 0, 0))
    footprint.fill((0, 0, 0, 0), (0, 0, forms.CANVAS, forms.INSET))
    if look.form == "wall":
        footprint.fill(_SHADOW, (forms.INSET, forms.INSET, TILE, TILE))
    shadow = forms.canvas()
    shadow.fblits(
        [(footprint, (step, step * 2 // 3)) for step in range(look.shadow + 1)], pygame.BLEND_RGBA_MAX
    )
    return shadow


def _haloed(image: Surface, colour: str) -> Surface:
    halo, tint = forms.canvas(), pygame.Color(colour)
    for radius, tint.a in ((20, 16), (16, 32), (12, 56)):
        pygame.draw.circle(halo, tint, (forms.INSET + TILE // 2,) * 2, radius)
    halo.blit(image)
    return halo
