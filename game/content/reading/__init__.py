"""Reads a mod's folder or zip into raw TOML tables, and remembers where each key was written.

`packs.py` lists the files, and `files.py` parses one. `positions.py` finds the line of a key, `syntax.py`
explains syntax errors, `parsed.py` caches the game's own files, and `limits.py` holds the size limits.
"""
