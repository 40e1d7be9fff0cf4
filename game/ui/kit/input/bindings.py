"""The commands whose keys the player can change.

Screens name every key by its default. A keymap stands between those names and the keys that are pressed.
It only ever swaps keys, so whatever a screen binds can still be reached.
"""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from game.base.errors import Refusal

Movement = Literal["arrows", "vi"]


class KeyCommand(NamedTuple):
    key: str
    label: str
    note: str = ""


GROUPS = {
    "Attacking": {
        "fire": KeyCommand("f", "Fire"),
        "attack_nearest": KeyCommand("shift+f", "Attack the nearest foe"),
        "single_shot": KeyCommand("v", "Fire a single shot"),
        "spread": KeyCommand("shift+v", "Attack several foes"),
        "strike": KeyCommand("s", "Strike"),
        "reload": KeyCommand("r", "Reload", "in camp, rest"),
        "throw": KeyCommand("g", "Throw", "out of a fight, go to the goal"),
        "powers": KeyCommand("p", "Powers"),
        "manoeuvres": KeyCommand("m", "Manoeuvres"),
        "next_target": KeyCommand("tab", "Next target", "on the chart, next place"),
        "previous_target": KeyCommand("shift+tab", "Previous target"),
    },
    "Acting": {
        "end_phase": KeyCommand("space", "End the phase"),
        "wait": KeyCommand(".", "Wait"),
        "take_back": KeyCommand("backspace", "Take back a move"),
        "advance": KeyCommand("a", "Advance"),
        "hold": KeyCommand("h", "Hold", "out of a fight, halt"),
        "withdraw": KeyCommand("w", "Withdraw"),
        "overwatch": KeyCommand("o", "Overwatch", "out of a fight, explore"),
        "escape": KeyCommand("e", "Get free", "on the chart, enter a place"),
        "parley": KeyCommand("t", "Parley"),
        "break_off": KeyCommand("k", "Break off", "out of a fight, leave or camp"),
        "surrender": KeyCommand("shift+s", "Surrender"),
        "weapons": KeyCommand("d", "Weapons"),
        "gear": KeyCommand("q", "Gear"),
        "pick_up": KeyCommand(",", "Pick up"),
    },
    "Stepping": {
        "north_west": KeyCommand("y", "Step north-west"),
        "north_east": KeyCommand("u", "Step north-east"),
        "south_west": KeyCommand("b", "Step south-west"),
        "south_east": KeyCommand("n", "Step south-east", "on the chart, march by night"),
    },
    "Looking": {
        "examine": KeyCommand("x", "Examine", "on the chart, the codex"),
        "next_odds": KeyCommand("]", "Odds of the next action"),
        "previous_odds": KeyCommand("[", "Odds of the previous action"),
        "threat": KeyCommand(";", "Show what foes see and reach"),
        "cover": KeyCommand("'", "Show cover"),
        "view": KeyCommand("/", "View menu"),
        "centre": KeyCommand("z", "Centre the map"),
        "zoom_in": KeyCommand("+", "Zoom in"),
        "zoom_out": KeyCommand("-", "Zoom out"),
        "sheet": KeyCommand("c", "Character sheet"),
        "pack": KeyCommand("i", "Pack"),
        "journal": KeyCommand("j", "Journal"),
        "log": KeyCommand("l", "Log"),
        "help": KeyCommand("?", "Help"),
    },
}
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}

_VI = {
    shift + letter: shift + arrow
    for letter, arrow in zip("hjkl", ("left", "down", "up", "right"), strict=True)
    for shift in ("", "shift+")
}
_MOVED_ASIDE = {key: f"ctrl+{key}" for key in _VI}
_BINDABLE = re.compile(
    r"(ctrl\+)?((alt\+)?(shift\+)?([a-z]|space|tab|backspace|delete|f[2-47-9]|f1[02])|[!-/:-@\[-`{-~])"
)


def bindable(key: str) -> bool:
    """The rest are the same everywhere: Enter, Esc, arrows, digits, the number pad, F1, F5, F6 and F11."""
    return bool(_BINDABLE.fullmatch(key)) and key not in _MOVED_ASIDE.values()


class Keymap:
    """`chosen` gives some commands another key. No two of them may have the same one."""

    def __init__(self, chosen: Mapping[str, str] | None = None, movement: Movement = "arrows") -> None:
        self._moves = _VI if movement == "vi" else {}
        self._swapped = {COMMANDS[name].key: key for name, key in (chosen or {}).items()}
        taken_by = {key: default for default, key in self._swapped.items()}
        for lost in taken_by.keys() - self._swapped.keys():
            freed = lost
            while freed in taken_by:
                freed = taken_by[freed]
            self._swapped[lost] = freed
        self._meanings = {key: default for default, key in self._swapped.items()}
        self._aside = {_MOVED_ASIDE[key]: key for key in self._moves}

    def key_for(self, default: str) -> str:
        """What the player presses for it."""
        key = self._swapped.get(default, default)
        return _MOVED_ASIDE[key] if key in self._moves else key

    def meaning(self, pressed: str) -> str:
        """The name by which screens know it."""
        key = self._aside.get(pressed, pressed)
        return self._moves.get(pressed) or self._meanings.get(key, key)

    def rebound(self, name: str, pressed: str) -> dict[str, str]:
        """The choices once a command has this key. Whatever had the key takes the command's old one."""
        key = self._aside.get(pressed, pressed)
        if pressed in self._moves:
            raise Refusal("That key is a step while the vi keys are on. Press another.")
        if not bindable(key):
            raise Refusal("That key has a fixed use. Press another.")
        keys = {each: self._swapped.get(command.key, command.key) for each, command in COMMANDS.items()}
        keys |= {each: keys[name] for each in keys if keys[each] == key} | {name: key}
        return {each: key for each, key in keys.items() if key != COMMANDS[each].key}
