"""The save file: its format, safe writing, and recovery after a crash.

A save is a zip (`archive.py`) that holds a snapshot of the whole game (`snapshot.py`, `codec.py`,
`sections.py`). Commands given since then are appended to a second file, the tail (`tail.py`), and applied on
loading. `slot.py` writes these files. A save may come from anywhere, so loading checks it (`invariants.py`,
`requirements.py`). See also docs/saves.md.
"""
