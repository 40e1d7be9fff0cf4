"""The steps of a fight, from first sight to the loot.

In order: `fight_setup.py` places everyone, `first_sight.py` decides who sees whom, `encounters.py` offers the
opening choice, `rounds.py` rolls initiative, and `turns.py` runs each actor's phase. A phase pushes moves
(`moves.py`) and attacks (`attack_steps.py`, then `defence_steps.py`). `aftermath.py` and `spoils.py` settle
the result.
"""
