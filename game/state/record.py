"""The base classes of every stored record, and the marks for its fields that hold content ids.

A save that holds a field which its record lacks is refused. Without that, a field that was renamed with no
migration would silently take its default, and the player would lose whatever it held.

A content id is typed as it is in the content's own schema, such as `ItemId`. Loading a save finds the ids by
their types, to follow renames and to check that each still exists: see `game/saves/ids.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct


class StateRecord(Struct, forbid_unknown_fields=True):
    """A stored record that is changed in place."""


class FrozenRecord(Struct, frozen=True, forbid_unknown_fields=True):
    """A stored record that is replaced, and never changed."""


@dataclass(frozen=True)
class RefBy:
    """Marks a string as a content id whose kind depends on the rest of its record."""

    kind_in: Callable[[Any], str]


# Marks an id that only records the past. A save still opens if that content has been removed.
MAY_BE_GONE = "may be gone"
