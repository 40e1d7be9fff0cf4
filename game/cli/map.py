"""`wasteworld map`: generates ground, and draws it as the game does."""

import io
from argparse import Namespace
from hashlib import blake2b
from pathlib import Path

import numpy as np

from game.base.streams import derive
from game.cli.output import print_json, print_rows
from game.content.library import Content
from game.content.loading import load_content
from game.gen.ground import generate
from game.gen.placement import field_size
from game.session.game import seed_word
from game.state.ground import Ground

PICTURE_PIXELS = 2560  # along the longer side, at most
TILE_PIXELS = (16, 8, 4, 2, 1)


def run(args: Namespace) -> None:
    content, seed = load_content(args.mods), seed_word(args.seed)
    name = content.find(args.kind, "biome")[1]
    biome, scale = content.biome[name], content.ruleset.scale
    # As large as the map of a meeting at the likeliest range.
    ranges = (scale.enclosed_range if biome.enclosed else scale.open_range).spread()
    size = field_size(biome, max(ranges, key=ranges.__getitem__) / scale.tile)
    ground = generate(name, biome, content.terrain, size, derive(seed, "ground"))
    if args.png is not None:
        _draw(ground, content, Path(args.png))
    counts = np.bincount(ground.terrain.ravel(), minlength=len(ground.palette))
    shares = {kind: int(n) / ground.terrain.size for kind, n in zip(ground.palette, counts, strict=True) if n}
    width, height = ground.size
    digest = _hash(ground)
    if args.json:
        print_json(
            {"kind": name, "seed": seed, "width": width, "height": height, "hash": digest, "terrain": shares}
        )
        return
    commonest = sorted(shares, key=lambda kind: -shares[kind])
    print_rows(
        [
            ("Map", biome.name),
            ("Size", f"{width} x {height} tiles, {width * scale.tile} x {height * scale.tile} m"),
            ("Relief", f"{int(ground.elevation.max()) / 10:g} m"),
            ("Terrain", ", ".join(f"{content.terrain[k].name} {shares[k]:.2%}" for k in commonest)),
            ("Seed", seed),
            ("Hash", digest),
            ("Picture", args.png or ""),
        ]
    )


def _hash(ground: Ground) -> str:
    names = f"{ground.size} {' '.join(ground.palette)}".encode()
    grids = ground.terrain.tobytes() + ground.elevation.astype("<i2").tobytes()
    return blake2b(names + grids, digest_size=8).hexdigest()


def _draw(ground: Ground, content: Content, path: Path) -> None:
    import pygame

    from game.ui.ground.painter import GroundPainter

    pixels = next((n for n in TILE_PIXELS if n * max(ground.size) <= PICTURE_PIXELS), 1)
    picture = io.BytesIO()
    pygame.image.save(GroundPainter(ground, content.terrain).picture(pixels), picture, "png")
    path.write_bytes(picture.getvalue())
