"""Reads a mod's WAV and Ogg files, and checks their headers before anything decodes them."""

import struct

from game.base.errors import GameError
from game.content.assets import Asset

SUFFIXES = (".wav", ".ogg")
MOST_BYTES = 8 * 2**20
_SHORTEST = 0.005
_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE


def _wav_seconds(data: bytes) -> float:
    at, per_second = 12, 0
    while True:
        name, size = struct.unpack_from("<4sI", data, at)
        at += 8
        if name == b"fmt ":
            coding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", data, at)
            if coding not in (_PCM, _FLOAT, _EXTENSIBLE):
                raise GameError("is a compressed WAV. Save it as plain PCM, or as Ogg Vorbis")
            per_second = channels * rate * bits // 8
        elif name == b"data":
            return float(min(size, len(data) - at) / per_second)
        at += size + size % 2


def _ogg_seconds(data: bytes) -> float:
    kind, _, _, rate = struct.unpack_from("<7sIBI", data, 28)
    if kind != b"\x01vorbis":
        raise GameError("is an Ogg file that does not hold Vorbis. Save it as Ogg Vorbis")
    at = frames = 0
    while at < len(data):
        mark, position, segments = struct.unpack_from("<4s2xq12xB", data, at)
        at += 27 + segments + sum(data[at + 27 : at + 27 + segments])
        if mark != b"OggS" or at > len(data):
            raise struct.error
        frames = max(frames, position)
    return float(frames / rate)


def read_recording(asset: Asset, longest: float) -> bytes:
    """The file's bytes, if it is valid and lasts at most `longest` seconds.

    Otherwise raises GameError, with a message that is worded to follow the file's name.
    """
    try:
        data = asset.read()
    except OSError as error:
        raise GameError(f"cannot be read: {error.strerror}") from error
    if len(data) > MOST_BYTES:
        raise GameError(f"is larger than {MOST_BYTES >> 20} MiB")
    try:
        if data[:4] == b"RIFF" and data[8:12] == b"WAVE":
            seconds = _wav_seconds(data)
        elif data[:4] == b"OggS":
            seconds = _ogg_seconds(data)
        else:
            raise GameError("is neither WAV nor Ogg Vorbis")
    except (struct.error, ZeroDivisionError) as error:
        raise GameError("is damaged or cut short") from error
    if seconds < _SHORTEST:
        raise GameError("holds no sound")
    if seconds > longest:
        raise GameError(f"lasts {seconds:.0f} seconds, and the limit here is {longest:.0f}")
    return data
