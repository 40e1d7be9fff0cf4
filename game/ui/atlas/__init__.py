"""The overworld map."""
