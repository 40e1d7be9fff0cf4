"""Sorts the view's layers by how they look, and draws them in order."""

from collections.abc import Sequence

import pygame
from pygame import Color, Surface

from game.ui.render.ground.looks import GroundLooks
from game.ui.render.maps.pen import Pen
from game.ui.render.substances.coverage import Coverage
from game.ui.render.substances.flames import draw_flames
from game.ui.render.substances.motes import draw_motes
from game.ui.render.substances.vapour import draw_vapour
from game.view.records import FieldView, LayerView


class SubstancePainter:
    """Draws one set of layers. A layer whose `art` has no look of any kind is drawn as the default cloud."""

    def __init__(self, layers: Sequence[LayerView], looks: GroundLooks) -> None:
        self.layers = layers
        self.coverages = [Coverage(layer) for layer in layers if len(layer.xs)]
        named = [(coverage, coverage.layer.art) for coverage in self.coverages]
        self.pools = [(coverage, looks.pool[art]) for coverage, art in named if art in looks.pool]
        self._motes = [(coverage, looks.mote[art]) for coverage, art in named if art in looks.mote]
        clouds = [
            (coverage, looks.cloud.get(art, looks.cloud["default"]))
            for coverage, art in named
            if art in looks.cloud or not (art in looks.pool or art in looks.mote)
        ]
        self._flames = [(coverage, look) for coverage, look in clouds if look.form == "flames"]
        self._vapours = [
            (coverage, look) for coverage, look in clouds if look.form not in ("flames", "vortex")
        ]

    def mark(self, sketch: Surface) -> None:
        """Colours the covered tiles on a picture of the map that has a pixel for each."""
        pixels = pygame.surfarray.pixels3d(sketch)
        painted = [(coverage, list(look.colours)) for coverage, look in self.pools]
        painted += [(coverage, look.colours) for coverage, look in (*self._vapours, *self._flames)]
        for coverage, colours in painted:
            pixels[coverage.layer.xs, coverage.layer.ys] = Color(colours[len(colours) // 2])[:3]

    def draw(self, pen: Pen, light: Surface, field: FieldView, time: float) -> None:
        """Draws all but the pools. Smoke goes behind flames, so that it never hides where the danger is."""
        draw_vapour(pen, self._vapours, light, field.wind, time)
        for coverage, cloud in self._flames:
            draw_flames(pen, coverage, cloud.colours, [token.tile for token in field.tokens], time)
        for coverage, mote in self._motes:
            draw_motes(pen, coverage, mote, time)
