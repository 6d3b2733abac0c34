"""The filled cells of a table, row by row: what every kind of file is read into."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from pnp.base.errors import Place, Problems

TABLE_CELLS = 5_000_000
_STRAY_GAP = 100
_STRAY_ROWS = 3
_NAMED = 5


class Line(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[int, str]
    """By position from 0. There is at least one, and none is blank."""
    span: int
    """How many cells were written, blank ones too."""

    def texts(self) -> list[str]:
        return [self.cells.get(index, "") for index in range(self.span)]


@dataclass(frozen=True, slots=True)
class Grid:
    place: Place
    lines: Iterator[Line]
    separator: str | None = None
    header: Sequence[str] | None = None
    """Given by a kind of file that names its columns apart from its rows."""
    is_list: bool = False
    """Whether the kind of file needs no header for one column."""
    is_export: bool = False
    """Whether it is another program's file, whose columns were not named with pnp in mind."""


def filled_lines(rows: Iterable[Sequence[str]], start: int = 1) -> Iterator[Line]:
    for number, row in enumerate(rows, start):
        written = compress(enumerate(row), row)
        if cells := {index: text for index, cell in written if (text := cell.strip())}:
            yield Line(number, cells, len(row))


def column_letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def cell_name(line: Line, index: int) -> str:
    return f'{column_letters(index)}{line.number} ("{line.cells[index][:20]}")'


def some_of(names: Sequence[str], most: int = _NAMED) -> str:
    """The first few, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def without_strays(lines: Iterable[Line], place: Place, problems: Problems) -> Iterator[Line]:
    """Leave out lone cells far below the table, where a slip of the keyboard put them."""
    strays: list[Line] = []
    island: list[Line] | None = None
    above = None
    for line in lines:
        if above is not None and line.number - above > _STRAY_GAP:
            strays += island or ()
            island = []
        above = line.number
        if island is None:
            yield line
            continue
        island.append(line)
        if len(line.cells) > 1 or len(island) > _STRAY_ROWS:
            yield from island
            island = None
    if strays := strays + (island or []):
        names = [cell_name(line, min(line.cells)) for line in strays]
        problems.warn(
            f"left out, as stray cells far below the table: {some_of(names)}. Delete them, or "
            "move them up to make them cards.",
            place,
            kind="stray-cell",
        )
