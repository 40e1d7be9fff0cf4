"""The tactical map as the player knows it."""
