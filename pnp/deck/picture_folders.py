"""The pictures in a folder as the rows of a table."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import PnpError, Problems, did_you_mean
from pnp.base.files import place_of
from pnp.base.pictures import PICTURE_SUFFIXES, is_picture
from pnp.deck.cards import COLUMNS, TOO_MANY, slug
from pnp.deck.decoding import Reading
from pnp.deck.tables import Row, csv_bytes, read_table

FRAMING = "framing.csv"
"""In a folder of pictures, the table that says more about some of them."""
FRAMING_COLUMNS = ("image_zoom", "image_crop", "image_turn")
FRAMING_HEADER = ("image", "title", *FRAMING_COLUMNS, "count", "id")
_UNREAD_SUFFIXES = (".jxl", ".psd", ".dng", ".cr2", ".cr3", ".nef", ".arw")


def joined(column: str) -> str:
    """A heading as a template knows it: "image zoom" is image_zoom."""
    return re.sub("[ -]", "_", column)


def framing_column_meant(name: str) -> str | None:
    """`image_zoom` for a column called zoom, photo_zoom or image_scale."""
    words = "zoom|scale|crop|turn|rotate|rotation|angle"
    picture = "(?:image|img|photo|picture|art)"
    found = re.fullmatch(f"(?:{picture}_?)?({words})(?:_{picture})?", name)
    # On their own, these are as likely to be a game's words.
    if not found or name in ("scale", "angle"):
        return None
    part = {"zoom": "zoom", "scale": "zoom", "crop": "crop"}.get(found[1], "turn")
    return f"image_{part}"


def pictures_in(folder: Path, problems: Problems) -> list[Path]:
    """The pictures directly inside, with photo-2 before photo-10."""
    try:
        files = [path for path in folder.iterdir() if path.name[0] != "." and path.is_file()]
    except OSError as error:
        raise PnpError(
            f"the folder cannot be read ({error.strerror}). Check that you may read it.",
            place_of(folder),
            kind="unreadable-file",
        ) from None
    if len(files) > limits.CARDS_IN_BUILD:
        message = f"there are {len(files):,} files, and {TOO_MANY}"
        raise PnpError(message, place_of(folder), kind="over-limit")
    pictures = []
    for path in sorted(files, key=natural_order):
        if is_picture(path):
            pictures.append(path)
        elif path.suffix.lower() in PICTURE_SUFFIXES:
            # Folders with a broken file of these kinds built before pnp read the kinds.
            report = problems.warn if _is_newer_kind(path) else problems.error
            report(
                "this is named like a picture, but is empty, damaged or something else. "
                "Save it again or take it out of the folder.",
                place_of(path),
                kind="bad-picture",
            )
    stems = {path.stem for path in pictures if not _is_newer_kind(path)}
    for path in files:
        # A camera saves its raw file beside the JPEG.
        if path.suffix.lower() in _UNREAD_SUFFIXES and path.stem not in stems:
            problems.warn(
                "pnp cannot read this kind of picture, so it is left out. Save it as JPEG or PNG.",
                place_of(path),
                kind="bad-picture",
            )
    # Whoever saved a BMP again as a JPEG wants one card, with the id that it has been printed with.
    return [path for path in pictures if not (_is_newer_kind(path) and path.stem in stems)]


def _is_newer_kind(path: Path) -> bool:
    return path.suffix.lower() in (".avif", ".bmp")


def natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split("([0-9]+)", _folded(path.stem))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def picture_rows(folder: Path, reading: Reading, set_name: str = "cards") -> Iterator[Row]:
    """A row for each picture, or as many as the folder's table has for it."""
    pictures = pictures_in(folder, reading.problems)
    written = _written_rows(folder, pictures, reading)
    taken = {row.cells.get("id", "") for rows in written.values() for row in rows}
    for path in pictures:
        for row in written.get(path) or [Row(place_of(path), {})]:
            card_id = row.cells.get("id") or _picture_id(path, set_name, taken)
            card_id = unicodedata.normalize("NFC", card_id)
            yield replace(row, cells={**row.cells, "id": card_id, "image": path.name})


def _picture_id(path: Path, set_name: str, taken: set[str]) -> str:
    # Cameras and people reuse names: male/01.jpg and female/01.jpg are different cards.
    prefix = "" if set_name == "cards" else f"{set_name}-photo-"
    return free_id(prefix + (slug(path.stem) or "picture"), taken)


def free_id(wanted: str, taken: set[str]) -> str:
    """`wanted`, or else that with -2, -3 and so on. It joins the `taken`."""
    card_id, copy = wanted, 1
    while card_id in taken:
        copy += 1
        card_id = f"{wanted}-{copy}"
    taken.add(card_id)
    return card_id


def _written_rows(
    folder: Path, pictures: Iterable[Path], reading: Reading
) -> Mapping[Path, list[Row]]:
    if not (folder / FRAMING).is_file():
        return {}
    table = read_table(folder / FRAMING, COLUMNS, reading)
    if table.headings and "image" not in table.columns:
        raise PnpError(
            "this table says how the pictures beside it are framed, so it needs a column called "
            "image, with their file names. Add one, or rename the table.",
            place_of(folder / FRAMING),
            kind="missing-column",
        )
    by_name = {_folded(name): path for path in pictures for name in (path.stem, path.name)}
    by_name |= {path.name: path for path in pictures}
    written: dict[Path, list[Row]] = {}
    for row in table.rows:
        name = row.cells.get("image") or row.cells.get("text", "")
        if path := by_name.get(name) or by_name.get(_folded(name)):
            written.setdefault(path, []).append(row)
        elif any(text for column, text in row.cells.items() if column not in ("id", "image")):
            hint = did_you_mean(name, [path.name for path in pictures])
            hint = hint if hint.startswith("Did") else "Write its new name, or delete the row."
            reading.problems.warn(
                f'the folder has no picture "{name}", so this row is left out. {hint}',
                row.place,
                kind="missing-picture",
            )
    return written


def framing_table(rows: Iterable[Mapping[str, str]]) -> bytes:
    # A file name that is not Unicode cannot be written in a table, and needs no row.
    sound = (row for row in rows if not re.search("[\ud800-\udfff]", row["image"]))
    return csv_bytes(
        [FRAMING_HEADER, *([row.get(name, "") for name in FRAMING_HEADER] for row in sound)]
    )


def first_table(file_names: Iterable[str], set_name: str) -> bytes:
    """For a folder with these pictures. It changes none of the cards."""
    taken: set[str] = set()
    paths = sorted(map(Path, file_names), key=natural_order)
    return framing_table({"image": at.name, "id": _picture_id(at, set_name, taken)} for at in paths)
