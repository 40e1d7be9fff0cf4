"""Text that names keys, as the player has them bound."""

import re
from collections.abc import Callable
from functools import partial

from game.ui import kit
from game.ui.kit.input.bindings import COMMANDS

KEYS = {name: command.key for name, command in COMMANDS.items()}
# A key that does another job out of a fight has a second name.
KEYS |= {"goal": KEYS["throw"], "explore": KEYS["overwatch"], "halt": KEYS["hold"], "camp": KEYS["break_off"]}
KEYS |= {"more": "0", "confirm": "enter", "cancel": "escape"}
_BLANK = re.compile(r"\{(.[^}]*)\}")


def keys_in(text: str) -> list[str]:
    return [KEYS.get(name, name) for name in _BLANK.findall(text)]


def bare(text: str) -> str:
    """For a column that holds nothing but keys."""
    return _BLANK.sub(lambda blank: kit.key_label(KEYS.get(blank[1], blank[1])), text.replace("} {", "}   {"))


def cap(key: str) -> str:
    """A lone mark of punctuation would be lost between its brackets."""
    label = kit.key_label(key)
    return f"[{label}]" if label[-1].isalnum() else f"[\xa0{label}\xa0]"


def keyed(text: str, press: Callable[[str], object] | None = None) -> list[kit.TextRun]:
    """A blank holds a name from `KEYS`, or a default key. With `press`, the keys can be clicked."""
    runs = []
    for place, part in enumerate(_BLANK.split(text)):
        if place % 2:
            key = KEYS.get(part, part)
            runs.append(kit.TextRun(cap(key), "amber", "bold", partial(press, key) if press else None))
        elif part:
            runs.append(kit.TextRun(part))
    return runs
