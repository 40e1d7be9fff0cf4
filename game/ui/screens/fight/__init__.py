"""The tactical screen, which shows fights and also the towns and sites that the party explores.

Start at `screen.py`, which lays out each frame. `ui/map_scene.py` wraps the game's current view and caches
its answers, `controls.py` holds the player's selection and turns input into commands, and `actions.py` turns
the game's offers into buttons. `map/` draws the map, and `panels/` draws everything around it.
"""
