"""The synthesiser, which turns recipes into samples.

Each layer of a recipe is noise or a tone, shaped by filters and an envelope. `mix_layers` adds the layers up,
and `apply_effects` adds drive, echo and reverberation. `loop` makes ambience. All signals are mono float32 at
RATE, and are the same on every run.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.ui.audio.recipes import LOOP_SECONDS, RATE, Sound, SoundLayer

Samples = NDArray[np.float32]

REVERB_SAMPLES = int(1.6 * RATE)  # samples in the tail of the reverberation
_WAVETABLE = 2048  # samples in one period of a waveform
# Long signals are worked a block at a time, to bound the memory that one takes.
_BLOCK, _MARGIN = 28_672, 2048
_EDGE = RATE // 1000  # one millisecond, the scale of the fades that prevent clicks
_SEAM = RATE  # samples over which a loop's end is crossfaded into its start
_SILENCE = 0.002


def loudness(decibels: float) -> float:
    """Converts decibels to a gain."""
    return float(10 ** (decibels / 20))


def normalised(samples: Samples, peak: float = 1) -> Samples:
    """Scales the samples in place so that the loudest reaches `peak`, and returns them."""
    samples *= peak / max(float(samples.max()), -float(samples.min()), 1e-9)
    return samples


def _interpolate(samples: Samples, positions: NDArray[np.floating]) -> Samples:
    """The signal at fractional positions, interpolated linearly. Positions wrap round at the end."""
    whole = positions.astype(np.int64)
    before: Samples = samples.take(whole, mode="wrap")
    before += (samples.take(whole + 1, mode="wrap") - before) * (positions - whole)
    return before


def resampled(samples: Samples, speed: float) -> Samples:
    """The samples played at another speed, which also changes their pitch."""
    if speed == 1:
        return samples
    result = np.empty(int((len(samples) - 1) / speed), np.float32)
    for start in range(0, len(result), _BLOCK):
        block = result[start : start + _BLOCK]
        block[:] = _interpolate(samples, np.arange(start, start + len(block)) * speed)
    return result


def pan_gains(side: float) -> Samples:
    """The gains of left and right, at equal power, for a side from -1 to 1."""
    angle = (side + 1) * np.pi / 4
    return np.array([np.cos(angle), np.sin(angle)], np.float32)


def _fft_size(count: int) -> int:
    """Rounds a length up to one for which the FFT is fast."""
    step = 1 << max(0, count.bit_length() - 4)
    return -(-count // step) * step


def filtered(samples: Samples, low: float | None, high: float | None) -> Samples:
    """Keeps what lies between two frequencies, falling by 12 dB an octave outside them."""
    if not (low or high):
        return samples
    size = _fft_size(min(len(samples), _BLOCK) + 2 * _MARGIN)
    hertz = np.linspace(0.01, RATE / 2, size // 2 + 1)
    gains = 1 / np.hypot(1, ((low or 0) / hertz) ** 2) / np.hypot(1, (hertz / (high or np.inf)) ** 2)
    result = np.zeros(len(samples) + size, np.float32)
    for start in range(0, len(samples), _BLOCK):
        block = np.fft.irfft(np.fft.rfft(samples[start : start + _BLOCK], size) * gains, size)
        result[start : start + size] += np.roll(block, _MARGIN)
    return result[_MARGIN : _MARGIN + len(samples)]


@cache
def _impulse_response(seed: int) -> Samples:
    count = REVERB_SAMPLES
    noise = filtered(np.random.default_rng(seed).standard_normal(count, np.float32), 120, 2600)
    noise *= np.exp(np.linspace(0, -6.5, count)) * np.minimum(1, np.arange(count) / (0.03 * RATE))
    noise /= np.linalg.norm(noise)
    return noise


def reverberation(samples: Samples, seed: int = 0) -> Samples:
    """The reverberation alone, without the original sound. Use a different seed for each stereo channel."""
    count = len(samples) + REVERB_SAMPLES
    size = _fft_size(count)
    spectrum = np.fft.rfft(samples, size)
    spectrum *= np.fft.rfft(_impulse_response(seed), size)
    return np.fft.irfft(spectrum, size)[:count].astype(np.float32, copy=False)


def _cycle(wave: str, pitch: float) -> Samples:
    """One period, with only the harmonics that the sample rate can carry."""
    n = np.arange(1, 2 if wave == "sine" else max(2, min(_WAVETABLE // 2, int(RATE / 2 / pitch))))
    heights = {"square": n % 2 / n, "triangle": n % 2 * (-1.0) ** (n // 2) / n**2}.get(wave, 1 / n)
    return np.fft.irfft(np.append(0, -1j * heights), _WAVETABLE).astype(np.float32)


def _sine(rate: float, count: int, start: int = 0) -> Samples:
    angles = np.arange(start, start + count, dtype=np.float32)
    angles *= 2 * np.pi * rate / RATE
    return np.sin(angles, out=angles)


def _read_positions(layer: SoundLayer, count: int) -> Iterator[tuple[slice, NDArray[np.float64]]]:
    """Yields each block with the source positions that it reads, as sweep and vibrato vary the speed."""
    gone = 0.0
    for start in range(0, count, _BLOCK):
        stop = min(count, start + _BLOCK)
        bend = np.arange(start, stop) * (np.log(layer.sweep) / count)
        if layer.vibrato:
            bend += layer.vibrato[1] * _sine(layer.vibrato[0], stop - start, start)
        positions = gone + np.cumsum(np.exp(bend))
        gone = positions[-1]
        yield slice(start, stop), positions


def _noise(layer: SoundLayer, count: int, rng: np.random.Generator) -> Samples:
    noise = rng.standard_normal(count, np.float32)
    if layer.wave == "crackle":
        struck = rng.random(count, np.float32) < layer.pitch / RATE
        struck[min(count - 1, _EDGE)] = True
        noise *= struck
    noise = filtered(noise, layer.low, layer.high)
    if layer.sweep == 1 and not layer.vibrato:
        return noise
    bent = np.empty(count, np.float32)
    for block, positions in _read_positions(layer, count):
        bent[block] = _interpolate(noise, positions)
    return bent


def _tone(layer: SoundLayer, count: int) -> Samples:
    cycle, tone = _cycle(layer.wave, layer.pitch * max(1, layer.sweep)), np.empty(count, np.float32)
    for block, positions in _read_positions(layer, count):
        phase = positions * (layer.pitch / RATE)
        if layer.fm:
            # The overtones die before the note does, as they do in struck metal.
            left = 1 - np.arange(block.start, block.stop) / count
            phase += np.sin(2 * np.pi * layer.fm[0] * phase) * left * (layer.fm[1] / (2 * np.pi))
        tone[block] = cycle[(phase * _WAVETABLE).astype(np.int64) % _WAVETABLE]
    return filtered(tone, layer.low, layer.high)


def _envelope(layer: SoundLayer, count: int) -> Samples:
    rise = min(max(_EDGE // 2, int(layer.attack * RATE)), count - _EDGE)
    along = np.linspace(0, 1, count - rise, dtype=np.float32)
    fall = np.exp(-layer.decay * along) * (1 - along**6)
    return np.concatenate([np.linspace(0, 1, rise, dtype=np.float32), fall])


def _render_layer(layer: SoundLayer, count: int, seed: int) -> Samples:
    if layer.wave in ("noise", "crackle"):
        voice = _noise(layer, count, np.random.default_rng([seed, count]))
    else:
        voice = _tone(layer, count)
    if layer.tremolo:
        rate, depth = layer.tremolo
        voice *= _sine(rate, count) * (depth / 2) + (1 - depth / 2)
    if layer.length:
        voice *= _envelope(layer, count)
    return normalised(voice, layer.gain)


def _mixed(layers: tuple[SoundLayer, ...], count: int) -> Samples:
    mix = np.zeros(count, np.float32)
    for seed, layer in enumerate(layers):
        voice = _render_layer(layer, int(layer.length * RATE) if layer.length else count, seed)
        for n in range(layer.repeat):
            space = mix[int((layer.at + n * layer.every) * RATE) :][: len(voice)]
            space += voice[: len(space)]
        del voice
    return mix


def mix_layers(layers: tuple[SoundLayer, ...]) -> Samples:
    """Mixes the layers into one sound, with no effects."""
    return _mixed(layers, int(max(layer.end for layer in layers) * RATE) + 1)


def apply_effects(samples: Samples, sound: Sound) -> Samples:
    """Applies the recipe's speed, drive, echo, room and level, and fades both ends to prevent clicks."""
    samples = normalised(resampled(samples, sound.speed).copy())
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
    samples = normalised(filtered(samples, 28, None))
    audible = np.flatnonzero(np.abs(samples) > _SILENCE)
    samples = samples[: max(4 * _EDGE, audible[-1] if len(audible) else 0)].copy()
    edge = np.linspace(0, 1, min(_EDGE // 2, len(samples)))
    samples[: len(edge)] *= edge
    samples[-len(edge) :] *= edge[::-1]
    return normalised(samples, loudness(sound.level))


def loop(layers: tuple[SoundLayer, ...]) -> Samples:
    """Mixes the layers into a seamless loop that lasts LOOP_SECONDS."""
    count = LOOP_SECONDS * RATE
    mix = _mixed(layers, count + _SEAM)
    turn = np.linspace(0, np.pi / 2, _SEAM, dtype=np.float32)
    mix[:_SEAM] = mix[:_SEAM] * np.sin(turn) + mix[count:] * np.cos(turn)
    mix -= mix[:count].mean()
    return mix[:count]
