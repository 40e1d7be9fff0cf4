"""Paints the ground of a tactical map, at any zoom.

Start at `painter.GroundPainter`, which paints and caches square chunks. `tile_shading` works out each tile's
light once. `land` paints a chunk's bare surface with `textures`, and `props` adds the walls, rocks and wrecks
that `forms` and `walls` draw. `country` carries an open field on past its edge. `looks` reads the art from
assets/ground.
"""
