"""A QR code as PDF operators: black on white, with its quiet zone."""

import re
from functools import lru_cache

from pnp.base.lengths import Box
from pnp.render.qr_modules import make_modules

QUIET_MODULES = 4
# Enough for the largest preview, which draws the same codes again after every save.
_KEPT = 512
_DARK_RUN = re.compile(b"\x01+")

modules = lru_cache(maxsize=_KEPT)(make_modules)


class _Bars(dict[tuple[int, int], str]):
    """The rectangle for a run of dark modules, by its span in rows laid end to end."""

    def __init__(self, pitch: int) -> None:
        self._pitch = pitch

    def __missing__(self, span: tuple[int, int]) -> str:
        y, x = divmod(span[0], self._pitch)
        return self.setdefault(span, f"{x} {y} {span[1] - span[0]} 1 re")


_bars = lru_cache(maxsize=8)(_Bars)


@lru_cache(maxsize=_KEPT)
def qr_operators(rows: tuple[bytes, ...], box: Box) -> str:
    step, quiet = box.width / len(rows), QUIET_MODULES
    # One path, so that no viewer leaves a hairline between rows. Row ends stop a run.
    bars, found = _bars(len(rows) + 1), _DARK_RUN.finditer(b"\0".join(rows))
    runs = " ".join(map(bars.__getitem__, map(re.Match.span, found)))
    span = len(rows) + 2 * quiet
    return (
        f"q {step:.5f} 0 0 {step:.5f} {box.x:.3f} {box.y:.3f} cm "
        f"1 g -{quiet} -{quiet} {span} {span} re f 0 g {runs} f Q"
    )
