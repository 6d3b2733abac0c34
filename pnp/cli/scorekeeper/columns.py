"""Lining text up in a terminal, where some characters are two columns wide and some none."""

import unicodedata
from collections.abc import Sequence

from pnp.cli.output import printable


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


def fitted(text: str, width: int) -> str:
    """Exactly `width` columns: padded, or cut with an ellipsis."""
    if width_of(text) > width:
        while width_of(text) >= width:
            text = text[:-1]
        text += "…"
    return text + " " * (width - width_of(text))


def show_table(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    """The last column is left ragged, so it may be long."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [*map(fitted, row[:-1], widths), row[-1]]
        print(printable(indent + "  ".join(cells)).rstrip())
