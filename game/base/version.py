"""The game's version. It has a file of its own so that any layer can import it."""

VERSION = "0.2.0"
