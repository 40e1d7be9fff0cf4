"""The schemas of encounters and the Long Road, and of the tutorial."""
