"""What a migration works on."""

from typing import Any

# Each JSON part of a save, the header too, parsed and keyed by its name.
Documents = dict[str, Any]
