"""Checking a PNG file from its chunks, so that only a small and whole one is ever decoded."""

import struct
import zlib

from game.base.errors import GameError

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEEPEST_PIXEL = 8  # bytes
_HAS_ALPHA = 4  # a bit of the header's colour type


def png_size(data: bytes, limit: int) -> tuple[int, int]:
    """Raises GameError unless it is a whole PNG of at most `limit` pixels a side."""
    if not data.startswith(_SIGNATURE) or data[12:16] != b"IHDR" or len(data) < 24:
        raise GameError("is not a PNG image, whatever its name; export it as PNG from your paint program")
    width, height = struct.unpack(">II", data[16:24])
    if not (0 < width <= limit and 0 < height <= limit):
        raise GameError(f"is {width} by {height}; a sprite is at most {limit} by {limit}, and a tile is 16")
    most, stream = (width * _DEEPEST_PIXEL + 2) * height + 8, zlib.decompressobj()
    try:
        rows = stream.decompress(_image_data(data), most)
    except (zlib.error, struct.error):
        rows = b""
    if not rows or not stream.eof:
        raise GameError("is a damaged or cut-off PNG; export it again")
    if data[25] & _HAS_ALPHA and not any(rows):
        raise GameError("is wholly transparent; was the layer hidden when it was exported?")
    return width, height


def _image_data(data: bytes) -> bytes:
    """Returns the compressed pixels, or b"" if a checksum fails. A cut-off file raises struct.error."""
    at = len(_SIGNATURE)
    parts: list[bytes] = []
    while True:
        length, name = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        if struct.unpack_from(">I", data, end)[0] != zlib.crc32(data[at + 4 : end]):
            return b""
        if name == b"IEND":
            return b"".join(parts)
        if name == b"IDAT":
            parts.append(data[at + 8 : end])
        at = end + 4
