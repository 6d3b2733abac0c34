"""A QR code as PDF operators: black on white, with its quiet zone."""

import re
from functools import lru_cache

from qrcode.constants import ERROR_CORRECT_M
from qrcode.exceptions import DataOverflowError
from qrcode.main import QRCode

from pnp.base.errors import PnpError
from pnp.base.lengths import Box

QUIET_MODULES = 4
# Enough for the largest preview, which draws the same codes again after every save.
_KEPT = 512
_DARK_RUN = re.compile(b"\x01+")


@lru_cache(maxsize=_KEPT)
def modules(payload: str) -> tuple[bytes, ...]:
    """Rows of 1 for dark and 0 for light."""
    # Searching for the best mask costs seven times as much, and scans no better.
    code = QRCode(error_correction=ERROR_CORRECT_M, border=0, mask_pattern=2)
    try:
        code.add_data(payload)
        return tuple(bytes(row) for row in code.get_matrix())
    except (DataOverflowError, ValueError):
        raise PnpError("the link is too long for a QR code. Use a shorter one.") from None


@lru_cache(maxsize=_KEPT)
def qr_operators(rows: tuple[bytes, ...], box: Box) -> str:
    step, quiet = box.width / len(rows), QUIET_MODULES
    runs = " ".join(
        [
            f"{run.start()} {y} {len(run[0])} 1 re"
            for y, row in enumerate(rows)
            for run in _DARK_RUN.finditer(row)
        ]
    )
    span = len(rows) + 2 * quiet
    return (
        f"q {step:.5f} 0 0 {step:.5f} {box.x:.3f} {box.y:.3f} cm "
        f"1 g -{quiet} -{quiet} {span} {span} re f 0 g {runs} f Q"
    )
