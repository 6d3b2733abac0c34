"""What calamine does not tell of an xlsx or ods file: its extent, and cells shown otherwise.

calamine gives a failed formula as an empty cell and 50% as 0.5, which would print wrong cards.
It also holds a sheet as one rectangle, so a stray far cell would take all the memory.
"""

import io
import re
from collections.abc import Iterator
from html import unescape
from zipfile import ZipFile

from pnp.base import limits
from pnp.base.errors import Place, PnpError
from pnp.deck.number_formats import BUILT_IN, NumberFormat, parse_number_format

_UNCALCULATED = "#UNCALCULATED!"
# A sheet's XML is about five times the size of the same table as CSV.
_UNPACKED_BYTES = 5 * limits.TABLE_BYTES
_CELLS = 10_000_000
_ATTRIBUTE = re.compile(r'(?<![\w:-])([\w:-]+)="([^"]*)"')
_XLSX_CELL = re.compile(r"<(?:\w+:)?c( [^<>]*)(?<!/)>(<(?:\w+:)?f\b)?")
_XLSX_VALUE = re.compile(r"(?:[^<>]*>(?:[^<]*</[\w:]*f>)?)??<(?:\w+:)?v>([^<]+)")
_ODS_PART = re.compile(r"<table:(table|table-row|(?:covered-)?table-cell)((?: [^<>]*)?/?)>")
_ODS_TEXT = re.compile(
    r"\s*(?:<office:annotation\b(?:(?!<table:).)*?</office:annotation>\s*)?"
    r"<text:p>([^<]*)</text:p>",
    re.DOTALL,
)
_ODS_SHOWN = {"percentage", "currency", "error", "boolean"}
_WORDLESS = re.compile(r"[\W\d]+")

Cell = tuple[str, int, int, str | None]
"""A filled cell's sheet, row and column from 1, and its text if calamine would give another."""


def shown_otherwise(data: bytes, place: Place) -> list[tuple[str, int, int, str]]:
    """The cells to correct. Refuses a file that is too large to give to calamine."""
    with ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > _UNPACKED_BYTES:
            raise PnpError(
                f"unpacked, this is far over the limit of {limits.TABLE_BYTES // limits.MB} MB "
                "for a table. Copy the cards into a new file.",
                place,
            )
        is_ods = "content.xml" in archive.namelist()
        extents: dict[str, tuple[int, int]] = {}
        corrections = []
        for sheet, row, column, text in (_ods_cells if is_ods else _xlsx_cells)(archive):
            rows, columns = extents.get(sheet, (0, 0))
            rows, columns = extents[sheet] = max(rows, row), max(columns, column)
            if rows * columns > _CELLS:
                raise PnpError(
                    f'the sheet "{sheet}" reaches row {rows:,} and column {columns:,}, past the '
                    f"limit of {_CELLS:,} cells. Delete what lies outside the table.",
                    place,
                )
            if text is not None:
                corrections.append((sheet, row, column, text))
        return corrections


def _part(archive: ZipFile, name: str) -> str:
    return archive.read(name).decode(errors="replace") if name in archive.namelist() else ""


def _elements(name: str, xml: str) -> list[dict[str, str]]:
    return [dict(_ATTRIBUTE.findall(tag)) for tag in re.findall(rf"<(?:\w+:)?{name}\b[^<>]*>", xml)]


def _xlsx_cells(archive: ZipFile) -> Iterator[Cell]:
    links = _elements("Relationship", _part(archive, "xl/_rels/workbook.xml.rels"))
    targets = {link["Id"]: link["Target"].lstrip("/").removeprefix("xl/") for link in links}
    formats = _number_formats(_part(archive, "xl/styles.xml"))
    for sheet in _elements("sheet", _part(archive, "xl/workbook.xml")):
        link = next(value for key, value in sheet.items() if key.endswith(":id"))
        name, xml = unescape(sheet["name"]), _part(archive, f"xl/{targets[link]}")
        for match in _XLSX_CELL.finditer(xml):
            cell = dict(_ATTRIBUTE.findall(match[1]))
            kind, number_format = cell.get("t", "n"), formats.get(cell.get("s", ""))
            text = None
            if kind == "e" or (kind == "n" and (number_format or match[2])):
                value = _XLSX_VALUE.match(xml, match.end())
                if value is None:
                    text = _UNCALCULATED if match[2] else None
                elif kind == "e":
                    text = value[1]
                elif number_format:
                    text = number_format.shown(value[1])
            if "r" in cell:
                letters = cell["r"].rstrip("0123456789")
                yield name, int(cell["r"][len(letters) :]), _column_number(letters), text


def _number_formats(styles: str) -> dict[str, NumberFormat | None]:
    """By the number of the style."""
    codes = BUILT_IN | {
        each["numFmtId"]: unescape(each["formatCode"]) for each in _elements("numFmt", styles)
    }
    cell_styles = _elements("xf", styles.partition("cellXfs")[2].partition("cellXfs")[0])
    return {
        str(index): parse_number_format(codes.get(style.get("numFmtId", ""), "")[:255])
        for index, style in enumerate(cell_styles)
    }


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:7].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def _ods_cells(archive: ZipFile) -> Iterator[Cell]:
    xml = _part(archive, "content.xml")
    sheet, first_row, row, column = "", 0, 0, 0
    for match in _ODS_PART.finditer(xml):
        part = dict(_ATTRIBUTE.findall(match[2]))
        if match[1] == "table":
            sheet, row = unescape(part.get("table:name", "")), 0
        elif match[1] == "table-row":
            first_row, column = row + 1, 0
            row += int(part.get("table:number-rows-repeated", 1))
        else:
            first_column = column + 1
            column += int(part.get("table:number-columns-repeated", 1))
            kinds = {part.get("office:value-type"), part.get("calcext:value-type")} - {None}
            if kinds:
                yield sheet, row, column, None
            text = _ODS_TEXT.match(xml, match.end()) if kinds - {"string"} else None
            # Only LibreOffice, which writes calcext, is sure to have stored a number as shown.
            is_number = text and "calcext:value-type" in part and _WORDLESS.fullmatch(text[1])
            if text and (is_number or kinds & _ODS_SHOWN):
                for each_row in range(first_row, row + 1):
                    for each_column in range(first_column, column + 1):
                        yield sheet, each_row, each_column, unescape(text[1])
