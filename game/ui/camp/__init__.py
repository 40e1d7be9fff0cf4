"""The camp between fights."""
