"""The Long Road, its camps and the tutorial."""
