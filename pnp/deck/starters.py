"""The files of a new deck: a small sample, an edition of another deck, or a table given ids."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from string import Template

from pnp.base.errors import Advice, Option, PnpError, Problems, blaming, did_you_mean, in_option
from pnp.base.files import place_of, staged
from pnp.base.folders import bundled
from pnp.deck.albums import Album, find_albums
from pnp.deck.cards import COLUMNS, slug, table_rows
from pnp.deck.decoding import Reading
from pnp.deck.headers import column_name
from pnp.deck.languages import normalise_language
from pnp.deck.load import load_original
from pnp.deck.locales import locale_files, locale_folders
from pnp.deck.manifests import MANIFEST, bundled_decks, exists, is_manifest, path_from
from pnp.deck.model import Deck
from pnp.deck.originals import Original
from pnp.deck.picture_folders import FRAMING_COLUMNS, picture_rows
from pnp.deck.table_files import SPREADSHEETS
from pnp.deck.tables import csv_bytes
from pnp.deck.workbooks import workbook_bytes

_SAMPLES = Path(__file__).with_name("samples")

Files = dict[str, bytes | Path | None]
"""By name in the new folder: the contents, a file to copy, or None for an empty folder."""


@dataclass(frozen=True, slots=True)
class Wishes:
    """What a new deck is to have, besides what it starts from."""

    photos: Sequence[Path] = ()
    traits: Path | None = None
    children: bool = False
    look: str | None = None
    title: str | None = None
    dedication: str | None = None
    language: str | None = None

    def refuse(self, *names: str) -> None:
        for name in names:
            if getattr(self, name):
                raise PnpError(
                    Advice("this does not go with that kind of deck. Check ", Option("from"), "."),
                    in_option(name),
                    kind="unused-option",
                )


@dataclass(frozen=True, slots=True)
class Start:
    """What a game's starter is handed."""

    original: Original
    albums: Sequence[Album]
    wishes: Wishes
    reading: Reading


Starter = Callable[[Start], tuple[str, Files]]
"""Gives the end of the manifest, and the other files."""


def looks() -> dict[str, Path]:
    """The sample deck of each ready-made look."""
    found = sorted((bundled("templates") / "looks").glob(f"*/{MANIFEST}"))
    return {path.parent.name: path.parent for path in found}


def write_deck(
    folder: Path,
    source: str | None,
    wishes: Wishes,
    reading: Reading,
    starter_of: Callable[[Deck], Starter | None],
) -> list[str]:
    """Write a deck, over nothing that is there already, and give the names of what is new."""
    if source in looks() and not exists(Path(source or "")):
        source, wishes = None, replace(wishes, look=source)
    if wishes.photos and not source:
        raise PnpError(
            Advice("Say what the photos are for, like ", Option("from", "faces"), "."),
            kind="missing-option",
        )
    original = load_original(source, reading) if source else None
    starter = starter_of(original.deck) if original else None
    occupied = folder.exists() and (
        not folder.is_dir() or any(path.name[0] != "." for path in folder.iterdir())
    )
    if occupied and (not (starter and folder.is_dir()) or exists(folder / MANIFEST)):
        raise _already_there(folder)
    reading.problems.raise_errors()
    if not starter:
        wishes.refuse("photos", "traits", "children")
    if original is None:
        files = _sample(folder, wishes)
    elif is_manifest(original.deck.source):
        albums = _albums(folder, occupied, original.deck, wishes, reading.problems)
        files = _edition(folder, Start(original, albums, wishes, reading), starter or _added_sets)
    else:
        files = _with_ids(original.deck, wishes, reading)
    reading.problems.raise_errors()
    return _save(folder, files)


def _already_there(path: Path) -> PnpError:
    return PnpError(
        "this already exists, and pnp never writes over your files. Choose a new name.",
        place_of(path),
        kind="already-exists",
    )


def _save(folder: Path, files: Files) -> list[str]:
    there = folder.resolve()
    files = {name: each for name, each in files.items() if each != there / name}
    for name, content in files.items():
        if content is not None and exists(folder / name):
            raise _already_there(folder / name)
    with staged(folder) as staging:
        for name, content in files.items():
            if content is None:
                (folder / name).mkdir(parents=True, exist_ok=True)
            else:
                data = content.read_bytes() if isinstance(content, Path) else content
                staging.write(folder / name, data)
    return list(dict.fromkeys(name.partition("/")[0] for name in files))


def _albums(
    folder: Path, occupied: bool, parent: Deck, wishes: Wishes, problems: Problems
) -> list[Album]:
    """A folder that is not empty becomes a deck only if it is itself a folder of photos."""
    roots = wishes.photos or ([folder] if occupied else [])
    reserved = [each.name for each in parent.sets if each.name not in parent.face_sets]
    reserved += ["cards", "players", *(each.name for each in parent.boards)]
    reserved += [each.name for each in parent.booklets]
    albums = find_albums(roots, folder, _title(folder, wishes), reserved, problems)
    inside = any(root.resolve().is_relative_to(folder.resolve()) for root in roots)
    if occupied and not (albums and inside):
        raise _already_there(folder)
    if roots and not albums:
        message = "there are no photos in this folder. Check its name."
        raise PnpError(message, place_of(roots[0]), kind="no-cards")
    return albums


def toml_string(text: str) -> str:
    quoted = json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)
    return quoted.replace("\x7f", "\\u007f")


def filled(sample: Path, **values: str) -> str:
    """A sample manifest, with each `$name` a TOML string."""
    quoted = {name: toml_string(value) for name, value in values.items()}
    return Template(sample.read_text("utf-8")).substitute(quoted)


def sample_table(path: Path) -> bytes:
    return path.read_text("utf-8-sig").encode("utf-8-sig")


def _title(folder: Path, wishes: Wishes) -> str:
    name = " ".join(folder.resolve().name.replace("-", " ").replace("_", " ").split()) or "deck"
    return (wishes.title or "").strip() or name[0].upper() + name[1:]


def _heading(deck_id: str, title: str, language: str, wishes: Wishes) -> str:
    with blaming(in_option("lang")):
        language = normalise_language(wishes.language or language)
    values = {"title": title, "language": language, "dedication": wishes.dedication or ""}
    return filled(_SAMPLES / "heading.toml", id=deck_id, **values)


def _new_heading(folder: Path, language: str, wishes: Wishes, taken: Iterable[str] = ()) -> str:
    deck_id = slug(folder.resolve().name) or "deck"
    # Two decks with one id would share card codes.
    while deck_id in (*bundled_decks(), *taken):
        deck_id = f"my-{deck_id}"
    return _heading(deck_id, _title(folder, wishes), language, wishes)


def _look(wishes: Wishes) -> tuple[Path, str]:
    """Its sample's folder, and that manifest without the keys that name the deck."""
    known = looks()
    if not (sample := known.get(name := (wishes.look or "").strip().lower())):
        message = f'there is no look "{wishes.look}". {did_you_mean(name, known)}'
        raise PnpError(message, in_option("look"), kind="unknown-look")
    top, opening, sets = (sample / MANIFEST).read_text("utf-8").partition("[[sets]]")
    top = re.sub(r"(?m)^(?:format|id|title|language) *=.*\n", "", top)
    return sample, f"\n{top.lstrip()}{opening}{sets}"


def _sample(folder: Path, wishes: Wishes) -> Files:
    heading = _new_heading(folder, "en", wishes)
    if not wishes.look:
        return {
            MANIFEST: (heading + filled(_SAMPLES / "set.toml", cards="cards.csv")).encode(),
            "cards.csv": sample_table(_SAMPLES / "cards.csv"),
            "pictures/kite.svg": _SAMPLES / "kite.svg",
        }
    sample, sets = _look(wishes)
    files: Files = {MANIFEST: (heading + sets).encode()}
    for path in filter(Path.is_file, sorted(sample.rglob("*"))):
        content = sample_table(path) if path.suffix == ".csv" else path
        files.setdefault(path.relative_to(sample).as_posix(), content)
    return files


def _edition(folder: Path, start: Start, starter: Starter) -> Files:
    start.wishes.refuse("look")
    deck, taken = start.original.deck, [each.id for each in start.original.origins]
    extends = next((name for name, path in bundled_decks().items() if path == deck.source), None)
    manifest = _new_heading(folder, deck.language, start.wishes, taken)
    manifest += filled(_SAMPLES / "extends.toml", extends=extends or _path_to(deck.source, folder))
    rest, files = starter(start)
    return {MANIFEST: (manifest + rest).encode(), **files}


def _added_sets(start: Start) -> tuple[str, Files]:
    manifest, files = "", Files()
    for number, card_set in enumerate(start.original.deck.sets, 1):
        table = f"{slug(card_set.name) or number}.csv"
        manifest += filled(_SAMPLES / "added-set.toml", name=card_set.name, cards=table)
        columns = dict.fromkeys(name for card in card_set.cards for name in card.fields)
        files[table] = csv_bytes([("id", *(columns or ["text"]), "count")])
    return manifest, files


def _path_to(source: Path, folder: Path) -> str:
    # On Windows no relative path leads to another drive.
    with suppress(ValueError):
        source = Path(os.path.relpath(source, folder.resolve()))
    return source.as_posix()


def _with_ids(deck: Deck, wishes: Wishes, reading: Reading) -> Files:
    """The deck's id and the cards' ids stay as they were, and so do the codes already printed."""
    source, quiet = deck.source, replace(reading, problems=Problems())
    typed: dict[str, str] = {}
    locales = locale_files(locale_folders(source))
    if source.is_dir():
        blank = dict.fromkeys(("id", "title", "text", "image", *FRAMING_COLUMNS, "count"), "")
        rows = [blank | row.cells for row in picture_rows(source, quiet)]
    else:
        read = list(table_rows(source, quiet, template="basic"))
        # Translations are of whole lines.
        rows = [
            {"id": row.cells["id"], **parts.of(row.cells["text"])}
            if (parts := row.roles.parts) and not locales
            else {"id": "", **row.cells}
            for row in read
        ]
        typed = {
            column_name(each): each for row in read[:1] for each in row.roles.headings.values()
        }
    # In a CSV file, a spreadsheet would turn the text 007 into a number.
    table = "cards.xlsx" if source.suffix.lower() in SPREADSHEETS else "cards.csv"
    heading = _heading(deck.id, wishes.title or deck.title, deck.language, wishes)
    files: Files = {MANIFEST: (heading + _only_set(table, wishes)).encode(), table: b""}
    cells = grid([with_picture(row, deck.folders[0], files) for row in rows])
    # The cards' labels are the headings as they were typed.
    cells[0] = [name if name in COLUMNS else typed.get(name, name) for name in cells[0]]
    files[table] = (
        csv_bytes(cells) if table == "cards.csv" else workbook_bytes(cells, [30] * len(cells[0]))
    )
    for paths in locales.values():
        files.update({f"locales/{path.name}": path for path in paths})
    return files


def _only_set(table: str, wishes: Wishes) -> str:
    section = filled(_SAMPLES / "set.toml", cards=table)
    if wishes.look:
        first_set = _look(wishes)[1].split("[[sets]]")[1]
        keys = "template|back|size|landscape|shape|markup"
        for key, value in re.findall(rf'(?m)^({keys}) = (".*?"|\w+)', first_set):
            section, found = re.subn(rf"(?m)^{key} = \S+", f"{key} = {value}", section)
            section += "" if found else f"{key} = {value}\n"
    return section


def with_picture(cells: Mapping[str, str], folder: Path, files: Files) -> Mapping[str, str]:
    """The row, with its picture among the `files` to copy, so that the new deck stands alone."""
    picture = path_from(folder, cells.get("image", ""))
    if not os.path.isfile(picture):  # noqa: PTH113 - Path's raises for a very long name
        return cells
    name, number = f"pictures/{picture.name}", 1
    while files.setdefault(name, picture) != picture:
        number += 1
        name = f"pictures/{number}/{picture.name}"
    return {**cells, "image": name}


def grid(rows: Sequence[Mapping[str, str]]) -> list[list[str]]:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return [columns, *([row.get(name, "") for name in columns] for row in rows)]
