"""The modules of a QR code, as the qrcode library would make them, only much faster.

qrcode splits the text, and supplies every table and fixed pattern. Only its loops over single
bits are replaced, by arithmetic on whole numbers. A test holds the two to the same result.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from operator import itemgetter
from typing import Any

from qrcode import base, util
from qrcode.constants import ERROR_CORRECT_M
from qrcode.main import QRCode

from pnp.base.errors import PnpError

# Searching for the best mask takes eight tries, and scans no better.
MASK = 2
_SHORTEST_CHUNK = 20
_DENSE = re.compile(f"[{re.escape(util.ALPHA_NUM.decode())}]{{{_SHORTEST_CHUNK}}}")
"""Enough digits or capitals in a row to be packed more tightly than bytes."""
_ROOMS: list[int] = util.BIT_LIMIT_TABLE[ERROR_CORRECT_M]
_BITS = bytes.maketrans(b"01", b"\0\1")


class _Bits:
    """What qrcode's chunks write themselves into."""

    def __init__(self) -> None:
        self.value = self.length = 0

    def put(self, number: int, length: int) -> None:
        self.value = self.value << length | number
        self.length += length


def _chunks(payload: str) -> Iterable[Any]:
    if len(payload) > _SHORTEST_CHUNK and not _DENSE.search(payload):
        return [util.QRData(payload.encode(), util.MODE_8BIT_BYTE, check_data=False)]
    return list(util.optimal_data_chunks(payload, minimum=_SHORTEST_CHUNK))


def _written(chunk: Any) -> _Bits:
    body = _Bits()
    if chunk.mode == util.MODE_8BIT_BYTE:
        body.put(int.from_bytes(chunk.data), 8 * len(chunk.data))
    else:
        chunk.write(body)
    return body


def _message(payload: str) -> tuple[int, bytes]:
    """The smallest version that holds the text, and the text padded to fill it."""
    chunks = [(chunk, _written(chunk)) for chunk in _chunks(payload)]
    # No mode takes fewer bits than the bodies do.
    least = bisect_left(_ROOMS, sum([body.length for _, body in chunks]), 1)
    for version, room in enumerate(_ROOMS[least:], least):
        bits = _Bits()
        for chunk, body in chunks:
            bits.put(chunk.mode, 4)
            bits.put(len(chunk), util.length_in_bits(chunk.mode, version))
            bits.put(body.value, body.length)
        if bits.length <= room:
            bits.put(0, min(room - bits.length, 4))
            bits.put(0, -bits.length % 8)
            padding = bytes((util.PAD0, util.PAD1)) * (room // 16)
            return version, (bits.value.to_bytes(bits.length // 8) + padding)[: room // 8]
    raise PnpError("the link is too long for a QR code. Use a shorter one.", kind="small-qr")


@cache
def _multiples(count: int) -> list[int]:
    """The Reed-Solomon generator for `count` check bytes, times each byte, less its first term."""
    generator = base.Polynomial([1], 0)
    for power in range(count):
        generator *= base.Polynomial([1, base.gexp(power)], 0)
    logs = [base.glog(term) for term in list(generator)[1:]]
    rows = (bytes(base.gexp(log + base.glog(byte)) for log in logs) for byte in range(1, 256))
    return [0, *map(int.from_bytes, rows)]


def _check_bytes(data: bytes, count: int) -> bytes:
    multiples, top, remainder = _multiples(count), 8 * (count - 1), 0
    below_top = (1 << top) - 1
    for byte in data:
        remainder = (remainder & below_top) << 8 ^ multiples[remainder >> top ^ byte]
    return remainder.to_bytes(count)


_blocks = cache(base.rs_blocks)


def _codewords(message: bytes, version: int) -> bytes:
    data, checks, start = [], [], 0
    for block in _blocks(version, ERROR_CORRECT_M):
        data.append(message[start : start + block.data_count])
        checks.append(_check_bytes(data[-1], block.total_count - block.data_count))
        start += block.data_count
    if len(data) == 1:
        return data[0] + checks[0]
    columns = (*zip_longest(*data), *zip(*checks, strict=True))
    return bytes([byte for column in columns for byte in column if byte is not None])


class _Unfilled(QRCode):  # type: ignore[misc]
    def map_data(self, data: object, mask_pattern: int) -> None:
        """Leave the data's modules as None."""


def _zigzag(size: int) -> Iterator[tuple[int, int]]:
    """Pairs of columns from the right, up and down in turn, stepping over the timing column."""
    for turn, right in enumerate((*range(size - 1, 6, -2), 5, 3, 1)):
        for y in range(size) if turn % 2 else reversed(range(size)):
            yield from ((y, right), (y, right - 1))


@cache
def _plan(version: int) -> tuple[Callable[[bytes], Sequence[int]], int, int, int]:
    """Which bit goes to each module, what then inverts it, and how many bits there are room for."""
    code = _Unfilled(version, ERROR_CORRECT_M)
    code.makeImpl(False, MASK)
    fixed, size, masked = code.modules, code.modules_count, util.mask_func(MASK)
    order = {
        at: n for n, at in enumerate(at for at in _zigzag(size) if fixed[at[0]][at[1]] is None)
    }
    cells = [(y, x) for y in range(size) for x in range(size)]
    # A fixed module takes the zero that follows the bits, and is inverted if it is dark.
    pick = itemgetter(*(order.get(cell, len(order)) for cell in cells))
    inverted = bytes(masked(y, x) if (y, x) in order else fixed[y][x] for y, x in cells)
    return pick, int.from_bytes(inverted), size, len(order)


def make_modules(payload: str) -> tuple[bytes, ...]:
    """Rows of 1 for dark and 0 for light, at error correction level M."""
    version, message = _message(payload)
    words = _codewords(message, version)
    pick, inverted, size, room = _plan(version)
    bits = f"{int.from_bytes(words):0{8 * len(words)}b}".ljust(room + 1, "0")
    placed = bytes(pick(bits.encode().translate(_BITS)))
    square = (int.from_bytes(placed) ^ inverted).to_bytes(size * size)
    return tuple([square[start : start + size] for start in range(0, size * size, size)])
