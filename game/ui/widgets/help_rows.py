"""Rows that the help pages of several screens share."""

from game.ui import kit

EVERYWHERE: kit.HelpRows = (
    ("Pointing", "Point at a number to see how it is made up. Underlined words lead to the codex."),
    ("{f6}", "Walks through every button and number, for play without a mouse."),
)
LIST: kit.HelpRows = (
    ("Arrows, click", "Pick a row. Its buttons show their keys, and a grey one says why it is refused."),
)
TRADE: kit.HelpRows = (
    *LIST,
    ("{enter}, digits", "Take the first action, or a numbered one. Enter never sells or drops."),
)
