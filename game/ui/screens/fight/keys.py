"""The default key of each role that an offer can have."""

from game.content.schema.effects import Manoeuvre
from game.view.records import Offer, Role

KEYS: dict[Role, str] = {
    "escape": "e", "reload": "r", "fire": "f", "single": "v", "strike": "s", "spread": "shift+v",
    "advance": "a", "hold": "h", "withdraw": "w", "overwatch": "o", "wait": ".", "parley": "t",
    "break_off": "k", "take_back": "backspace", "surrender": "shift+s", "end": "space",
    "object": "shift+x", "objective": "shift+j",
    "play_out": "shift+h", "sneak": "shift+c", "lure": "shift+g",
}  # fmt: skip
MANOEUVRE_KEYS: dict[Manoeuvre, str] = {
    "pin": "shift+p", "aim": "shift+a", "feint": "shift+w", "shove": "shift+m",
}  # fmt: skip
ATTACK_KEYS = (KEYS["fire"], KEYS["single"], KEYS["strike"])


def own_key(offer: Offer) -> str:
    """The key that takes the offer at once. Empty for one that is only reached through a menu."""
    return MANOEUVRE_KEYS[offer.manoeuvre] if offer.manoeuvre else KEYS.get(offer.role, "")
