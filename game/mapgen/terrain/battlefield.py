"""Lays out a whole battlefield: its ground, where the sides start, and the scenery round and between them."""

from dataclasses import dataclass, field

from game.base.geometry import DIRECTIONS, Tile, along, span
from game.base.streams import Stream
from game.content.library import Content
from game.content.schema.combat.scenery import FOE_MARK, PARTY_MARK, RIVAL_MARK, SPOT_MARK, Scenery
from game.mapgen.drawings import Marks, facing, tiles_marked
from game.mapgen.rectangles import Plot, middle_of
from game.mapgen.terrain.earthworks import Earthworks
from game.mapgen.terrain.ground import generate
from game.mapgen.terrain.landmarks import Approaches, corner_for
from game.mapgen.terrain.placement import field_size, starting_tiles
from game.state.map.ground import Ground, NamedPlace


@dataclass(frozen=True)
class Battlefield:
    ground: Ground
    here: Tile  # where the party starts
    there: Tile  # where the nearest foe starts
    posts: list[Tile] = field(default_factory=list)  # the places drawn for foes, nearest first
    rival_posts: list[Tile] = field(default_factory=list)


def lay_out(
    content: Content, biome_id: str, tiles: float, seed: int, scenery: str | None = None
) -> Battlefield:
    """A battlefield for a meeting at that range. The same arguments give the same one.

    `scenery` is the id of a drawing to stage. If it shows the party too, the range is as it is drawn.
    """
    biome, stream = content.biome[biome_id], Stream(str(seed), "scenery")
    if scenery and PARTY_MARK in content.scenery[scenery].map:
        return _drawn_field(content, biome_id, seed, scenery, stream)
    ground = generate(biome_id, biome, content.terrain, field_size(biome, tiles), seed)
    here, there = starting_tiles(ground, content.terrain, tiles, seed)
    works = Earthworks(content, ground)
    approaches = Approaches(content, works, here, there, stream)
    laid = Battlefield(ground, here, there)
    names = [scenery, *content.scenery[scenery].also] if scenery else []
    for name in names:
        if road := content.scenery[name].road:
            works.pave(road, here, there)
    for name in reversed(names):
        marks = facing(content.scenery[name], there[0] - here[0], there[1] - here[1], stream)
        corner = _corner(content, content.scenery[name], marks, laid)
        laid = _stage(content, works, name, marks, corner, here, there)
        approaches.taken[Plot(*corner, *marks.shape).inset(-1).tiles] = True
    approaches.set_foes_post()
    approaches.set_the_rest()
    ground.landmarks += tuple(approaches.landmarks)
    works.keep_in_sight(here, there)
    works.finish()
    return laid


def _corner(content: Content, scenery: Scenery, marks: Marks, laid: Battlefield) -> Tile:
    """Where a staged drawing's top left goes: round the foes if it shows them, or else along the way."""
    here, there = laid.here, laid.there
    ahead = span(here, there) * scenery.along / 100 + scenery.beyond / content.ruleset.scale.tile
    anchor = there if FOE_MARK in scenery.map else _on_the_map(laid.ground, along(here, there, ahead))
    return corner_for(marks, FOE_MARK, anchor, there[0] - here[0], there[1] - here[1])


def _drawn_field(content: Content, biome_id: str, seed: int, name: str, stream: Stream) -> Battlefield:
    """A battlefield with the drawing in its middle."""
    biome = content.biome[biome_id]
    east, south = stream.pick(DIRECTIONS[::2])
    marks = facing(content.scenery[name], east, south, stream)
    ground = generate(biome_id, biome, content.terrain, field_size(biome, max(marks.shape)), seed)
    corner = (ground.size[0] - marks.shape[0]) // 2, (ground.size[1] - marks.shape[1]) // 2
    here = tiles_marked(marks, PARTY_MARK, corner)[0]
    there = min(tiles_marked(marks, FOE_MARK, corner), key=lambda post: span(here, post))
    works = Earthworks(content, ground)
    if road := content.scenery[name].road:
        x, y = middle_of(Plot(*corner, *marks.shape))
        works.pave(road, (x, y), (x + east, y + south))
    laid = _stage(content, works, name, marks, corner, here, there)
    works.finish()
    return laid


def _stage(
    content: Content, works: Earthworks, name: str, marks: Marks, corner: Tile, here: Tile, there: Tile
) -> Battlefield:
    """Stamps the drawing on levelled ground, and reads off where everyone stands."""
    ground, scenery = works.ground, content.scenery[name]
    plot, drawing = Plot(*corner, *marks.shape), marks.copy()
    # At a short range either side may start inside the drawing, so its tile must be clear.
    for tile, mark in ((here, PARTY_MARK), (there, FOE_MARK)):
        if plot.holds(tile):
            drawing[tile[0] - plot.x, tile[1] - plot.y] = mark
    works.level(
        plot, int(ground.elevation[there if plot.holds(there) else _on_the_map(ground, middle_of(plot))])
    )
    works.stamp(scenery, drawing, corner)

    def places(mark: str) -> list[Tile]:
        tiles = filter(ground.holds, tiles_marked(drawing, mark, corner))
        return sorted(tiles, key=lambda tile: (tile != there, span(here, tile)))

    ground.landmarks += tuple(NamedPlace(name, spot) for spot in places(SPOT_MARK)[:1])
    posts = places(FOE_MARK) if FOE_MARK in marks else []
    return Battlefield(ground, here, there, posts, places(RIVAL_MARK))


def _on_the_map(ground: Ground, tile: Tile) -> Tile:
    return min(max(tile[0], 0), ground.size[0] - 1), min(max(tile[1], 0), ground.size[1] - 1)
