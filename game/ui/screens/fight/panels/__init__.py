"""The panels around the map of the tactical screen.

`bar.py` is the action bar, laid out by `bar_layout.py`, with menus from `popup.py`. The sidebar's cards are
`party.py`, `target.py` and `examined.py`. `hud.py` has the header, tools and minimap, and `prompts.py` asks
the game's questions. `../screen.py` decides where each panel goes.
"""
