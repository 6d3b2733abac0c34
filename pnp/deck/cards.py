"""Cards from the rows of a table or the pictures in a folder: their ids, counts and fields."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of
from pnp.base.pictures import is_picture
from pnp.deck.codes import card_code
from pnp.deck.decoding import Reading
from pnp.deck.model import Card
from pnp.deck.tables import Row, read_table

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
_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".tif", ".tiff", ".gif", ".svg")
_UNREAD_SUFFIXES = (".avif", ".bmp", ".jxl", ".psd", ".dng", ".cr2", ".cr3", ".nef", ".arw")
# "1,000" and "1.000" are a thousand or one, depending on the country.
_COUNT = re.compile(r"\+?(\d{1,12})(?:[.,](?:0{1,2}|0{4,}))?(?:[eE]\+?0+)?")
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


def pictures_in(folder: Path, problems: Problems) -> list[Path]:
    """The pictures directly inside, with photo-2 before photo-10."""
    try:
        files = [path for path in folder.iterdir() if path.name[0] != "." and path.is_file()]
    except OSError as error:
        raise PnpError(
            f"the folder cannot be read ({error.strerror}). Check that you may read it.",
            place_of(folder),
        ) from None
    if len(files) > limits.CARDS_IN_BUILD:
        raise PnpError(f"there are {len(files):,} files, and {TOO_MANY}", place_of(folder))
    pictures = []
    for path in sorted(files, key=_natural_order):
        if is_picture(path):
            pictures.append(path)
        elif path.suffix.lower() in _PICTURE_SUFFIXES:
            problems.error(
                "this is named like a picture, but is empty, damaged or something else. "
                "Save it again or take it out of the folder.",
                place_of(path),
            )
    stems = {path.stem for path in pictures}
    for path in files:
        # A camera saves its raw file beside the JPEG.
        if path.suffix.lower() in _UNREAD_SUFFIXES and path.stem not in stems:
            problems.warn(
                "pnp cannot read this kind of picture, so it is left out. Save it as JPEG or PNG.",
                place_of(path),
            )
    return pictures


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split("([0-9]+)", unicodedata.normalize("NFC", path.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def picture_rows(folder: Path, problems: Problems, prefix: str = "") -> Iterator[Row]:
    seen: set[str] = set()
    for path in pictures_in(folder, problems):
        name = card_id = prefix + (slug(path.stem) or "picture")
        copy = 1
        while card_id in seen:
            copy += 1
            card_id = f"{name}-{copy}"
        seen.add(card_id)
        yield Row(place_of(path), {"id": card_id, "image": path.name})


def table_rows(path: Path, reading: Reading, sheet: str | None = None) -> Iterator[Row]:
    rows = read_table(path, COLUMNS, reading, sheet).rows
    return named_rows(_without_total(rows, reading.problems))


def _without_total(rows: Iterable[Row], problems: Problems) -> Iterator[Row]:
    """Designers add up their counts under the table, and that row is no card."""
    above = 0
    for row in rows:
        count = _COUNT.fullmatch(row.cells.get("count", ""))
        copies = int(count[1]) if count else 0
        if copies == above > 1:
            label = " ".join(text for name, text in row.cells.items() if name != "count")
            if label.strip(" :").lower() in ("", "total", "totals", "sum"):
                problems.warn("this row adds up the counts, so it is not a card.", row.place)
                continue
        above += copies
        yield row


def _parse_count(text: str) -> int:
    if not text:
        return 1
    if thousands := _AMBIGUOUS_COUNT.fullmatch(text):
        raise PnpError(
            f'the count "{text}" could mean {thousands[1]} or {thousands[1]}000. '
            "Write it with digits alone."
        )
    whole = _COUNT.fullmatch(text.removeprefix("'"))
    if not whole:
        raise PnpError(
            f'the count "{text[:40]}" is not a whole number. Write how many copies to print, '
            "or 0 to leave the card out."
        )
    if (count := int(whole[1])) > limits.COPIES:
        raise PnpError(
            f"the count is {count:,}, and the limit is {limits.COPIES:,} copies of a card. "
            "Lower it."
        )
    return count


def make_cards(
    rows: Iterable[Row], deck_id: str, set_name: str, folder: Path, problems: Problems
) -> list[Card]:
    """The cards of the rows that are sound and have a count above 0."""
    cards: list[Card] = []
    for number, row in enumerate(rows, 1):
        if number > limits.CARDS_IN_BUILD:
            raise PnpError(f"there are too many rows: {TOO_MANY}", row.place)
        card_id = row.cells["id"]
        try:
            count = _parse_count(row.cells.get("count", ""))
        except PnpError as error:
            problems.add(*(each.under(row.place) for each in error.problems))
            count = 1
        if "\n" in card_id:
            problems.error("the id has a line break. Write it on one line.", row.place)
        elif count:
            code = card_code(deck_id, card_id)
            position = len(cards) + 1
            cards.append(
                Card(card_id, set_name, code, count, _fields(row), position, row.place, folder)
            )
    return cards
