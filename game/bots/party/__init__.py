"""How a bot looks after its party and builds it up: healing, gear, shops, training and hires.

Start at `upkeep.py` and `shopping.py`. `gear_scores.py` says what a weapon or a suit of armor is worth.
"""
