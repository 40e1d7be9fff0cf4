"""The odds calculator: one attack, set up outside any game and judged by the real rules.

`duel.py` sets up the two fighters, `choose_attack.py` finds the attack that the user named, and
`calculator.py` works out or simulates the odds.
"""
