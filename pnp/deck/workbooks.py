"""The cells of a spreadsheet file as text, and text written to one so that it stays text."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence

from pnp.base import limits
from pnp.base.errors import Place, PnpError

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A sheet's XML is about five times the size of the same table as CSV.
_UNPACKED_BYTES = 5 * limits.TABLE_BYTES
_CELLS = 10_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(data: bytes, place: Place) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, from row 1."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _refuse_huge(data, place)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: [
                [_as_text(cell) for cell in row]
                for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            ]
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (PnpError, KeyboardInterrupt):
        raise
    except BaseException:  # A panic in calamine's Rust is not an Exception.
        raise PnpError(
            "this spreadsheet is damaged, has a password, or is of a kind that pnp cannot read. "
            "Save it again as .xlsx, .ods or CSV.",
            place,
        ) from None


def _refuse_huge(data: bytes, place: Place) -> None:
    """calamine holds a sheet as one rectangle, so a stray far cell would take all the memory."""
    from zipfile import ZipFile

    with ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > _UNPACKED_BYTES:
            raise PnpError(
                f"unpacked, this is far over the limit of {limits.TABLE_BYTES // limits.MB} MB "
                "for a table. Copy the cards into a new file.",
                place,
            )
        for part in parts:
            if "worksheets/" not in part.filename:
                continue
            rows = columns = 0
            for letters, digits in _cell_names(archive.read(part)):
                rows, columns = max(rows, int(digits)), max(columns, _column_number(letters))
                if rows * columns > _CELLS:
                    raise PnpError(
                        f"the sheet reaches cell {(letters + digits).decode()}, past the limit of "
                        f"{_CELLS:,} cells. Delete what lies outside the table.",
                        place,
                    )


def _cell_names(sheet: bytes) -> Iterator[tuple[bytes, bytes]]:
    return ((cell[1], cell[2]) for cell in _FILLED_CELL.finditer(sheet))


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return re.sub(r"\r\n?", "\n", cell) if "\r" in cell else cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        # Spreadsheets show 15 digits, and store 1 as 1.0.
        return f"{cell:.15g}"
    return str(cell).removesuffix(" 00:00:00")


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
