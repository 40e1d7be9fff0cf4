"""The tactical screen."""
