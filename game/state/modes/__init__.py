"""The stored records of the Long Road."""
