"""The commands whose keys the player can change.

Screens name every key by its default, and a `Keymap` translates between those names and the keys that the
player presses. Rebinding only ever swaps keys, so every key that a screen binds can still be reached.
"""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from game.base.errors import Refusal

Movement = Literal["arrows", "vi"]


class KeyCommand(NamedTuple):
    """A command that can be rebound. `key` is its default, and `note` says what else that key does."""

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
        "object": KeyCommand("shift+x", "Use the best object"),
        "terrain": KeyCommand("shift+d", "Terrain"),
        "pin": KeyCommand("shift+p", "Pinning fire"),
        "take_aim": KeyCommand("shift+a", "Take aim"),
        "feint": KeyCommand("shift+w", "Feint"),
        "shove": KeyCommand("shift+m", "Shove"),
        "next_target": KeyCommand("tab", "Next target", "on the chart, next place"),
        "previous_target": KeyCommand("shift+tab", "Previous target"),
    },
    "Acting": {
        "end_phase": KeyCommand("space", "End the phase"),
        "wait": KeyCommand(".", "Wait"),
        "take_back": KeyCommand("backspace", "Take back a move"),
        "advance": KeyCommand("a", "Advance"),
        "objective": KeyCommand("shift+j", "Go for the objective"),
        "hold": KeyCommand("h", "Hold", "out of a fight, halt"),
        "play_out": KeyCommand("shift+h", "Play out a decided fight"),
        "withdraw": KeyCommand("w", "Withdraw"),
        "go_to": KeyCommand("shift+t", "Go to a landmark"),
        "overwatch": KeyCommand("o", "Overwatch", "out of a fight, explore"),
        "orders": KeyCommand("shift+o", "Orders for companions"),
        "escape": KeyCommand("e", "Use, or get free", "on the chart, enter a place"),
        "parley": KeyCommand("t", "Parley"),
        "break_off": KeyCommand("k", "Break off", "out of a fight, leave or camp"),
        "surrender": KeyCommand("shift+s", "Surrender"),
        "sneak": KeyCommand("shift+c", "Sneak: peek, listen or knock"),
        "lure": KeyCommand("shift+g", "Throw a stone"),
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
        "dossier": KeyCommand("shift+i", "Dossier"),
        "log": KeyCommand("l", "Log"),
        "help": KeyCommand("?", "Help"),
    },
}
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}

_VI_MOVES = {
    shift + letter: shift + arrow
    for letter, arrow in zip("hjkl", ("left", "down", "up", "right"), strict=True)
    for shift in ("", "shift+")
}
_VI_DISPLACED = {key: f"ctrl+{key}" for key in _VI_MOVES}
"""With vi movement on, the commands on H, J, K and L move to these keys."""
_BINDABLE = re.compile(
    r"(ctrl\+)?((alt\+)?(shift\+)?([a-z]|space|tab|backspace|delete|f[2-47-9]|f1[02])|[!-/:-@\[-`{-~])"
)


def bindable(key: str) -> bool:
    """Returns whether a command may be given this key.

    Enter, Esc, the arrows, the digits, the number pad, F1, F5, F6 and F11 have fixed uses.
    """
    return bool(_BINDABLE.fullmatch(key)) and key not in _VI_DISPLACED.values()


class Keymap:
    """Translates between default keys and the player's own.

    `chosen` maps command names to new keys, which must all differ.
    """

    def __init__(self, chosen: Mapping[str, str] | None = None, movement: Movement = "arrows") -> None:
        self._moves = _VI_MOVES if movement == "vi" else {}
        self._swapped = {COMMANDS[name].key: key for name, key in (chosen or {}).items()}
        taken_by = {key: default for default, key in self._swapped.items()}
        # A default key that was taken, and not itself rebound, moves to the key that its taker left free.
        for lost in taken_by.keys() - self._swapped.keys():
            freed = lost
            while freed in taken_by:
                freed = taken_by[freed]
            self._swapped[lost] = freed
        self._meanings = {key: default for default, key in self._swapped.items()}
        self._displaced = {_VI_DISPLACED[key]: key for key in self._moves}

    def key_for(self, default: str) -> str:
        """Returns the key that the player presses in place of this default key."""
        key = self._swapped.get(default, default)
        return _VI_DISPLACED[key] if key in self._moves else key

    def meaning(self, pressed: str) -> str:
        """Returns the default key that a pressed key stands for, which is the name that screens use."""
        key = self._displaced.get(pressed, pressed)
        return self._moves.get(pressed) or self._meanings.get(key, key)

    def rebound(self, name: str, pressed: str) -> dict[str, str]:
        """Returns the new `keys` setting after giving command `name` the pressed key.

        A command that had that key gets this command's old one.
        """
        key = self._displaced.get(pressed, pressed)
        if pressed in self._moves:
            raise Refusal("That key is a step while the vi keys are on. Press another.")
        if not bindable(key):
            raise Refusal("That key has a fixed use. Press another.")
        keys = {each: self._swapped.get(command.key, command.key) for each, command in COMMANDS.items()}
        keys |= {each: keys[name] for each in keys if keys[each] == key} | {name: key}
        return {each: key for each, key in keys.items() if key != COMMANDS[each].key}
