"""What goes in and out of a game: commands, events and prompts."""
