"""The stored records of tactical maps."""
