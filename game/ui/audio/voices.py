"""Plays sound effects.

A worker thread synthesises each effect on demand, and positions it in stereo. The effect starts when its
delay has passed. If the effects together would clip, all of them are turned down.
"""

import random
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

import numpy as np
import pygame

from game.ui.audio import synth
from game.ui.audio.cues import SoundCue
from game.ui.audio.generator import PEAKS, SoundGenerator, to_int16
from game.ui.audio.recipes import RATE

_CACHE_SIZE = 16  # effects whose samples are cached
_MOST_WAITING = 48
# An effect that is this many seconds late is dropped, and `hurry` multiplies delays by the second number.
_MAX_LATENESS, _HURRY_FACTOR = 0.3, 0.3
# The distance at which a sound is half as loud, and the lowest gain at any distance.
_HALF_METRES, _FAINTEST = 60, 0.25
# The distance beyond which a sound is muffled, and the lowest cutoff of that filter, in hertz.
_NEAR_METRES, _MIN_CUTOFF = 15, 1200
_SLICE = RATE // 50  # samples for each entry in a voice's `peaks`
# The seconds by which the device may be behind the clock.
_LAG = 0.1


@dataclass
class _Voice:
    """One effect that is playing, or is ready to play."""

    sound: pygame.mixer.Sound
    peaks: list[float]
    """For each slice, the loudest that it gets from there on."""
    began: float = 0

    def peak(self, now: float) -> float:
        index = int(max(0, now - self.began - _LAG) * RATE / _SLICE)
        return self.peaks[min(index, len(self.peaks) - 1)]


def spatialised(samples: synth.Samples, cue: SoundCue) -> synth.Samples:
    """Pans mono samples into stereo. Distance makes them quieter and duller, but never silent."""
    if cue.metres > _NEAR_METRES:
        samples = synth.filtered(samples, None, _MIN_CUTOFF + RATE / 2 * _NEAR_METRES / cue.metres)
    gain = PEAKS["sound"] * max(_FAINTEST, _HALF_METRES / (_HALF_METRES + cue.metres))
    return np.outer(samples, synth.pan_gains(cue.side) * gain)


class Voices:
    def __init__(self, generator: SoundGenerator, channels: Sequence[int], worker: Executor) -> None:
        self._generator, self._worker = generator, worker
        self._effect = lru_cache(_CACHE_SIZE)(generator.effect)
        self._channels = [pygame.mixer.Channel(number) for number in channels]
        self._playing: dict[int, _Voice] = {}
        self._waiting: list[tuple[float, str, Future[_Voice | None]]] = []
        self._last: dict[str, float] = {}
        self._time = 0.0

    def add(self, cue: SoundCue) -> None:
        """Schedules a cue, unless too many are waiting or the same sound plays within its recipe's `gap`."""
        name = self._generator.bank.choose(cue.occasion, cue.traits)
        if not name or len(self._waiting) >= _MOST_WAITING:
            return
        due, gap = self._time + cue.delay, self._generator.bank.sounds[name].gap
        others = [when for when, other, _ in self._waiting if other == name]
        if all(abs(due - when) >= gap for when in [*others, self._last.get(name, -gap - 1)]):
            self._waiting.append((due, name, self._worker.submit(self._voice, name, cue)))

    def hurry(self) -> None:
        """Shortens the delays of waiting effects, because the player has already given another command."""
        now = self._time
        self._waiting = [
            (now + (due - now) * _HURRY_FACTOR, name, future) for due, name, future in self._waiting
        ]

    def update(self, seconds: float, volume: float, headroom: float) -> None:
        """Starts the effects that are due on the quietest channels, and keeps their sum within `headroom`."""
        self._time += seconds
        if not (self._waiting or self._playing):
            return
        now, starting = perf_counter(), []
        self._playing = {n: voice for n, voice in self._playing.items() if self._channels[n].get_busy()}
        for entry in [entry for entry in self._waiting if entry[0] <= self._time and entry[2].done()]:
            self._waiting.remove(entry)
            due, name, future = entry
            if (voice := future.result()) and self._time - due < _MAX_LATENESS:
                number = min(range(len(self._channels)), key=lambda n: self._peak(n, now))
                voice.began, self._last[name], self._playing[number] = now, due, voice
                starting.append(number)
        load = sum(voice.peak(now) for voice in self._playing.values())
        for voice in self._playing.values():
            voice.sound.set_volume(min(volume, headroom / max(load, 1e-9)))
        for number in starting:
            self._channels[number].play(self._playing[number].sound)

    def _peak(self, number: int, now: float) -> float:
        return self._playing[number].peak(now) if number in self._playing else -1

    def _voice(self, name: str, cue: SoundCue) -> _Voice | None:
        samples = self._effect(name)
        if samples is None:
            return None
        vary = self._generator.bank.sounds[name].vary
        frames = spatialised(synth.resampled(samples, 1 + random.uniform(-vary, vary)), cue)
        slices = np.maximum.reduceat(np.abs(frames).ravel(), np.arange(0, frames.size, 2 * _SLICE))
        peaks = np.maximum.accumulate(slices[::-1])[::-1]
        return _Voice(pygame.mixer.Sound(buffer=to_int16(frames).data), peaks.tolist())
