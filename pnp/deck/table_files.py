"""Which reader a table's file needs, and which sheet of a workbook holds its cards."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import Advice, Option, Place, PnpError, Problems, did_you_mean
from pnp.base.files import place_of, read_limited
from pnp.deck.decoding import Reading, decode
from pnp.deck.file_kinds import refuse_other_kinds
from pnp.deck.headers import ROWS_ABOVE_HEADER, Names, known_in, usual_in
from pnp.deck.headings import is_usual_heading, meaning_of
from pnp.deck.lines import Grid, Line, some_of
from pnp.deck.markdown_lists import MARKDOWN, markdown_grid
from pnp.deck.separators import text_grid
from pnp.deck.sheet_parts import Sheets
from pnp.deck.workbooks import is_workbook, read_sheets

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".fods")
_JSON, _YAML = (".json", ".jsonl", ".ndjson", ".jsonc"), (".yaml", ".yml")
SUFFIXES = (".csv", ".tsv", ".txt", *SPREADSHEETS, *_JSON, *_YAML)
_LIKE_JSON = re.compile(r"""\s*(?:[\w. ]{1,60}=\s*)?(?:\[\s*[\[{"]|\{\s*["'])""")
_LIKE_ANKI = re.compile(r'\n?"?#|.{0,5000}(?:<img|\[sound:|\{\{c1::|\t)')
_SURELY_JSON = re.compile(r"""[\s\[]*\{\s*["'][^"'\n]*["']\s*:""")


def open_grid(path: Path, names: Names, reading: Reading, sheet: str | None) -> Grid:
    place, suffix = place_of(path), path.suffix.lower()
    data = read_limited(path, limits.TABLE_BYTES, "table")
    if not (is_workbook(data) and suffix in (*SUFFIXES, ".xml")):
        refuse_other_kinds(suffix, data, place)
    if is_workbook(data):
        sheets = read_sheets(data, place, reading.problems)
        return _sheet_grid(sheets, sheet, names, place, reading.problems)
    text = decode(data, place, reading)
    if text.startswith("```"):
        # Pasted from a chat, fence and all.
        text = re.sub(r"^```\w*$", "", text, flags=re.MULTILINE)
    if suffix in MARKDOWN and (listed := markdown_grid(text, place)):
        return listed
    is_tree = suffix in (*_JSON, *_YAML)
    if is_tree or _LIKE_JSON.match(text):
        from pnp.deck.tree_tables import tree_grid
        from pnp.deck.trees import read_json, read_yaml

        with suppress(*() if is_tree or _SURELY_JSON.match(text) else (PnpError,)):
            tree = (read_yaml if suffix in _YAML else read_json)(text, place)
            return tree_grid(tree, place, reading.problems)
    if _LIKE_ANKI.match(text):
        from pnp.deck.anki import anki_grid, is_anki

        if is_anki(text):
            return anki_grid(text, place)
    return text_grid(text, names, place, plain=suffix == ".txt")


def _sheet_grid(
    sheets: Sheets, wanted: str | None, names: Names, place: Place, problems: Problems
) -> Grid:
    if wanted is None:
        tops = {name: list(islice(read(), ROWS_ABOVE_HEADER)) for name, read in sheets.items()}
        known = [
            n for n, top in tops.items() if any(known_in(r.cells.values(), names) for r in top)
        ]
        usual = [name for name, top in tops.items() if any(usual_in(row) for row in top[:-1][:5])]
        tables = [name for name in usual if any(len(row.cells) > 1 for row in tops[name])]
        # A summary may come first, and it has no names.
        tables.sort(key=lambda name: not _has_names(tops[name]))
        filled = [name for name, top in tops.items() if len(top) > 1]
        found = [*known, *tables] or usual or filled or [n for n, top in tops.items() if top][:1]
        wanted, *others = dict.fromkeys(found or [""])
        if others:
            listed = some_of([f'"{name}"' for name in others], 12)
            advice = Advice(
                f'only the sheet "{wanted}" was read, and not {listed}. For another, use ',
                Option("sheet", others[0]),
                f', or give each a set of its own in deck.toml with sheet = "{others[0]}".',
            )
            if len(known) == 1:
                problems.note(Advice(f"{place}: ", *advice))
            else:
                problems.warn(advice, place, kind="unread-sheet")
    elif wanted not in sheets:
        hint = did_you_mean(wanted, sheets)
        raise PnpError(f'there is no sheet "{wanted}". {hint}', place, kind="unknown-sheet")
    if len(sheets) > 1:
        place = place.at(f'sheet "{wanted}"')
    return Grid(place, sheets[wanted]() if wanted in sheets else iter(()))


def _has_names(top: Sequence[Line]) -> bool:
    cells = (cell for row in top[:5] for cell in row.cells.values() if is_usual_heading(cell))
    return any(meaning_of(cell) in ("title", "front", "word") for cell in cells)
