"""Where an AI combatant should stand (`positions.py`), and where it should not (`bad_ground.py`)."""
