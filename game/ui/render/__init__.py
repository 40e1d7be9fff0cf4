"""Paints pictures from the data in assets/. Nothing here changes the game.

`ground` paints the terrain of a tactical map, and `effects` lights it and animates events over it. `atlas`
paints the overworld map, `vista` paints side views of places, and `sprites` builds figures and icons. `maps`
holds the camera and the drawing helpers that both maps share.

An "art pixel" is a pixel of the artwork before zooming, 16 to a tile. A "ramp" is a list of ten colours from
dark to light, and a "step" is an index into one. A "look" is a record of art settings read from assets/.
"""
