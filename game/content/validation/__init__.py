"""Holding a raw table against its schema: its shape, the ids that it names, and what is wrong with it."""
