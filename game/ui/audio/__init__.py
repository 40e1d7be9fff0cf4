"""Sound effects, ambience and music, synthesised from the recipes in assets/sounds.

`player.py` connects sound to the running game. `event_cues.py` turns events into cues, which describe a sound
by words called traits, and `bank.py` holds the rules that pick a recipe for those words. `generator.py` and
`synth.py` turn a recipe into samples. `mixer.py` plays them: effects through `voices.py`, and ambience and
music through `streams.py`.
"""
