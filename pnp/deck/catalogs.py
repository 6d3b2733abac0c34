"""Translation files, read and written: CSV, xlsx and PO."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import Advice, Option, Place, PnpError
from pnp.base.files import place_of, read_limited
from pnp.deck.decoding import Reading, decode
from pnp.deck.languages import code_page
from pnp.deck.tables import csv_bytes, read_table
from pnp.deck.workbooks import workbook_bytes

SUFFIXES = (".csv", ".xlsx", ".po")
COLUMNS = ("id", "source", "translation", "note")
SKIP = "[skip]"
DIFFERENT = "[different joke]"
ADDED = "new:"
"""How the id of a card that a translator added begins."""
PAGES = "pages:"
"""How the id of a text of the pages begins. It travels with a deck's, but is none of them."""
PLACEHOLDER = re.compile(r"\{\w+\}")
_DIFFERENT = re.compile(r"\s*\[different(?: joke)?\]\s*", re.IGNORECASE)
_OUT_OF_DATE = "OUT OF DATE. Check the translation, then delete this line."
_WAS = " It was made from: "
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@]|[$€£(]?[.,]?\d[\d\s.,:/%)eE+-]*$|(?i:true|false)$)")
_PO_LINE = re.compile(r'(?:#.*|(?:msg\w+(?:\[\d+\])?\s+)?"(?:[^"\\]|\\.)*")?')


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    source: str
    """What it was translated from. Blank when the file does not say."""
    translation: str
    note: str
    place: Place
    flagged: bool = False
    """Marked as needing another look: "fuzzy" in PO, a line of the note in a table."""
    earlier_source: str = ""
    code_page: str = "utf-8"
    """The encoding that its file may have been saved in on the way."""
    below: str = ""
    """For a row with no id, the id of the nearest above it."""

    @property
    def is_different(self) -> bool:
        """Whether it is marked as another joke in place of its source."""
        return "[" in self.translation and bool(_DIFFERENT.search(self.translation))

    @property
    def words(self) -> str:
        """The translation as it is printed."""
        return (
            _DIFFERENT.sub(" ", self.translation).strip() if self.is_different else self.translation
        )

    def is_current(self, source: str) -> bool:
        return not self.flagged and (
            not self.source
            or same_text(self.source, source)
            or _is_lossy_copy(self.source, source, self.code_page)
        )


def _is_lossy_copy(copy: str, text: str, page: str) -> bool:
    """Saving in a code page turns what it lacks into "?" or a plain letter: m² becomes m2."""
    copy, text = (" ".join(unicodedata.normalize("NFC", each).split()) for each in (copy, text))
    return len(copy) == len(text) and all(
        saved == written
        or (
            saved in ("?", unicodedata.normalize("NFKD", written)[0])
            and not written.encode(page, "ignore")
        )
        for saved, written in zip(copy, text, strict=True)
    )


def same_text(one: str, other: str) -> bool:
    """Equal but for what spreadsheets and editors change unasked."""
    return one == other or (
        unicodedata.normalize("NFC", one).split() == unicodedata.normalize("NFC", other).split()
    )


def is_skip(translation: str) -> bool:
    return translation.lower() == SKIP


def is_po(path: Path) -> bool:
    return path.suffix.lower() in (".po", ".pot")


def read_catalog(path: Path, reading: Reading) -> dict[str, Entry]:
    """The entries that have a translation, by id. One with no id is under a key of its own."""
    entries: dict[str, Entry] = {}
    above = ""
    for entry in _po_entries(path, reading) if is_po(path) else _table_entries(path, reading):
        above = entry.id or above
        if not entry.translation:
            continue
        if not entry.id:
            entries[f"\n{entry.translation}"] = replace(entry, below=above)
        elif (first := entries.setdefault(entry.id, entry)).translation != entry.translation:
            reading.problems.error(
                f'"{entry.id}" has another translation in {first.place.spot}. Keep one.',
                entry.place,
                kind="repeated-id",
            )
    return entries


def _table_entries(path: Path, reading: Reading) -> Iterator[Entry]:
    table = read_table(path, {name: name for name in COLUMNS}, reading)
    if absent := [name for name in ("id", "translation") if name not in table.columns]:
        raise PnpError(
            f"there is no column called {' or '.join(absent)}. Keep the header as it was "
            f"exported: {', '.join(COLUMNS)}.",
            place_of(path),
            kind="missing-column",
        )
    page = code_page(reading.language)
    for row in table.rows:
        key, source, translation, note = (_unguarded(row.cells.get(name, "")) for name in COLUMNS)
        flag, _, rest = note.partition("\n")
        key = unicodedata.normalize("NFC", key)
        if _has_lost_its_letters(translation) and "??" not in source:
            reading.problems.warn(
                "some translations were left out, as their letters became ??? when the file was "
                'saved. Save it again from the spreadsheet, as .xlsx or "CSV UTF-8".',
                place_of(path),
                kind="bad-encoding",
            )
        elif flag.startswith(_OUT_OF_DATE):
            earlier = flag.partition(_WAS)[2]
            yield Entry(key, source, translation, rest, row.place, True, earlier, page)
        else:
            yield Entry(key, source, translation, note, row.place, code_page=page)


def _has_lost_its_letters(text: str) -> bool:
    return "??" in text and text.count("?") > sum(map(str.isalpha, text))


def _guarded(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell


def _po_entries(path: Path, reading: Reading) -> Iterator[Entry]:
    import polib

    place = place_of(path)
    data = read_limited(path, limits.TABLE_BYTES, "translation file")
    charset = re.search(rb"charset=(?!UTF-8|CHARSET)([\w-]+)", data[:5000], re.IGNORECASE)
    encoding = reading.encoding or (charset[1].decode() if charset else None)
    text = decode(data, place, Reading(reading.problems, reading.language, encoding))
    # polib would end a line at these, even inside quotes.
    text = re.sub("[\v\f\x1c-\x1e\x85\u2028\u2029]", r"\\n", text)
    # polib reads an unclosed quote without complaint, and drops the last letter.
    for number, line in enumerate(text.splitlines(), 1):
        if not _PO_LINE.fullmatch(line.strip()):
            raise PnpError(
                'this is not a PO line. Close its quotes, and write a quote inside them as \\".',
                place.at_line(number),
                kind="bad-translation",
            )
    try:
        catalog = polib.pofile(f"{text}\n", encoding="utf-8")
    except (OSError, ValueError, KeyError, IndexError) as error:
        raise PnpError(
            f"{error}. Mend it in a PO editor or export it again.", place, kind="bad-translation"
        ) from None
    marked = catalog.metadata.get("Language", "")
    if re.split("[-_@.]", marked.lower())[0] not in ("", reading.language.partition("-")[0]):
        reading.problems.warn(
            Advice(
                f"this file is marked as {marked}, not {reading.language}. Check ",
                Option("lang"),
                ", or correct the file's Language line.",
            ),
            place,
            kind="wrong-language",
        )
    for each in catalog:
        spot = place.at_line(each.linenum or 1)
        if len(each.msgstr) > limits.CELL_CHARACTERS:
            reading.problems.error(
                f"this is over the limit of {limits.CELL_CHARACTERS:,} characters. Shorten it.",
                spot,
                kind="over-limit",
            )
        elif not each.obsolete:
            key = unicodedata.normalize("NFC", each.msgctxt or "")
            note = "\n".join(filter(None, (each.comment, each.tcomment)))
            earlier = each.previous_msgid or ""
            yield Entry(key, each.msgid, each.msgstr.strip(), note, spot, each.fuzzy, earlier)


def catalog_bytes(entries: Iterable[Entry], path: Path, language: str, title: str) -> bytes:
    """The entries in the format that the name of `path` asks for."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise PnpError(
            "end the name with .csv, .xlsx or .po.", place_of(path), kind="unread-format"
        )
    if suffix == ".po":
        return _po_bytes(entries, language, title)
    rows = [COLUMNS, *((e.id, e.source, e.translation, _note_cell(e)) for e in entries)]
    if suffix == ".csv":
        return csv_bytes([_guarded(cell) for cell in row] for row in rows)
    # A text cell needs no guard, unless it would be mistaken for a guarded one.
    cells = ([_guarded(cell) if cell[:1] == "'" else cell for cell in row] for row in rows)
    return workbook_bytes(cells, (26, 50, 50, 60))


def _note_cell(entry: Entry) -> str:
    if not entry.flagged:
        return entry.note
    was = _WAS + " ".join(entry.earlier_source.split())[:1000] if entry.earlier_source else ""
    return f"{_OUT_OF_DATE}{was}\n{entry.note}".strip()


def _po_flags(entry: Entry) -> list[str]:
    """Poedit and Weblate check the placeholders of an entry that is flagged as having them."""
    rest, placeholders = PLACEHOLDER.subn("", entry.source)
    is_format = placeholders and not {"{", "}"} & {*rest}
    return [*(["fuzzy"] if entry.flagged else []), *(["python-brace-format"] if is_format else [])]


def _po_bytes(entries: Iterable[Entry], language: str, title: str) -> bytes:
    from datetime import UTC, datetime

    import polib

    catalog = polib.POFile()
    catalog.metadata = {
        "Project-Id-Version": " ".join(title.split()),
        "PO-Revision-Date": f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}",
        "Last-Translator": "Unknown",
        "Language-Team": "Unknown",
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    catalog.extend(
        polib.POEntry(
            msgctxt=entry.id,
            msgid=entry.source,
            msgstr=entry.translation,
            comment=entry.note,
            flags=_po_flags(entry),
            previous_msgid=entry.earlier_source or None,
        )
        for entry in entries
    )
    return str(catalog).encode()
