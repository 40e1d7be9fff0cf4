"""The colours that grids are drawn in, one character each."""

import re
from dataclasses import dataclass, field

from game.content.problems import Problem
from game.content.reading.files import TomlFile

Colour = tuple[int, int, int]

CLEAR = "."
MARK = "@"
TABLES = ("colours", "outline")

_HEX = re.compile("#[0-9a-fA-F]{6}")


def hex_colour(text: object) -> Colour | None:
    if not isinstance(text, str) or not _HEX.fullmatch(text):
        return None
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue


@dataclass
class Palette:
    colours: dict[str, Colour] = field(default_factory=dict)
    outline: Colour = (0, 0, 0)

    def add(self, file: TomlFile) -> list[Problem]:
        """Adds the valid parts of the file's `colours` and `outline`, and returns problems for the rest."""
        table, problems = file.tables.get("colours", {}), []
        if not isinstance(table, dict):
            return [file.problem(["colours"], 'write colours as a table: [colours], then Z = "#20c0a0"')]
        for key, text in table.items():
            colour = hex_colour(text)
            if len(key) != 1 or key in (CLEAR, MARK) or key.isspace():
                message = (
                    f"colours: the key '{key}' must be one character, and not {CLEAR}, {MARK} or a space"
                )
                problems.append(file.problem(["colours", key], message))
            elif colour is None:
                problems.append(file.problem(["colours", key], f'colours.{key}: write a colour as "#20c0a0"'))
            else:
                self.colours[key] = colour
        if (ink := file.tables.get("outline")) is not None:
            if isinstance(ink, str) and ink in self.colours:
                self.outline = self.colours[ink]
            else:
                problems.append(file.problem(["outline"], 'outline: give a key of the palette, such as "k"'))
        return problems
