"""The screens for creating and inspecting characters.

A new game starts at `roster.py`, where the player picks a character, and goes on to `draft.py` to spend
points or rename it. `party_member.py` shows a sheet and inventory during play. All three draw `sheet.py`.
"""
