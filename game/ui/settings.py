"""What the player has chosen about the window, its sound and its controls."""

from typing import Literal

import msgspec


class Settings(msgspec.Struct, kw_only=True):
    animation: Literal["normal", "fast", "off"] = "normal"
    ambient_motion: bool = True
    """Drifting weather, flickering lamps and the like, which keep an idle window drawing."""
    reduced_motion: bool = False
    """No shaking, flashing, gliding camera or ambient motion."""
    master_volume: int = 80
    effects_volume: int = 100
    ambience_volume: int = 70
    music_volume: int = 60
    tips: bool = True
    tips_seen: list[str] = msgspec.field(default_factory=list)
    warn_of_death: bool = True
    mods: list[str] = msgspec.field(default_factory=list)
    """Those that new games start with."""
