"""Anki's text export: `#` lines that describe the columns, then notes that may be HTML."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, takewhile
from urllib.parse import unquote

from pnp.base.errors import Place, PnpError
from pnp.deck.headers import SAMPLE_ROWS
from pnp.deck.headings import is_usual_heading
from pnp.deck.lines import Grid, filled_lines
from pnp.deck.separators import split

_SETTING = re.compile(
    r'\n?"?#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?):(.*)\n?',
    re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_BOOKKEEPING = ("guid", "notetype", "deck", "tags")
_WIDEST = 10
_SIDES = ("Front", "Back", "Front picture", "Back picture")
_HIDDEN = re.compile(r"<(style|script)\b[^<>]*>[^<]*</\1>|\[sound:[^\[\]]*\]", re.IGNORECASE)
_BREAK = re.compile(r"(?:<(?:br|hr|/?(?:div|p|li|tr|h\d))\b[^<>]*>\s*)+", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_PICTURE = re.compile(r"""<img\b[^<>]*?\bsrc=(?:"([^"<>]*)"|'([^'<>]*)')""", re.IGNORECASE)
_EDITED = re.compile(r"&nbsp;|<div>|<(?:span|div) (?:class|style)=|\t<img src=|\{\{c1::")
_SAMPLE_CHARACTERS = 50_000
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*)\}\}")


def is_anki(text: str) -> bool:
    """Older exports have no `#` lines, but may start with what only Anki writes."""
    top = text[:_SAMPLE_CHARACTERS]
    first = next((line for line in top.split("\n") if not line.startswith("# ")), "")[:5000]
    is_note = _PICTURE.search(first) or _CLOZE.search(first) or "[sound:" in first
    sides = first.split("\t")
    is_html = len(sides) > 1 and not any(map(is_usual_heading, sides)) and _EDITED.search(top)
    return bool(_SETTING.match(text) or is_html or (is_note and re.search("[\t,;|]", first)))


def anki_grid(text: str, place: Place) -> Grid:
    settings: dict[str, str] = {}
    at, first_row = 0, 1
    while setting := _SETTING.match(text, at):
        settings[setting[1].lower()] = setting[2]
        at, first_row = setting.end(), first_row + setting[0].count("\n")
    separator = _separator(settings.get("separator"), text[at : at + 5000], place)
    rows = split(text[at:], separator, place, first_row)
    top = list(islice(rows, SAMPLE_ROWS))
    kept_apart = {
        int(position) - 1
        for name in _BOOKKEEPING
        if re.fullmatch("[0-9]{1,4}", position := settings.get(f"{name} column", "").strip())
    }
    # A note type's first field may be one that nobody filled in.
    kept_apart |= {*takewhile(lambda at: at in kept_apart or _is_unused(at, top), range(_WIDEST))}
    named = settings.get("columns", "").split(separator)
    positions = [each for each in range(max(map(len, top), default=0)) if each not in kept_apart]
    extras = [
        named[each] if each < len(named) else f"Extra {number}"
        for number, each in enumerate(positions[2:], 1)
    ]
    notes = _notes(chain(top, rows), kept_apart, settings)
    header = [*_SIDES, *extras]
    return Grid(place, filled_lines(notes, first_row), header=header, is_export=True)


def notes_grid(notes: Iterable[Sequence[str]], place: Place) -> Grid:
    """From each note's fields, as CrowdAnki keeps them."""
    rows = list(_notes(notes, set(), {}, remarks=False))
    extras = [f"Extra {number}" for number in range(1, max(map(len, rows)) - 3)]
    return Grid(place, filled_lines(rows), header=[*_SIDES, *extras], is_export=True)


def _is_unused(position: int, rows: Sequence[Sequence[str]]) -> bool:
    cells = [row[position] for row in rows if len(row) > position + 2]
    return bool(cells) and not any(cells)


def _separator(written: str | None, sample: str, place: Place) -> str:
    if written is None:
        return next((each for each in "\t|;," if each in html.unescape(sample)), "\t")
    separator = _SEPARATORS.get(written.strip(' \t,;"').lower(), written)
    if separator not in _SEPARATORS.values():
        raise PnpError(
            f'"{written[:20]}" is not a separator that Anki writes. Use #separator:tab',
            place,
            kind="bad-table",
        )
    return separator


def _notes(
    rows: Iterable[Sequence[str]],
    kept_apart: set[int],
    settings: Mapping[str, str],
    remarks: bool = True,
) -> Iterator[list[str]]:
    is_html = not settings.get("html", "").strip().lower().startswith("false")
    for row in rows:
        if remarks and row and row[0].startswith("#") and 0 not in kept_apart:
            yield []
            continue
        cells = [cell for index, cell in enumerate(row) if index not in kept_apart]
        front, back, *extras = [*cells, "", ""][: max(len(cells), 2)]
        if _CLOZE.search(front):
            whole = _CLOZE.sub(lambda gap: gap[1].partition("::")[0], front)
            front, back = _CLOZE.sub(_gap, front), f"{whole}\n{back}"
        pictures = [_picture(front), _picture(back)]
        front, back, *extras = (_words(cell, is_html) for cell in (front, back, *extras))
        yield [front, back, *pictures, *extras]


def _gap(cloze: re.Match[str]) -> str:
    hint = cloze[1].partition("::")[2]
    return f"_____ ({hint})" if hint else "_____"


def _picture(cell: str) -> str:
    found = _PICTURE.search(cell)
    return unquote(html.unescape(found[1] or found[2] or "")) if found else ""


def _words(cell: str, is_html: bool) -> str:
    cell = _HIDDEN.sub("", cell)
    return (
        html.unescape(_TAG.sub("", _BREAK.sub("\n", cell)))
        if is_html
        else cell.replace("&nbsp;", " ")
    )
