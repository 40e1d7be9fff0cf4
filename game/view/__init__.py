"""What the player knows, as plain records for screens and bots."""
