"""Lining text up in a terminal, where some characters are two columns wide and some none."""

import sys
import unicodedata
from collections.abc import Sequence

from pnp.cli.output import printable
from pnp.cli.scorekeeper.front import screen_width, wrapped

_NARROWEST_COLUMN = 16
_PLAIN = str.maketrans("━·│…●■□▲★♥◆☾✚", "=.|.o#-^*v%(+")


def drawable(text: str) -> str:
    """Old terminals get ASCII in place of what they cannot draw."""
    try:
        "━★☾".encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return text.translate(_PLAIN)
    return text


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
    """The last column may be long: in a terminal it wraps under itself."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        start = indent + "  ".join([*map(fitted, row[:-1], widths), ""])
        room = screen_width() - width_of(start)
        wraps = sys.stdout.isatty() and room >= _NARROWEST_COLUMN
        lines = wrapped(row[-1], room) if wraps else [row[-1]]
        print(printable(start + ("\n" + " " * width_of(start)).join(lines)).rstrip())
