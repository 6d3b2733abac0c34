"""Files that are taken for lists of cards and are not, each refused by its name."""

import re

from pnp.base.errors import Place, PnpError

_AS_TABLE = "Copy the cards into a spreadsheet, one to a row, and save it as .xlsx or CSV."
_SAVE_AGAIN = "Open it, and save or export it as .xlsx or CSV."
_FROM_ANKI = 'In Anki, export the deck as "Notes in Plain Text".'
_KINDS = (
    ("a PDF", ".pdf", rb"%PDF-", _AS_TABLE),
    ("a word processor's document", ".doc .docx .odt .fodt .rtf .pages", rb"\{\\rtf", _AS_TABLE),
    ("a presentation", ".ppt .pptx .odp .key", None, _AS_TABLE),
    ("a Numbers spreadsheet", ".numbers", None, _SAVE_AGAIN),
    ("a link to a Google sheet", ".gsheet", None, "Open it, and download it as .xlsx."),
    ("an Anki package", ".apkg .colpkg .anki2", None, _FROM_ANKI),
    ("a database", ".db .sqlite .sqlite3 .mdb .accdb .parquet", rb"SQLite format 3", _SAVE_AGAIN),
    ("an archive", ".zip .gz .7z .rar .tar .mse-set", rb"\x1f\x8b", "Unpack it first."),
    ("a web page", ".html .htm", rb"(?i:<!doctype html|<html\b)", _AS_TABLE),
    ("XML", ".xml .plist", rb"<\?xml\b", _AS_TABLE),
    (
        "a program or its settings",
        ".py .js .ts .rb .lua .php .java .cs .gd .tex .sql .ini .nde .ipynb",
        None,
        _AS_TABLE,
    ),
)


def unread(kind: str, place: Place, fix: str = _AS_TABLE) -> PnpError:
    return PnpError(f"this is {kind}, which pnp does not read. {fix}", place, kind="unread-format")


def refuse_other_kinds(suffix: str, data: bytes, place: Place) -> None:
    start = data[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    for name, suffixes, signature, fix in _KINDS:
        if suffix in suffixes.split() or (signature and re.match(signature, start)):
            raise unread(name, place, fix)
