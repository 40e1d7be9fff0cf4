"""The campaign's own screens: the overworld, story scenes, shops and the journal.

Start at `overworld.py`. Its map is drawn by `chart.py` and steered by `route_picker.py`. `scenes.py` shows a
story scene, and `shop.py` adapts the camp screen to a town's counters. Towns and sites are explored on the
tactical screen, in `../fight`.
"""
