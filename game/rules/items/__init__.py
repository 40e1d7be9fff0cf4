"""Owning, using, mending and pricing items."""
