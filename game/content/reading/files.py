"""Reading one TOML file, however it was saved, and finding a key's line in it."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import tomli

from game.content.problems import UNPRINTABLE, ContentError, Problem, printable
from game.content.reading import limits
from game.content.reading.parsed import parsed

Raw = dict[str, Any]
KeyPath = Sequence[str | int]

UNREAD = "unread-line-"
"""Starts the key that stands in for a line with a syntax error."""
_MOST_SYNTAX_ERRORS = 20
_ESCAPE = re.compile(r"\\[bfreuUx]")


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32", "replace")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    # UTF-16 without its mark: a file starts with ASCII, so one of the first two bytes is zero.
    elif data[:2].count(0) == 1:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True, eq=False)
class File:
    source: str
    text: str
    tables: Raw

    @cached_property
    def _lines(self) -> dict[tuple[str | int, ...], int]:
        from game.content.reading.positions import key_lines

        return key_lines(self.text)

    def line_of(self, path: KeyPath) -> int:
        """The line of as much of the path as the file holds."""
        starts = (tuple(path[:end]) for end in range(len(path), 0, -1))
        return next((self._lines[start] for start in starts if start in self._lines), 1)

    def problem(self, path: KeyPath, message: str) -> Problem:
        return Problem(self.source, self.line_of(path), message)


def _too_deep(tables: Raw) -> bool:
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


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {printable(key): _as_text(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_as_text, value))
    return printable(value.replace("\r", "")) if isinstance(value, str) else value


def _parse(source: str, text: str) -> File:
    try:
        tables = parsed(source, text)
    except tomli.TOMLDecodeError:
        raise
    except ValueError:
        raise ContentError([Problem(source, 1, "holds a number that is too large")]) from None
    except RecursionError:
        tables = None
    if tables is None or _too_deep(tables):
        raise ContentError(
            [Problem(source, 1, f"is too deeply nested: the limit is {limits.NESTING} levels")]
        )
    if _ESCAPE.search(text) or (not text.isascii() and UNPRINTABLE.search(text)):
        tables = _as_text(tables)
    return File(source, text, tables)


def salvage(source: str, data: bytes, problems: list[Problem]) -> File:
    """Reads past the lines that it can. If it cannot, the file has its text but no tables."""
    text = decode(data)
    for _ in range(_MOST_SYNTAX_ERRORS):
        try:
            return _parse(source, text)
        except ContentError as error:
            problems += error.problems
            break
        except tomli.TOMLDecodeError as error:
            from game.content.reading.syntax import cause, stands_alone

            lines, at = text.split("\n"), error.lineno - 1
            if lines[at].startswith(UNREAD):
                break
            problems.append(Problem(source, error.lineno, f"not valid TOML: {cause(error)}"))
            if not stands_alone(lines[at]):
                break
            text = "\n".join([*lines[:at], f"{UNREAD}{at} = 0", *lines[at + 1 :]])
    return File(source, text, {})


def parse_file(source: str, data: bytes) -> File:
    """Raises ContentError. `source` names the file in messages."""
    problems: list[Problem] = []
    file = salvage(source, data, problems)
    if problems:
        raise ContentError(problems)
    return file
