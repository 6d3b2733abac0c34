"""A column's heading and the look of its cells: the evidence for what it is for."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from pnp.base.colours import parse_colour
from pnp.base.errors import PnpError
from pnp.deck.headings import is_technical, lettered_sides, meaning_of, without_advice, words_of
from pnp.deck.nearby import PICTURE_SUFFIXES
from pnp.deck.roles import ROLES, is_unnamed
from pnp.deck.scripts import script_of
from pnp.deck.tables import Row

STAT_CHARACTERS = 12
_SAMPLE = 400
_TOP = 50
_MOST_COLUMNS = 100
_NOTHING = {"-", "--", "–", "—", "n/a", "nan", "null", "nil", "none", "false", "[]", "{}"}
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_FIGURE = re.compile(r"(?=.*\d).{1,8}|[^\w\s]{1,6}|[XxYAJQK]")
_FOR_MACHINES = re.compile(
    r"[a-z]+://\S*|www\.\S+|data:.*|#[0-9a-f]{6,8}|(?=.*\d)[0-9a-f-]{16,}|\d{4}-\d\d-\d\dT\S+"
    r"|[a-z]:\\.*|\S+\.(?:mp3|wav|ogg|mp4|pdf|psd|ai|json|html?|tscn|tres)|\{\s*[\"'].*|\[\s*(?:\{|\[\").*"
    r"|\(\w+=\S+\)",
    re.IGNORECASE | re.DOTALL,
)
_ITEM = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_LIST = re.compile(rf"\[\s*+{_ITEM}(?:,\s*+{_ITEM})*+\s*+\]")
_WIDE = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
_QUESTION = re.compile(r"(?s).*[?？؟]|(?:Who|What|When|Where|Which|Why|How) .*")
_CODED = re.compile(r"(?s).*?(?:\b[a-z]++[A-Z][a-z]|[a-z]_[a-z]|\w\(\d*\)).*")
_SLUG = re.compile(r"[A-Za-z0-9]+(?:[_/][A-Za-z0-9]+)+|[A-Za-z]{1,6}-?\d+[a-z]?")


def says_nothing(cell: str) -> bool:
    """Whether this is one of the ways that people and programs write a blank."""
    return not cell or cell.lower() in _NOTHING


def is_for_machines(cell: str) -> bool:
    return _FOR_MACHINES.fullmatch(cell) is not None


def as_lines(cell: str) -> str:
    """A program's list, such as ["red", "green"], with an item on each line. Any other stays."""
    if not _LIST.fullmatch(cell):
        return cell
    return "\n".join(re.sub(r"\\(?=[\"'])", "", item[1:-1]) for item in re.findall(_ITEM, cell))


def is_colour(cell: str) -> bool:
    try:
        parse_colour(cell[:40])
    except PnpError:
        return False
    return True


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    name: str
    heading: str
    meaning: str | None
    cells: Sequence[str]
    """Some of the filled ones, from all parts of the table."""
    filled: float
    """The share of the rows that have it."""
    top: Sequence[str] = ()
    """Those of the first rows, blank ones too, for comparing it with another column."""

    def _share(self, pattern: re.Pattern[str]) -> float:
        return sum(pattern.fullmatch(cell) is not None for cell in self.cells) / len(self.cells)

    @property
    def family(self) -> str:
        """The same for `body[]` twice, and for `Line 1` and `Line 2`."""
        return self.name if self.is_unnamed else " ".join(words_of(self.heading)) or self.name

    @property
    def is_unnamed(self) -> bool:
        return is_unnamed(self.name)

    @property
    def is_questions(self) -> bool:
        return self._share(_QUESTION) > 0.5

    @property
    def length(self) -> int:
        """Of a middling cell. A Chinese character says as much as two letters, and is as wide."""
        cell = sorted(self.cells, key=len)[len(self.cells) // 2]
        return len(cell) + len(_WIDE.findall(cell))

    @property
    def variety(self) -> float:
        return len(set(self.cells)) / len(self.cells)

    @property
    def is_numbers(self) -> bool:
        return self._share(_NUMBER) > 0.9

    @property
    def is_figures(self) -> bool:
        """Numbers, and such as 2d6, 3/4, X and ★★."""
        return self._share(_FIGURE) > 0.7 or self.is_numbers

    @property
    def is_for_machines(self) -> bool:
        return self._share(_FOR_MACHINES) > 0.5

    @property
    def is_slugs(self) -> bool:
        return self._share(_SLUG) > 0.5

    @property
    def is_coded(self) -> bool:
        """Whether it speaks to a program, with such words as gain_gold and moveTo."""
        return self.is_slugs or self._share(_CODED) > 0.5

    @property
    def is_switch(self) -> bool:
        """Whether it has only 0 and 1, as a program writes no and yes."""
        return {*self.cells} <= {"0", "1"}

    @property
    def is_sentences(self) -> bool:
        return sum(len(cell.split()) > 4 for cell in self.cells) * 3 > len(self.cells) * 2

    @property
    def is_flags(self) -> bool:
        return all(cell.lower() in ("true", "false") for cell in self.cells)

    @property
    def is_idle(self) -> bool:
        """Whether it says no, or 0, for every card."""
        return len(self.top) > 3 and all(says_nothing(cell) or cell == "0" for cell in self.cells)

    @property
    def is_constant(self) -> bool:
        return len(self.top) > 3 and self.filled == 1 and len({*self.top, *self.cells}) == 1

    @property
    def is_mostly_nothing(self) -> bool:
        return sum(map(says_nothing, self.top)) * 2 > len(self.top)

    @property
    def is_mostly_zero(self) -> bool:
        return len(self.cells) > 3 and self.cells.count("0") > 0.6 * len(self.cells)

    @property
    def script(self) -> str:
        """Such as LATIN or CJK: what most of its cells begin in."""
        firsts = (next(filter(str.isalpha, cell), " ") for cell in self.cells)
        return Counter(map(script_of, firsts)).most_common(1)[0][0]

    @property
    def is_capitals(self) -> bool:
        """One word in capitals, as a program names things."""
        return all(cell.isupper() and cell.isascii() and " " not in cell for cell in self.cells)

    @property
    def is_pictures(self) -> bool:
        named = sum(cell.lower().endswith(PICTURE_SUFFIXES) for cell in self.cells)
        return named * 2 > len(self.cells)

    @property
    def is_colours(self) -> bool:
        return all(map(is_colour, self.cells))

    @property
    def is_words(self) -> bool:
        return not (self.is_numbers or self.is_pictures or self.is_for_machines)

    def repeats(self, other: "Column") -> bool:
        """Whether most cards have the same in both."""
        pairs = [(mine, its) for mine, its in zip(self.top, other.top, strict=True) if mine]
        return sum(mine == its for mine, its in pairs) > 0.7 * len(pairs)

    @property
    def counts_rows(self) -> bool:
        numbers = [int(cell) for cell in self.cells if cell.isdecimal() and len(cell) < 10]
        return len(numbers) == len(self.cells) > 3 and numbers == sorted(set(numbers))


def describe(rows: Iterable[Row], headings: Mapping[str, str]) -> list[Column]:
    """The columns that have anything in them, in the table's order."""
    cells: dict[str, list[str]] = {}
    top: list[Row] = []
    count = 0
    for row in rows:
        count += 1
        if count <= _TOP:
            top.append(row)
        for name, cell in row.cells.items():
            if cell:
                cells.setdefault(name, []).append(cell)
    columns: list[Column] = []
    sides = lettered_sides(headings.values())
    for name, heading in headings.items():
        if (filled := cells.get(name)) and (len(columns) < _MOST_COLUMNS or name in ROLES):
            sample = filled[:: len(filled) // _SAMPLE + 1]
            telling = [as_lines(cell) for cell in sample if not says_nothing(cell)] or sample
            first = [row.cells.get(name, "") for row in top]
            share = len(filled) / count
            meaning = sides.get(heading.lower()) or meaning_of(heading)
            column = Column(name, without_advice(heading), meaning, telling, share, first)
            columns.append(replace(column, meaning=_meaning_by_cells(column)))
    return columns


def _meaning_by_cells(column: Column) -> str | None:
    """Some headings mean one thing to a program, and another in French or German."""
    heading = column.heading
    if is_technical(heading) and not (column.is_figures or column.is_coded):
        is_worded = len(words_of(heading)) == 1 or column.length > STAT_CHARACTERS
        return None if is_worded else column.meaning
    if heading.lower() == "id" and column.variety < 0.7 and column.is_words:
        return column.meaning if column.is_coded or column.is_figures else None
    if heading.lower() == "art" and column.variety <= 0.5 and column.is_words:
        return "type" if all(cell[0].isupper() for cell in column.cells) else column.meaning
    return column.meaning
