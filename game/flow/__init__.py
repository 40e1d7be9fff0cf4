"""The steps of a game, and the runner that takes them until the player must decide."""
