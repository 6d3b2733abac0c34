"""A table as people save it: finds its header, and names its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import Advice, Option, Place, PnpError, Problems
from pnp.deck.decoding import Reading
from pnp.deck.headers import (
    SAMPLE_ROWS,
    Names,
    column_name,
    find_header,
    guess_header,
    is_word_pair,
    known_in,
    may_be_header,
    title_lines,
)
from pnp.deck.headings import is_usual_heading, is_wrong_answer, meaning_of
from pnp.deck.lines import TABLE_CELLS, Grid, Line, cell_name, some_of, without_strays
from pnp.deck.roles import NO_ROLES, Roles
from pnp.deck.shapes import reshaped
from pnp.deck.table_files import open_grid
from pnp.deck.workbooks import FORMULA_ERROR

_WIDE = 256
"""Past this many columns, a blank cell is no field: Excel can stretch a header to 16,384."""
_MOST_FAULTS = 1_000
_RULE = re.compile(":?-{2,}:?")


@dataclass(frozen=True, slots=True)
class Row:
    place: Place
    cells: dict[str, str]
    roles: Roles = NO_ROLES


@dataclass(frozen=True, slots=True)
class Table:
    place: Place
    fields: Sequence[str]
    """By position, the name that a column's cells go under. Blank for one without a heading."""
    rows: Iterator[Row]
    """Read as they are asked for, so that a table past a limit is refused early."""
    headings: Sequence[str] = ()
    """By position, as typed. None at all if there is no header."""
    header_row: int | None = None
    separator: str | None = None
    """Given only for text whose rows and cells are the table's own."""
    repeated: frozenset[str] = field(default_factory=frozenset)
    is_export: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(filter(None, self.fields))


def read_table(
    path: Path,
    names: Names,
    reading: Reading,
    sheet: str | None = None,
    *,
    guessing: bool = False,
    named: Collection[str] = (),
) -> Table:
    """A list of one column has it under `text`.

    With `guessing`, a table that has none of `names` may have no header. `named` holds headings
    that the user has spoken of, and the caller reports the formulas that failed.
    """
    table = _table(open_grid(path, names, reading, sheet), names, reading.problems, guessing, named)
    checked = (report_formulas(row, reading.problems) for row in table.rows)
    return table if guessing else replace(table, rows=checked)


def report_formulas(row: Row, problems: Problems, roles: Roles | None = None) -> Row:
    """Given `roles`, passes over the columns that have none."""
    for name, cell in row.cells.items():
        if cell[:1] == "#" and FORMULA_ERROR.fullmatch(cell) and (not roles or roles.uses(name)):
            problems.error(
                f"the {name} is a formula with no result ({cell}). Open the file in a "
                "spreadsheet, mend or retype the cell, and save it.",
                replace(row.place, column=name),
                kind="failed-formula",
            )
    return row


def _table(
    grid: Grid, names: Names, problems: Problems, guessing: bool, named: Collection[str]
) -> Table:
    place, lines = grid.place, without_strays(grid.lines, grid.place, problems)
    if grid.header is not None:
        return _named_apart(grid, names, problems)
    top = list(islice(lines, SAMPLE_ROWS))
    index = likely = find_header(top, names)
    if likely is None:
        return _list(top, lines, grid, problems, guessing, "text" in names)
    # A table that shows nothing without a guess has no printed codes to keep.
    shown = [name for name, column in names.items() if column in ("title", "text", "image")]
    is_free = guessing and not known_in(top[likely].cells.values(), shown)
    if is_free and (other := reshaped(replace(grid, lines=lines), top[likely:], named, problems)):
        return _named_apart(other, names, problems)
    if guessing and is_word_pair(top, likely, names):
        index = guess_header([each for each in top if each is not top[likely]], 0, named)
        index = None if index is None else 0
    elif guessing and not known_in(top[likely].cells.values(), names):
        # A remark with a comma in it is no first row.
        index = guess_header(top, max(likely, title_lines(top)), named)
    if index is None:
        top = top[title_lines(top) :]
        fields = [f"column {n + 1}" for n in range(max(max(line.cells) for line in top) + 1)]
        if not named and may_be_header(top[0]):
            problems.note(_no_header(top[0], place))
        rows = _rows(chain(top, lines), fields, grid, problems)
        return Table(place, fields, rows, separator=grid.separator)
    header, body = top[index], top[index + 1 :]
    if sum(len(line.cells) >= len(header.cells) > 1 for line in top[:index]) > 1:
        problems.note(f"{place}: row {header.number} is the header. Those above it are left out.")
    if body and all(map(_RULE.fullmatch, body[0].cells.values())) and grid.separator == "|":
        body = body[1:]
    headings = header.texts()
    # A header that fits hardly any row was most likely typed with another separator.
    is_fit = sum(each.span <= header.span for each in body) * 2 > len(body)
    if is_free and grid.separator and (is_fit or not known_in(headings, names)):
        headings += _further_columns(header, body, place, problems)
    if guessing and _has_names_first(headings, body) and not known_in(headings, names):
        headings[0] = "column 1"
    if guessing:
        headings = _without_blank_twins(headings, body)
    fields, repeated = _column_names(headings, names, place.at_row(header.number))
    # Tables pasted one under another repeat their header.
    below = (each for each in chain(body, lines) if each.cells != header.cells or header.span < 2)
    rows = _rows(below, fields, grid, problems)
    return Table(
        place, fields, rows, headings, header.number, grid.separator, repeated, grid.is_export
    )


def _without_blank_twins(headings: Sequence[str], body: Sequence[Line]) -> list[str]:
    """A second `image` with nothing under it is no reason to stop."""
    filled = {index for line in body for index in line.cells}
    places: dict[str, list[int]] = {}
    for index, heading in enumerate(headings):
        places.setdefault(column_name(heading), []).append(index)
    kept = {at for each in places.values() for at in filled.intersection(each) or each[:1]}
    return [heading if index in kept else "" for index, heading in enumerate(headings)]


def _has_names_first(headings: Sequence[str], body: Sequence[Line]) -> bool:
    """People leave the corner cell blank above the names, and programs above row numbers."""
    if headings[0] or "title" in map(meaning_of, headings):
        return False
    names = {cell for line in body if not (cell := line.cells.get(0, "0")).isdecimal()}
    return len(names) * 2 > len(body)


def _further_columns(
    header: Line, body: Sequence[Line], place: Place, problems: Problems
) -> list[str]:
    """Names for the cells past the end of a header that is itself only a guess."""
    longer = [each for each in body if {header.span, header.span + 1} & each.cells.keys()]
    if not longer:
        return []
    last = min(max(max(each.cells) for each in longer), header.span + _WIDE)
    heading = header.texts()[-1]
    if is_wrong_answer(heading) or meaning_of(heading) == "choice":
        # One heading over as many choices as each card has.
        return [f"{heading} {index + 2}" for index in range(last + 1 - header.span)]
    problems.warn(
        f"there are more cells than the header's {header.span} in row "
        f"{some_of([str(each.number) for each in longer])}, so check those cards. Put quotes "
        "round a text that holds the separator, or give the extra column a name.",
        place,
        kind="extra-cell",
    )
    return [f"column {index + 1}" for index in range(header.span, last + 1)]


def _no_header(first: Line, place: Place) -> Advice:
    cells = list(first.cells.values())
    roles = ("text", "back") if len(cells) == 2 else ("title",)
    return Advice(
        f'{place}: row {first.number}, "{cells[0]}", is taken for a card. If it is the header, '
        "name a column, like ",
        Option("columns", ",".join(map("=".join, zip(roles, cells, strict=False)))),
        ".",
    )


def records_table(
    records: Iterable[object], names: Names, place: Place, problems: Problems
) -> Table:
    """A program's list of dicts."""
    from pnp.deck.tree_tables import records_grid
    from pnp.deck.trees import read_records

    return _named_apart(records_grid(read_records(records, place), place), names, problems)


def _named_apart(grid: Grid, names: Names, problems: Problems) -> Table:
    headings = grid.header or ()
    fields, repeated = _column_names(headings, names, grid.place)
    rows = _rows(grid.lines, fields, grid, problems)
    return Table(grid.place, fields, rows, headings, repeated=repeated, is_export=grid.is_export)


def _list(
    top: list[Line],
    lines: Iterator[Line],
    grid: Grid,
    problems: Problems,
    guessing: bool,
    warns: bool,
) -> Table:
    headings, header_row = [], None
    first = max(top[0].cells.values()) if top else ""
    is_heading = is_usual_heading(first) and meaning_of(first) in ("title", "text", "front", "word")
    if guessing and is_heading and len(top) > 1 and not grid.is_list:
        headings, header_row = [first], top.pop(0).number
    if top and warns and not grid.is_list and not headings:
        problems.warn(
            f'there is no header, so every row is a card, even "{first[:40]}". '
            'Put "text" in a row above the first card.',
            grid.place,
            kind="no-header",
        )
    listed = (Line(each.number, {0: max(each.cells.values())}, 1) for each in chain(top, lines))
    return Table(
        grid.place, ["text"], _rows(listed, ["text"], grid, problems), headings, header_row
    )


def _column_names(
    headings: Sequence[str], names: Names, place: Place
) -> tuple[list[str], frozenset[str]]:
    """The fields by position, and those whose heading is repeated. A repeat is `notes 2`."""
    written = [column_name(heading) for heading in headings]
    present = set(written)
    taken: set[str] = set()
    times: Counter[str] = Counter()
    for index, name in enumerate(written):
        first_name = names.get(name, name)
        # Beside a "text" column, "description" is a column of its own.
        column = name if first_name in present or first_name in taken else first_name
        if name and column in taken and column == names.get(column):
            raise PnpError(
                f'two columns are called "{name}". Rename or remove one.',
                place,
                kind="repeated-column",
            )
        while name and (column in taken or (column != name and column in present)):
            times[name] += 1
            column = f"{name} {times[name] + 1}"
        taken.add(column)
        written[index] = column
    return written, frozenset(times)


def _fault_in(line: Line, fields: Sequence[str], grid: Grid) -> tuple[str, str] | None:
    if (longest := max(map(len, line.cells.values()))) > limits.CELL_CHARACTERS:
        return "over-limit", (
            f"a cell has {longest:,} characters, and the limit is {limits.CELL_CHARACTERS:,}. "
            "Shorten it."
        )
    # In a text file, a cell just past the end is most often the rest of a text with a comma.
    if grid.separator and (len(fields) in line.cells or len(fields) + 1 in line.cells):
        return "extra-cell", (
            f"this row has more cells than the header's {len(fields)}. Put quotes round a "
            "text that holds the separator, or give the extra column a name."
        )
    return None


def _rows(
    lines: Iterable[Line], fields: Sequence[str], grid: Grid, problems: Problems
) -> Iterator[Row]:
    by_position: Mapping[int, str] = {index: name for index, name in enumerate(fields) if name}
    blanks = dict.fromkeys(by_position.values() if len(by_position) <= _WIDE else (), "")
    unnamed: dict[int, str] = {}
    total = faults = 0
    for line in lines:
        place = grid.place.at_row(line.number)
        if (total := total + max(len(line.cells), len(blanks))) > TABLE_CELLS:
            raise PnpError(
                f"the table passes the limit of {TABLE_CELLS:,} cells here. Delete the columns "
                "that the cards do not need.",
                place,
                kind="over-limit",
            )
        if fault := _fault_in(line, fields, grid):
            problems.error(fault[1], place, kind=fault[0])
            if (faults := faults + 1) >= _MOST_FAULTS:
                break
            continue
        cells = {}
        for index, cell in line.cells.items():
            if name := by_position.get(index):
                cells[name] = cell
            elif index not in unnamed:
                unnamed[index] = cell_name(line, index)
        if cells:
            yield Row(place, blanks | cells)
    if unnamed:
        problems.warn(
            f"a column that has no name is left out, as at {some_of(list(unnamed.values()))}. "
            "Name it in the header, or delete it.",
            grid.place,
            kind="stray-cell",
        )


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """Plain CSV, with the mark that makes Excel read it as UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode("utf-8-sig")
