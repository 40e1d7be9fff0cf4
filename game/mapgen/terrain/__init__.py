"""Generates the battlefield of an encounter from a biome's description.

Start at `ground.py`, which runs the stages in order on a `MapDraft` (`draft.py`): heights (`landforms.py`),
terrain (`surface.py`), streets and ruins (`buildings.py`), and repairs that connect all walkable tiles
(`passages.py`). `placement.py` chooses where the two sides start.
"""
