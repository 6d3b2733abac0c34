"""A deck's own files: where it is, what its manifest says, and its texts."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems, did_you_mean
from pnp.base.files import place_of
from pnp.base.folders import bundled
from pnp.base.shapes import Shape
from pnp.deck.documents import convert, read_toml
from pnp.deck.file_kinds import unread

FORMAT = 1
MANIFEST = "deck.toml"
DEFAULT_FACE_SETS = ("male", "female", "animal")

Name = Annotated[str, Meta(min_length=1)]
Records = Sequence[Mapping[str, object]]
Players = Annotated[int, Meta(ge=1, le=limits.PLAYERS)]


class SetEntry(Struct, frozen=True):
    """None stands for a key left out, which an inherited set of the same name supplies."""

    name: Name
    cards: Name | None = None
    sheet: Name | None = None
    mode: Literal["add", "replace", "drop"] = "replace"
    template: Name | None = None
    back: Name | None = None
    size: Name | None = None
    landscape: bool | None = None
    translate: tuple[str, ...] | None = None
    per_player: bool | None = None
    defaults: dict[str, str | int | float] = {}
    shape: Shape | None = None
    markup: bool | None = None
    columns: dict[str, Name | tuple[Name, ...]] = {}
    names: bool | None = None
    title: Name | None = None
    edition: Name | None = None


class BoardEntry(Struct, frozen=True):
    name: Name
    template: Name
    per_player: bool = False


class BookletEntry(Struct, frozen=True):
    name: Name
    chapters: tuple[str, ...]


class Manifest(Struct, frozen=True):
    format: Literal[1] = 1
    id: Name | None = None
    title: Name | None = None
    language: Name | None = None
    game: Name | None = None
    extends: Name | None = None
    players: Players | None = None
    texts: Name | None = None
    face_sets: tuple[Name, ...] | None = None
    icons: dict[str, Name] = {}
    dedication: Annotated[str, Meta(max_length=limits.CELL_CHARACTERS)] | None = None
    box_picture: str | None = None
    sets: tuple[SetEntry, ...] = ()
    boards: tuple[BoardEntry, ...] = ()
    booklets: tuple[BookletEntry, ...] = ()
    editions: dict[str, dict[str, Annotated[int, Meta(ge=0)] | tuple[str, ...]]] = {}


@dataclass(frozen=True, slots=True)
class Choices:
    """What one run says in place of the keys of the deck's own sets."""

    columns: Mapping[str, str] | None = None
    markup: bool = False
    sheet: str | None = None
    template: str | None = None
    records: Records | None = None
    """A bare table's rows, where there is no file."""

    def applied(self, manifest: Manifest) -> Manifest:
        sets = (
            structs.replace(
                entry,
                columns={**entry.columns, **(self.columns or {})},
                sheet=entry.sheet or self.sheet,
                template=self.template or entry.template,
            )
            for entry in manifest.sets
        )
        return structs.replace(manifest, sets=tuple(sets))


def bundled_decks() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(bundled("decks").glob(f"*/{MANIFEST}"))}


def is_manifest(source: Path) -> bool:
    # Notepad adds .txt unless it is told not to.
    return source.name.lower().endswith((".toml", ".toml.txt")) and not source.is_dir()


def path_from(folder: Path, name: str) -> Path:
    """A path written in a manifest, perhaps on Windows."""
    return folder / os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111 - Path's raises


def missing(path: Path, kind: str) -> str:
    """The sentence for a file that is not there, with the nearest that is."""
    try:
        beside = sorted(each.name for each in path.parent.iterdir() if each.name[0] != ".")
    except (OSError, ValueError):
        beside = []
    hint = did_you_mean(path.name, beside)
    hint = hint if hint.startswith("Did") else "Check its name."
    return f'there is no {kind} "{place_of(path)}". {hint}'


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, false for a name that is too long to be one."""
    return os.path.exists(path)  # noqa: PTH110


def find_deck(name: str, folder: Path) -> Path:
    """The manifest, bare table or folder of pictures that `name` means, seen from `folder`."""
    decks = bundled_decks()
    if name in decks:
        return decks[name]
    path = path_from(folder, name)
    if not name or not exists(path):
        hint = did_you_mean(name, decks)
        if hint.startswith("Did"):
            raise PnpError(f'there is no deck "{name}". {hint}', kind="missing-deck")
        raise PnpError(
            f"{missing(path, 'deck')} A deck is {', '.join(decks)}, a deck folder, a table or a "
            "folder of pictures.",
            kind="missing-deck",
        )
    path = path.resolve()
    manifests = (path / MANIFEST, path / f"{MANIFEST}.txt")
    return next((each for each in manifests if exists(each)), path)


def name_of(source: Path) -> str:
    """What to type for this deck on a command line."""
    decks = bundled_decks()
    if source in decks.values():
        return source.parent.name
    name = place_of(source.parent if source.name == MANIFEST else source).file
    if name in decks:
        return f"./{name}"
    return f'"{name}"' if re.search(r"[^\w./-]", name) else name


def _is_list_of_cards(data: Mapping[str, Any]) -> bool:
    """Whether it has tables of its own in place of sets, which no misspelt key explains."""
    own = [value for key, value in data.items() if key not in Manifest.__struct_fields__]
    if len(own) == 1 and isinstance(own[0], dict):
        own = list(own[0].values())
    items = (item for value in own for item in (value if isinstance(value, list) else [value]))
    cards = [item for item in items if isinstance(item, dict) and "cards" not in item]
    return len(cards) > 1 and not data.keys() & {"sets", "extends", "boards", "booklets"}


def read_manifest(path: Path, problems: Problems) -> Manifest:
    data = read_toml(path, "manifest")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise PnpError(
            f"this deck is in format {data['format']}, and this pnp reads format {FORMAT}. "
            "Install a newer pnp.",
            place_of(path),
            kind="newer-format",
        )
    if _is_list_of_cards(data):
        raise unread("a list of cards in TOML", place_of(path))
    manifest = convert(data, Manifest, place_of(path), problems)
    if manifest is None:
        raise PnpError.of(problems.errors)
    return manifest


@dataclass(frozen=True, slots=True)
class Texts:
    by_key: Mapping[str, str]
    notes: Mapping[str, str]


def read_texts(path: Path, problems: Problems) -> Texts:
    data = read_toml(path, "file of texts")
    notes = {"notes": data.pop("notes", {})}
    place = place_of(path)
    return Texts(
        dict(_dotted(data, place, problems)),
        {key.removeprefix("notes."): note for key, note in _dotted(notes, place, problems)},
    )


def _dotted(table: dict[str, Any], place: Place, problems: Problems) -> Iterator[tuple[str, str]]:
    waiting = list(reversed(table.items()))
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict):
            waiting += [(f"{key}.{name}", each) for name, each in reversed(value.items())]
        elif not isinstance(value, str):
            problems.error("this must be text in quotes.", place.at(key), kind="bad-value")
        elif len(value) > limits.CELL_CHARACTERS:
            problems.error(
                f"this is over the limit of {limits.CELL_CHARACTERS:,} characters. "
                "Split it between two keys.",
                place.at(key),
                kind="over-limit",
            )
        else:
            yield key, value.strip()
