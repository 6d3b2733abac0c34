"""A CSV table edited by its columns' names, if writing it back is sure to lose nothing."""

import csv
from collections.abc import Mapping, Sequence
from contextlib import suppress

from pnp.base import limits
from pnp.base.errors import PnpError
from pnp.deck.delimited import Delimited, Record
from pnp.deck.languages import code_page
from pnp.deck.tables import Row, Table

_TOTALS = {"total", "totals", "sum"}


class CsvTable:
    def __init__(self, file: Delimited, header: Record, columns: Mapping[str, int]) -> None:
        self.file = file
        self.columns = dict(columns)
        self._header = header

    def add_column(self, name: str, heading: str = "") -> None:
        if name not in self.columns:
            # Past every cell, so that none without a heading is given one.
            self.columns[name] = max(len(record.cells) for record in self.file.records)
            self._header.put(self.columns[name], heading or name)

    def put(self, record: Record, cells: Mapping[str, str]) -> None:
        for name, text in cells.items():
            if len(text) > limits.CELL_CHARACTERS:
                raise PnpError(
                    f"The limit for a cell is {limits.CELL_CHARACTERS:,} characters. Shorten it.",
                    kind="over-limit",
                )
            if text or name in self.columns:
                self.add_column(name)
                record.put(self.columns[name], text.replace("\0", "").replace("\r\n", "\n"))
        record.cells += [""] * (len(self._header.cells) - len(record.cells))

    def record(self, number: int) -> Record:
        return self.file.records[number - 1]

    def insert(self, after: int, cells: Mapping[str, str]) -> int:
        """Gives the new row's number. With `after` 0, it goes under the last row that is filled."""
        records = self.file.records
        if not after:
            after = next(at for at in range(len(records), 0, -1) if any(records[at - 1].cells))
            # A row that adds up the counts is known by standing under all of them.
            after -= bool(_TOTALS & {cell.strip(" :").lower() for cell in records[after - 1].cells})
            after = max(after, records.index(self._header) + 1)
        records.insert(after, Record([]))
        self.put(records[after], cells)
        return after + 1


def opened(data: bytes, read: Table, rows: Sequence[Row], language: str) -> CsvTable | None:
    """The table, if it gives cell for cell the `rows` that the deck was read from."""
    separator = read.separator or ("," if len(read.fields) == 1 else None)
    if not (separator and read.header_row):
        return None
    columns = {name: at for at, name in enumerate(read.fields) if name}
    with suppress(ValueError, IndexError, csv.Error):
        file = Delimited(data, separator, code_page(language))
        header = file.records[read.header_row - 1]
        if all(header.get(at) == text for at, text in enumerate(read.headings)) and all(
            file.records[(row.place.row or 0) - 1].get(at) == row.cells.get(name, "")
            for row in rows
            for name, at in columns.items()
        ):
            return CsvTable(file, header, columns)
    return None
