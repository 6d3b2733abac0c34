"""The cells of a spreadsheet file as text, and text written to one so that it stays text."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import time
from functools import partial

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems
from pnp.deck.lines import Line, filled_lines
from pnp.deck.sheet_parts import Sheets

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FLAT_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
# A sheet's XML is about five times the size of the same table as CSV.
_UNPACKED_BYTES = 5 * limits.TABLE_BYTES

FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|VALUE|ERROR|UNCALCULATED)!)")


def is_workbook(data: bytes) -> bool:
    is_flat = data[:50].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") and _FLAT_ODS in data[:10_000]
    return is_flat or data.startswith((_ZIP, _OLD_EXCEL))


@contextmanager
def _refusing_damage(place: Place) -> Iterator[None]:
    try:
        yield
    except (PnpError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException:  # A panic in calamine's Rust is not an Exception.
        raise PnpError(
            "this spreadsheet is damaged, has a password, or is of a kind that pnp cannot read. "
            "Save it again as .xlsx, .ods or CSV.",
            place,
            kind="bad-table",
        ) from None


def read_sheets(data: bytes, place: Place, problems: Problems | None = None) -> Sheets:
    def guarded(read: Callable[[], Iterator[Line]]) -> Iterator[Line]:
        with _refusing_damage(place):
            yield from read()

    with _refusing_damage(place):
        sheets = _sheets(data, place, Problems() if problems is None else problems)
    return {name: partial(guarded, read) for name, read in sheets.items()}


def _sheets(data: bytes, place: Place, problems: Problems) -> Sheets:
    from zipfile import ZipFile

    from pnp.deck.ods import ods_sheets
    from pnp.deck.xlsx import xlsx_sheets

    if data.startswith(_OLD_EXCEL):
        return _binary_sheets(data)
    if not data.startswith(_ZIP):
        return ods_sheets(io.BytesIO(data), place, problems)
    archive = ZipFile(io.BytesIO(data))
    parts = [
        each for each in archive.infolist() if each.filename.endswith((".xml", ".rels", ".bin"))
    ]
    if sum(part.file_size for part in parts) > _UNPACKED_BYTES:
        raise PnpError(
            f"unpacked, this is far over the limit of {limits.TABLE_BYTES // limits.MB} MB "
            "for a table. Copy the cards into a new file.",
            place,
            kind="over-limit",
        )
    if "content.xml" in archive.namelist():
        return ods_sheets(archive.open("content.xml"), place, problems)
    return _binary_sheets(data) if "xl/workbook.bin" in archive.namelist() else xlsx_sheets(archive)


def _binary_sheets(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def lines(name: str) -> Iterator[Line]:
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        return filled_lines(
            list(map(_as_text, row)) if any(row) or 0 in row else () for row in rows
        )

    return {
        sheet.name: partial(lines, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible
    }


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return re.sub(r"\r\n?", "\n", cell) if "\r" in cell else cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        # Spreadsheets show 15 digits, and store 1 as 1.0.
        return f"{cell:.15g}"
    return str(cell).removesuffix(":00" if isinstance(cell, time) else " 00:00:00")


def workbook_bytes(rows: Iterable[Sequence[str]], widths: Sequence[int]) -> bytes:
    """An xlsx file whose first row is its header, and whose cells, even empty, are text."""
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width, text)
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell:
                    sheet.write_string(number, column, cell, text if number else heading)
    return file.getvalue()
