"""The window: screens, wording and animation."""
