"""Which parts of a JSON or YAML file are the cards, and which only hold or describe them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, repeat, zip_longest

from pnp.deck.headings import is_usual_heading, meaning_of
from pnp.deck.nearby import PICTURE_SUFFIXES
from pnp.deck.tree_cells import WORDED, is_translated, text_of
from pnp.deck.trees import TREE_DEPTH, Record, Tree, key_text

_NAME = 50
# No file has this key, and it reads as "group".
_GROUP = "group\0"
# What holds one of these is a set of cards, unless it has stats of its own.
_PILES = (
    "items", "entries", "words", "terms", "clues", "roles", "white", "black", "rounds",
    "categories",
)  # fmt: skip
# What is listed under one of these is a set of cards, even if they are bare words.
_SETS = ("categories", "packs", "decks", "themes", "topics")
_ABOUT = ("_meta", "meta", "metadata", "settings", "config")
_LISTS_OF_CARDS = (
    "cards", "flashcards", "questions", "deck", "data", "items", "results", "entries",
)  # fmt: skip


def _has_words(record: Mapping[str, Tree]) -> bool:
    return any(
        (meaning_of(key) in WORDED and (isinstance(value, str) or is_translated(value)))
        or (is_translated(value) and all(isinstance(each, dict) for each in value.values()))
        for key, value in record.items()
    )


def _is_asked(tree: Tree) -> bool:
    """Whether this has a question and its answer, so that it is a card and no part of one."""
    return isinstance(tree, dict) and {"front", "back"} <= {*map(meaning_of, tree)}


def _holds_records(tree: Tree) -> bool:
    items = tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ()
    return any(isinstance(each, dict) for each in items)


def _is_container(record: Mapping[str, Tree]) -> bool:
    """Whether this is a deck or a category with its cards inside, not a card."""
    inside = [key for key, value in record.items() if value and not isinstance(value, str)]
    if any(key.lower() in _LISTS_OF_CARDS[:3] for key in inside):
        return True
    holders = [key for key in inside if _holds_records(record[key])]
    own = set(map(meaning_of, record.keys() - inside))
    if not own & {"cost", "stat"} and any(key.lower() in _PILES for key in holders):
        return True
    lists = (record[key] for key in holders if key.lower() != "faq" and "cost" not in own)
    if any(isinstance(each, list) and _is_asked(each[0]) for each in lists):
        return True
    return bool(holders) and not _has_words(record) and len(record) - len(inside) < 2


def records_in(tree: Tree, passed_over: list[str], depth: int = 0) -> Iterator[Record]:
    """Adds to `passed_over` the parts that may hold cards too."""
    if isinstance(tree, str) or depth > TREE_DEPTH:
        yield {"text": tree}
    elif isinstance(tree, dict):
        yield from _records_by_key(tree, passed_over, depth + 1)
    else:
        has_groups = any(isinstance(item, dict) and _is_container(item) for item in tree)
        are_texts = sum(isinstance(item, str) for item in tree) * 2 > len(tree)
        for item in tree:
            if item == "":
                continue
            if are_texts and (text := _text_with_colon(item)):
                yield {"text": text}
            elif _is_row(item, tree):
                yield {f"column {number}": cell for number, cell in enumerate(item, 1)}
            elif not isinstance(item, dict):
                yield from records_in(item, passed_over, depth + 1)
            elif item.get("id") == "_meta":
                continue
            elif _is_container(item):
                yield from _grouped(_name_of(item), records_in(item, passed_over, depth + 1))
            elif len(item) == 1 and isinstance(only := next(iter(item.values())), dict):
                key = key_text(next(iter(item)))
                yield only if is_usual_heading(key) else _keyed(key, only)
            elif len(item) == 1 and not is_usual_heading(key := key_text(next(iter(item)))):
                if only or not has_groups:
                    yield _pair(key, only)
            else:
                yield _named_by_id(item)


def _text_with_colon(item: Tree) -> str:
    """YAML takes `- Choose: tea or coffee?` for a key and its value."""
    pairs = list(item.items()) if isinstance(item, dict) and len(item) == 1 else []
    texts = [(key_text(key), each) for key, each in pairs if isinstance(each, str)]
    return "".join(f"{key}: {each}".strip() for key, each in texts if meaning_of(key) != "text")


def _is_row(item: Tree, among: list[Tree]) -> bool:
    """Such as ["perro", "dog"], beside others of its length."""
    is_like = isinstance(item, list) and len(item) == len(among[0]) == len(among[-1]) > 1
    return is_like and len(among) > 1 and all(isinstance(each, str) for each in item)


def _name_of(group: Tree) -> str:
    items = group.items() if isinstance(group, dict) else ()
    names = (text for key, text in items if meaning_of(key) in ("title", "type"))
    return next((each for each in names if isinstance(each, str)), "")


def _records_by_key(tree: Record, passed_over: list[str], depth: int) -> Iterator[Record]:
    inside = {key: value for key, value in tree.items() if value and not isinstance(value, str)}
    if len(inside) <= 3:  # Among many, "config" is a card like the others.
        inside = {key: value for key, value in inside.items() if key not in _ABOUT} or inside
    by_name = {key.lower(): key for key in inside}
    wanted = next((by_name[name] for name in _LISTS_OF_CARDS if name in by_name), None)
    lists = [value for value in inside.values() if isinstance(value, list)]
    if rows := _headed_rows(inside):
        yield from rows
    elif wanted and (_holds_records(inside[wanted]) or len(lists) < 2):
        others = (key for key in inside if key != wanted and _holds_records(inside[key]))
        passed_over += [f'"{key_text(key)}"' for key in others]
        yield from records_in(inside[wanted], passed_over, depth)
    elif columns := _columns(inside):
        for row in zip_longest(*columns.values(), fillvalue=""):
            yield dict(zip(columns, row, strict=True))
    elif _are_numbered_rows(tree):
        yield from records_in(list(tree.values()), passed_over, depth)
    elif _is_numbered(tree):
        yield from ({"text": tree[key]} | _rank(key, tree) for key in tree)
    elif not inside and sum(map(is_usual_heading, tree)) * 2 < len(tree):
        for key, value in tree.items():
            yield {"text": value} if key.isdecimal() else _pair(key_text(key), value)
    elif not inside or (_is_one_card(tree) and not any(map(_holds_records, lists))):
        yield tree
    else:
        has_lists = any(map(_holds_records, lists))
        has_records = any(map(_holds_records, inside.values()))
        for key, value in inside.items():
            if piles := _piles(key, value):
                for name, pile in piles:
                    yield from _grouped(name, records_in(pile, passed_over, depth))
            elif isinstance(value, dict) and not _is_container(value) and not _is_group(value):
                if not has_lists:
                    yield _keyed(key_text(key), value) | _rank(key, inside)
            elif has_records and not _holds_records(value) and not _may_be_cards(key, value):
                passed_over.append(f'"{key_text(key)}"')
            else:
                group = _name_of(value) or (key_text(key) if len(inside) > 1 else "")
                yield from _grouped(group, records_in(value, passed_over, depth))


def _are_numbered_rows(tree: Record) -> bool:
    """Such as {"1": ["perro", "dog"], "2": ["gato", "cat"]}, and no long list for each level."""
    rows = list(tree.values())
    return all(map(str.isdecimal, tree)) and all(
        _is_row(row, rows) and len(row) * 2 <= len(rows) for row in rows
    )


def _headed_rows(inside: Mapping[str, Tree]) -> list[Record]:
    """`{"columns": [...], "rows": [[...], ...]}`, as databases and pandas write it."""
    headings = next((inside[key] for key in ("columns", "headers", "fields") if key in inside), "")
    rows = next((inside[key] for key in ("rows", "data", "values") if key in inside), "")
    if not (isinstance(headings, list) and all(isinstance(row, list) for row in rows)):
        return []
    return [dict(zip(map(text_of, headings), row, strict=False)) for row in rows]


def _may_be_cards(key: str, texts: Tree) -> bool:
    """Beside proper cards, bare words are more often the order of suits, or who plays when."""
    if isinstance(texts, dict) and (_is_numbered(texts) or _is_container(texts)):
        return True
    return "card" in key.lower() and any(map(str.isalpha, text_of(texts)))


def _piles(key: str, groups: Tree) -> list[tuple[str, Tree]]:
    """Each category's name and its cards, if it lists them under a key such as `words`."""
    if key.lower() not in _SETS or isinstance(groups, str):
        return []
    piles = []
    for name, group in groups.items() if isinstance(groups, dict) else zip(repeat(""), groups):
        items = group.items() if isinstance(group, dict) else ()
        pile = next((each for key, each in items if key.lower() in (*_PILES, "prompts")), [])
        piles.append((_name_of(group) or key_text(name), pile))
    return piles if all(pile for _, pile in piles) else []


def _rank(key: str, among: Mapping[str, Tree]) -> Record:
    """A key that says something, as K or 1817 does, and is not just the card's place."""
    keys = list(islice(among, 60))
    if len(key) <= 2 and "2" in keys and "K" in keys:
        return {"rank": key}
    years = [int(each) for each in keys if re.fullmatch("1[1-9][0-9]{2}|20[0-9]{2}", each)]
    are_ids = any(a + 2 == b + 1 == c for a, b, c in zip(years, years[1:], years[2:], strict=False))
    return {"year": key} if len(years) == len(keys) and not are_ids else {}


def _pair(key: str, value: Tree) -> Record:
    return {"front": key, "back": value} if isinstance(value, str) else {"name": key, "text": value}


def _is_one_card(tree: Record) -> bool:
    texts = [key for key, value in tree.items() if isinstance(value, str)]
    return _has_words(tree) and any(meaning_of(key) in ("back", "cost", "stat") for key in texts)


def _is_group(tree: Record) -> bool:
    """Whether this holds nothing but cards, or lists of them."""
    nested = not any(isinstance(each, str) for each in tree.values())
    is_plain = not any(map(is_usual_heading, tree)) or all(map(_is_asked, tree.values()))
    are_decks = all(isinstance(each, dict) and _is_container(each) for each in tree.values())
    return (nested and is_plain) or are_decks or _is_numbered(tree)


def _is_numbered(tree: Record) -> bool:
    """Whether this holds texts by their number, or by their rank in a suit."""
    are_texts = all(isinstance(each, str) and len(key) <= 4 for key, each in tree.items())
    return are_texts and sum(map(str.isdecimal, tree)) * 2 > len(tree) > 2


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
    has_numbers = any(
        all(text_of(each).isdecimal() for each in cells) for cells in columns.values()
    )
    is_even = len({len(cells) for cells in columns.values()}) == 1
    # Questions and answers that do not pair off are two piles of a party game.
    named = meanings & ({"title", "back", "meaning", "language"} if is_even else {"title"})
    return (
        columns
        if named or (is_even and (has_numbers or all(map(is_usual_heading, columns))))
        else None
    )


def _keyed(key: str, record: Record) -> Record:
    """A card's key is its name, unless it has a better one."""
    if key.lower().endswith(PICTURE_SUFFIXES):
        return {"image": key, **record}
    has_name = any(
        meaning in ("front", "word") or (meaning == "title" and len(text_of(value)) <= _NAME)
        for meaning, value in zip(map(meaning_of, record), record.values(), strict=True)
    )
    return record if has_name or key.isdecimal() else {"name": key, **record}


def _named_by_id(record: Record) -> Record:
    """A card with a cost or stats needs a name, and may have only one that was meant for code."""
    key = text_of(record.get("id", ""))
    is_name = key.replace("_", "").replace("-", "").isalpha()
    needs_one = {"cost", "stat"} & {*map(meaning_of, record)} and "text" not in record
    return _keyed(key, record) if is_name and needs_one else record


def _grouped(group: str, records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        names = filter(None, (group, text_of(record.get(_GROUP, ""))))
        yield {**record, _GROUP: " · ".join(names)} if group and "group" not in record else record
