"""The default key of each role that an offer can have."""

from game.view.records import Role

KEYS: dict[Role, str] = {
    "escape": "e", "reload": "r", "fire": "f", "single": "v", "strike": "s", "spread": "shift+v",
    "advance": "a", "hold": "h", "withdraw": "w", "overwatch": "o", "wait": ".", "parley": "t",
    "break_off": "k", "take_back": "backspace", "surrender": "shift+s", "end": "space",
    "object": "shift+x",
}  # fmt: skip
ATTACK_KEYS = (KEYS["fire"], KEYS["single"], KEYS["strike"])
