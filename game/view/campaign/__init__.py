"""The campaign as the player knows it."""
