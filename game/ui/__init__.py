"""The window: screens, wording and animation."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
