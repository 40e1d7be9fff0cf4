"""Finds two things that tomli does not: the line of every key, and a text's size before it is parsed."""

import re
from collections import Counter

import tomli

Keys = tuple[str | int, ...]

_STRING = r'"(?:[^"\\]++|\\.)*+"' + r"|'[^']*'"
_PART = re.compile(rf"[\w-]+|{_STRING}")
_KEY = re.compile(rf"(?:[ \t]*(?:{_PART.pattern})[ \t]*\.?)++")
_GAP = re.compile(r"(?:[\s,=]+|#.*)*+")
_SCALAR = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}' + r"|'''.*?'{3,5}" + rf"|{_STRING}|[^,\]}}#\n]+", re.DOTALL
)
# A string with no end runs as far as it can, so that no part of a faulty text is searched twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)


class _Scanner:
    """Walks through valid TOML, and records in `lines` the line on which each key path first appears."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self.line = text, 0, 1
        self.lines: dict[Keys, int] = {}

    def take(self, pattern: re.Pattern[str]) -> str:
        """Consumes and returns what the pattern matches here, or one character if it does not match."""
        match = pattern.match(self.text, self.at)
        found = match[0] if match else self.text[self.at : self.at + 1]
        self.at += len(found)
        self.line += found.count("\n")
        return found

    def peek(self) -> str:
        """Skips spaces, commas, `=` and comments, and returns the next character, or "" at the end."""
        self.take(_GAP)
        return self.text[self.at : self.at + 1]

    def key(self) -> list[str]:
        parts = _PART.findall(self.take(_KEY))
        return [tomli.loads(f"k = {part}")["k"] if part[0] in "\"'" else part for part in parts]

    def note(self, path: Keys) -> None:
        for end in range(1, len(path) + 1):
            self.lines.setdefault(path[:end], self.line)

    def pair(self, table: Keys) -> None:
        self.value((*table, *self.key()))

    def value(self, path: Keys) -> None:
        opener = self.peek()
        self.note(path)
        if opener not in ("[", "{"):
            self.take(_SCALAR)
            return
        self.at += 1
        index = 0
        while self.peek() not in ("]", "}", ""):
            if opener == "[":
                self.value((*path, index))
            else:
                self.pair(path)
            index += 1
        self.at += 1

    def header(self, lengths: Counter[Keys]) -> Keys:
        """Reads a `[table]` or `[[list]]` heading and returns its path.

        `lengths` counts each list's tables.
        """
        brackets = 2 if self.text.startswith("[[", self.at) else 1
        self.at += brackets
        parts = self.key()
        self.at += brackets
        path: Keys = ()
        for count, part in enumerate(parts, 1):
            path = (*path, part)
            if brackets == 2 and count == len(parts):
                lengths[path] += 1
            if lengths[path]:
                path = (*path, lengths[path] - 1)
        self.note(path)
        return path


def count_values(text: str) -> int:
    """Estimates how many values a text holds, by counting `=`, `,` and `[`.

    It is far quicker than parsing.
    """
    return sum(map(_STRING_OR_COMMENT.sub("", text).count, "=,["))


def key_lines(text: str) -> dict[Keys, int]:
    """Maps each key path to its line number. The text must be valid TOML."""
    scanner = _Scanner(text)
    lengths: Counter[Keys] = Counter()
    table: Keys = ()
    while start := scanner.peek():
        if start == "[":
            table = scanner.header(lengths)
        else:
            scanner.pair(table)
    return scanner.lines
