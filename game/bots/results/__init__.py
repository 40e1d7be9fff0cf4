"""Playing whole runs, and adding up what happened in them."""
