"""Fills in key placeholders, such as {fire}, with the keys that the player has bound."""

import re
from collections.abc import Callable
from functools import partial

from game.ui import kit
from game.ui.kit.input.bindings import COMMANDS

KEYS = {name: command.key for name, command in COMMANDS.items()}
# A key that does another job out of a fight has a second name.
KEYS |= {"goal": KEYS["throw"], "explore": KEYS["overwatch"], "halt": KEYS["hold"], "camp": KEYS["break_off"]}
KEYS |= {"more": "0", "confirm": "enter", "cancel": "escape"}
_PLACEHOLDER = re.compile(r"\{(.[^}]*)\}")


def keys_in(text: str) -> list[str]:
    """Returns the default keys that the text's placeholders name."""
    return [KEYS.get(name, name) for name in _PLACEHOLDER.findall(text)]


def with_plain_keys(text: str) -> str:
    """Replaces placeholders with key labels that have no brackets, for a column of keys."""
    return _PLACEHOLDER.sub(
        lambda found: kit.key_label(KEYS.get(found[1], found[1])), text.replace("} {", "}   {")
    )


def key_cap(key: str) -> str:
    """Returns a key's label in brackets. Punctuation is padded, or it would be hard to see between them."""
    label = kit.key_label(key)
    return f"[{label}]" if label[-1].isalnum() else f"[\xa0{label}\xa0]"


def with_key_caps(text: str, press: Callable[[str], object] | None = None) -> list[kit.TextRun]:
    """Returns the text as runs, with each placeholder shown as a highlighted key.

    A placeholder holds a name from `KEYS`, or a default key. If `press` is given, clicking a key calls it.
    """
    runs = []
    for place, part in enumerate(_PLACEHOLDER.split(text)):
        if place % 2:
            key = KEYS.get(part, part)
            runs.append(kit.TextRun(key_cap(key), "amber", "bold", partial(press, key) if press else None))
        elif part:
            runs.append(kit.TextRun(part))
    return runs
