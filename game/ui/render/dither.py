"""The pattern for ordered dithering, which every picture uses so that their grains match.

It is a plain tuple because the title is drawn before NumPy has been imported.
"""

BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
"""The rank of each pixel in a 4 by 4 square. A higher one steps up to the next colour sooner."""

DITHER_OFFSETS = tuple(tuple((rank - 7.5) / 16 for rank in row) for row in BAYER)
"""The same pattern as offsets from -0.5 to 0.5."""
