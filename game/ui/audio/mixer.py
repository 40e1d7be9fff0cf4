"""Opens the sound device, and plays one bank's effects, ambience and music through it."""

import os
from collections.abc import Iterable, Iterator, Set
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path

import numpy as np
import pygame

from game.base.errors import GameError
from game.ui.audio.bank import Bank
from game.ui.audio.cues import SoundCue, moment
from game.ui.audio.generator import SoundGenerator, Stereo
from game.ui.audio.recipes import RATE
from game.ui.audio.streams import Crossfader
from game.ui.audio.voices import Voices
from game.ui.settings import Settings

# The mixer channels that each kind of sound uses.
_AMBIENCE, _MUSIC, _EFFECTS = range(2), range(2, 4), range(4, 24)
_BUFFER = 1024
_CEILING = 0.95  # the share of full scale that the whole mix may reach
_STDERR = 2


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Discards stderr, because ALSA writes a screenful to the terminal when there is no device."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            kept = os.dup(_STDERR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STDERR)
            os.dup2(nowhere.fileno(), _STDERR)
        yield


def open_device() -> bool:
    try:
        with _stderr_silenced():
            pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # the second, from a pygame built without its mixer
        return False
    pygame.mixer.set_num_channels(_EFFECTS.stop)
    return True


def decode(data: bytes) -> Stereo:
    try:
        frames: Stereo = np.asarray(pygame.mixer.Sound(file=BytesIO(data)))
    except pygame.error as error:
        raise GameError(str(error)) from error
    if len(frames) < RATE // 250:
        raise GameError("holds no sound")
    return frames


class Mixer:
    def __init__(self, bank: Bank, effects_worker: Executor, music_worker: Executor) -> None:
        """Effects have a worker of their own, so that a shot never waits for a bar of music."""
        generator = SoundGenerator(bank, decode)
        self._bank = bank
        self._voices = Voices(generator, _EFFECTS, effects_worker)
        self._ambience = Crossfader(generator.ambience, _AMBIENCE, music_worker)
        self._music = Crossfader(generator.music, _MUSIC, music_worker)

    def play(self, cues: Iterable[SoundCue]) -> None:
        for cue in sorted(cues, key=lambda cue: cue.delay):
            self._voices.add(cue)

    def moments(self, words: Iterable[str]) -> None:
        self.play(map(moment, words))

    def hurry(self) -> None:
        self._voices.hurry()

    def set_surroundings(self, traits: Set[str]) -> None:
        """Chooses the ambience and the music for these traits."""
        self._ambience.wanted = self._bank.choose("ambience", traits)
        self._music.wanted = self._bank.choose("music", traits)

    def update(self, seconds: float, settings: Settings) -> None:
        master = settings.master_volume / 100**2
        self._ambience.update(seconds, master * settings.ambience_volume)
        self._music.update(seconds, master * settings.music_volume)
        headroom = _CEILING - self._ambience.peak - self._music.peak
        self._voices.update(seconds, master * settings.effects_volume, headroom)

    def stop(self) -> None:
        self._ambience.stop()
        self._music.stop()
