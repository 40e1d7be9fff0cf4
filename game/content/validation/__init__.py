"""Helpers for validating an entry against its schema. pydantic does the validation itself.

`explaining.py` rewords pydantic's errors for modders. `references.py` lists the ids that a valid entry
mentions. `shapes.py` looks up the schema's types for a raw table, which may not be valid.
"""
