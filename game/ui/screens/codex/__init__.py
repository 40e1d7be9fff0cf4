"""The codex, as a screen."""
