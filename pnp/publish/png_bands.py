"""A large PNG put together from bands that are packed apart: on several cores, or only anew."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

from pnp.base.lengths import INCH

_AS_IT_IS, _LESS_THE_ROW_ABOVE = 0, 2
_ADLER = 65521


class Band(NamedTuple):
    width: int
    height: int
    chunk: bytes
    checksum: int


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(data, zlib.crc32(kind)).to_bytes(4)


def band_of(image: Image.Image, effort: int = 6) -> Band:
    """Of an RGB image. It refers to nothing above it, and ends on a whole byte."""
    width, height = image.size
    changes = ImageChops.subtract_modulo(image, image.crop((0, -1, width, height - 1)))
    rows = Image.new("L", (1 + 3 * width, height), _LESS_THE_ROW_ABOVE)
    rows.putpixel((0, 0), _AS_IT_IS)
    rows.paste(Image.frombytes("L", (3 * width, height), changes.tobytes()), (1, 0))
    data, packer = rows.tobytes(), zlib.compressobj(effort, wbits=-zlib.MAX_WBITS)
    packed = packer.compress(data) + packer.flush(zlib.Z_FULL_FLUSH)
    return Band(width, height, _chunk(b"IDAT", packed), zlib.adler32(data))


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all their rows, from each one's own."""
    low, high = 1, 0
    for band in bands:
        high += (band.checksum >> 16) + (1 + 3 * band.width) * band.height * (low - 1)
        low += (band.checksum & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER, low % _ADLER)


def stacked(bands: Sequence[Band], dpi: float) -> bytes:
    """The PNG of bands of one width, from the top down."""
    size, in_a_metre = (
        (bands[0].width, sum(band.height for band in bands)),
        round(1000 * dpi / INCH),
    )
    zlib_start, last_block = b"\x78\x01", b"\x03\x00"
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0)),
        _chunk(b"pHYs", struct.pack(">IIB", in_a_metre, in_a_metre, 1)),
        _chunk(b"IDAT", zlib_start),
        *(band.chunk for band in bands),
        _chunk(b"IDAT", last_block + _checksum(bands)),
        _chunk(b"IEND", b""),
    )
    return b"".join((b"\x89PNG\r\n\x1a\n", *chunks))
