"""What a command on the map would do, with its exact odds.

Start at `previews.py`. `ranking.py` bases its advice on those previews, and `danger.py` its warnings.
"""
