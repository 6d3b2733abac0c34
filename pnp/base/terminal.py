"""Printing for people: safe text, wrapped sentences, and columns that line up in any script."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TextIO

# A user's file must not be able to send the terminal escape sequences, or to reverse its lines.
_DIRECTION_OVERRIDES = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_CONTROLS = {
    **{code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"},
    **dict.fromkeys(_DIRECTION_OVERRIDES, ""),
}
_PLAIN = str.maketrans("━·│…●■□▲★♥◆☾✚", "=.|.o#-^*v%(+")
_NARROWEST_COLUMN = 16


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def drawable(text: str) -> str:
    """Old terminals get ASCII in place of what they cannot draw."""
    try:
        "━★☾".encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return text.translate(_PLAIN)
    return text


def screen_width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Broken at spaces alone, since a hyphen may be part of a code or an id."""
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)


def say(lines: Iterable[object], indent: str = "", stream: TextIO | None = None) -> None:
    """Print sentences, wrapped for a terminal but left whole for a program that reads them."""
    stream = stream or sys.stdout
    for line in lines:
        text = indent + printable(str(line))
        if stream.isatty():
            text = "\n".join(wrapped(text, screen_width(), indent + "  "))
        print(text, file=stream)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def fitted(text: str, width: int) -> str:
    """Exactly `width` columns: padded, or cut with an ellipsis."""
    if width_of(text) > width:
        from rich.cells import set_cell_size

        text = set_cell_size(text, width - 1).rstrip() + "…"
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
