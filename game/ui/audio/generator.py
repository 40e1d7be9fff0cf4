"""Turns a bank's recipes into samples.

An effect is made whole. Ambience and music are made in chunks of about two seconds, as they are needed. All
of this is slow, so keep it off the main thread.
"""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GameError
from game.ui.audio import synth
from game.ui.audio.bank import LONGEST_FILE, Bank
from game.ui.audio.recipes import BEATS, RATE, Music, Part
from game.ui.audio.recordings import read_recording
from game.ui.audio.synth import Samples

Stereo = NDArray[np.int16]

FULL_SCALE = 32767
# The share of full scale that each kind may reach.
PEAKS = {"sound": 0.8, "ambience": 0.2, "music": 0.35}
_CHUNK = 2 * RATE
_LONGEST_NOTE = 8 * RATE


def to_int16(samples: NDArray[np.floating]) -> Stereo:
    """Converts samples from -1 to 1 into the mixer's 16-bit integers."""
    return (samples * FULL_SCALE).astype(np.int16)


class SoundGenerator:
    def __init__(self, bank: Bank, decode: Callable[[bytes], Stereo]) -> None:
        """`decode` turns a file into frames at RATE, or raises GameError."""
        self.bank, self._decode = bank, decode

    def effect(self, name: str) -> Samples | None:
        """The effect's mono samples, or None if its recipe is missing or its file is bad."""
        sound = self.bank.sounds.get(name)
        base = self.bank.sounds.get(sound.like) if sound and sound.like else sound
        if not sound or not base or base.like:
            return None
        if base.layers:
            samples = synth.mix_layers(base.layers)
        elif (frames := self._recording("sound", base.file)) is not None:
            samples = frames.mean(axis=1, dtype=np.float32)
        else:
            return None
        return synth.apply_effects(samples if base is sound else synth.apply_effects(samples, base), sound)

    def ambience(self, name: str) -> Iterator[Stereo]:
        """Yields chunks of the ambience for ever, or nothing if its file is bad."""
        recipe = self.bank.ambiences[name]
        peak = PEAKS["ambience"] * synth.loudness(recipe.level)
        if recipe.file:
            yield from self._loop_recording("ambience", recipe.file, peak, 0)
            return
        loop = synth.normalised(synth.loop(recipe.layers), peak)
        for start in count(0, _CHUNK):
            # Each channel favours a different half of the loop, which gives a wide stereo image.
            near, far = (loop[(start + offset) % len(loop) :][:_CHUNK] for offset in (0, len(loop) // 2))
            yield to_int16(np.stack([3 * near + far, 3 * far - near], axis=1) / 4)

    def music(self, name: str) -> Iterator[Stereo]:
        """Yields chunks of the music for ever, with the recipe's rest between repeats."""
        recipe = self.bank.music[name]
        peak = PEAKS["music"] * synth.loudness(recipe.level)
        if recipe.file:
            yield from self._loop_recording("music", recipe.file, peak, recipe.rest)
            return
        for chunk in self._render_music(recipe):
            yield to_int16(np.tanh(chunk) * peak)

    def _recording(self, kind: str, file: str) -> Stereo | None:
        try:
            asset = self.bank.files.get(file)
            return self._decode(read_recording(asset, LONGEST_FILE[kind])) if asset else None
        except GameError:
            return None

    def _loop_recording(self, kind: str, file: str, peak: float, rest: float) -> Iterator[Stereo]:
        frames = self._recording(kind, file)
        if frames is None:
            return
        gain = np.float32(peak / max(1, int(frames.max()), -int(frames.min())))
        if len(frames) < _CHUNK and not rest:
            frames = np.tile(frames, (_CHUNK // len(frames) + 1, 1))
        while True:
            for chunk in np.array_split(frames, max(1, len(frames) // _CHUNK)):
                yield to_int16(chunk * gain)
            for _ in range(round(rest * RATE / _CHUNK)):
                yield np.zeros((_CHUNK, 2), np.int16)

    def _render_music(self, music: Music) -> Iterator[Samples]:
        voices = {name: self.effect(name) for name in {part.sound for part in music.parts}}
        notes, length = _score(music)
        rng = np.random.default_rng(0)
        # Each buffer holds one chunk, followed by the notes or echoes that ring on into later chunks.
        pending, echoes = (
            np.zeros((2, _CHUNK + tail), np.float32) for tail in (_LONGEST_NOTE, synth.REVERB_SAMPLES)
        )
        for start in count(0, _CHUNK):
            for when, speed, part in notes:
                at, voice = (when - start) % length, voices[part.sound]
                if at < _CHUNK and voice is not None:
                    note, force = _note(voice, speed), rng.uniform(0.75, 1)
                    for channel, gain in zip(pending, synth.pan_gains(part.side) * force, strict=True):
                        channel[at : at + len(note)] += note * gain
            chunk = _pop_chunk(pending)
            if music.room and chunk.any():
                for seed, channel in enumerate(echoes):
                    channel += synth.reverberation(chunk[seed], seed) * music.room
            yield np.ascontiguousarray((chunk + _pop_chunk(echoes)).T)


def _score(music: Music) -> tuple[list[tuple[int, float, Part]], int]:
    """Returns each note's starting sample, playback speed and part, and the total length with the rest."""
    bar, notes = BEATS * 60 / music.tempo * RATE, []
    parts = [(part, part.bars()) for part in music.parts]
    longest = max(len(bars) for _, bars in parts)
    for part, bars in parts:
        for number in range(longest):
            for when, degree, octave in bars[number % len(bars)]:
                above, step = divmod(degree, len(music.scale))
                speed = 2 ** (octave + above + (music.key + music.scale[step]) / 12)
                notes.append((int((number + when) * bar), speed, part))
    return notes, max(_CHUNK, int(longest * bar + music.rest * RATE))


def _note(voice: Samples, speed: float) -> Samples:
    """The instrument's sound at a note's pitch. A very long note is faded out early, to fit the buffer."""
    kept = voice[: max(2, int((_LONGEST_NOTE - 1) * speed))]
    if len(kept) < len(voice):
        kept = kept * np.linspace(1, 0, len(kept), dtype=np.float32)
    return synth.resampled(kept, speed)


def _pop_chunk(channels: Samples) -> Samples:
    """Removes and returns the first chunk of both channels, and shifts the remainder forward."""
    start = channels[:, :_CHUNK].copy()
    for channel in channels:
        channel[:-_CHUNK] = channel[_CHUNK:]
        channel[-_CHUNK:] = 0
    return start
