"""Turns effects (modifiers, triggers, actions and verbs) into English for the codex.

The text is generated from the data that the rules run, so it covers mods too. Start with `phrases.py`, which
has the grammar and the link markup; `effects.py` and `actions.py` are the entry points. `vocabulary.py` and
`tags.py` hold the fixed phrases.
"""
