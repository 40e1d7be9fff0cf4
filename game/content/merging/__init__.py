"""Merges the raw TOML tables of all mods into one table for each entry, before any validation.

Start at `merge.py`. `drafts.py` holds an entry during the merge, and traces each value to its file and line.
`edits.py` applies one patch. `clashes.py` and `duplicates.py` find mods that conflict and files that were
copied by accident.
"""
