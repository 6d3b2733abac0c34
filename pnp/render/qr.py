"""A QR code as PDF operators: black on white, with its quiet zone."""

from functools import lru_cache
from itertools import compress

from pnp.base.lengths import Box
from pnp.render.qr_modules import make_modules

QUIET_MODULES = 4
# Enough for the largest preview, which draws the same codes again after every save.
_KEPT = 512

modules = lru_cache(maxsize=_KEPT)(make_modules)


class _Bars(dict[int, str]):
    """The rectangles that start at one module, by the column before which each ends."""

    def __init__(self, x: int, y: int) -> None:
        self._x, self._y = x, y

    def __missing__(self, end: int) -> str:
        return self.setdefault(end, f"{self._x} {self._y} {end - self._x} 1 re")


@lru_cache(maxsize=8)
def _grid(size: int) -> tuple[list[_Bars], list[int]]:
    """The bars and the column of each module, in rows that have a light one added."""
    columns = list(range(size + 1))
    return [_Bars(x, y) for y in range(size) for x in columns], columns * size


def _dark_runs(rows: tuple[bytes, ...]) -> str:
    bars, columns = _grid(len(rows))
    dark = int.from_bytes(b"\0".join(rows) + b"\0")
    after_dark = dark >> 8
    starts, ends = dark & ~after_dark, after_dark & ~dark
    from_starts = compress(bars, starts.to_bytes(len(bars)))
    to_ends = compress(columns, ends.to_bytes(len(bars)))
    return " ".join(map(dict.__getitem__, from_starts, to_ends))


@lru_cache(maxsize=_KEPT)
def qr_operators(rows: tuple[bytes, ...], box: Box) -> str:
    step, quiet = box.width / len(rows), QUIET_MODULES
    # One path, so that no viewer leaves a hairline between rows.
    runs = _dark_runs(rows)
    span = len(rows) + 2 * quiet
    return (
        f"q {step:.5f} 0 0 {step:.5f} {box.x:.3f} {box.y:.3f} cm "
        f"1 g -{quiet} -{quiet} {span} {span} re f 0 g {runs} f Q"
    )
