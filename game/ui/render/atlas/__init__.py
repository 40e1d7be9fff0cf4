"""Paints the overworld map.

Start at `painter.AtlasPainter`. It paints the whole map once: the lands (`country`, `shading`), then the
roads (`tracks`), then peaks and other decorations (`marks`). `fog` covers unexplored cells as the map is
drawn. A "land" is a kind of overworld terrain, and `looks` reads its art from assets/atlas.
"""
