"""The versions of the game and its mods that a save was made with, and what has changed since."""

from msgspec import Struct

SHOWN = 5


class Versions(Struct, frozen=True):
    game: str
    mods: dict[str, str]  # by id

    def changes(self, now: "Versions") -> str:
        """Describes what differs in `now`, such as "the mod 'guns' 1.0 (now 1.2)". Empty if nothing does."""
        pairs = [("Waste World", self.game, now.game)]
        pairs += [(f"the mod '{mod}'", self.mods[mod], now.mods[mod]) for mod in now.mods if mod in self.mods]
        changed = [f"{name} {old[:20]} (now {new})" for name, old, new in pairs if old != new]
        return " and ".join(changed[:SHOWN])


def replay_refusal(changes: str) -> str:
    """Why a run cannot be watched, given what has changed since it began. Empty if nothing has."""
    return f"This run began with {changes}, and a replay holds for one version only." if changes else ""
