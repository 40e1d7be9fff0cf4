"""Builds figures, portraits and icons from the text grids and PNGs in assets/sprites.

Screens use `library.Sprites`. `files` reads the game's and the mods' files into the records of `definitions`,
`drawings` turns those into pixels, and `poses` combines them, such as a body with its armor and weapon.
`sprite_checks` reports missing and unused sprites.
"""
