"""The rules of a fight: attacks and their odds, sides, morale, and what may be done in a phase.

A phase is one actor's turn. `legality.py` checks each command, using `turn_limits.py` and `targeting.py`.
`attacks.py` builds an attack's numbers, and `odds.py` turns them into chances. The attack itself is rolled in
`game/flow/combat`.
"""
