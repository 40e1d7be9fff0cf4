"""What is wrong with content, and where."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from game.base.errors import GameError

SHOWN = 20
# What a terminal would obey or a font refuse: controls, direction overrides, and bytes that are no letter.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    """For a seed, a name or a path, where a line break would pass for the start of another message."""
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
