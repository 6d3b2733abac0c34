"""The filled cells of an .ods or .fods file, as LibreOffice shows them.

A card with no id gets its code from its cells, so how a cell reads can never change. That keeps
a few oddities, in files that LibreOffice did not write.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from typing import IO, NamedTuple

from pnp.base import limits
from pnp.base.errors import Place, Problems
from pnp.deck.lines import TABLE_CELLS, Line, column_letters
from pnp.deck.number_formats import plain_number
from pnp.deck.sheet_parts import Listener, Sheets, listen

_SHOWN = {"percentage", "currency", "error", "boolean"}
_WORDLESS = re.compile(r"[\W\d]+")
_TIME = re.compile(r"PT(\d\d?)H(\d\d?)M(\d\d?)(?:\.(\d+))?S")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?")
_COLUMNS = 16_384
_NOT_THE_CELL = ("annotation", "frame", "custom-shape", "shapes")


class _Run(NamedTuple):
    """Alike cells in a row, which the file writes once."""

    columns: range
    text: str
    kind: str
    """Blank if the file does not say what kind of value this is."""


_Rows = list[tuple[range, list[_Run]]]


def _date(stored: str) -> str:
    with suppress(ValueError):
        if _MOMENT.fullmatch(stored):
            return str(datetime.fromisoformat(stored)).removesuffix(" 00:00:00")
    return stored


def _time(stored: str) -> str:
    with suppress(ValueError):
        if found := _TIME.fullmatch(stored):
            micro = int((found[4] or "").ljust(6, "0")[:6])
            return str(time(int(found[1]), int(found[2]), int(found[3]), micro)).removesuffix(":00")
    return stored


def _value(cell: dict[str, str], shown: str, plain: str) -> str:
    """`plain` is the first paragraph, if that has no spans or runs of spaces."""
    kinds = {cell.get("office:value-type"), cell.get("calcext:value-type")} - {None, "string"}
    # Only LibreOffice, which writes calcext, is sure to have stored a number as shown.
    is_number = kinds and "calcext:value-type" in cell and _WORDLESS.fullmatch(plain)
    if plain and (is_number or kinds & _SHOWN):
        return plain
    if "office:value" in cell:
        return plain_number(cell["office:value"])
    if date := cell.get("office:date-value"):
        return _date(date)
    if stored := cell.get("office:time-value"):
        return _time(stored)
    return cell.get("office:string-value", cell.get("office:boolean-value", "").upper() or shown)


def _kind(cell: dict[str, str]) -> str:
    kind = cell.get("office:value-type", "")
    has_value = any(name.startswith("office:") and name.endswith("value") for name in cell)
    return kind or "value" if has_value else "string" * (kind == "string")


class _Content(Listener):
    def __init__(self) -> None:
        self.sheets: dict[str, _Rows] = {}
        self._rows: _Rows = []
        self._runs: list[_Run] = []
        self._numbers = self._columns = range(0)
        self._cell: dict[str, str] = {}
        self._parts: list[str] = []
        self._plain: str | None = None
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
            self._cell, self._parts, self._plain = attributes, [], None
        elif name in ("p", "h"):
            self._paragraphs += 1
        elif self._paragraphs:
            self._plain = self._plain or ""
            spaces = " " * min(int(attributes.get("text:c", 1)), limits.CELL_CHARACTERS // 50)
            self._parts.append({"s": spaces, "tab": "\t", "line-break": "\n"}.get(name, ""))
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
        elif name in ("p", "h"):
            self._paragraphs -= 1
            self._plain = "".join(self._parts) if self._plain is None else self._plain
            self._parts.append("\n")
        elif name in ("table-cell", "covered-table-cell"):
            text = _value(self._cell, "".join(self._parts), self._plain or "").strip()
            if text and self._columns:
                self._runs.append(_Run(self._columns, text, _kind(self._cell)))
        elif name == "table-row" and self._runs:
            self._rows.append((self._numbers, self._runs))


def _is_odd(run: _Run, is_typed: bool) -> bool:
    return (is_typed and not run.kind) or (run.kind == "time" and "P" in run.text)


def _lines(rows: _Rows, place: Place, problems: Problems) -> Iterator[Line]:
    is_typed = any(run.kind == "string" for _, runs in rows for run in runs)
    is_told = False
    for numbers, runs in rows:
        kept = [run for run in runs if run.kind or not is_typed]
        odd = [run for run in runs if _is_odd(run, is_typed)]
        if odd and not is_told:
            is_told, cell = True, f"{column_letters(odd[0].columns[0])}{numbers[0]}"
            problems.note(
                f"{place}: some cells, such as {cell}, are not read as a spreadsheet shows them. "
                "Open the file in LibreOffice and save it. Those cards then get new codes, unless "
                "they have ids."
            )
        if not (cells := {column: run.text for run in kept for column in run.columns}):
            continue
        span = max(cells) + 1
        # Enough to pass the limit, however often the file says that the row repeats.
        for number in numbers[: TABLE_CELLS // len(cells) + 2]:
            yield Line(number, cells, span)


def ods_sheets(file: IO[bytes], place: Place, problems: Problems) -> Sheets:
    content = _Content()
    for _ in listen(file, content):
        pass
    return {name: partial(_lines, rows, place, problems) for name, rows in content.sheets.items()}
