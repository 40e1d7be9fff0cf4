"""The stored records of characters and what they carry."""
