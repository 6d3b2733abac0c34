"""Text with commas, semicolons, tabs, bars or colons between its cells, or a card on each line."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pnp.base import limits
from pnp.base.errors import Place, PnpError
from pnp.deck.headers import SAMPLE_ROWS, Names, find_header, known_in, usual_in
from pnp.deck.headings import is_usual_heading
from pnp.deck.lines import Grid, Line, filled_lines

_SEPARATORS = ",;\t|"
_UNUSUAL = "#~^$@* "
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n|$)', re.IGNORECASE)
_BRACKETS = re.compile(r'[(（][^()（）"]{1,80}[)）]|\[[^\[\]"]{1,80}\]')
_SAMPLE_CHARACTERS = 500_000


def text_grid(text: str, names: Names, place: Place, plain: bool) -> Grid:
    """`plain` is for a file that is more often a list than a table."""
    if declared := _SEPARATOR_LINE.match(text):
        if declared[1] in '" ':
            raise PnpError(
                f"{declared[0]} is not a separator that pnp reads. Use sep=,",
                place,
                kind="bad-table",
            )
        # Excel hides this line, so its row numbers start below it.
        rows = split(text[declared.end() + 1 :], declared[1], place)
        return Grid(place, filled_lines(rows), declared[1], is_list=plain)
    if (alike := _with_header_alike(text, names)) and not plain:
        return replace(text_grid(alike, names, place, plain), separator=None, is_export=True)
    fitness = {each: _fitness(text, each, names, plain) for each in _SEPARATORS}
    separator = max(fitness, key=fitness.__getitem__)
    if fitness["\t"][1] > max(fitness[separator][0], 0.99):
        # Nobody types a tab into each row's text.
        separator = "\t"
    if not any(fitness[separator]):
        unusual = (each for each in _UNUSUAL if _is_headed(text, each))
        separator = ":" if _has_colons(text, names, plain) else next(unusual, "")
    if separator:
        rows = split(text, separator, place, width=_width(text, separator, names))
        is_export = separator in _UNUSUAL
        return Grid(place, filled_lines(rows), separator, is_list=plain, is_export=is_export)
    if (inner := _unwrapped(text)) and (grid := text_grid(inner, names, place, False)).separator:
        # Editing it in place would lose the quotes.
        return replace(grid, separator=None, is_export=True)
    return Grid(place, filled_lines(_single_column(text, place, plain)), is_list=plain)


def _with_header_alike(text: str, names: Names) -> str:
    """A table whose header was typed with one separator, above rows that have another."""
    header, *rows = text[:_SAMPLE_CHARACTERS].split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS]
    typed, *others = [each for each in _SEPARATORS if each in header] or [""]
    headings = header.split(typed) if typed and not others else []
    if sum(map(is_usual_heading, headings[:50])) < 2 or known_in(headings, names):
        return ""

    def share(separator: str) -> float:
        return sum(row.count(separator) == len(headings) - 1 for row in rows) / len(rows)

    rows = list(filter(str.strip, rows)) or [header]
    used = max(_SEPARATORS, key=share)
    is_other = share(used) > 0.9 and share(typed) < 0.5
    return used.join(headings) + text[len(header) :] if is_other else ""


def _unwrapped(text: str) -> str:
    """A table that a spreadsheet took for one column, and saved with each row in quotes."""
    if not text.lstrip().startswith('"'):
        return ""
    lines = text.strip().split("\n")
    headings = re.split("[,;]", lines[0].strip('"')[:1000])
    if sum(map(is_usual_heading, headings)) < 2:
        return ""
    if not all(line[0] == line[-1] == '"' for line in lines if line):
        return ""
    return "\n".join(line[1:-1].replace('""', '"') for line in lines)


def _strictly(file: io.StringIO, separator: str) -> Iterator[list[str]]:
    return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)


def split(
    text: str, separator: str, place: Place, first_row: int = 1, width: int = 0
) -> Iterator[list[str]]:
    """Given the table's `width`, a longer row may keep the commas of its sentences."""
    file, number = io.StringIO(text), first_row
    while True:
        start = file.tell()
        try:
            for row in _strictly(file, separator):
                is_long = width > 1 and any(row[width : width + 2])
                yield (is_long and rejoined(text[start : file.tell()], separator, width)) or row
                number, start = number + 1, file.tell()
            return
        except csv.Error as error:
            file.seek(start)
            typed = _as_typed(file.readline().rstrip("\n"), separator)
            if typed is None:
                raise _bad_quote("limit" in str(error), place.at_row(number)) from None
            yield typed
            number += 1


def rejoined(line: str, separator: str, width: int) -> list[str] | None:
    """The cells, if it has just `width` but for separators before a space or in brackets."""
    if separator not in ",;:" or f'{separator} "' in line:
        return None
    mark = "\ue000"
    with suppress(csv.Error, StopIteration):
        hidden = _BRACKETS.sub(lambda found: found[0].replace(separator, mark), line)
        hidden = hidden.replace(f"{separator} ", f"{mark} ")
        cells = next(_strictly(io.StringIO(hidden), separator))
        if len(cells) == width and mark not in line:
            return [cell.replace(mark, separator) for cell in cells]
    return None


def _as_typed(line: str, separator: str) -> list[str] | None:
    """The cells of a line whose quotes no program would write, if they can mean only one thing."""
    if len(line) > 4 * limits.CELL_CHARACTERS:
        return None
    between = re.escape(separator)
    cell = re.compile(
        rf' *+(?:"(?P<quoted>(?:[^"]|"")*+)" *|(?P<plain>[^"{between}][^{between}]*|)'
        rf'|"(?P<escaped>(?:[^"\\]|\\.)*+)" *'
        rf'|(?P<spoken>(?:"[^"]*"[^"{between}]*)++|"[^{between}]*[^"{between}]")'
        rf'|(?P<open>"[^\t]*)(?=\t))(?P<end>{between}|$)'
    )
    cells, at = [], 0
    while found := cell.match(line, at):
        if found["quoted"] is not None:
            cells.append(found["quoted"].replace('""', '"'))
        elif found["escaped"]:
            cells.append(found["escaped"].replace('\\"', '"'))
        else:
            cells.append(found["plain"] or found["spoken"] or found["open"] or "")
        if not found["end"]:
            return cells
        at = found.end()
    return None


def _bad_quote(is_long: bool, place: Place) -> PnpError:
    if is_long:
        return PnpError(
            f"a cell is over the limit of {limits.CELL_CHARACTERS:,} characters. "
            "Shorten it, or close its quote.",
            place,
            kind="over-limit",
        )
    return PnpError(
        'a cell opens with a quote (") and does not end with one. Put the whole cell '
        'in quotes and double those inside it: """Hello"" she said".',
        place,
        kind="bad-quote",
    )


def _top(text: str, separator: str, width: int = 0) -> list[Line]:
    top: list[Line] = []
    with suppress(PnpError):
        rows = split(text[:_SAMPLE_CHARACTERS], separator, Place(""), width=width)
        top.extend(islice(filled_lines(rows), SAMPLE_ROWS))
    return top


def _width(text: str, separator: str, names: Names) -> int:
    """That of the header, or else of most rows. 0 where a space follows separators as a rule."""
    lines = [each for each in text[:_SAMPLE_CHARACTERS].splitlines() if separator in each]
    spaced = sum(each.count(separator) == each.count(f"{separator} ") for each in lines)
    top = _top(text, separator) if spaced * 2 < len(lines) else []
    index = find_header(top, names)
    if index is None:
        return 0
    if known_in(top[index].cells.values(), names) or usual_in(top[index]):
        return top[index].span
    if usual_in(top[0]) > 1:
        return top[0].span  # Most rows have a comma too many.
    times = Counter(line.span for line in top)
    return min(times, key=lambda span: (-times[span], span))


def _has_colons(text: str, names: Names, plain: bool) -> bool:
    """Lines of a list have colons too, as in "Dare: hop", 12:30 and web addresses."""
    top = _top(text, ":")
    if len(top) < 2 or top[0].span < 2 or any(line.span < top[0].span for line in top):
        return False
    if usual_in(top[0]) == top[0].span:
        return usual_in(top[1]) < top[1].span and top[1].cells.get(0) != top[0].cells[0]
    is_tight = not re.search(r":[ /]|\d:\d\d:\d\d\b", text[:_SAMPLE_CHARACTERS])
    return not plain and is_tight and top[0].span > 2 and top[0].span == top[-1].span


def _is_headed(text: str, separator: str) -> bool:
    """Whether headings, and then every row, split alike. At spaces, sentences may by chance."""
    top = _top(text, separator)
    if len(top) < 3 or usual_in(top[0]) < 2 or len({line.span for line in top}) > 1:
        return False
    return separator != " " or all(line.texts()[-1].isdecimal() for line in top[1:])


def _fitness(text: str, separator: str, names: Names, plain: bool) -> tuple[int, float]:
    """How many known columns a separator finds, and what share of the rows it splits alike."""
    top = _top(text, separator, _width(text, separator, names))
    index = find_header(top, names)
    if index is None:
        padded = top and all(line.span == top[0].span > 1 for line in top)
        return 0, 0.1 if padded and not plain else 0
    header = top[index]
    known = known_in(header.cells.values(), names) if header.span > 1 else 0
    alike = sum(line.span == header.span > 1 for line in top) / len(top)
    usual = usual_in(header) if index == 0 or not plain else 0
    if plain and separator != "\t":
        # Commas in a list of prompts are only commas.
        is_table = known > 1 or (alike == 1 and (known == 1 or usual > 1))
    else:
        is_list = known_in([top[0].cells.get(0, "")], names) and (top[0].span == 1 or not usual)
        is_list = is_list or top[0].span == usual_in(top[0]) == 1
        is_regular = alike > 0.6 or usual > 1 or _is_packed(text, separator, top)
        is_table = known > 0 or (is_regular and not is_list)
    return (known, alike + (usual > 1)) if is_table else (0, 0)


def _is_packed(text: str, separator: str, top: Sequence[Line]) -> bool:
    """Whether uneven rows were joined by a program, which puts no space after a comma."""
    sample = text[:_SAMPLE_CHARACTERS]
    if all(line.span > 1 for line in top) and sample.count(f'"{separator}') >= len(top) > 2:
        return f'"{separator} ' not in sample
    is_tight = sample.count(f"{separator} ") * 10 < sample.count(separator)
    return is_tight and len(top) > 2 and all(line.span > 2 for line in top)


def _single_column(text: str, place: Place, plain: bool) -> Iterable[list[str]]:
    """A spreadsheet quotes some cells even in one column; in a list, quotes are part of a line."""
    if not plain:
        with suppress(csv.Error):
            # Only try as many rows as a deck can hold: a longer table is refused when it is read.
            rows = filter(any, _strictly(io.StringIO(text), "\0"))
            deque(islice(rows, 2 * limits.CARDS_IN_BUILD), 0)
            return split(text, "\0", place)
    return ([line] for line in io.StringIO(text))
