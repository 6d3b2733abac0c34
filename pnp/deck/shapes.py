"""Tables that do not have one header above a card on each row, laid out again so that they do."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from pnp.base.errors import Advice, Option, Problems
from pnp.deck.headers import SAMPLE_ROWS, column_name, usual_in
from pnp.deck.headings import is_pile, is_type_name, is_usual_heading, meaning_of
from pnp.deck.lines import Grid, Line, some_of

_MOST_PILES = 30
_HEADING_CHARACTERS = 30


class _Shape(NamedTuple):
    header: list[str]
    lines: Iterator[Line]
    said: Advice


def reshaped(
    grid: Grid, top: Sequence[Line], named: Collection[str], problems: Problems
) -> Grid | None:
    """`top` starts at the row that would be the header, and `grid` holds the rows after it.

    The user undoes it by naming a column that only the old table has.
    """
    spoken_of = {column_name(each) for each in top[0].cells.values()}.intersection(named)
    for find in (_turned, _stacked, _piles):
        shape = find(top, grid.lines)
        if shape and spoken_of <= set(map(column_name, shape.header)):
            problems.note(Advice(f"{grid.place}: ", *shape.said))
            return replace(
                grid, lines=shape.lines, header=shape.header, separator=None, is_export=True
            )
    return None


def _as_it_is(heading: str) -> Advice:
    return Advice(" For a card of each row, name a column, like ", Option("columns", heading), ".")


def _turned(top: Sequence[Line], _: Iterator[Line]) -> _Shape | None:
    """The headings run down the first column, and each further column is a card."""
    header = [line.cells.get(0, "") for line in top]
    usual = [each for each in header if each and is_usual_heading(each)]
    meanings = set(map(meaning_of, usual))
    is_headed = len(usual) * 2 > len(header) and len(meanings) > 2 and meanings & {"title", "front"}
    if not is_headed or len(top) >= SAMPLE_ROWS or usual_in(top[0]) * 2 > len(top[0].cells):
        return None
    # A few words to learn may be headings by chance.
    if len(top[0].cells) < 4 or len(set(header)) < len(header):
        return None
    lines = (
        Line(at + 1, cells, len(header))
        for at in sorted({at for line in top for at in line.cells} - {0})
        if (cells := {row: line.cells[at] for row, line in enumerate(top) if at in line.cells})
    )
    said = "the headings run down the side, so each column is a card, and counts as a row here."
    return _Shape(header, lines, Advice(said, *_as_it_is(f"text={[*top[0].cells.values()][1]}")))


def _heads_more(line: Line, below: Line, header: Line) -> bool:
    cells = list(line.cells.values())
    # One column may have been filled down through it.
    most_shared = 1 if len(cells) > 3 else 0
    if len(line.cells.items() & below.cells.items()) > most_shared:
        return False
    if any(each.isdecimal() or len(each) > _HEADING_CHARACTERS for each in cells):
        return False
    same = {*map(column_name, cells)} & {*map(column_name, header.cells.values())}
    usual = usual_in(line)
    return bool(same) and max(len(same), usual) >= max(2, len(cells) * 0.6)


def _stacked(top: Sequence[Line], rest: Iterator[Line]) -> _Shape | None:
    """One table under another, each with a header of its own."""
    further = [line for line, below in pairwise(top[2:]) if _heads_more(line, below, top[0])]
    headers = [top[0], *further]
    if not further or usual_in(top[0]) < 2 or len(headers) * 2 > len(top):
        return None
    if sum(map(is_type_name, top[1].cells.values())) * 2 > len(top[1].cells):
        return None  # A row of types may have the headings again under it, in other words.
    positions: dict[tuple[str, int], int] = {}
    header: list[str] = []
    moves: dict[int, dict[int, int]] = {}
    for line in headers:
        keys = _keys(line)
        for at, key in keys.items():
            if positions.setdefault(key, len(header)) == len(header):
                header.append(line.cells[at])
        moves[line.number] = {at: positions[key] for at, key in keys.items()}
    if all(each == moves[top[0].number] for each in moves.values()):
        return None

    def lines() -> Iterator[Line]:
        move: dict[int, int] = {}
        for line in chain(top, rest):
            if line.number in moves:
                move = moves[line.number]
            else:
                # A cell under no heading goes past them all, where it is reported.
                cells = {move.get(at, len(header) + at): cell for at, cell in line.cells.items()}
                yield Line(line.number, cells, len(header))

    numbers = some_of([str(line.number) for line in further])
    return _Shape(header, lines(), Advice(f"a further table starts in row {numbers}."))


def _keys(header: Line) -> dict[int, tuple[str, int]]:
    """By position, what makes a column the same in two tables. Names are, and so are rules."""
    firsts = {meaning_of(cell): at for at, cell in reversed(header.cells.items())}
    roles = {firsts[each]: each for each in ("title", "text") if each in firsts}
    seen: list[str] = []
    keys = {}
    for at, cell in header.cells.items():
        name = roles.get(at) or column_name(cell)
        keys[at] = name, seen.count(name)
        seen.append(name)
    return keys


def _piles(top: Sequence[Line], rest: Iterator[Line]) -> _Shape | None:
    """Each column is a pile of its own, such as `Truth` and `Dare`, and each cell a card."""
    names, body = top[0].cells, top[1:]
    if not 1 < len(names) <= _MOST_PILES or any(line.cells.keys() - names.keys() for line in body):
        return None
    columns = [[line.cells.get(at, "") for line in body] for at in names]
    lengths = [sum(map(bool, column)) for column in columns]
    if min(lengths) < 3 or any(cell.isdecimal() for column in columns for cell in column[:3]):
        return None
    have_no_gaps = all(all(each[:length]) for each, length in zip(columns, lengths, strict=True))
    # An unfinished table is ragged too, but ever more so to the right.
    is_ragged = have_no_gaps and len(set(lengths)) > 2 and lengths != sorted(lengths, reverse=True)
    are_varied = all(len(set(each)) > 0.9 * n for each, n in zip(columns, lengths, strict=True))
    has_roles = any(meaning_of(each) and not is_pile(each) for each in names.values())
    if not (all(map(is_pile, names.values())) or (is_ragged and are_varied and not has_roles)):
        return None
    lines = (
        Line(line.number, {0: names.get(at, ""), 1: cell} if at in names else {1: cell}, 2)
        for line in chain(body, rest)
        for at, cell in line.cells.items()
    )
    said = "each column is taken for a pile, and each cell for a card."
    first = next(iter(names.values()))
    return _Shape(["Group", "Card text"], lines, Advice(said, *_as_it_is(f"text={first}")))
