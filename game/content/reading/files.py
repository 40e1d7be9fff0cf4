"""Parses one TOML file, whatever its encoding, and finds the line of a key in it.

To report several syntax errors at once, `parse_leniently` replaces a bad line with a placeholder key and
parses again. The merge then skips any entry that holds a placeholder.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import tomli

from game.base.text import decode
from game.content.problems import UNPRINTABLE, ContentError, Problem, printable
from game.content.reading import limits
from game.content.reading.parsed import parsed
from game.content.reading.positions import count_values, key_lines

RawTable = dict[str, Any]
KeyPath = Sequence[str | int]

UNREAD = "unread-line-"
"""Starts the key that stands in for a line with a syntax error."""
_MOST_SYNTAX_ERRORS = 20
# Reading on past a syntax error parses the whole file again, so a long file gets fewer tries.
_MOST_PARSED = 2 * limits.MEGABYTE
_NOT_UTF8 = "this is not UTF-8 text: save the file as UTF-8"
_ESCAPE = re.compile(r"\\[bfreuUx]")


@dataclass(frozen=True, eq=False)
class TomlFile:
    """A parsed TOML file. `source` is its path, for messages."""

    source: str
    text: str
    tables: RawTable

    @cached_property
    def _lines(self) -> dict[tuple[str | int, ...], int]:
        return key_lines(self.text)

    def line_of(self, path: KeyPath) -> int:
        """Returns the line of a key, or of its nearest parent that the file has, or else 1."""
        starts = (tuple(path[:end]) for end in range(len(path), 0, -1))
        return next((self._lines[start] for start in starts if start in self._lines), 1)

    def problem(self, path: KeyPath, message: str) -> Problem:
        return Problem(self.source, self.line_of(path), message)


def _too_deep(tables: RawTable) -> bool:
    level: list[Any] = [tables]
    for _ in range(limits.NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return False
    return True


def _sanitised(value: Any) -> Any:
    """Returns a copy with the unprintable characters replaced in every key and string."""
    if isinstance(value, dict):
        return {printable(key): _sanitised(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_sanitised, value))
    return printable(value.replace("\r", "")) if isinstance(value, str) else value


def _parse(source: str, text: str) -> TomlFile:
    try:
        tables = parsed(source, text)
    except tomli.TOMLDecodeError:
        raise
    except ValueError:
        # Python refuses to read a whole number of thousands of digits, and does not say where it is.
        digits = re.search(r"[\d_]{640}", text)
        line = text.count("\n", 0, digits.start() if digits else 0) + 1
        raise ContentError([Problem(source, line, "holds a number that is too large")]) from None
    except RecursionError:
        tables = None
    if tables is None or _too_deep(tables):
        raise ContentError(
            [Problem(source, 1, f"is too deeply nested: the limit is {limits.NESTING} levels")]
        )
    if _ESCAPE.search(text) or (not text.isascii() and UNPRINTABLE.search(text)):
        tables = _sanitised(tables)
    return TomlFile(source, text, tables)


def _undecodable(source: str, error: UnicodeDecodeError) -> Problem:
    lines = re.split(r"\r\n?|\n", error.object[: error.start].decode(error.encoding))
    byte = f"0x{error.object[error.start]:02X}"
    where = f"The byte {byte} in column {len(lines[-1]) + 1} cannot be read"
    return Problem(source, len(lines), f"{_NOT_UTF8}. {where}")


def parse_leniently(source: str, data: bytes, problems: list[Problem]) -> TomlFile:
    """Parses a file, skipping lines with syntax errors where it can, and appends each error to `problems`.

    If parsing cannot go on, the result has the file's text but no tables.
    """
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        problems.append(_undecodable(source, error))
        # Its headings still tell which entries it holds, so other files are not blamed for naming them.
        return TomlFile(source, decode(data, "replace"), {})
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        problems.append(Problem(source, line, f"{_NOT_UTF8}. It has zero bytes, as UTF-16 and UTF-32 do"))
        return TomlFile(source, text.replace("\0", ""), {})
    if len(text) > limits.VALUES and count_values(text) > limits.VALUES:
        problems.append(Problem(source, 1, f"holds too many values: the limit is {limits.VALUES:,}"))
        return TomlFile(source, text, {})
    for _ in range(min(_MOST_SYNTAX_ERRORS, 1 + _MOST_PARSED // (1 + len(text)))):
        try:
            return _parse(source, text)
        except ContentError as error:
            problems += error.problems
            break
        except tomli.TOMLDecodeError as error:
            from game.content.reading.syntax import explain_syntax_error, is_whole_field

            lines, at = text.split("\n"), error.lineno - 1
            if lines[at].startswith(UNREAD):
                break
            problems.append(Problem(source, error.lineno, f"not valid TOML: {explain_syntax_error(error)}"))
            if not is_whole_field(lines[at]):
                break
            text = "\n".join([*lines[:at], f"{UNREAD}{at} = 0", *lines[at + 1 :]])
    return TomlFile(source, text, {})


def parse_file(source: str, data: bytes) -> TomlFile:
    """Parses a file, and raises ContentError if anything is wrong. `source` names the file in messages."""
    problems: list[Problem] = []
    file = parse_leniently(source, data, problems)
    if problems:
        raise ContentError(problems)
    return file
