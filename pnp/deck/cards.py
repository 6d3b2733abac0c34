"""Cards from the rows of a table: their ids, counts and fields."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import islice
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import Advice, Option, Place, PnpError, Problems
from pnp.deck.casting import cast, headings_in, is_bundled
from pnp.deck.codes import card_code
from pnp.deck.decoding import Reading
from pnp.deck.headers import column_name
from pnp.deck.model import Card
from pnp.deck.plain_lists import as_columns, read_lines
from pnp.deck.roles import Roles, role_named
from pnp.deck.sections import without_legend, without_sections
from pnp.deck.tables import Row, read_table, records_table, report_formulas

COLUMNS = {
    name: names[0]
    for names in (
        ("id",),
        ("title",),
        ("text", "body", "description"),
        ("image", "art", "photo", "picture"),
        ("colour", "color"),
        ("count", "qty", "quantity", "copies"),
        ("link",),
    )
    for name in names
}
TOO_MANY = f"the limit is {limits.CARDS_IN_BUILD:,} cards in a build. Split the deck."
NOT_ID = "id column"
_TOTALS = (
    "", "total", "totals", "sum", "totale", "summe", "gesamt", "totaal", "razem", "suma", "разом",
    "итого", "всего", "toplam", "σύνολο", "المجموع", 'סה"כ', "कुल", "รวม", "合計", "합계", "合计",
)  # fmt: skip
# "1,000" and "1.000" are a thousand or one, depending on the country.
_COUNT = re.compile(r"\+?(\d{1,12})(?:[.,](?:0{1,2}|0{4,}))?(?:[eE]\+?0+)?")
_STAT = re.compile("[0-9]{1,9}")
_AMBIGUOUS_COUNT = re.compile(r"(\d{1,3})[.,]000")


def slug(text: str) -> str:
    """Lower-case letters and digits, joined by hyphens."""
    letters = "".join(
        each if unicodedata.category(each)[0] in "LMN" else " "
        for each in unicodedata.normalize("NFC", text).lower()
    )
    return "-".join(letters.split())


def content_id(fields: Mapping[str, str]) -> str:
    """The id of a row that has none. Printed codes depend on it, so it can never change."""
    content = sorted(
        (name, " ".join(text.split())) for name, text in fields.items() if text and name != "note"
    )
    joined = "\0".join(f"{name}\0{text}" for name, text in content)
    digest = hashlib.sha256(unicodedata.normalize("NFC", joined).encode()).hexdigest()[:8]
    label = fields.get("title") or fields.get("text") or fields.get("image") or ""
    plain = (
        unicodedata.normalize("NFKD", " ".join(label.split()))[:60]
        .encode("ascii", "ignore")
        .decode()
    )
    words = re.findall("[a-z0-9]{1,12}", plain.lower())[:3]
    return "-".join((*(words or ["card"]), digest))


def named_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, each with an id."""
    seen: Counter[str] = Counter()
    for row in rows:
        if card_id := row.cells.get("id"):
            row.cells["id"] = unicodedata.normalize("NFC", card_id)
        else:
            card_id = content_id(_fields(row))
            seen[card_id] += 1
            row.cells["id"] = card_id if seen[card_id] == 1 else f"{card_id}-{seen[card_id]}"
        yield row


def is_content_id(card: Card) -> bool:
    """Whether rewording this card would change its id."""
    return card.id.startswith(content_id(card.fields))


def _fields(row: Row) -> dict[str, str]:
    return {name: text for name, text in row.cells.items() if name not in ("id", "count")}


def table_rows(
    path: Path,
    reading: Reading,
    sheet: str | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    template: str | None = None,
    records: Iterable[object] | None = None,
    own: Set[str] = frozenset(),
) -> Iterator[Row]:
    """The rows with their ids and roles. Given the set's `template`, pnp guesses the roles.

    `records` are dicts that stand in for the file, whose path then gives only a name and a folder.
    `own` holds the headings that the deck's copy of the template reads.
    """
    problems, columns = reading.problems, columns or {}
    guessing = is_bundled(template) or bool(columns)
    if records is None:
        named = headings_in(columns) | own
        table = read_table(path, COLUMNS, reading, sheet, guessing=guessing, named=named)
    else:
        table = records_table(records, COLUMNS, Place(path.name), problems)
    rows = list(islice(table.rows, limits.CARDS_IN_BUILD + 2))
    if len(rows) > limits.CARDS_IN_BUILD + 1:
        raise _too_many(rows[limits.CARDS_IN_BUILD].place)
    if guessing and table.header_row:
        rows = without_legend(rows, table, problems)
    chosen = {role_named(role): heading for role, heading in columns.items()}
    if ("id" in table.fields and column_name(chosen.get("id", "id")) != "id") or (
        "id" not in chosen and _has_no_ids(rows)
    ):
        table = replace(table, fields=[NOT_ID if each == "id" else each for each in table.fields])
        for row in rows:
            row.cells[NOT_ID] = row.cells.pop("id", "")
    table, rows, parts = read_lines(table, rows, columns, template, problems)
    if parts:
        inner = cast(*as_columns(table, rows, parts), columns, template, path.parent, problems)
        roles = Roles(parts=replace(parts, roles=inner))
    else:
        roles = cast(table, rows, columns, template, path.parent, problems, own)
    if len(table.fields) > 1 and (roles.guessed or is_bundled(template)):
        rows = without_sections(rows, roles, table, problems)
    if guessing:
        for row in rows:
            report_formulas(row, problems, roles if is_bundled(template) else None)
    for name in roles.columns.get("id", ()):
        for row in rows:
            row.cells["id"] = row.cells.get(name, "")
    kept = _without_total((Row(row.place, row.cells, roles) for row in rows), problems)
    if table.is_export and "id" not in chosen:
        kept = _told_apart(kept, problems)
    return _without_twins(named_rows(kept), problems)


def _too_many(place: Place) -> PnpError:
    return PnpError(f"there are too many rows: {TOO_MANY}", place, kind="over-limit")


def written_count(row: Row) -> str:
    return row.roles.shown(row.cells, "count")


def _printed(row: Row) -> bool:
    return written_count(row).strip("0.,") != "" or not written_count(row)


def _has_no_ids(rows: Sequence[Row]) -> bool:
    """Whether a column called ID names groups of different cards, as a set's code would."""
    cards = {tuple(row.cells.items()): row.cells.get("id") for row in rows if _printed(row)}
    times = Counter(filter(None, cards.values()))
    shared = sum(count for count in times.values() if count > 1)
    return shared >= 3 and shared * 2 > times.total() and len(times) * 3 <= times.total() * 2


def _told_apart(rows: Iterable[Row], problems: Problems) -> Iterator[Row]:
    """Another program's ids were not made for pnp, so a repeat need not stop the deck."""
    first_with: dict[str, Row] = {}
    repeats = []
    for row in rows:
        if (card_id := row.cells.get("id")) and first_with.setdefault(card_id, row) is not row:
            repeats.append((card_id, row))
            row.cells["id"] = ""
        yield row
    if repeats:
        card_id, row = repeats[0]
        others = f", and so did {len(repeats) - 1:,} more" if len(repeats) > 1 else ""
        problems.warn(
            f'the id "{card_id}" is a duplicate: {first_with[card_id].place} has it too. This card '
            f"got a made-up one{others}. Change the id if you want it to last.",
            row.place,
            kind="repeated-id",
        )


def _without_twins(rows: Iterable[Row], problems: Problems) -> Iterator[Row]:
    first_with: dict[str, Row] = {}
    for row in rows:
        first = first_with.setdefault(row.cells["id"], row) if _printed(row) else row
        if first is row:
            yield row
            continue
        fix = Advice(
            "Change one, or leave it blank and pnp makes one up. To print the list as it is, with "
            "new ids for all its cards, use ",
            Option("columns", "id="),
            ".",
        )
        if row.roles.guessed:
            fix = Advice(
                "To print the list as it is, use ", Option("columns", "id="), ". Or change one."
            )
        if first.cells == row.cells:
            fix = Advice("For two copies, delete this row and give that one a count of 2.")
        problems.error(
            Advice(f'the id "{row.cells["id"]}" is a duplicate: {first.place} has it too. ', *fix),
            row.place,
            kind="repeated-id",
        )


def _without_total(rows: Iterable[Row], problems: Problems) -> Iterator[Row]:
    """Designers add up their counts or stats under the table, and that row is no card."""
    above = 0
    sums: Counter[str] = Counter()
    for row in rows:
        count = _COUNT.fullmatch(written_count(row))
        copies = int(count[1]) if count else 0
        stats = {
            name: int(cell)
            for name in row.roles.columns.get("stats", ())
            if _STAT.fullmatch(cell := row.cells.get(name, ""))
        }
        if copies == above > 1:
            counted = row.roles.of("count")
            label = " ".join(text for name, text in row.cells.items() if name not in counted)
            if label.strip(" :").lower() in _TOTALS:
                message = "this row adds up the counts, so it is not a card."
                problems.warn(message, row.place, kind="total-row")
                continue
        if stats:
            is_total = row.roles.shown(row.cells, "title").strip(" :").lower() in _TOTALS[1:]
            if is_total and any(sums[name] == value > 0 for name, value in stats.items()):
                message = "this row adds up the numbers above it, so it is not a card."
                problems.warn(message, row.place, kind="total-row")
                continue
            sums.update(stats)
        above += copies
        yield row


def _parse_count(text: str) -> int:
    if thousands := _AMBIGUOUS_COUNT.fullmatch(text):
        raise PnpError(
            f'the count "{text}" could mean {thousands[1]} or {thousands[1]}000. '
            "Write it with digits alone.",
            kind="bad-count",
        )
    whole = _COUNT.fullmatch(text.removeprefix("'").strip("xX× "))
    if not whole:
        raise PnpError(
            f'the count "{text[:40]}" is not a whole number. Write how many copies to print, '
            "or 0 to leave the card out.",
            kind="bad-count",
        )
    if (count := int(whole[1])) > limits.COPIES:
        raise PnpError(
            f"the count is {count:,}, and the limit is {limits.COPIES:,} copies of a card. "
            "Lower it.",
            kind="over-limit",
        )
    return count


def make_cards(
    rows: Iterable[Row],
    deck_id: str,
    set_name: str,
    folder: Path,
    problems: Problems,
    keep_zero: bool = False,
) -> list[Card]:
    """The cards of the rows that are sound and, unless `keep_zero`, have a count above 0."""
    cards: list[Card] = []
    for number, row in enumerate(rows, 1):
        if number > limits.CARDS_IN_BUILD:
            raise _too_many(row.place)
        card_id, count = row.cells["id"], 1
        if written := written_count(row):
            with problems.gathering(row.place.at_column(*row.roles.of("count"))):
                count = _parse_count(written)
        if "\n" in card_id:
            message = "the id has a line break. Write it on one line."
            problems.error(message, row.place, kind="bad-id")
        elif count or keep_zero:
            code, position = card_code(deck_id, card_id), len(cards) + 1
            card = Card(
                card_id, set_name, code, count, _fields(row), position, row.place, folder,
                roles=row.roles,
            )  # fmt: skip
            cards.append(card)
    return cards
