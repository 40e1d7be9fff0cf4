"""A running game: submit, view, save."""
