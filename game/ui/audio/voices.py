"""Effects in flight: made on demand, placed, started on time, and turned down together before they clip."""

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
from game.ui.audio.generator import PEAKS, SoundGenerator, stereo
from game.ui.audio.recipes import RATE

_KEPT = 16
_MOST_WAITING = 48
_LATEST, _HURRIED = 0.3, 0.3
_HALF_METRES, _FAINTEST = 60, 0.25
_NEAR_METRES, _DULLEST = 15, 1200
_SLICE = RATE // 50
# How far the device may be behind the clock.
_LAG = 0.1


@dataclass
class _Voice:
    sound: pygame.mixer.Sound
    peaks: list[float]
    """For each slice, the loudest that it gets from there on."""
    began: float = 0

    def peak(self, now: float) -> float:
        index = int(max(0, now - self.began - _LAG) * RATE / _SLICE)
        return self.peaks[min(index, len(self.peaks) - 1)]


def placed(samples: synth.Samples, cue: SoundCue) -> synth.Samples:
    """In two channels; fainter and duller with distance, but never lost."""
    if cue.metres > _NEAR_METRES:
        samples = synth.filtered(samples, None, _DULLEST + RATE / 2 * _NEAR_METRES / cue.metres)
    gain = PEAKS["sound"] * max(_FAINTEST, _HALF_METRES / (_HALF_METRES + cue.metres))
    return np.outer(samples, synth.sides(cue.side) * gain)


class Voices:
    def __init__(self, studio: SoundGenerator, channels: Sequence[int], worker: Executor) -> None:
        self._studio, self._worker = studio, worker
        self._effect = lru_cache(_KEPT)(studio.effect)
        self._channels = [pygame.mixer.Channel(number) for number in channels]
        self._playing: dict[int, _Voice] = {}
        self._waiting: list[tuple[float, str, Future[_Voice | None]]] = []
        self._last: dict[str, float] = {}
        self._time = 0.0

    def add(self, cue: SoundCue) -> None:
        name = self._studio.bank.choose(cue.occasion, cue.traits)
        if not name or len(self._waiting) >= _MOST_WAITING:
            return
        due, gap = self._time + cue.delay, self._studio.bank.sounds[name].gap
        others = [when for when, other, _ in self._waiting if other == name]
        if all(abs(due - when) >= gap for when in [*others, self._last.get(name, -gap - 1)]):
            self._waiting.append((due, name, self._worker.submit(self._voice, name, cue)))

    def hurry(self) -> None:
        """The player has moved on, so what has not begun comes sooner."""
        now = self._time
        self._waiting = [(now + (due - now) * _HURRIED, name, coming) for due, name, coming in self._waiting]

    def update(self, seconds: float, volume: float, headroom: float) -> None:
        self._time += seconds
        if not (self._waiting or self._playing):
            return
        now, starting = perf_counter(), []
        self._playing = {n: voice for n, voice in self._playing.items() if self._channels[n].get_busy()}
        for entry in [entry for entry in self._waiting if entry[0] <= self._time and entry[2].done()]:
            self._waiting.remove(entry)
            due, name, coming = entry
            if (voice := coming.result()) and self._time - due < _LATEST:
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
        vary = self._studio.bank.sounds[name].vary
        frames = placed(synth.resampled(samples, 1 + random.uniform(-vary, vary)), cue)
        slices = np.maximum.reduceat(np.abs(frames).ravel(), np.arange(0, frames.size, 2 * _SLICE))
        peaks = np.maximum.accumulate(slices[::-1])[::-1]
        return _Voice(pygame.mixer.Sound(buffer=stereo(frames).data), peaks.tolist())
