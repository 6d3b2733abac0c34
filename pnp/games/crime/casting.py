"""Who has which traits in a new cast: read from a table of ticks, or dealt out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from pnp.base.errors import Place, PnpError
from pnp.base.files import place_of
from pnp.deck.cards import COLUMNS
from pnp.deck.decoding import Reading
from pnp.deck.picture_folders import FRAMING_COLUMNS
from pnp.deck.tables import Row, read_table

_NAMES = {**COLUMNS, "name": "title", "suspect": "title", "story": "text", "traits": "traits"}
_OWN_COLUMNS = ("id", "title", "text", "image", "note", *FRAMING_COLUMNS)
# fmt: off
_YES = {
    "x", "×", "✓", "✔", "✅", "☑", "1", "y", "yes", "true", "j", "ja", "wahr", "oui", "vrai", "sí",
    "si", "sì", "sim", "tak", "да", "так", "evet", "ya", "はい", "○", "是", "예", "نعم", "כן", "हाँ",
}
_NO = {
    "", "-", "\N{EN DASH}", "0", "n", "no", "false", "nein", "falsch", "non", "faux", "não", "nee",
    "nie", "нет", "ні", "hayır", "tidak", "いいえ", "否", "아니요", "لا", "לא", "नहीं",
}
# fmt: on


@dataclass(frozen=True, slots=True)
class Person:
    cells: dict[str, str]
    place: Place
    traits: list[str] = field(default_factory=list)
    """The headings of the questions to which the answer is yes."""


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("_", " ").split())


def _answer(cell: str) -> str:
    return folded(cell).rstrip("\ufe0f")


def read_traits(path: Path, reading: Reading) -> tuple[list[Person], list[str]]:
    """The people, and the questions. Each of those is a column, or a word under `traits`."""
    table = read_table(path, _NAMES, reading)
    rows = list(table.rows)
    named = "title" in table.columns or "image" in table.columns or not table.columns
    name_column = "title" if named else table.columns[0]
    asked = [name for name in table.columns if name not in (*_OWN_COLUMNS, name_column, "traits")]
    for name in [*asked]:
        answers = {_answer(row.cells.get(name, "")) for row in rows}
        if answers - _NO and not answers & _YES and len(asked) > 1:
            asked.remove(name)
            message = f'the column "{name}" holds no yes or no, so it is not a question.'
            reading.problems.warn(message, place_of(path), kind="unused-column")
    headings = {
        name: typed
        for name, typed in zip(table.fields, table.headings, strict=False)
        if name in asked
    }
    people = [_person(row, name_column, headings, reading) for row in rows]
    questions = list(dict.fromkeys((*headings.values(), *(t for p in people for t in p.traits))))
    if not (people and questions):
        raise PnpError(
            "this table needs a row for each suspect: a name, then a column for each question, "
            "with an x where the answer is yes.",
            place_of(path),
            kind="missing-column",
        )
    return people, questions


def _person(row: Row, name_column: str, headings: Mapping[str, str], reading: Reading) -> Person:
    cells = {name: text for name, text in row.cells.items() if name in _OWN_COLUMNS}
    listed = row.cells.get("traits", "")
    traits = list(
        map(folded, re.split("[,;]", listed) if re.search("[,;]", listed) else listed.split())
    )
    for column, heading in headings.items():
        answer = _answer(row.cells.get(column, ""))
        if answer in _YES:
            traits.append(heading)
        elif answer not in _NO:
            reading.problems.error(
                f'"{row.cells[column][:40]}" is neither yes nor no. Write x for yes, and leave the '
                "cell empty for no.",
                row.place.at_column(heading),
                kind="bad-value",
            )
    cells["title"] = row.cells.get(name_column, "")
    return Person(cells, row.place, [trait for trait in traits if trait])


def deal_traits(people: int, traits: Sequence[str]) -> list[list[str]]:
    """About half of the traits for each, so that the people differ as much as they can."""
    sizes = {len(traits) // 2, (len(traits) + 1) // 2}
    hands = [set(hand) for size in sorted(sizes) for hand in combinations(traits, size)]
    nearest = [len(traits)] * len(hands)
    held: Counter[str] = Counter()
    dealt = []
    for number in range(1, people + 1):
        # Taking a trait is the better, the further it is from being true of half so far.
        want = {trait: number - 1 - 2 * held[trait] for trait in traits}
        merits = [
            (min(at, 4), sum(map(want.__getitem__, hand)))
            for at, hand in zip(nearest, hands, strict=True)
        ]
        hand = hands[merits.index(max(merits))]
        nearest = [min(at, len(hand ^ other)) for at, other in zip(nearest, hands, strict=True)]
        held.update(hand)
        dealt.append([trait for trait in traits if trait in hand])
    return dealt
