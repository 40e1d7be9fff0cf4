"""The stored records that the modes share, and those of the Long Road alone."""
