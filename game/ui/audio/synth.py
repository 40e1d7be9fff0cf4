"""Recipes into samples. Everything here is mono float32 at RATE, and the same on every run."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.ui.audio.recipes import LOOP_SECONDS, RATE, Sound, SoundLayer

Samples = NDArray[np.float32]

ROOM = int(1.6 * RATE)
_TABLE = 2048
# Long signals are worked a block at a time, to bound the memory that one takes.
_BLOCK, _MARGIN = 28_672, 2048
_EDGE = RATE // 1000
_SEAM = RATE
_SILENCE = 0.002


def loudness(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def levelled(samples: Samples, peak: float = 1) -> Samples:
    samples *= peak / max(float(samples.max()), -float(samples.min()), 1e-9)
    return samples


def _read(samples: Samples, places: NDArray[np.floating]) -> Samples:
    whole = places.astype(np.int64)
    before: Samples = samples.take(whole, mode="wrap")
    before += (samples.take(whole + 1, mode="wrap") - before) * (places - whole)
    return before


def resampled(samples: Samples, speed: float) -> Samples:
    """Faster and higher, or slower and lower."""
    if speed == 1:
        return samples
    result = np.empty(int((len(samples) - 1) / speed), np.float32)
    for start in range(0, len(result), _BLOCK):
        block = result[start : start + _BLOCK]
        block[:] = _read(samples, np.arange(start, start + len(block)) * speed)
    return result


def sides(side: float) -> Samples:
    """The gains of left and right, at equal power, for a side from -1 to 1."""
    angle = (side + 1) * np.pi / 4
    return np.array([np.cos(angle), np.sin(angle)], np.float32)


def _padded(count: int) -> int:
    """The next size that transforms quickly."""
    step = 1 << max(0, count.bit_length() - 4)
    return -(-count // step) * step


def filtered(samples: Samples, low: float | None, high: float | None) -> Samples:
    """Keeps what lies between two frequencies, falling by 12 dB an octave outside them."""
    if not (low or high):
        return samples
    size = _padded(min(len(samples), _BLOCK) + 2 * _MARGIN)
    hertz = np.linspace(0.01, RATE / 2, size // 2 + 1)
    gains = 1 / np.hypot(1, ((low or 0) / hertz) ** 2) / np.hypot(1, (hertz / (high or np.inf)) ** 2)
    result = np.zeros(len(samples) + size, np.float32)
    for start in range(0, len(samples), _BLOCK):
        block = np.fft.irfft(np.fft.rfft(samples[start : start + _BLOCK], size) * gains, size)
        result[start : start + size] += np.roll(block, _MARGIN)
    return result[_MARGIN : _MARGIN + len(samples)]


@cache
def _room(seed: int) -> Samples:
    count = ROOM
    noise = filtered(np.random.default_rng(seed).standard_normal(count, np.float32), 120, 2600)
    noise *= np.exp(np.linspace(0, -6.5, count)) * np.minimum(1, np.arange(count) / (0.03 * RATE))
    noise /= np.linalg.norm(noise)
    return noise


def reverberation(samples: Samples, seed: int = 0) -> Samples:
    """What a large space gives back. Each seed is another ear."""
    count = len(samples) + ROOM
    size = _padded(count)
    spectrum = np.fft.rfft(samples, size)
    spectrum *= np.fft.rfft(_room(seed), size)
    return np.fft.irfft(spectrum, size)[:count].astype(np.float32, copy=False)


def _cycle(wave: str, pitch: float) -> Samples:
    """One period, with only the harmonics that the sample rate can carry."""
    n = np.arange(1, 2 if wave == "sine" else max(2, min(_TABLE // 2, int(RATE / 2 / pitch))))
    heights = {"square": n % 2 / n, "triangle": n % 2 * (-1.0) ** (n // 2) / n**2}.get(wave, 1 / n)
    return np.fft.irfft(np.append(0, -1j * heights), _TABLE).astype(np.float32)


def _swing(rate: float, count: int, start: int = 0) -> Samples:
    angles = np.arange(start, start + count, dtype=np.float32)
    angles *= 2 * np.pi * rate / RATE
    return np.sin(angles, out=angles)


def _travel(layer: SoundLayer, count: int) -> Iterator[tuple[slice, NDArray[np.float64]]]:
    """How far into its source each sample reads, as the sweep and the vibrato bend time."""
    gone = 0.0
    for start in range(0, count, _BLOCK):
        stop = min(count, start + _BLOCK)
        bend = np.arange(start, stop) * (np.log(layer.sweep) / count)
        if layer.vibrato:
            bend += layer.vibrato[1] * _swing(layer.vibrato[0], stop - start, start)
        places = gone + np.cumsum(np.exp(bend))
        gone = places[-1]
        yield slice(start, stop), places


def _noise(layer: SoundLayer, count: int, dice: np.random.Generator) -> Samples:
    noise = dice.standard_normal(count, np.float32)
    if layer.wave == "crackle":
        struck = dice.random(count, np.float32) < layer.pitch / RATE
        struck[min(count - 1, _EDGE)] = True
        noise *= struck
    noise = filtered(noise, layer.low, layer.high)
    if layer.sweep == 1 and not layer.vibrato:
        return noise
    bent = np.empty(count, np.float32)
    for block, places in _travel(layer, count):
        bent[block] = _read(noise, places)
    return bent


def _tone(layer: SoundLayer, count: int) -> Samples:
    cycle, tone = _cycle(layer.wave, layer.pitch * max(1, layer.sweep)), np.empty(count, np.float32)
    for block, places in _travel(layer, count):
        phase = places * (layer.pitch / RATE)
        if layer.fm:
            # The overtones die before the note does, as they do in struck metal.
            left = 1 - np.arange(block.start, block.stop) / count
            phase += np.sin(2 * np.pi * layer.fm[0] * phase) * left * (layer.fm[1] / (2 * np.pi))
        tone[block] = cycle[(phase * _TABLE).astype(np.int64) % _TABLE]
    return filtered(tone, layer.low, layer.high)


def _envelope(layer: SoundLayer, count: int) -> Samples:
    rise = min(max(_EDGE // 2, int(layer.attack * RATE)), count - _EDGE)
    along = np.linspace(0, 1, count - rise, dtype=np.float32)
    fall = np.exp(-layer.decay * along) * (1 - along**6)
    return np.concatenate([np.linspace(0, 1, rise, dtype=np.float32), fall])


def _voice(layer: SoundLayer, count: int, seed: int) -> Samples:
    if layer.wave in ("noise", "crackle"):
        voice = _noise(layer, count, np.random.default_rng([seed, count]))
    else:
        voice = _tone(layer, count)
    if layer.tremolo:
        rate, depth = layer.tremolo
        voice *= _swing(rate, count) * (depth / 2) + (1 - depth / 2)
    if layer.length:
        voice *= _envelope(layer, count)
    return levelled(voice, layer.gain)


def _mixed(layers: tuple[SoundLayer, ...], count: int) -> Samples:
    mix = np.zeros(count, np.float32)
    for seed, layer in enumerate(layers):
        voice = _voice(layer, int(layer.length * RATE) if layer.length else count, seed)
        for n in range(layer.repeat):
            space = mix[int((layer.at + n * layer.every) * RATE) :][: len(voice)]
            space += voice[: len(space)]
        del voice
    return mix


def dry(layers: tuple[SoundLayer, ...]) -> Samples:
    return _mixed(layers, int(max(layer.end for layer in layers) * RATE) + 1)


def finished(samples: Samples, sound: Sound) -> Samples:
    """With the recipe's speed, drive, echo and room, at its level, and with no click at either end."""
    samples = levelled(resampled(samples, sound.speed).copy())
    if sound.drive:
        samples = np.tanh(samples * (1 + sound.drive))
    if sound.echo:
        delay, dull = int(sound.echo[0] * RATE), filtered(samples, None, 1800)
        samples = np.pad(samples, (0, 3 * delay))
        for n in (1, 2, 3):
            samples[n * delay : n * delay + len(dull)] += dull * sound.echo[1] ** n
    if sound.room:
        wet = reverberation(samples) * sound.room
        wet[: len(samples)] += samples
        samples = wet
    samples = levelled(filtered(samples, 28, None))
    audible = np.flatnonzero(np.abs(samples) > _SILENCE)
    samples = samples[: max(4 * _EDGE, audible[-1] if len(audible) else 0)].copy()
    edge = np.linspace(0, 1, min(_EDGE // 2, len(samples)))
    samples[: len(edge)] *= edge
    samples[-len(edge) :] *= edge[::-1]
    return levelled(samples, loudness(sound.level))


def loop(layers: tuple[SoundLayer, ...]) -> Samples:
    """LOOP_SECONDS whose end runs into its start."""
    count = LOOP_SECONDS * RATE
    mix = _mixed(layers, count + _SEAM)
    turn = np.linspace(0, np.pi / 2, _SEAM, dtype=np.float32)
    mix[:_SEAM] = mix[:_SEAM] * np.sin(turn) + mix[count:] * np.cos(turn)
    mix -= mix[:count].mean()
    return mix[:count]
