"""The records that the TOML files in assets/sounds hold. Their README explains each field."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

RATE = 24_000
LOOP_SECONDS = 12
BEATS = 4

_Seconds = Annotated[float, Meta(ge=0, le=LOOP_SECONDS)]
_Hertz = Annotated[float, Meta(ge=10, le=RATE / 2)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Ratio = Annotated[float, Meta(ge=0.02, le=20)]
_Decibels = Annotated[float, Meta(ge=-40, le=0)]
_Wobble = tuple[Annotated[float, Meta(gt=0, le=200)], _Share]
_NOTE = re.compile(r"([1-9])(,{0,2}|'{0,2})")


class SoundLayer(Struct, frozen=True, forbid_unknown_fields=True):
    wave: Literal["noise", "crackle", "sine", "triangle", "saw", "square"] = "noise"
    pitch: _Hertz = 220
    sweep: _Ratio = 1
    low: _Hertz | None = None
    high: _Hertz | None = None
    at: _Seconds = 0
    length: Annotated[float, Meta(ge=0.005, le=LOOP_SECONDS)] | None = None
    attack: _Seconds = 0.001
    decay: Annotated[float, Meta(ge=0, le=20)] = 5
    gain: _Share = 1
    vibrato: _Wobble | None = None
    tremolo: _Wobble | None = None
    fm: tuple[_Ratio, Annotated[float, Meta(ge=0, le=20)]] | None = None
    repeat: Annotated[int, Meta(ge=1, le=32)] = 1
    every: Annotated[float, Meta(gt=0, le=LOOP_SECONDS)] = 0.1

    @property
    def end(self) -> float:
        return self.at + (self.repeat - 1) * self.every + (self.length or 0)


_Layers = Annotated[tuple[SoundLayer, ...], Meta(max_length=16)]


def _one_of(**given: object) -> None:
    if sum(map(bool, given.values())) != 1:
        raise ValueError(f"needs exactly one of {', '.join(given)}")


class Sound(Struct, frozen=True, forbid_unknown_fields=True):
    layers: _Layers = ()
    file: str = ""
    like: str = ""
    speed: Annotated[float, Meta(ge=0.25, le=4)] = 1
    level: _Decibels = -6
    drive: Annotated[float, Meta(ge=0, le=20)] = 0
    echo: tuple[Annotated[float, Meta(ge=0.01, le=1)], _Share] | None = None
    room: _Share = 0
    vary: Annotated[float, Meta(ge=0, le=0.5)] = 0.04
    gap: _Seconds = 0.04

    def __post_init__(self) -> None:
        _one_of(layers=self.layers, file=self.file, like=self.like)
        if any(layer.length is None for layer in self.layers):
            raise ValueError("each layer of a sound needs a length")
        if any(layer.end > LOOP_SECONDS for layer in self.layers):
            raise ValueError(f"a sound may last {LOOP_SECONDS} seconds at most")


class Ambience(Struct, frozen=True, forbid_unknown_fields=True):
    layers: _Layers = ()
    file: str = ""
    level: _Decibels = -3

    def __post_init__(self) -> None:
        _one_of(layers=self.layers, file=self.file)


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    sound: str
    notes: Annotated[str, Meta(max_length=4000)]
    octave: Annotated[int, Meta(ge=-2, le=2)] = 0
    side: Annotated[float, Meta(ge=-1, le=1)] = 0

    def __post_init__(self) -> None:
        self.bars()

    def bars(self) -> list[list[tuple[float, int, int]]]:
        """Each note of each bar: how far into the bar it falls, its degree from 0, and its octave."""
        bars = self.notes.strip().strip("|").split("|")
        if len(bars) > 128:
            raise ValueError("a part may hold 128 bars at most")
        return [self._bar(bar.split()) for bar in bars]

    def _bar(self, steps: list[str]) -> list[tuple[float, int, int]]:
        notes = []
        for n, step in enumerate(steps):
            for word in step.split("+") if step != "." else ():
                if not (note := _NOTE.fullmatch(word)):
                    raise ValueError(f"'{step}' is not a note: write 1 to 9, 5, or 5' or 1+5, or . to rest")
                octave = self.octave + note[2].count("'") - note[2].count(",")
                notes.append((n / len(steps), int(note[1]) - 1, octave))
        if len(notes) > 32:
            raise ValueError("a bar may hold 32 notes at most")
        return notes


class Music(Struct, frozen=True, forbid_unknown_fields=True):
    parts: Annotated[tuple[Part, ...], Meta(max_length=8)] = ()
    file: str = ""
    tempo: Annotated[float, Meta(ge=30, le=240)] = 60
    key: Annotated[int, Meta(ge=-12, le=12)] = 0
    scale: Annotated[tuple[Annotated[int, Meta(ge=0, le=11)], ...], Meta(min_length=5)] = (
        0, 2, 3, 5, 7, 8, 10,
    )  # fmt: skip
    level: _Decibels = 0
    room: _Share = 0.5
    rest: Annotated[float, Meta(ge=0, le=600)] = 0

    def __post_init__(self) -> None:
        _one_of(parts=self.parts, file=self.file)
