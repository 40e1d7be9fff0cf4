"""Sections: the parts of a world that are stored apart from its text, so that a command need not touch them.

A section is the JSON of one record, such as a level that the party has left. It is named by its digest, and
the world's text holds only `{"section": NAME}`, so the hash of that text still covers everything.
"""

import re
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any, NamedTuple, Self

from msgspec import Raw

from game.saves.archive import MOST_UNPACKED, Parts

# A quote inside a JSON string is escaped, so nothing that the player types can match this.
_MENTION = re.compile(rb'\{"section": ?"(\w+)"\}')


def section_part(name: str) -> str:
    """The name of a section's file inside the zip."""
    return f"sections/{name}.json"


class EncodedSection(NamedTuple):
    name: str
    files: Parts  # its own file, and those of its grids

    @property
    def mention(self) -> Raw:
        return Raw(b'{"section":"%s"}' % self.name.encode())


def with_sections(text: bytes, files: Mapping[str, bytes]) -> bytes:
    """Puts every section back into a world's text. Raises KeyError or ValueError if the save is damaged."""
    bytes_left = MOST_UNPACKED

    def section(mention: re.Match[bytes]) -> bytes:
        nonlocal bytes_left
        found = files[section_part(mention[1].decode())]
        if (bytes_left := bytes_left - len(found)) < 0:
            raise ValueError("the world is too large")
        return found

    return _MENTION.sub(section, text)


class SectionedDict(dict[str, Any]):
    """A dict of records that keeps each one's section until the record is next looked up.

    Code can change a record only after getting it from the dict, so no rule has to report a change. The one
    condition is that a record which is not in play is not kept from one command to the next and then changed.
    """

    def __init__(self, records: Mapping[str, Any]) -> None:
        super().__init__(records)
        self._sections: dict[str, EncodedSection] = {}
        self._packed: tuple[str | None, dict[str, Any], Parts] | None = None  # the last answer of `packed`

    def packed(
        self, in_play: str | None, encode: Callable[[Any], EncodedSection]
    ) -> tuple[dict[str, Any], Parts]:
        """Returns the dict as the world's text holds it, and its sections' files. Change neither.

        The record that is in play stays in the text, where the journal can store its changes as a diff.
        """
        if in_play is not None:
            self._sections.pop(in_play, None)
        if self._packed is None or self._packed[0] != in_play:
            written: dict[str, Any] = {}
            files: Parts = {}
            for key, record in super().items():
                if key == in_play:
                    written[key] = record
                    continue
                if key not in self._sections:
                    self._sections[key] = encode(record)
                written[key] = self._sections[key].mention
                files |= self._sections[key].files
            self._packed = in_play, written, files
        return self._packed[1:]

    def _forget(self, key: str) -> None:
        self._sections.pop(key, None)
        self._packed = None

    def __getitem__(self, key: str) -> Any:
        if key in self._sections:
            self._forget(key)
        return super().__getitem__(key)

    def __setitem__(self, key: str, record: Any) -> None:
        self._forget(key)
        super().__setitem__(key, record)

    def __delitem__(self, key: str) -> None:
        self._forget(key)
        super().__delitem__(key)

    def __iter__(self) -> Iterator[str]:
        # Overriding this makes `dict(...)`, `{**...}` and `|` get each record through `__getitem__`.
        return super().__iter__()

    # The built-in versions of these would go round the methods above. The abstract ones call them.
    get, values, items = Mapping.get, Mapping.values, Mapping.items  # type: ignore[assignment]
    setdefault, update = MutableMapping.setdefault, MutableMapping.update
    popitem, clear = MutableMapping.popitem, MutableMapping.clear

    def pop(self, key: str, *default: Any) -> Any:
        self._forget(key)
        return super().pop(key, *default)

    def __ior__(self, other: Any) -> Self:  # type: ignore[misc, override]
        self.update(other)
        return self
