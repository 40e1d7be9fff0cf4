"""The state of a game, as plain records that refer to each other by integer id.

Everything here is saved, including fields that hold their default, so equal worlds encode alike. The records
hold no rules: `game.rules` and `game.flow` change them. Start at `world.py`, which holds the root record.
Adding or renaming a field needs a new save format (see docs/saves.md).
"""
