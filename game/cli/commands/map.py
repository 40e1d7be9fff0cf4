"""`wasteworld map`: generates the overworld, a site or open ground, and draws it as the game does."""

import io
from argparse import Namespace
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.base.errors import Refusal, UnknownId, suggestion
from game.base.streams import derive_seed
from game.cli.output import print_json, print_rows
from game.cli.pictures import check_replaceable, write_picture
from game.content.library import Content
from game.content.loading import load_content
from game.content.schema.fields import Entry
from game.mapgen.overworld import generate_atlas
from game.mapgen.sites import generate_level
from game.mapgen.terrain.battlefield import lay_out
from game.session.game import seed_string
from game.state.campaign.atlas import Atlas
from game.state.map.ground import Ground

WORLD = "world"
PICTURE_PIXELS = 2560  # the most pixels along the picture's longer side
TILE_PIXELS = (16, 8, 4, 2, 1)


@dataclass(frozen=True)
class GeneratedMap:
    name: str
    land: Atlas | Ground
    marks: list[tuple[str, tuple[int, int]]] = field(default_factory=list)  # (kind, position) of each icon


def run(args: Namespace) -> None:
    content, seed = load_content(args.mods), seed_string(args.seed)
    kind, name = _find(content, args.kind)
    if args.level and kind != "site":
        raise Refusal(f"Only a site has levels, and '{name}' is not one.")
    if args.png is not None:
        check_replaceable(Path(args.png))
    if kind == WORLD:
        generated = _world(content, seed)
    else:
        generated = (
            _site(content, name, seed, args.level or 1) if kind == "site" else _biome(content, name, seed)
        )
    if args.png is not None:
        _draw(generated, content, Path(args.png))
    land, marks = generated.land, Counter(mark for mark, _ in generated.marks)
    names: Mapping[str, Entry]
    if isinstance(land, Atlas):
        grid, extra_bytes, names, relief = land.lands, land.roads.tobytes(), content.land, ""
        cells, scale, unit = "cells", content.campaign.cell_km, "km"
    else:
        grid, extra_bytes, names = land.terrain, land.elevation.astype("<i2").tobytes(), content.terrain
        cells, scale, unit = "tiles", content.ruleset.scale.tile, "m"
        relief = f"{int(land.elevation.max()) / 10:g} m"
    (width, height), shares = land.size, _terrain_shares(grid, land.palette)
    text = f"{land.size} {' '.join(land.palette)}{generated.marks or ''}".encode()
    digest = blake2b(text + grid.tobytes() + extra_bytes, digest_size=8).hexdigest()
    if args.json:
        size = {"width": width, "height": height}
        print_json({"kind": name, "seed": seed, **size, "hash": digest, "terrain": shares, "holds": marks})
        return
    print_rows(
        [
            ("Map", generated.name),
            ("Size", f"{width} x {height} {cells}, {width * scale} x {height * scale} {unit}"),
            ("Relief", relief),
            ("Terrain", ", ".join(f"{names[key].name} {share:.2%}" for key, share in shares.items())),
            ("Holds", ", ".join(f"{mark.replace('_', ' ')} x{n}" for mark, n in marks.most_common())),
            ("Seed", seed),
            ("Hash", digest),
            ("Picture", args.png or ""),
        ]
    )


def _find(content: Content, typed: str) -> tuple[str, str]:
    """Returns the kind ("world", "site" or "biome") and the id of the map that the user named."""
    if typed.strip().lower() == WORLD:
        return WORLD, WORLD
    kind, colon, name = typed.lower().partition(":")
    if colon and kind in ("site", "biome"):
        return content.find(name, kind)
    try:
        return content.find(typed, "site", "biome")
    except UnknownId:
        hint = suggestion(typed.lower(), [WORLD, *content.site, *content.biome])
        raise UnknownId(f"There is no map '{typed}': name a biome, a site or '{WORLD}'.{hint}") from None


def _world(content: Content, seed: str) -> GeneratedMap:
    """Generates the same overworld as a campaign with this seed does."""
    atlas = generate_atlas(content, derive_seed(seed, "atlas"))
    return GeneratedMap("The overworld", atlas, [(place.kind, place.cell) for place in atlas.places.values()])


def _site(content: Content, name: str, seed: str, number: int) -> GeneratedMap:
    site = content.site[name]
    if number > site.levels:
        raise Refusal(f"The last level of '{name}' is {site.levels}.")
    services = next((town.services for town in content.town.values() if town.district == name), [])
    level = generate_level(content, name, number - 1, derive_seed(seed, "level", number), 1, services)
    return GeneratedMap(site.name, level.ground, [(fixture.kind, fixture.tile) for fixture in level.fixtures])


def _biome(content: Content, name: str, seed: str) -> GeneratedMap:
    """Generates the battlefield, with its scenery, that an encounter at the most likely range would get."""
    biome, scale = content.biome[name], content.ruleset.scale
    ranges = (scale.enclosed_range if biome.enclosed else scale.open_range).spread()
    tiles = max(1, max(ranges, key=ranges.__getitem__) / scale.tile)
    return GeneratedMap(biome.name, lay_out(content, name, tiles, derive_seed(seed, "ground")).ground)


def _terrain_shares(grid: NDArray[Any], palette: Sequence[str]) -> dict[str, float]:
    """Returns the fraction of the map that each terrain covers, most common first."""
    counts = zip(palette, np.bincount(grid.ravel(), minlength=len(palette)), strict=True)
    return {kind: int(n) / grid.size for kind, n in sorted(counts, key=lambda pair: -pair[1]) if n}


def _draw(generated: GeneratedMap, content: Content, path: Path) -> None:
    import pygame

    from game.ui.render.atlas.icons import place_icon
    from game.ui.render.atlas.looks import load_atlas_looks
    from game.ui.render.atlas.painter import AtlasPainter
    from game.ui.render.ground.painter import GroundPainter
    from game.ui.render.sprites.library import Sprites

    land, file, looks = generated.land, io.BytesIO(), load_atlas_looks(content.assets)
    pixels = next((n for n in TILE_PIXELS if n * max(land.size) <= PICTURE_PIXELS), 1)
    painter = (
        AtlasPainter(land, looks)
        if isinstance(land, Atlas)
        else GroundPainter(land, content.terrain, content.assets)
    )
    picture = painter.picture(pixels)
    if isinstance(land, Atlas):
        icons = [(place_icon(looks, place.kind, place.origin), place.cell) for place in land.places.values()]
    else:
        sprites = Sprites(content)
        icons = [(sprites.figure(content.feature[kind].art or kind), tile) for kind, tile in generated.marks]
    for icon, (x, y) in icons:
        picture.blit(icon, icon.get_rect(center=((x + 0.5) * pixels, (y + 0.5) * pixels)))
    pygame.image.save(picture, file, "png")
    write_picture(path, file.getvalue())
