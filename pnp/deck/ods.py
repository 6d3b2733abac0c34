"""The filled cells of an .ods or .fods file, as LibreOffice shows them."""

import re
from collections.abc import Iterator
from functools import partial
from typing import IO, NamedTuple

from pnp.base import limits
from pnp.deck.lines import TABLE_CELLS, Line
from pnp.deck.number_formats import plain_number
from pnp.deck.sheet_parts import Listener, Sheets, listen

_SHOWN = {"percentage", "currency", "error", "boolean"}
_WORDLESS = re.compile(r"[\W\d]+")
_TIME = re.compile(r"PT([01]\d|2[0-3])H(\d\d)M(\d\d)S")
_COLUMNS = 16_384
_NOT_THE_CELL = ("annotation", "frame", "custom-shape", "shapes")


class _Run(NamedTuple):
    """Alike cells in a row, which the file writes once."""

    columns: range
    text: str


_Rows = list[tuple[range, list[_Run]]]


def _value(cell: dict[str, str], shown: str) -> str:
    kinds = {cell.get("office:value-type"), cell.get("calcext:value-type")}
    # Only LibreOffice, which writes calcext, is sure to have stored a number as shown.
    if shown and (kinds & _SHOWN or ("calcext:value-type" in cell and _WORDLESS.fullmatch(shown))):
        return shown
    if "office:value" in cell:
        return plain_number(cell["office:value"])
    if date := cell.get("office:date-value"):
        return date.replace("T", " ").removesuffix(" 00:00:00")
    if time := _TIME.fullmatch(cell.get("office:time-value", "")):
        return ":".join(time.groups()).removesuffix(":00")
    return cell.get("office:string-value") or shown or cell.get("office:boolean-value", "").upper()


class _Content(Listener):
    def __init__(self) -> None:
        self.sheets: dict[str, _Rows] = {}
        self._rows: _Rows = []
        self._runs: list[_Run] = []
        self._numbers = self._columns = range(0)
        self._cell: dict[str, str] = {}
        self._parts: list[str] = []
        self._style = ""
        self._hidden: set[str] = set()
        self._aside = self._paragraphs = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in _NOT_THE_CELL:
            self._aside += 1
        elif self._aside:
            return
        elif name in ("table-cell", "covered-table-cell"):
            repeats = int(attributes.get("table:number-columns-repeated", 1))
            self._columns = range(self._columns.stop, min(self._columns.stop + repeats, _COLUMNS))
            self._cell, self._parts = attributes, []
        elif name == "p":
            self._paragraphs += 1
        elif name in ("s", "tab", "line-break"):
            spaces = " " * min(int(attributes.get("text:c", 1)), limits.CELL_CHARACTERS // 50)
            self._parts.append({"s": spaces, "tab": "\t"}.get(name, "\n"))
        elif name == "table-row":
            repeats = int(attributes.get("table:number-rows-repeated", 1))
            self._numbers = range(self._numbers.stop, self._numbers.stop + repeats)
            self._runs, self._columns = [], range(0)
        elif name == "table":
            self._rows, self._numbers = [], range(1)
            if attributes.get("table:style-name") not in self._hidden:
                self.sheets[attributes.get("table:name", "")] = self._rows
        elif name == "style":
            self._style = attributes.get("style:name", "")
        elif name == "table-properties" and attributes.get("table:display") == "false":
            self._hidden.add(self._style)

    def text(self, text: str) -> None:
        if self._paragraphs and not self._aside:
            self._parts.append(text)

    def end(self, name: str) -> None:
        if name in _NOT_THE_CELL:
            self._aside -= 1
        elif self._aside:
            return
        elif name == "p":
            self._paragraphs -= 1
            self._parts.append("\n")
        elif name in ("table-cell", "covered-table-cell"):
            text = _value(self._cell, "".join(self._parts).strip()).strip()
            if text and self._columns:
                self._runs.append(_Run(self._columns, text))
        elif name == "table-row" and self._runs:
            self._rows.append((self._numbers, self._runs))


def _lines(rows: _Rows) -> Iterator[Line]:
    for numbers, runs in rows:
        cells = {column: run.text for run in runs for column in run.columns}
        span = max(cells) + 1
        # Enough to pass the limit, however often the file says that the row repeats.
        for number in numbers[: TABLE_CELLS // len(cells) + 2]:
            yield Line(number, cells, span)


def ods_sheets(file: IO[bytes]) -> Sheets:
    content = _Content()
    for _ in listen(file, content):
        pass
    return {name: partial(_lines, rows) for name, rows in content.sheets.items()}
