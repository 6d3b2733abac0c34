"""Cells changed and rows added in a user's table, with all else left as it is."""

import csv
import io
import re
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pnp.base import limits
from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of, read_limited
from pnp.deck.cards import COLUMNS
from pnp.deck.decoding import Reading
from pnp.deck.delimited import Delimited, Record
from pnp.deck.languages import code_page
from pnp.deck.picture_folders import joined
from pnp.deck.separators import rejoined
from pnp.deck.tables import Table, read_table

# openpyxl would save a formula without its result, and would lose the others.
_FRAGILE_PARTS = ("xl/charts/", "xl/media/", "xl/pivot", "xl/threadedComments/", "xl/vbaProject")


class TableEdit(ABC):
    """Rows are numbered as a spreadsheet shows them, and columns from 0."""

    def __init__(self, table: Table, header_row: int) -> None:
        self._header_row = header_row
        self._columns = {joined(name): at for at, name in enumerate(table.fields) if name}
        self._width = len(table.fields)
        self.changed = False

    @abstractmethod
    def _get(self, row: int, column: int) -> str: ...

    @abstractmethod
    def _put(self, row: int, column: int, text: str) -> None: ...

    @abstractmethod
    def add_row(self, like: int | None = None) -> int:
        """The number of a new last row: a blank one, or a copy."""

    @abstractmethod
    def encoded(self) -> bytes: ...

    def get(self, row: int, name: str) -> str:
        column = self._columns.get(joined(name))
        return "" if column is None else self._get(row, column)

    def put(self, row: int, cells: Mapping[str, str]) -> None:
        for heading, text in cells.items():
            name = joined(heading)
            if name not in self._columns:
                self._columns[name], self._width = self._width, self._width + 1
                self._put(self._header_row, self._columns[name], name)
            self._put(row, self._columns[name], text)
        self.changed = True


class _TextEdit(TableEdit):
    def __init__(self, table: Table, header_row: int, file: Delimited) -> None:
        super().__init__(table, header_row)
        self._file = file
        width = len(file.records[header_row - 1].cells)
        for record in file.records:
            if table.separator and record.written and any(record.cells[width : width + 2]):
                record.cells = rejoined(record.written, table.separator, width) or record.cells
        self._width = max(self._width, *(len(each.cells) for each in file.records))

    def _get(self, row: int, column: int) -> str:
        return self._file.records[row - 1].get(column)

    def _put(self, row: int, column: int, text: str) -> None:
        self._file.records[row - 1].put(column, text)

    def add_row(self, like: int | None = None) -> int:
        records = self._file.records
        records.append(Record([*records[like - 1].cells] if like else [""] * self._width))
        return len(records)

    def encoded(self) -> bytes:
        return self._file.encoded()


class _WorkbookEdit(TableEdit):
    def __init__(self, table: Table, header_row: int, sheet: Any) -> None:
        super().__init__(table, header_row)
        self._sheet = sheet
        filled = [cell for row in sheet.iter_rows() for cell in row if cell.value is not None]
        self._width = max(self._width, *(cell.column for cell in filled))
        self._height: int = max(cell.row for cell in filled)

    def _get(self, row: int, column: int) -> str:
        value = self._sheet.cell(row, column + 1).value
        return "" if value is None else str(value).strip()

    def _put(self, row: int, column: int, text: str) -> None:
        self._sheet.cell(row, column + 1, text).data_type = "s"

    def add_row(self, like: int | None = None) -> int:
        self._height += 1
        for cell in self._sheet[like] if like else ():
            copy = self._sheet.cell(self._height, cell.column, cell.value)
            copy.number_format, copy.data_type = cell.number_format, cell.data_type
        return self._height

    def encoded(self) -> bytes:
        file = io.BytesIO()
        self._sheet.parent.save(file)
        return file.getvalue()


def new_table(columns: tuple[str, ...], data: bytes) -> TableEdit:
    """For a file that is not there yet, and is to start as `data`: a CSV header."""
    return _TextEdit(Table(place_of(Path()), columns, iter(())), 1, Delimited(data, ","))


def open_table(
    path: Path, reading: Reading, sheet: str | None = None, data: bytes | None = None
) -> TableEdit:
    """`data` stands in for the file where another of its sheets has been edited."""
    table = read_table(path, COLUMNS, replace(reading, problems=Problems()), sheet, guessing=True)
    data = data or read_limited(path, limits.TABLE_BYTES, "table")
    try:
        if table.header_row and path.suffix.lower() == ".xlsx":
            return _WorkbookEdit(table, table.header_row, _sheet(data, table))
        is_one_column = len(table.fields) == 1 and path.suffix.lower() in (".csv", ".tsv")
        if table.header_row and (table.separator or is_one_column):
            page = reading.encoding or code_page(reading.language)
            return _TextEdit(table, table.header_row, Delimited(data, table.separator or ",", page))
    except (ValueError, LookupError, ImportError, csv.Error, zipfile.BadZipFile):
        pass
    raise PnpError(
        "pnp cannot write into this table without harming it: it writes only into CSV files with "
        "a header, and .xlsx files with no formulas, charts or pictures. Save a copy as "
        f'"{path.stem}.csv", under the same name so that the cards keep their codes, and use '
        "that in its place, here or in deck.toml.",
        place_of(path),
        kind="uneditable-table",
    )


def _sheet(data: bytes, table: Table) -> Any:
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        fragile = any(name.startswith(_FRAGILE_PARTS) for name in archive.namelist())
    book = load_workbook(io.BytesIO(data), rich_text=True)
    if fragile or any(c.data_type == "f" for each in book.worksheets for row in each for c in row):
        raise ValueError("would lose something")
    named = re.fullmatch('sheet "(.*)"', table.place.spot)
    visible = [each for each in book.worksheets if each.sheet_state == "visible"]
    return book[named[1]] if named else visible[0]
