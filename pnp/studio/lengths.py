"""Moving a layer's edges, in the anchors and units that its author chose."""

import re
from collections.abc import Mapping

from pnp.base.lengths import UNITS

_LAST_TERM = re.compile(
    r"(?:(.*[^-+*/(\s])\s*([-+])|\s*([-+]?))\s*(\d+\.?\d*|\.\d+)\s*(%|[a-z]*)\s*"
)
_LEAST_MOVE = 0.005


def _plain(number: float, digits: int = 2) -> float:
    rounded = round(number, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def _sum(start: str, number: float, unit: str) -> str:
    return f"{start} {'-' if number < 0 else '+'} {abs(number)}{unit}" if number else start


def shifted(written: object, by: float, whole: float) -> float | str:
    """The length that is `by` mm longer. Percentages are of `whole`."""
    if isinstance(written, int | float):
        return _plain(written + by)
    text = str(written).strip()
    units = {**UNITS, "": 1, "%": whole / 100}
    found = _LAST_TERM.fullmatch(text)
    if not (found and units.get(found[5])):
        return _sum(text, _plain(by), "mm")
    start, unit = found[1], found[5]
    number = float((found[2] or found[3] or "") + found[4]) + by / units[unit]
    number = _plain(number, 3 if unit in ("in", "cm") else 2)
    return _sum(start, number, unit) if start else f"{number}{unit}"


def moved_along(
    keys: Mapping[str, object],
    axis: tuple[str, str, str],
    moves: tuple[float, float],
    span: tuple[float, float, float],
) -> dict[str, float | str]:
    """The keys to change so that a layer's start and end move by `moves`.

    `span` is where the layer starts in its frame, its extent, and the frame's.
    """
    (start, extent, end), (first, last), (offset, length, whole) = axis, moves, span
    changes = {start: first, end: -last}
    if extent in keys:
        anchor = end if end in keys and start not in keys else start
        changes = {anchor: changes[anchor], extent: last - first}
    written = dict(keys)
    if extent in keys and not (start in keys or end in keys):
        # A centred layer stays centred, or else stays measured from the centre.
        changes[start] = 0 if abs(first + last) < _LEAST_MOVE else first
        written[start] = f"50% - {abs(_plain(whole / 2 - offset))}mm"
    inset = keys.get("inset", 0)
    for key, drawn in ((start, offset), (end, whole - offset - length)):
        # An inset in percent is of the frame's shorter side, which an edge's is not.
        written.setdefault(key, drawn if "%" in str(inset) or "{" in str(inset) else inset)
    return {
        k: shifted(written[k], by, whole) for k, by in changes.items() if abs(by) >= _LEAST_MOVE
    }
