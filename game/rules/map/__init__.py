"""Lines of sight, paths and positions on the tactical map."""
