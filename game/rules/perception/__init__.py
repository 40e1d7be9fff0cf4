"""What each side sees, hears and remembers."""
