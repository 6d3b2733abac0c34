"""The files of a new deck: a small sample, an edition of another deck, or a table given ids."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from string import Template

from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of, staged
from pnp.deck.cards import slug, table_rows
from pnp.deck.decoding import Reading
from pnp.deck.game_checks import FACE_SETS
from pnp.deck.load import load_original
from pnp.deck.locales import locale_files, locale_folders
from pnp.deck.manifests import MANIFEST, bundled_decks, is_manifest, path_from
from pnp.deck.model import Deck
from pnp.deck.originals import Original
from pnp.deck.picture_folders import picture_rows
from pnp.deck.tables import SPREADSHEETS, csv_bytes
from pnp.deck.workbooks import workbook_bytes

_SAMPLES = Path(__file__).with_name("samples")

Files = dict[str, bytes | Path | None]
"""By name in the new folder: the contents, a file to copy, or None for an empty folder."""


def start_deck(folder: Path, source: str | None, reading: Reading) -> list[str]:
    """Write a deck into a new or empty folder, and give the names of what is in it."""
    if folder.exists() and (
        not folder.is_dir() or any(path.name[0] != "." for path in folder.iterdir())
    ):
        raise PnpError(
            "this already exists, and pnp never writes over your files. Choose a new name.",
            place_of(folder),
        )
    original = load_original(source, reading) if source else None
    reading.problems.raise_errors()
    if original is None:
        files = _sample(folder)
    elif is_manifest(original.deck.source):
        files = _edition(folder, original)
    else:
        files = _with_ids(original.deck, reading)
    with staged(folder) as staging:
        for name, content in files.items():
            if content is None:
                (folder / name).mkdir(parents=True, exist_ok=True)
            else:
                data = content.read_bytes() if isinstance(content, Path) else content
                staging.write(folder / name, data)
    return list(dict.fromkeys(name.partition("/")[0] for name in files))


def _toml_string(text: str) -> str:
    return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)


def _filled(sample: str, **values: str) -> bytes:
    """A sample manifest, with each `$name` a TOML string."""
    quoted = {name: _toml_string(value) for name, value in values.items()}
    return Template((_SAMPLES / sample).read_text("utf-8")).substitute(quoted).encode()


def _heading(folder: Path, language: str, taken: Iterable[str] = ()) -> bytes:
    name = folder.resolve().name
    deck_id = slug(name) or "deck"
    # Two decks with one id would share card codes.
    while deck_id in (*bundled_decks(), *taken):
        deck_id = f"my-{deck_id}"
    title = " ".join(name.replace("-", " ").replace("_", " ").split()) or deck_id
    return _filled(
        "heading.toml", id=deck_id, title=title[0].upper() + title[1:], language=language
    )


def _sample_table(name: str) -> bytes:
    return (_SAMPLES / name).read_text("utf-8").encode("utf-8-sig")


def _sample(folder: Path) -> Files:
    return {
        MANIFEST: _heading(folder, "en") + _filled("set.toml", cards="cards.csv"),
        "cards.csv": _sample_table("cards.csv"),
        "pictures/kite.svg": _SAMPLES / "kite.svg",
    }


def _edition(folder: Path, original: Original) -> Files:
    deck = original.deck
    extends = next((name for name, path in bundled_decks().items() if path == deck.source), None)
    manifest = _heading(folder, deck.language, [each.id for each in original.origins])
    manifest += _filled("extends.toml", extends=extends or _path_to(deck.source, folder))
    prefix = "my" if len(original.origins) == 1 else f"my{len(original.origins)}"
    if deck.game == "faces":
        return {
            MANIFEST: manifest + _filled("faces.toml"),
            "impressions.csv": _sample_table("impressions.csv").replace(
                b"my-", f"{prefix}-".encode()
            ),
            **{f"photos/{name}": None for name in FACE_SETS},
        }
    if deck.game == "face-crime":
        files: Files = {
            MANIFEST: manifest + _filled("face-crime.toml"),
            "texts.toml": _story(deck),
        }
        for name in ("suspects", "evidence"):
            rows = [
                {"id": card.id, **_with_picture(card.fields, card.folder, files)}
                for card in deck.cards_of(name)
            ]
            files[f"{name}.csv"] = csv_bytes(_grid(rows))
        return files
    files = {}
    for number, card_set in enumerate(deck.sets, 1):
        table = f"{slug(card_set.name) or number}.csv"
        manifest += _filled("added-set.toml", name=card_set.name, cards=table)
        columns = dict.fromkeys(name for card in card_set.cards for name in card.fields)
        files[table] = csv_bytes([("id", *(columns or ["text"]), "count")])
    return {MANIFEST: manifest, **files}


def _story(deck: Deck) -> bytes:
    """The parts of the rules that belong to the cast: the story, and all that names a suspect."""
    names = [card.fields["title"] for card in deck.cards_of("suspects") if card.fields.get("title")]
    lines = ["# These parts of the printed rules are about the cast. Rewrite them for yours."]
    for key, wording in deck.texts.items():
        if key.endswith(".story") or any(name in wording.text for name in names):
            text = "\n".join(_toml_string(line)[1:-1] for line in wording.text.split("\n"))
            lines.append(f'\n{_toml_string(key)} = """\n{text}\n"""')
    return "\n".join((*lines, "")).encode()


def _path_to(source: Path, folder: Path) -> str:
    # On Windows no relative path leads to another drive.
    with suppress(ValueError):
        source = Path(os.path.relpath(source, folder.resolve()))
    return source.as_posix()


def _with_ids(deck: Deck, reading: Reading) -> Files:
    """The deck's id and the cards' ids stay as they were, and so do the codes already printed."""
    source = deck.source
    if source.is_dir():
        found = picture_rows(source, Reading(Problems()))
        rows = [{"id": "", "title": "", "text": "", **row.cells, "count": ""} for row in found]
    else:
        rows = [{"id": "", **row.cells} for row in table_rows(source, reading)]
    # In a CSV file, a spreadsheet would turn the text 007 into a number.
    table = "cards.xlsx" if source.suffix.lower() in SPREADSHEETS else "cards.csv"
    heading = _filled("heading.toml", id=deck.id, title=deck.title, language=deck.language)
    files: Files = {MANIFEST: heading + _filled("set.toml", cards=table), table: b""}
    grid = _grid([_with_picture(row, deck.folders[0], files) for row in rows])
    files[table] = (
        csv_bytes(grid) if table == "cards.csv" else workbook_bytes(grid, [30] * len(grid[0]))
    )
    for paths in locale_files(locale_folders(source)).values():
        files.update({f"locales/{path.name}": path for path in paths})
    return files


def _with_picture(cells: Mapping[str, str], folder: Path, files: Files) -> Mapping[str, str]:
    """The row, with its picture among the `files` to copy, so that the new deck stands alone."""
    picture = path_from(folder, cells.get("image", ""))
    if not os.path.isfile(picture):  # noqa: PTH113 - Path's raises for a very long name
        return cells
    name, number = f"pictures/{picture.name}", 1
    while files.setdefault(name, picture) != picture:
        number += 1
        name = f"pictures/{number}/{picture.name}"
    return {**cells, "image": name}


def _grid(rows: Sequence[Mapping[str, str]]) -> list[list[str]]:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return [columns, *([row.get(name, "") for name in columns] for row in rows)]
