"""A call for a sound. The bank's rules turn its words into a recipe."""

from collections.abc import Set
from dataclasses import dataclass


@dataclass(frozen=True)
class SoundCue:
    occasion: str
    traits: Set[str]
    delay: float = 0
    side: float = 0
    """From -1, the left, to 1."""
    metres: float = 0


def moment(word: str, delay: float = 0) -> SoundCue:
    return SoundCue("moment", {word}, delay)
