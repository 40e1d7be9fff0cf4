"""Saves with something done to them."""

import io
import zipfile


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, part, change):
    parts = parts_of(path.read_bytes())
    parts[part] = change(parts.get(part))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def settled(game):
    """Once the snapshot that is being written is on disk."""
    game._autosave.settle()
    return game
