"""The pydantic models that define every kind of content.

Start with `fields.py` for the base classes and field types, then `effects.py` and `verbs.py`, which most
kinds share. The folders hold the kinds of one subject. `KINDS` in `content/library.py` maps each TOML heading
to its model.

Class docstrings and field descriptions here are written for modders: `python -m game.content.manual` copies
them into docs/modding-reference.md.
"""
