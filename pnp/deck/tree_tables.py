"""The cards in a JSON or YAML file, laid out as rows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pnp.base.errors import Place, PnpError, Problems
from pnp.deck.anki import notes_grid
from pnp.deck.headers import column_name
from pnp.deck.lines import Grid, Line, filled_lines, some_of
from pnp.deck.tree_cells import cells_of, text_of
from pnp.deck.tree_quizzes import with_lettered_choices, without_entities
from pnp.deck.tree_records import records_in
from pnp.deck.trees import Record, Tree


def tree_grid(tree: Tree, place: Place, problems: Problems) -> Grid:
    passed_over: list[str] = []
    if isinstance(tree, list) and tree and all(isinstance(each, list) for each in tree):
        return Grid(place, filled_lines(list(map(text_of, row)) for row in tree), is_list=True)
    if notes := list(_anki_notes(tree)):
        return notes_grid(notes, place)
    records = list(records_in(tree, passed_over)) if not isinstance(tree, str) else []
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
    lettered = with_lettered_choices(list(map(without_entities, records)), place, problems)
    return replace(records_grid(lettered, place), is_export=True)


def _anki_notes(tree: Tree) -> Iterator[list[str]]:
    """The fields of each note in a CrowdAnki deck, and in the decks inside it."""
    if not isinstance(tree, dict):
        return
    if tree.get("__type__") == "Note":
        yield list(map(text_of, tree.get("fields", [])))
    elif tree.get("__type__") == "Deck":
        for each in (*tree.get("notes", ()), *tree.get("children", ())):
            yield from _anki_notes(each)


def records_grid(records: Iterable[Record], place: Place) -> Grid:
    positions: dict[str, int] = {}
    header: list[str] = []
    lines = []
    for number, record in enumerate(records, 1):
        cells = {}
        for heading, text in cells_of(record).items():
            position = positions.setdefault(column_name(heading), len(header))
            if position == len(header):
                header.append(heading)
            if text:
                cells[position] = text
        if cells:
            lines.append(Line(number, cells, len(header)))
    return Grid(place, iter(lines), header=header)
