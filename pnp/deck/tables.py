"""A table as people save it: finds its separator and its header, and names its cells."""

import csv
import io
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems, did_you_mean
from pnp.base.files import place_of, read_limited
from pnp.deck.decoding import Reading, decode
from pnp.deck.workbooks import FORMULA_ERROR, is_workbook, read_sheets

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", *SPREADSHEETS)
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n|$)', re.IGNORECASE)
_SAMPLE_ROWS = 200
_ROWS_ABOVE_HEADER = 20

Line = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""
Names = Mapping[str, str]
"""The column names that a kind of table knows, each with the first name of its column."""


@dataclass(frozen=True, slots=True)
class Row:
    place: Place
    cells: dict[str, str]


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[str, ...]
    rows: Iterator[Row]
    """Read as they are asked for, so that a table past a limit is refused early."""


def read_table(path: Path, names: Names, reading: Reading, sheet: str | None = None) -> Table:
    """A CSV, TSV, spreadsheet or plain list. A list has the one column `text`."""
    place = place_of(path)
    data = read_limited(path, limits.TABLE_BYTES, "table")
    plain = path.suffix.lower() == ".txt"
    if is_workbook(data):
        place, lines = _sheet_lines(read_sheets(data, place), sheet, names, place, reading.problems)
    else:
        lines = _text_lines(decode(data, place, reading), names, place, plain)
    top = list(islice(lines, _SAMPLE_ROWS))
    header = _find_header(top, names)
    if header is None:
        if top and not plain and "text" in names:
            reading.problems.warn(
                f'there is no header, so every row is a card, even "{max(top[0][1])[:40]}". '
                'Put "text" in a row above the first card.',
                place,
            )
        listed = ((number, [max(cells)]) for part in (top, lines) for number, cells in part)
        return Table(("text",), _rows(listed, ["text"], place, reading.problems))
    number, cells = top[header]
    columns = _column_names(cells, names, place.at_row(number))
    body = (line for part in (top[header + 1 :], lines) for line in part)
    return Table(tuple(filter(None, columns)), _rows(body, columns, place, reading.problems, cells))


def column_name(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFC", heading).lower().split())


def _filled_lines(rows: Iterable[Sequence[str]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row]
        if any(cells):
            yield number, cells


def _width(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _known(cells: Sequence[str], names: Names) -> int:
    return len({column_name(cell) for cell in cells} & names.keys())


def _find_header(top: Sequence[Line], names: Names) -> int | None:
    """Which of the first lines names the columns. None for a list, which has no header."""
    widths = [_width(cells) for _, cells in top]
    known = [_known(cells, names) for _, cells in top[:_ROWS_ABOVE_HEADER]]
    if max(widths, default=0) < 2:
        # Further down a list, "Art" is a card, unless a gap sets it apart from a title.
        for index, count in enumerate(known[:4]):
            apart = index == 0 or top[index][0] > top[index - 1][0] + 1
            if count and (apart or column_name(max(top[index][1])) == "text"):
                return index
        return None
    # Likewise one known word makes a header only under rows that are narrower, like a title.
    headers = [
        index
        for index, count in enumerate(known)
        if count > 1 or (count and widths[index] > max(widths[:index], default=0))
    ]
    if headers:
        return max(headers, key=known.__getitem__)
    usual = sorted(widths)[len(widths) // 2]
    return next(index for index, width in enumerate(widths) if width >= max(usual, 2))


def _sheet_lines(
    sheets: Mapping[str, list[list[str]]],
    wanted: str | None,
    names: Names,
    place: Place,
    problems: Problems,
) -> tuple[Place, Iterator[Line]]:
    if wanted is None:
        tops = {
            name: list(islice(_filled_lines(rows), _ROWS_ABOVE_HEADER))
            for name, rows in sheets.items()
        }
        headed = [name for name, top in tops.items() if any(_known(row, names) for _, row in top)]
        wanted, *others = headed or [name for name, top in tops.items() if top] or [""]
        if others:
            problems.warn(
                f'only the sheet "{wanted}" was read. For another, give it a set of its own '
                f'in deck.toml with sheet = "{others[0]}".',
                place,
            )
    elif wanted not in sheets:
        raise PnpError(f'there is no sheet "{wanted}". {did_you_mean(wanted, sheets)}', place)
    if len(sheets) > 1:
        place = place.at(f'sheet "{wanted}"')
    return place, _filled_lines(sheets.get(wanted, []))


def _split(text: str, separator: str, place: Place) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            yield row
            number += 1
    except csv.Error as error:
        if "limit" in str(error):
            fault = (
                f"a cell is over the limit of {limits.CELL_CHARACTERS:,} characters. "
                "Shorten it, or close its quote."
            )
        else:
            fault = (
                'a cell opens with a quote (") and does not end with one. Put the whole cell '
                'in quotes and double those inside it: """Hello"" she said".'
            )
        raise PnpError(fault, place.at_row(number)) from None


def _text_lines(text: str, names: Names, place: Place, plain: bool) -> Iterator[Line]:
    if text.startswith("```"):
        # Pasted from a chat, fence and all.
        text = re.sub(r"^```\w*$", "", text, flags=re.MULTILINE)
    if declared := _SEPARATOR_LINE.match(text):
        if declared[1] in '" ':
            raise PnpError(f"{declared[0]} is not a separator that pnp reads. Use sep=,", place)
        # Excel hides this line, so its row numbers start below it.
        return _filled_lines(_split(text[declared.end() + 1 :], declared[1], place))
    separator = max(_SEPARATORS, key=lambda each: _fitness(text, each, names, plain))
    if any(_fitness(text, separator, names, plain)):
        return _filled_lines(_split(text, separator, place))
    return _filled_lines(_single_column(text, place, plain))


def _fitness(text: str, separator: str, names: Names, plain: bool) -> tuple[int, float]:
    """How many known columns a separator finds, and what share of the rows it splits alike."""
    top: list[Line] = []
    with suppress(PnpError):
        lines = _filled_lines(_split(text[:500_000], separator, Place("")))
        top.extend(islice(lines, _SAMPLE_ROWS))
    header = _find_header(top, names)
    if header is None:
        padded = top and all(len(cells) == len(top[0][1]) > 1 for _, cells in top)
        return 0, 0.1 if padded and not plain else 0
    cells = top[header][1]
    known = _known(cells, names) if len(cells) > 1 else 0
    alike = sum(len(row) == len(cells) > 1 for _, row in top) / len(top)
    if plain and separator != "\t":
        # Commas in a list of prompts are only commas.
        is_table = known > 1 or (known == 1 and alike == 1)
    else:
        is_table = known > 0 or (alike > 0.6 and not _known(top[0][1][:1], names))
    return (known, alike) if is_table else (0, 0)


def _single_column(text: str, place: Place, plain: bool) -> Iterable[list[str]]:
    """A spreadsheet quotes some cells even in one column; in a list, quotes are part of a line."""
    if not plain:
        with suppress(PnpError):
            # Only try as many rows as a deck can hold: a longer table is refused when it is read.
            deque(islice(filter(any, _split(text, "\0", place)), 2 * limits.CARDS_IN_BUILD), 0)
            return _split(text, "\0", place)
    return ([line] for line in io.StringIO(text))


def _column_names(headings: Sequence[str], names: Names, place: Place) -> list[str]:
    written = [column_name(heading) for heading in headings]
    columns: dict[str, int] = {}
    present = set(written)
    for index, name in enumerate(written):
        first_name = names.get(name, name)
        # Beside a "text" column, "description" is a column of its own.
        column = name if first_name in present or first_name in columns else first_name
        if name and column in columns:
            raise PnpError(f'two columns are called "{name}". Rename or remove one.', place)
        columns[column] = index
        written[index] = column
    return written


def _rows(
    lines: Iterable[Line],
    columns: Sequence[str],
    file: Place,
    problems: Problems,
    header: Sequence[str] = (),
) -> Iterator[Row]:
    unnamed = [index for index, column in enumerate(columns) if not column]
    for number, cells in lines:
        place = file.at_row(number)
        if (longest := max(map(len, cells))) > limits.CELL_CHARACTERS:
            problems.error(
                f"a cell has {longest:,} characters, and the limit is "
                f"{limits.CELL_CHARACTERS:,}. Shorten it.",
                place,
            )
        elif any(cells[len(columns) :]):
            problems.error(
                f"this row has more cells than the header's {len(columns)}. Put quotes round a "
                "text that holds the separator, or give the extra column a name.",
                place,
            )
        # Tables pasted one under another repeat their header.
        elif cells != header or len(header) < 2:
            cells += [""] * (len(columns) - len(cells))
            for index in unnamed:
                if cells[index]:
                    problems.warn(f"column {index + 1} has no name, so it is left out.", file)
            named = dict(zip(columns, cells, strict=False))
            named.pop("", None)
            for name, cell in named.items():
                if cell[:1] == "#" and FORMULA_ERROR.fullmatch(cell):
                    problems.error(
                        f"the {name} is a formula with no result ({cell}). Open the file in a "
                        "spreadsheet, mend or retype the cell, and save it.",
                        place,
                    )
            yield Row(place, named)


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """Plain CSV, with the mark that makes Excel read it as UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode("utf-8-sig")
