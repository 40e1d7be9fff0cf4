"""The base classes of every stored record.

A save that holds a field which its record lacks is refused. Without that, a field that was renamed with no
migration would silently take its default, and the player would lose whatever it held.
"""

from msgspec import Struct


class Record(Struct, forbid_unknown_fields=True):
    """A stored record that is changed in place."""


class FrozenRecord(Struct, frozen=True, forbid_unknown_fields=True):
    """A stored record that is replaced, and never changed."""
