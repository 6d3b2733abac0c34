"""The cells of a spreadsheet file as text, and text written to one so that it stays text."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import time

from pnp.base.errors import Place, PnpError

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|VALUE|ERROR|UNCALCULATED)!)")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(data: bytes, place: Place) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, from row 1."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    from pnp.deck.sheet_xml import shown_otherwise

    try:
        corrections = shown_otherwise(data, place) if data.startswith(_ZIP) else []
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: [
                [_as_text(cell) for cell in row]
                for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            ]
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
        for name, row, column, text in corrections:
            if name in sheets:
                _put(sheets[name], row, column, text)
        return sheets
    except (PnpError, KeyboardInterrupt):
        raise
    except BaseException:  # A panic in calamine's Rust is not an Exception.
        raise PnpError(
            "this spreadsheet is damaged, has a password, or is of a kind that pnp cannot read. "
            "Save it again as .xlsx, .ods or CSV.",
            place,
        ) from None


def _put(rows: list[list[str]], row: int, column: int, text: str) -> None:
    rows += ([] for _ in range(row - len(rows)))
    cells = rows[row - 1]
    cells += [""] * (column - len(cells))
    cells[column - 1] = text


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
