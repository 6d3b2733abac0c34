"""Finding a template, applying what it extends, and checking it before any card is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import structs

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems, did_you_mean
from pnp.base.files import place_of
from pnp.base.folders import bundled
from pnp.base.lengths import CARD_SIZES, Size, parse_size
from pnp.deck.documents import convert, read_toml
from pnp.render import layers, notation
from pnp.render.layers import Group, Layer, TemplateFile
from pnp.render.values import Value, read_values

FORMAT = 1
BOARD_SIZE = Size(196, 267)
"""Fits inside the margins of both A4 and Letter."""
_DEEPEST_GROUP = 8


@dataclass(frozen=True, slots=True, eq=False)
class Template:
    place: Place
    layers: tuple[Layer, ...]
    values: Mapping[str, Value]
    mirror: bool
    size: Size
    """A board's size. A card takes its set's."""
    grow: bool


def _shelves(folders: Sequence[Path]) -> list[Path]:
    return [*(folder / "templates" for folder in folders), bundled("templates")]


def _find(name: str, folders: Sequence[Path], skip: Sequence[Path]) -> Path:
    """A deck's own template wins over a bundled one, and may extend the one that it hides."""
    if name.lower().endswith(".toml"):
        beside = [each.parent for each in skip[-1:]]
        paths = [folder / name for folder in (*beside, *folders, *_shelves(folders))]
    else:
        paths = [shelf / f"{name}.toml" for shelf in _shelves(folders)]
    found = [path for path in paths if len(name) < 200 and "\0" not in name and path.is_file()]
    for path in found:
        if path not in skip:
            return path
    if found:
        raise PnpError(f'the template "{name}" extends itself. Remove one "extends".')
    names = sorted({path.stem for shelf in _shelves(folders) for path in shelf.glob("*.toml")})
    raise PnpError(
        f'there is no template "{name}". {did_you_mean(name, names)} '
        "A template of your own goes in the deck's templates folder."
    )


def _chain(name: str, folders: Sequence[Path], place: Place) -> list[tuple[Place, TemplateFile]]:
    """The template's file and those that it extends, the most basic first."""
    paths: list[Path] = []
    files: list[tuple[Place, TemplateFile]] = []
    wanted: str | None = name
    while wanted is not None:
        if len(paths) > limits.EXTENDS_DEPTH:
            raise PnpError(f'"extends" may go {limits.EXTENDS_DEPTH} deep at most.', place)
        try:
            paths.append(_find(wanted, folders, paths))
        except PnpError as error:
            raise PnpError(error.messages, place) from None
        place, problems = place_of(paths[-1]), Problems()
        data = read_toml(paths[-1], "template")
        if isinstance(version := data.get("format"), int) and version > FORMAT:
            raise PnpError(f"this template has format {version}. Update pnp to use it.", place)
        file = convert(data, TemplateFile, place, problems)
        problems.raise_errors()
        assert file is not None
        files.insert(0, (place, file))
        wanted = file.extends
    return files


def _named(entries: list[Any], name: str) -> Iterator[tuple[list[Any], int]]:
    for index, entry in enumerate(entries):
        if isinstance(entry, dict):
            if entry.get("name") == name:
                yield entries, index
            elif isinstance(entry.get("layers"), list):
                yield from _named(entry["layers"], name)


def _names(entries: list[Any]) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry, dict):
            yield from [entry["name"]] if isinstance(entry.get("name"), str) else []
            yield from _names(entry["layers"]) if isinstance(entry.get("layers"), list) else []


def _merge(entries: list[Any], file: TemplateFile, place: Place, problems: Problems) -> None:
    """Lay a file's layers over those it inherits: one that names another changes or removes it."""
    added = []
    for number, entry in enumerate(file.layers, 1):
        name = entry.get("name")
        here = place.at(f'layer "{name}"' if name else f"layer {number}")
        targets = list(_named(entries, name)) if name else []
        for owner, index in reversed(targets):
            if entry.get("remove") is True:
                del owner[index]
            else:
                owner[index] = {**owner[index], **entry, "@": here}
        if name and not targets and "type" not in entry and entries:
            hint = did_you_mean(str(name), _names(entries))
            problems.error(f'the template it extends has no layer "{name}". {hint}', here)
        elif not targets:
            added.append({**entry, "@": here})
    entries += added


def _check_notation(layer: Layer, place: Place, problems: Problems) -> None:
    for key, value in structs.asdict(layer).items():
        with problems.gathering(place.at(key)):
            if key in layers.CONDITION_KEYS:
                for condition in conditions(value):
                    notation.pieces(condition.other)
            elif isinstance(value, float) and key in (*layers.LENGTH_KEYS, "rotate"):
                notation.checked_length(value)
            elif key in ("first", "columns", "rows", "over") and isinstance(value, int):
                if not 1 <= value <= 1000:
                    raise PnpError(f"{value} is out of range. Write a number from 1 to 1000.")
            elif key == "weight" and not 100 <= value <= 900:
                raise PnpError("a weight runs from 100 (thin) to 900 (black); 700 is bold.")
            elif key == "leading" and not 0.5 <= value <= 5:
                raise PnpError("leading runs from 0.5 to 5 times the size; 1.2 is usual.")
            elif not isinstance(value, str) or key == "name" or notation.placeholders(value):
                continue
            elif key in layers.LENGTH_KEYS:
                notation.parse_measure(value)
            elif key in layers.COLOUR_KEYS:
                notation.parse_paint(value)


def _read_layers(entries: list[Any], outer: Place, depth: int, problems: Problems) -> list[Layer]:
    read: list[Layer] = []
    for number, entry in enumerate(entries, 1):
        place = outer.at(f"layer {number}")
        if not isinstance(entry, dict) or depth > _DEEPEST_GROUP:
            problems.error(f"a layer must be a table, {_DEEPEST_GROUP} groups deep at most.", place)
            continue
        keys = {"colour" if key == "color" else key: value for key, value in entry.items()}
        place = keys.pop("@") if isinstance(keys.get("@"), Place) else place
        kind = str(keys.pop("type", "")).lower()
        if kind not in layers.LAYER_TYPES:
            fault = f'there is no type of layer "{kind}"' if kind else 'the layer needs a "type"'
            problems.error(f"{fault}. {did_you_mean(kind, layers.LAYER_TYPES)}", place)
        elif layer := convert(keys, layers.LAYER_TYPES[kind], place, problems):
            _check_notation(layer, place, problems)
            if isinstance(layer, Group):
                inner = _read_layers(layer.layers, place, depth + 1, problems)
                layer = structs.replace(layer, layers=inner)
            read.append(layer)
    return read


def conditions(written: layers.Conditions) -> list[notation.Condition]:
    texts = [written] if isinstance(written, str) else written
    return [notation.parse_condition(text) for text in texts]


def load_template(name: str, folders: Sequence[Path], named_at: Place) -> Template:
    problems = Problems()
    entries: list[Any] = []
    written: dict[str, Any] = {}
    mirror, grow, size = True, False, BOARD_SIZE
    for place, file in _chain(name, folders, named_at):
        _merge(entries, file, place, problems)
        written |= {key.lower(): value for key, value in file.values.items()}
        mirror = mirror if file.mirror is None else file.mirror
        grow = grow if file.grow is None else file.grow
        with problems.gathering(place.at("size")):
            size = parse_size(file.size, CARD_SIZES) if file.size else size
    values = read_values(written, place, problems)
    read = _read_layers(entries, place, 1, problems)
    problems.raise_errors()
    return Template(place, tuple(read), values, mirror, size, grow)
