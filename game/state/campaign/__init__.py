"""The stored records of a campaign."""
