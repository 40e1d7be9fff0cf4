"""Generates the battlefield of an encounter from a biome's description.

Start at `battlefield.py`. It gets the land from `ground.py`, which runs these stages on a `MapDraft`
(`draft.py`): heights (`landforms.py`), terrain (`surface.py`), streets and ruins (`buildings.py`), and
repairs that connect all walkable tiles (`passages.py`). `placement.py` chooses where the two sides start, and
`landmarks.py` sets scenery between them with the tools of `earthworks.py`.
"""
