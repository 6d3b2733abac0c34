"""The cards in a JSON or YAML file, laid out as rows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

from pnp.base.errors import Place, PnpError, Problems
from pnp.deck.headers import column_name
from pnp.deck.headings import is_usual_heading, meaning_of
from pnp.deck.lines import Grid, Line, filled_lines, some_of
from pnp.deck.trees import TREE_DEPTH, Tree, key_text

_LISTS_OF_CARDS = ("cards", "flashcards", "questions", "deck", "data", "items", "results")
_SHORT_ITEM = 24
_WORDED = ("title", "text", "front", "word")

Record = dict[str, Tree]


def tree_grid(tree: Tree, place: Place, problems: Problems) -> Grid:
    passed_over: list[str] = []
    if isinstance(tree, list) and tree and all(isinstance(each, list) for each in tree):
        return Grid(place, filled_lines(list(map(_text, row)) for row in tree), is_list=True)
    records = list(_records(tree, passed_over, 0)) if not isinstance(tree, str) else []
    if not any(any(record.values()) for record in records):
        raise PnpError(
            'there is no list of cards in this file. Write one like [{"name": "Kite", "text": '
            '"Fly."}].',
            place,
            kind="no-cards",
        )
    if passed_over:
        problems.warn(
            f"only the cards were read, and not {some_of(passed_over)}. If those are cards too, "
            "put them in a file of their own.",
            place,
            kind="unread-part",
        )
    return replace(records_grid(records, place), is_export=True)


def records_grid(records: Iterable[Record], place: Place) -> Grid:
    positions: dict[str, int] = {}
    header: list[str] = []
    lines = []
    for number, record in enumerate(records, 1):
        cells = {}
        for heading, text in _flat(record).items():
            position = positions.setdefault(column_name(heading), len(header))
            if position == len(header):
                header.append(heading)
            if text:
                cells[position] = text
        if cells:
            lines.append(Line(number, cells, len(header)))
    return Grid(place, iter(lines), header=header)


def _has_words(record: Mapping[str, Tree]) -> bool:
    return any(
        isinstance(value, str) and meaning_of(key) in _WORDED for key, value in record.items()
    )


def _holds_records(tree: Tree) -> bool:
    items = tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ()
    return any(isinstance(each, dict) for each in items)


def _is_container(record: Mapping[str, Tree]) -> bool:
    """Whether this is a deck or a category with its cards inside, not a card."""
    inside = [key for key, value in record.items() if value and not isinstance(value, str)]
    if any(key.lower() in _LISTS_OF_CARDS[:3] for key in inside):
        return True
    has_lists = any(_holds_records(record[key]) for key in inside)
    return has_lists and not _has_words(record) and len(record) - len(inside) < 2


def _records(tree: Tree, passed_over: list[str], depth: int) -> Iterator[Record]:
    if isinstance(tree, str) or depth > TREE_DEPTH:
        yield {"text": tree}
    elif isinstance(tree, dict):
        yield from _records_by_key(tree, passed_over, depth + 1)
    else:
        for item in tree:
            if not isinstance(item, dict):
                yield from _records(item, passed_over, depth + 1)
            elif _is_container(item):
                names = (text for key, text in item.items() if meaning_of(key) in ("title", "type"))
                name = next((each for each in names if isinstance(each, str)), "")
                yield from _grouped(name, _records(item, passed_over, depth + 1))
            elif len(item) == 1 and isinstance(only := next(iter(item.values())), dict):
                key = key_text(next(iter(item)))
                yield only if is_usual_heading(key) else _keyed(key, only)
            elif len(item) == 1 and not is_usual_heading(key := key_text(next(iter(item)))):
                yield _pair(key, next(iter(item.values())))
            else:
                yield item


def _records_by_key(tree: Record, passed_over: list[str], depth: int) -> Iterator[Record]:
    inside = {key: value for key, value in tree.items() if value and not isinstance(value, str)}
    by_name = {key.lower(): key for key in inside}
    wanted = next((by_name[name] for name in _LISTS_OF_CARDS if name in by_name), None)
    lists = [value for value in inside.values() if isinstance(value, list)]
    if wanted and (_holds_records(inside[wanted]) or len(lists) < 2):
        others = (key for key in inside if key != wanted and _holds_records(inside[key]))
        passed_over += [f'"{key_text(key)}"' for key in others]
        yield from _records(inside[wanted], passed_over, depth)
    elif columns := _columns(inside):
        for row in zip_longest(*columns.values(), fillvalue=""):
            yield dict(zip(columns, row, strict=True))
    elif not inside and sum(map(is_usual_heading, tree)) * 2 < len(tree):
        for key, value in tree.items():
            yield {"text": value} if key.isdecimal() else _pair(key_text(key), value)
    elif not inside or (_is_one_card(tree) and not any(map(_holds_records, lists))):
        yield tree
    else:
        has_lists = any(map(_holds_records, lists))
        for key, value in inside.items():
            if isinstance(value, dict) and not _is_container(value) and not _is_group(value):
                if not has_lists:
                    yield _keyed(key_text(key), value)
            elif has_lists and not _holds_records(value) and "card" not in key.lower():
                passed_over.append(f'"{key_text(key)}"')
            else:
                group = key_text(key) if len(inside) > 1 else ""
                yield from _grouped(group, _records(value, passed_over, depth))


def _pair(key: str, value: Tree) -> Record:
    return {"front": key, "back": value} if isinstance(value, str) else {"name": key, "text": value}


def _is_one_card(tree: Record) -> bool:
    texts = [key for key, value in tree.items() if isinstance(value, str)]
    return _has_words(tree) and any(meaning_of(key) in ("back", "cost", "stat") for key in texts)


def _is_group(tree: Record) -> bool:
    """Whether this holds nothing but cards, or lists of them."""
    nested = not any(isinstance(each, str) for each in tree.values())
    return nested and not any(map(is_usual_heading, tree))


def _columns(inside: Mapping[str, Tree]) -> dict[str, list[Tree]] | None:
    """An object of columns: each a list, or numbered by row as pandas writes it."""
    columns = {}
    for key, value in inside.items():
        if isinstance(value, dict) and all(map(str.isdecimal, value)):
            value = list(value.values())
        if not isinstance(value, list) or _holds_records(value):
            return None
        columns[key] = value
    meanings = {meaning_of(key) for key in columns if is_usual_heading(key)}
    has_numbers = any(all(_text(each).isdecimal() for each in cells) for cells in columns.values())
    is_even = len({len(cells) for cells in columns.values()}) == 1
    named = meanings & {"title", "back", "meaning", "language"}
    return (
        columns
        if named or (is_even and (has_numbers or all(map(is_usual_heading, columns))))
        else None
    )


def _keyed(key: str, record: Record) -> Record:
    """A card's key is its name, unless it has a better one."""
    has_name = any(meaning_of(each) in ("title", "front", "word") for each in record)
    return record if has_name or key.isdecimal() else {"name": key, **record}


def _grouped(group: str, records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        yield {**record, "group": group} if group and "group" not in record else record


def _flat(record: Record) -> dict[str, str]:
    """Each value of an inner mapping, such as `stats`, is a column of its own."""
    cells: dict[str, str] = {}
    taken = {column_name(key) for key in record}
    for written, value in record.items():
        key = key_text(written) or "value"
        if not isinstance(value, dict):
            cells[key] = "\n".join(filter(None, (cells.get(key), _text(value))))
            continue
        for name, inner in value.items():
            name = key_text(name)
            stands_alone = column_name(name) not in taken and meaning_of(key) in (None, "stat")
            stands_alone = stands_alone and meaning_of(name) in ("stat", "cost")
            cells[name if stands_alone else f"{key} {name}"] = _text(inner)
    return cells


def _text(tree: Tree, depth: int = 0) -> str:
    if isinstance(tree, str):
        return tree.strip()
    if depth > TREE_DEPTH:
        return ""
    if isinstance(tree, dict):
        parts = [(key_text(key), _text(value, depth + 1)) for key, value in tree.items()]
        worded = [text for key, text in parts if text and meaning_of(key) in _WORDED]
        rest = [f"{key} {text}" for key, text in parts if text and meaning_of(key) not in _WORDED]
        return ", ".join(filter(None, (": ".join(worded), *rest)))
    items = [text for each in tree if (text := _text(each, depth + 1))]
    is_short = all(len(each) <= _SHORT_ITEM and "," not in each for each in items)
    return (", " if is_short else "\n").join(items)
