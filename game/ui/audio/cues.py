"""A `SoundCue` is a request to play a sound.

The bank's rules choose a recipe from its occasion and traits.
"""

from collections.abc import Set
from dataclasses import dataclass


@dataclass(frozen=True)
class SoundCue:
    occasion: str
    traits: Set[str]
    delay: float = 0
    """Seconds until it should play."""
    side: float = 0
    """The stereo position, from -1 (left) to 1 (right)."""
    metres: float = 0
    """The distance from the listener."""


def moment(word: str, delay: float = 0) -> SoundCue:
    """A cue with no position that is described by one word, such as "warning"."""
    return SoundCue("moment", {word}, delay)
