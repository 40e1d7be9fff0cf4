"""Errors in content, each with its file and line, and helpers that make any text safe to print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from game.base.errors import GameError

SHOWN = 20  # the most problems that a ContentError's message lists
# Characters that a terminal would act on or a font reject: controls, direction overrides and surrogates.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replaces each unprintable character with U+FFFD. Tabs and newlines are kept."""
    return UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Makes text printable on one line, so that a seed, name or path cannot pass for a new message."""
    return " ".join(printable(text).expandtabs(1).splitlines())


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return one_line(f"{self.file}:{self.line}: {self.message}")


class ContentError(GameError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = problems = list(dict.fromkeys(problems))
        more = [f"...and {len(problems) - SHOWN} more."] if len(problems) > SHOWN else []
        super().__init__("\n".join([*map(str, problems[:SHOWN]), *more]))

    def __reduce__(self) -> tuple[type["ContentError"], tuple[list[Problem]]]:
        return ContentError, (self.problems,)
