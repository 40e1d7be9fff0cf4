"""The stored records of the Long Road, which the campaign shares."""
