"""Paints pictures from the data in assets/."""
