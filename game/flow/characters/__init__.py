"""The steps of making a character."""
