"""Generators of ground."""
