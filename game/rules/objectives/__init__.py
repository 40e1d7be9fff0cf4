"""What a fight is about: how its objective stands, and what that asks of each combatant.

Start with `progress.py`. An objective is set out and settled in `flow/combat/objectives.py`.
"""
