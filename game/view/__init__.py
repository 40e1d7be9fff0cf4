"""What the player knows, as plain records for screens and bots.

Nothing here changes the game or rolls its dice, and the views hold only what the party has perceived. Start
with `look.py`, which has every query, and `records.py`, which has what they return. `combat` and `campaign`
build the views of those modes. `codex` is the in-game encyclopedia, and `wording` turns rules data into
English for it.
"""
