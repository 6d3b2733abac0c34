"""Finding a template, applying what it extends, and checking it before any card is drawn."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems, did_you_mean
from pnp.base.files import place_of
from pnp.base.folders import bundled
from pnp.base.lengths import CARD_SIZES, Size, parse_size
from pnp.deck.documents import convert, read_toml
from pnp.render.conditions import Condition
from pnp.render.entries import Entry, laid_over, read_entries
from pnp.render.layer import Layer
from pnp.render.layer_checks import read_layers
from pnp.render.layers.group import Group
from pnp.render.notation import field_name
from pnp.render.values import Value, check_chains, read_values

FORMAT = 1
BOARD_SIZE = Size(196, 267)
"""Fits inside the margins of both A4 and Letter."""


class TemplateFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int = 1
    extends: str | None = None
    mirror: bool | None = None
    size: str | None = None
    grow: bool | None = None
    values: dict[str, Any] = field(default_factory=dict)
    layers: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, slots=True, eq=False)
class Template:
    place: Place
    layers: tuple[Layer, ...]
    values: Mapping[str, Value]
    mirror: bool
    size: Size
    """A board's size. A card takes its set's."""
    grow: bool
    readings: Mapping[str, Condition]
    """What the conditions with "and" or "or" mean, once the table is known."""
    carries_on: str
    shares_size: bool


def _shelves(folders: Sequence[Path]) -> list[Path]:
    return [*(folder / "templates" for folder in folders), bundled("templates")]


def _shelved(folders: Sequence[Path]) -> list[Path]:
    return [path for shelf in _shelves(folders) for path in sorted(shelf.glob("*.toml"))]


def _find(name: str, folders: Sequence[Path], skip: Sequence[Path]) -> Path:
    """A deck's own template wins over a bundled one, and may extend the one that it hides."""
    if name.lower().endswith(".toml"):
        beside = [each.parent for each in skip[-1:]]
        # The current folder comes last, for a path typed after --template.
        paths = [folder / name for folder in (*beside, *folders, *_shelves(folders), Path.cwd())]
    else:
        paths = [shelf / f"{name}.toml" for shelf in _shelves(folders)]
    found = [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 - Path's can raise
    # A cell says "Magic Item" for magic-item.toml.
    found = found or [
        path for path in _shelved(folders) if field_name(path.stem) == field_name(name)
    ]
    for path in found:
        if path not in skip:
            return path
    if found:
        raise PnpError(
            f'the template "{name}" extends itself. Remove one "extends".', kind="extends-itself"
        )
    names = sorted({path.stem for path in _shelved(folders)})
    raise PnpError(
        f'there is no template "{name}". {did_you_mean(name, names)} '
        "A template of your own goes in the deck's templates folder.",
        kind="missing-template",
    )


def _chain(
    name: str, folders: Sequence[Path], place: Place, problems: Problems
) -> list[tuple[Path, TemplateFile]]:
    paths: list[Path] = []
    files: list[tuple[Path, TemplateFile]] = []
    wanted: str | None = name
    while wanted is not None:
        if len(paths) > limits.EXTENDS_DEPTH:
            raise PnpError(
                f'"extends" may go {limits.EXTENDS_DEPTH} deep at most.', place, kind="over-limit"
            )
        try:
            paths.append(_find(wanted, folders, paths))
        except PnpError as error:
            raise PnpError.of(error.problems, place) from None
        place, faults = place_of(paths[-1]), Problems()
        data = read_toml(paths[-1], "template")
        if isinstance(version := data.get("format"), int) and version > FORMAT:
            raise PnpError(
                f"this template has format {version}. Update pnp to use it.",
                place,
                kind="newer-format",
            )
        file = convert(data, TemplateFile, place, faults)
        if file is None:
            raise PnpError.of(faults.errors)
        problems.add(*faults.errors)
        files.insert(0, (paths[-1], file))
        wanted = file.extends
    return files


def files_of(name: str, folders: Sequence[Path], named_at: Place) -> list[Path]:
    """The template's file and those that it extends, the most basic first."""
    return [path for path, _ in _chain(name, folders, named_at, Problems())]


def load_template(
    name: str, folders: Sequence[Path], named_at: Place, problems: Problems
) -> Template:
    """Faulty layers are noted and left out, so that the rest can still be tried on the cards."""
    entries: list[Entry] = []
    values: dict[str, Value] = {}
    mirror, grow, size = True, False, BOARD_SIZE
    fatal = Problems()
    for path, file in _chain(name, folders, named_at, problems):
        place = place_of(path)
        entries = laid_over(entries, read_entries(file.layers, place, problems), problems)
        values |= read_values(file.values, place, fatal)
        mirror = mirror if file.mirror is None else file.mirror
        grow = grow if file.grow is None else file.grow
        with problems.gathering(place.at("size")):
            size = parse_size(file.size, CARD_SIZES) if file.size else size
    check_chains(values, place, fatal)
    read = read_layers(entries, problems)
    fatal.raise_errors()
    whole = Group(layers=read)
    flowing = whole.carries_on(), whole.shares_size()
    return Template(place, tuple(read), values, mirror, size, grow, {}, *flowing)
