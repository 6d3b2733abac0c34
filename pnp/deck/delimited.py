"""A CSV file changed a row at a time. Every row that is not touched keeps its bytes."""

import codecs
import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_SEPARATOR_LINE = re.compile(r'"?sep=.["\s,;]*', re.IGNORECASE)
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)


@dataclass(slots=True, eq=False)
class Record:
    cells: list[str]
    written: str | None = None
    """As the file has it, until it is changed."""

    def get(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    def put(self, column: int, text: str) -> None:
        self.cells += [""] * (column + 1 - len(self.cells))
        self.cells[column] = text
        self.written = None


class Delimited:
    """`records[0]` is the row that a spreadsheet calls 1.

    Raises `ValueError` or `csv.Error` for a file that could not be written back as it is.
    """

    def __init__(self, data: bytes, separator: str, code_page: str = "cp1252") -> None:
        self._separator = separator
        self._mark, self._encoding = next(
            ((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", "utf-8")
        )
        try:
            text = data[len(self._mark) :].decode(self._encoding)
        except UnicodeDecodeError:
            text, self._encoding = data.decode(code_page), code_page
        if "\0" in text:
            raise ValueError("not text")
        lines = _LINE.findall(text)
        self._ending = (lines and lines[0][len(lines[0].rstrip("\r\n")) :]) or "\r\n"
        self._opening = lines.pop(0) if lines and _SEPARATOR_LINE.fullmatch(lines[0]) else ""
        plain = (line.rstrip("\r\n") + "\n" for line in lines)
        reader = csv.reader(plain, delimiter=separator, skipinitialspace=True, strict=True)
        self.records: list[Record] = []
        start = 0
        for cells in reader:
            self.records.append(Record(cells, "".join(lines[start : reader.line_num])))
            start = reader.line_num

    def _line(self, cells: Sequence[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self._separator).writerow(cells)
        return line.getvalue().removesuffix("\r\n") + self._ending

    def encoded(self) -> bytes:
        lines = [each.written or self._line(each.cells) for each in self.records]
        ended = [line if line[-1] in "\r\n" else line + self._ending for line in lines[:-1]]
        text = "".join((self._opening, *ended, *lines[-1:]))
        try:
            return self._mark + text.encode(self._encoding)
        except UnicodeEncodeError:
            # A code page has no room for every letter. The mark makes Excel read UTF-8.
            return text.encode("utf-8-sig")
