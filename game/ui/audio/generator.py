"""Makes a bank's effects, and its ambience and music a piece at a time. Slow: keep it off the main thread."""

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

FULL = 32767
# The share of full scale that each kind may reach.
PEAKS = {"sound": 0.8, "ambience": 0.2, "music": 0.35}
_PIECE = 2 * RATE
_LONGEST_NOTE = 8 * RATE


def stereo(samples: NDArray[np.floating]) -> Stereo:
    return (samples * FULL).astype(np.int16)


class SoundGenerator:
    def __init__(self, bank: Bank, decode: Callable[[bytes], Stereo]) -> None:
        """`decode` turns a file into frames at RATE, or raises GameError."""
        self.bank, self._decode = bank, decode

    def effect(self, name: str) -> Samples | None:
        """None for one that is missing, or whose file is bad."""
        sound = self.bank.sounds.get(name)
        base = self.bank.sounds.get(sound.like) if sound and sound.like else sound
        if not sound or not base or base.like:
            return None
        if base.layers:
            samples = synth.dry(base.layers)
        elif (frames := self._recording("sound", base.file)) is not None:
            samples = frames.mean(axis=1, dtype=np.float32)
        else:
            return None
        return synth.finished(samples if base is sound else synth.finished(samples, base), sound)

    def ambience(self, name: str) -> Iterator[Stereo]:
        """Without end, unless its file is bad."""
        recipe = self.bank.ambiences[name]
        peak = PEAKS["ambience"] * synth.loudness(recipe.level)
        if recipe.file:
            yield from self._replayed("ambience", recipe.file, peak, 0)
            return
        loop = synth.levelled(synth.loop(recipe.layers), peak)
        for start in count(0, _PIECE):
            # Each ear is nearer to a different half of the loop, which makes it wide.
            near, far = (loop[(start + ahead) % len(loop) :][:_PIECE] for ahead in (0, len(loop) // 2))
            yield stereo(np.stack([3 * near + far, 3 * far - near], axis=1) / 4)

    def music(self, name: str) -> Iterator[Stereo]:
        """The piece, its rest and the piece again, without end."""
        recipe = self.bank.music[name]
        peak = PEAKS["music"] * synth.loudness(recipe.level)
        if recipe.file:
            yield from self._replayed("music", recipe.file, peak, recipe.rest)
            return
        for piece in self._performed(recipe):
            yield stereo(np.tanh(piece) * peak)

    def _recording(self, kind: str, file: str) -> Stereo | None:
        try:
            asset = self.bank.files.get(file)
            return self._decode(read_recording(asset, LONGEST_FILE[kind])) if asset else None
        except GameError:
            return None

    def _replayed(self, kind: str, file: str, peak: float, rest: float) -> Iterator[Stereo]:
        frames = self._recording(kind, file)
        if frames is None:
            return
        gain = np.float32(peak / max(1, int(frames.max()), -int(frames.min())))
        if len(frames) < _PIECE and not rest:
            frames = np.tile(frames, (_PIECE // len(frames) + 1, 1))
        while True:
            for piece in np.array_split(frames, max(1, len(frames) // _PIECE)):
                yield stereo(piece * gain)
            for _ in range(round(rest * RATE / _PIECE)):
                yield np.zeros((_PIECE, 2), np.int16)

    def _performed(self, music: Music) -> Iterator[Samples]:
        voices = {name: self.effect(name) for name in {part.sound for part in music.parts}}
        notes, length = _score(music)
        touch = np.random.default_rng(0)
        # One piece, and what rings on into later ones.
        ahead, echoes = (np.zeros((2, _PIECE + tail), np.float32) for tail in (_LONGEST_NOTE, synth.ROOM))
        for start in count(0, _PIECE):
            for when, speed, part in notes:
                at, voice = (when - start) % length, voices[part.sound]
                if at < _PIECE and voice is not None:
                    note, force = _note(voice, speed), touch.uniform(0.75, 1)
                    for ear, gain in zip(ahead, synth.sides(part.side) * force, strict=True):
                        ear[at : at + len(note)] += note * gain
            piece = _taken(ahead)
            if music.room and piece.any():
                for seed, ear in enumerate(echoes):
                    ear += synth.reverberation(piece[seed], seed) * music.room
            yield np.ascontiguousarray((piece + _taken(echoes)).T)


def _score(music: Music) -> tuple[list[tuple[int, float, Part]], int]:
    """The sample at which each note falls and its speed; and the length of it all, with the rest."""
    bar, notes = BEATS * 60 / music.tempo * RATE, []
    parts = [(part, part.bars()) for part in music.parts]
    longest = max(len(bars) for _, bars in parts)
    for part, bars in parts:
        for number in range(longest):
            for when, degree, octave in bars[number % len(bars)]:
                above, step = divmod(degree, len(music.scale))
                speed = 2 ** (octave + above + (music.key + music.scale[step]) / 12)
                notes.append((int((number + when) * bar), speed, part))
    return notes, max(_PIECE, int(longest * bar + music.rest * RATE))


def _note(voice: Samples, speed: float) -> Samples:
    """A very low note is faded out early, so that it fits in what is kept of later pieces."""
    kept = voice[: max(2, int((_LONGEST_NOTE - 1) * speed))]
    if len(kept) < len(voice):
        kept = kept * np.linspace(1, 0, len(kept), dtype=np.float32)
    return synth.resampled(kept, speed)


def _taken(ears: Samples) -> Samples:
    """Removes the start of both rows, and moves the rest up."""
    start = ears[:, :_PIECE].copy()
    for ear in ears:
        ear[:-_PIECE] = ear[_PIECE:]
        ear[-_PIECE:] = 0
    return start
