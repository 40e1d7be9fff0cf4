"""Loads the game's content, which is TOML data. The base game is itself a mod, called `core`.

Start at `loading.py`, which runs the stages in order. `mods.py` finds the mods and orders them, `reading/`
parses their files, and `merging/` applies patches and `copy_from`. Each entry is then validated against its
model in `schema/`, with help from `validation/`, and `checks/` looks for faults that a schema cannot express.
The result is a `Content` (`library.py`), which never changes afterwards.

`review.py` adds the further checks and warnings of `wasteworld check`.
"""
