"""Buttons, lists and the other controls."""
