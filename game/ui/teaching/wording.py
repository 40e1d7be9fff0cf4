"""Text that names keys, as the player has them bound."""

import re
from collections.abc import Callable
from functools import partial

from game.ui import kit
from game.ui.kit.bindings import COMMANDS

KEYS = {name: command.key for name, command in COMMANDS.items()}
# A key that does another job out of a fight has a second name.
KEYS |= {"goal": KEYS["throw"], "explore": KEYS["overwatch"], "halt": KEYS["hold"], "camp": KEYS["break_off"]}
KEYS |= {"more": "0", "confirm": "enter", "cancel": "escape"}
_BLANK = re.compile(r"\{(.[^}]*)\}")


def keys_in(text: str) -> list[str]:
    return [KEYS.get(name, name) for name in _BLANK.findall(text)]


def keyed(text: str, press: Callable[[str], object] | None = None) -> list[kit.Run]:
    """A blank holds a name from `KEYS`, or a default key. With `press`, the keys can be clicked."""
    runs = []
    for place, part in enumerate(_BLANK.split(text)):
        if place % 2:
            key = KEYS.get(part, part)
            runs.append(kit.Run(f"[{kit.key_label(key)}]", "amber", "bold", press and partial(press, key)))
        elif part:
            runs.append(kit.Run(part))
    return runs
