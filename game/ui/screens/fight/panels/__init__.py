"""The panels round the map of the tactical screen."""
