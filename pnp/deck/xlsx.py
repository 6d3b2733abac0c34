"""The filled cells of an .xlsx file, as Excel shows them."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from zipfile import ZipFile

from pnp.deck.lines import Line
from pnp.deck.number_formats import BUILT_IN, Shown, number_shown, plain_number
from pnp.deck.sheet_parts import UNCALCULATED, Listener, Sheets, listen

_ESCAPE = re.compile(r"_x00([0-9A-Fa-f]{2})_")


def _text(parts: list[str]) -> str:
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(parts))
    return re.sub(r"\r\n?", "\n", text).strip()


@lru_cache(maxsize=1024)
def _column_index(letters: str) -> int:
    number = 0
    for letter in letters[:3].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return max(number - 1, 0)


class _Tags(Listener):
    """The attributes of the elements of a small part, by their parent's name and their own."""

    def __init__(self, archive: ZipFile, part: str) -> None:
        self.found: dict[str, list[dict[str, str]]] = {}
        self._open = [""]
        if part in archive.namelist():
            with archive.open(part) as file:
                for _ in listen(file, self):
                    pass

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.found.setdefault(f"{self._open[-1]}/{name}", []).append(attributes)
        self._open.append(name)

    def end(self, name: str) -> None:
        self._open.pop()


class _Strings(Listener):
    """Gathers a string's runs, without the reading that Japanese Excel keeps beside them."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self._parts: list[str] = []
        self._is_open = self._is_reading = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._is_reading |= name == "rPh"
        self._is_open = name in ("t", "v") and not self._is_reading

    def text(self, text: str) -> None:
        if self._is_open:
            self._parts.append(text)

    def end(self, name: str) -> None:
        self._is_open = False
        if name == "rPh":
            self._is_reading = False
        elif name == "si":
            self.strings.append(self.take())

    def take(self) -> str:
        parts, self._parts = self._parts, []
        return _text(parts) if parts else ""


class _Cells(_Strings):
    def __init__(self, book: "_Book") -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._book = book
        self._row, self._column = 0, -1
        self._cells: dict[int, str] = {}
        self._cell: dict[str, str] = {}
        self._has_formula = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "c":
            self._cell, self._has_formula = attributes, False
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = _column_index(letters) if letters else self._column + 1
        elif name == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
        elif name == "f":
            self._has_formula = True
        else:
            super().start(name, attributes)

    def end(self, name: str) -> None:
        if name == "c":
            if text := self._shown(self.take()):
                self._cells[self._column] = text
        elif name == "row" and self._cells:
            self.lines.append(Line(self._row, self._cells, max(self._cells) + 1))
            self._cells = {}
        else:
            super().end(name)

    def _shown(self, stored: str) -> str:
        kind = self._cell.get("t", "n")
        if not stored:
            return UNCALCULATED if self._has_formula and kind in ("n", "e") else ""
        if kind == "s":
            return self._book.strings[int(stored)]
        if kind == "b":
            return "FALSE" if stored == "0" else "TRUE"
        if kind == "d":
            return stored.replace("T", " ").removesuffix(" 00:00:00")
        if kind != "n":
            return stored
        try:
            return self._book.formats.get(self._cell.get("s", "0"), plain_number)(stored)
        except (ValueError, ArithmeticError):
            return stored


class _Book:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.parts = {name.lower(): name for name in archive.namelist()}
        self.tags = self._tags("workbook.xml")

    def _tags(self, name: str) -> dict[str, list[dict[str, str]]]:
        return _Tags(self.archive, self.parts.get(f"xl/{name}", "")).found

    @cached_property
    def strings(self) -> list[str]:
        listener = _Strings()
        with self.archive.open(self.parts["xl/sharedstrings.xml"]) as file:
            for _ in listen(file, listener):
                pass
        return listener.strings

    @cached_property
    def formats(self) -> dict[str, Shown]:
        """By the number of the style."""
        styles = self._tags("styles.xml")
        own = {each["numFmtId"]: each["formatCode"] for each in styles.get("numFmts/numFmt", ())}
        codes = BUILT_IN | own
        settings = self.tags.get("workbook/workbookPr", [{}])[0]
        from_1904 = settings.get("date1904") in ("1", "true")
        return {
            str(index): number_shown(codes.get(style.get("numFmtId", ""), "")[:255], from_1904)
            for index, style in enumerate(styles.get("cellXfs/xf", ()))
        }

    def lines(self, target: str) -> Iterator[Line]:
        cells = _Cells(self)
        part = self.parts["xl/" + target.lower().lstrip("/").removeprefix("xl/")]
        with self.archive.open(part) as file:
            for _ in listen(file, cells):
                yield from cells.lines
                cells.lines.clear()

    def sheets(self) -> Sheets:
        links = self._tags("_rels/workbook.xml.rels")["Relationships/Relationship"]
        targets = {link["Id"]: link["Target"] for link in links}
        return {
            sheet["name"]: partial(self.lines, targets[link])
            for sheet in self.tags["sheets/sheet"]
            for key, link in sheet.items()
            if key.endswith(":id") and sheet.get("state", "visible") == "visible"
        }


def xlsx_sheets(archive: ZipFile) -> Sheets:
    return _Book(archive).sheets()
