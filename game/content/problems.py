"""What is wrong with content, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.base.errors import GameError

SHOWN = 20


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class ContentError(GameError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        # A fault in a parent is found again in everything that copies from it.
        self.problems = problems = list(dict.fromkeys(problems))
        more = [f"...and {len(problems) - SHOWN} more."] if len(problems) > SHOWN else []
        super().__init__("\n".join([*map(str, problems[:SHOWN]), *more]))
