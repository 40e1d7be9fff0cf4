"""Marks: drawing one (`drawing.py`), where they are (`rounds.py`), and what becomes of them (`fates.py`).

The record is `QuestState.hunt`. `flow/hunts` puts the mark and the crew on the map.
"""
