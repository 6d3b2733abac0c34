"""Which row of a table names its columns, if any does."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

from pnp.deck.headings import is_subject, is_usual_heading, meaning_of
from pnp.deck.lines import Line
from pnp.deck.nearby import PICTURE_SUFFIXES

SAMPLE_ROWS = 200
ROWS_ABOVE_HEADER = 20
_LONGEST_HEADING = 40
ASKING = ("?", "？", "؟")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_HEADING = re.compile(r"(?=.{1,25}$)[^\W\d][^\s\d,=+?!.]*(?: [^\s,=+?!.]+){0,2}")

Names = Mapping[str, str]
"""The column names that a kind of table knows, each with the first name of its column."""


def column_name(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFC", heading).lower().split())


def known_in(cells: Iterable[str], names: Collection[str]) -> int:
    return sum(name in names for name in {column_name(cell) for cell in cells if len(cell) < 80})


def usual_in(line: Line) -> int:
    """How many of its first cells are words that often head a list of cards."""
    return sum(map(is_usual_heading, list(line.cells.values())[:50]))


def find_header(top: Sequence[Line], names: Names) -> int | None:
    """Which of the first lines would name the columns. None for a list of one column."""
    widths = [len(line.cells) for line in top]
    known = [known_in(line.cells.values(), names) for line in top[:ROWS_ABOVE_HEADER]]
    if max(widths, default=0) < 2:
        # Further down a list, "Art" is a card, unless a gap sets it apart from a title.
        for index, count in enumerate(known[:4]):
            apart = index == 0 or top[index].number > top[index - 1].number + 1
            if count and (apart or known_in(top[index].cells.values(), ["text"])):
                return index
        return None
    # Likewise one known word makes a header only under rows that are narrower, like a title.
    headers = [
        index
        for index, count in enumerate(known)
        if count > 1 or (count and widths[index] > max(widths[:index], default=0))
    ]
    if headers:
        return max(headers, key=known.__getitem__)
    usual = sorted(widths)[len(widths) // 2]
    return next(index for index, width in enumerate(widths) if width >= max(usual, 2))


def is_word_pair(top: Sequence[Line], index: int, names: Names) -> bool:
    """Whether a row such as "colour, color" is a card, in a list of words that began above it."""
    meant = {names.get(column_name(cell)) for cell in top[index].cells.values()}
    is_one_word = len(meant) == 1 and None not in meant
    return index > 0 and is_one_word and len(top[0].cells) >= len(top[index].cells) > 1


def may_be_header(line: Line) -> bool:
    """Whether a row that was taken for a card has the look of headings too."""
    return len(line.cells) > 1 and all(map(_HEADING.fullmatch, line.cells.values()))


def guess_header(top: Sequence[Line], likely: int, named: Collection[str]) -> int | None:
    """For a table with no known column. None if the row at `likely` is already a card.

    `named` holds the headings that the user has spoken of.
    """
    first = top[:ROWS_ABOVE_HEADER]
    if likely == 1 and top[1].cells.keys() - top[0].cells.keys() == {0} and usual_in(top[0]):
        likely = 0  # Only its corner is blank.
    for index, line in enumerate(first):
        if known_in(line.cells.values(), named) and len(line.cells) > 1:
            return index
    if likely == 0 and (_asks_too(top[0], top[1:]) or _is_translation(top[0])):
        return None
    usual = [usual_in(_unlike_next(first, index)) for index in range(len(first))]
    widest = 0
    for index, line in enumerate(first):
        # A row of a word list may well read "type, sort", but it is no wider than those above.
        is_first = index == likely or len(line.cells) > widest
        if (
            is_first
            and usual[index] > 1
            and usual[index] >= max(usual[index : max(index, likely) + 3])
        ):
            return index if index >= likely or usual[index] > sum(usual[likely:][:1]) else likely
        widest = max(widest, len(line.cells))
    is_ragged = likely > 0 and all(len(line.cells) > 2 for line in top[:likely])
    if is_ragged and not usual_in(top[likely]):
        return None
    return likely if _heads(top[likely], top[likely + 1 :]) else None


def _unlike_next(lines: Sequence[Line], index: int) -> Line:
    """Without the cells that the next rows have too, which are no headings."""
    line, below = lines[index], lines[index + 1 : index + 3]
    cells = {
        at: cell
        for at, cell in line.cells.items()
        if len(below) < 2 or any(each.cells.get(at) != cell for each in below)
    }
    return line._replace(cells=cells)


def title_lines(top: Sequence[Line]) -> int:
    """How many lines above a table with no header are remarks, or a title that a gap sets apart."""
    count = 0
    for index, (line, following) in enumerate(pairwise(top[:ROWS_ABOVE_HEADER])):
        is_remark = line.cells.get(0, "").startswith(("# ", "##", "//"))
        if len(line.cells) > 1 and not is_remark:
            break
        if following.number > line.number + 1 or (is_remark and count == index):
            count = index + 1
    return count


def _is_translation(line: Line) -> bool:
    """Such as "ability, способность": the same heading twice is a word to learn."""
    meanings = {meaning_of(cell) for cell in line.cells.values()}
    are_two_scripts = len({_shape(cell)[0] for cell in line.cells.values()}) == len(line.cells) == 2
    return (
        are_two_scripts and len(meanings) == 1 and meanings != {"language"} and usual_in(line) > 1
    )


def _asks_too(line: Line, below: Sequence[Line]) -> bool:
    """A question over more questions is a card, while "Rare?" over yes and no is a heading."""
    return any(
        sum(each.cells.get(index, "").endswith(ASKING) for each in below) * 2 > len(below)
        for index, cell in list(line.cells.items())[:50]
        if cell.endswith(ASKING) and usual_in(line) < 2
    )


def _heads(line: Line, below: Sequence[Line]) -> bool:
    columns = [
        (cell, under)
        for index, cell in list(line.cells.items())[:50]
        if (under := [each.cells[index] for each in below if index in each.cells])
    ]
    if ("q", "a") in pairwise(cell.lower() for cell, _ in columns):
        return True
    if any(len(cell) > _LONGEST_HEADING or cell[-1] in ".?!。？" for cell in line.cells.values()):
        is_like_others = any(_are_numbers([cell, *under]) for cell, under in columns)
        return len(line.cells) > 2 and usual_in(line) > is_like_others * len(line.cells) // 3
    if sum(_are_numbers([cell, *under]) for cell, under in columns) > 1 + usual_in(line) * 2:
        return False
    if any(cell in under or _are_numbers([cell, *under]) for cell, under in columns):
        # "Action" over more actions is a card's type.
        others = [each for each in below if each.cells != line.cells]
        apart = [
            cell
            for index, cell in list(line.cells.items())[:50]
            if all(each.cells.get(index) != cell for each in others)
        ]
        meant = [cell for cell in apart if meaning_of(cell)]
        is_headed = any(map(is_usual_heading, apart)) or len(meant) * 2 > len(line.cells) - 2 > 1
        return is_headed and len(line.cells) > 2
    if any(_is_sentence_like(cell, under) for cell, under in columns):
        return usual_in(line) > 0
    if any(_stands_out(cell, under) for cell, under in columns) or _differs_in_case(columns):
        return True
    if len(line.cells) > 2:
        return not below or any(meaning_of(cell) for cell, _ in columns)
    # Alone, "colour" or "name" may be the first pair of a word list.
    if all(is_usual_heading(cell) or is_subject(cell) for cell in line.cells.values()):
        return True
    meanings = {meaning_of(cell) for cell in line.cells.values() if is_usual_heading(cell)}
    return bool(meanings & {"title", "text", "front", "back", "word", "meaning"})


def _is_sentence_like(cell: str, under: Sequence[str]) -> bool:
    """Whether it is as wordy as the cells under it, and too wordy for a heading."""
    return len(cell.split()) > 4 and len(cell) * 2 > sorted(map(len, under))[len(under) // 2] > 20


def _are_numbers(cells: Iterable[str]) -> bool:
    return all(map(_NUMBER.fullmatch, cells))


def _shape(cell: str) -> tuple[bool, bool]:
    """Whether it is in Latin letters, and whether it has a small letter."""
    return any(each.isascii() and each.isalpha() for each in cell), cell != cell.upper()


def _differs_in_case(columns: Sequence[tuple[str, Sequence[str]]]) -> bool:
    """Headings are typed alike, so "Hund, dog" is a card even if it is the only noun."""
    # "USA, NATO" may be a card too, but not "SIDE L, SIDE R".
    is_pair = len({cell.split()[0] for cell, _ in columns}) == 1 < len(columns)
    if is_pair and all(top.isupper() and not any(map(str.isupper, rest)) for top, rest in columns):
        return True
    cases = {cell[0].isupper() for cell, _ in columns if cell[0].upper() != cell[0].lower()}
    return (len(cases) == 1 or len(columns) > 2) and any(
        (cell[0].isupper() and all(each[0].islower() for each in under))
        or (cell.islower() and all(each[0].isupper() for each in under))
        for cell, under in columns
        if len(under) > 1
    )


def _stands_out(cell: str, under: Sequence[str]) -> bool:
    return (
        _are_numbers(under)
        or "_" in cell.strip("_")
        or ("." not in cell and all(each.lower().endswith(PICTURE_SUFFIXES) for each in under))
        or (
            len(under) > 2
            and _shape(cell) == (True, True)
            and (True, True) not in map(_shape, under)
        )
        or (
            len(cell.split()) <= 2 and len(cell) * 3 < sorted(map(len, under))[len(under) // 2] > 24
        )
    )
