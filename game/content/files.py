"""Reading one TOML file, however it was saved, and finding a key's line in it."""

import codecs
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli

from game.content.problems import ContentError, Problem

Raw = dict[str, Any]
KeyPath = Sequence[str | int]


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # UTF-16 without its mark: a file starts with ASCII, so one of the first two bytes is zero.
    if data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _depth(table: object, path: KeyPath) -> int:
    """How many keys of the path the table holds."""
    for depth, key in enumerate(path):
        if isinstance(table, dict) and key in table:  # noqa: SIM114 - the two narrow to different types
            table = table[key]
        elif isinstance(table, list) and isinstance(key, int) and key < len(table):
            table = table[key]
        else:
            return depth
    return len(path)


@dataclass(frozen=True, eq=False)
class File:
    source: str
    text: str
    tables: Raw

    def line_of(self, path: KeyPath) -> int:
        """tomli keeps no positions, so find the shortest start of the file that holds the key."""
        lines = self.text.split("\n")
        wanted = _depth(self.tables, path)

        def holds(count: int) -> bool:
            # A cut in the middle of a value does not parse: read on to that value's end.
            for end in range(count, len(lines) + 1):
                try:
                    return _depth(tomli.loads("\n".join(lines[:end])), path) >= wanted
                except tomli.TOMLDecodeError:
                    continue
            return True

        return max(1, bisect_left(range(len(lines)), True, key=holds))

    def depth(self, path: KeyPath) -> int:
        return _depth(self.tables, path)

    def problem(self, path: KeyPath, message: str) -> Problem:
        return Problem(self.source, self.line_of(path), message)


def _culprit(error: tomli.TOMLDecodeError) -> str:
    """Text from a web page or a word processor has characters that only look like spaces and quotes."""
    found = error.doc[error.pos : error.pos + 1]
    if not found.isascii():
        return f", at a {unicodedata.name(found, 'strange character').lower()} (U+{ord(found):04X})"
    rest = error.doc[error.pos :].partition("\n")[0].strip()
    return f", at {rest[:30]!r}" if rest else ""


def parse_file(source: str, data: bytes) -> File:
    """Raises ContentError. `source` names the file in messages."""
    line = 1
    try:
        text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
        return File(source, text, tomli.loads(text))
    except tomli.TOMLDecodeError as error:
        line, message = error.lineno, f"not valid TOML: {error.msg}{_culprit(error)}"
    except (RecursionError, ValueError):
        message = "holds a value that is too deeply nested or too large"
    raise ContentError([Problem(source, line, message)])


def read_file(path: Path) -> File:
    try:
        return parse_file(str(path), path.read_bytes())
    except OSError as error:
        raise ContentError([Problem(str(path), 1, f"cannot be read: {error.strerror}")]) from None
