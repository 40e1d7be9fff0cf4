"""Characters: making them, their stats, their wounds and their XP.

`create.py` builds actors from content, and `stats.py` derives the numbers on their sheets through
`rules/effects/modifiers.py`. `wounds.py` changes life force (LF), and `experience.py` spends XP.
"""
