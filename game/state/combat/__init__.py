"""The stored records of a fight."""
