"""The values that `load` and `build` give to a script. Their fields are promised to last."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pnp.base.errors import Advice, Problem

if TYPE_CHECKING:
    from pnp.deck import model
    from pnp.library.options import DeckOptions
    from pnp.library.reading import Source


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    set: str
    code: str
    count: int
    fields: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Deck:
    """Made by `pnp.load`."""

    id: str
    title: str
    language: str
    cards: Sequence[Card] = field(repr=False)
    warnings: Sequence[Problem] = field(repr=False)
    _notes: Sequence[Advice] = field(repr=False, compare=False)
    _read: "model.Deck" = field(repr=False, compare=False)
    _source: "Source" = field(repr=False, compare=False)
    _options: "DeckOptions" = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class File:
    path: Path
    role: str
    pages: int
    sheets: int


@dataclass(frozen=True, slots=True)
class Placement:
    """Where one side of one copy of a card lies, in millimetres from its page's top left."""

    id: str
    copy: int
    set: str
    code: str
    side: Literal["front", "back"]
    file: Path
    page: int
    x: float
    y: float
    width: float
    height: float
    rotation: float
    shape: Literal["rect", "round", "hex"]
    box: int | None
    """Which box it belongs in, when several are printed."""


@dataclass(frozen=True, slots=True)
class Report:
    files: Sequence[File]
    placements: Sequence[Placement] = field(repr=False)
    warnings: Sequence[Problem]
    notes: Sequence[str]
    """What is worth knowing and is no fault, such as how the columns were guessed."""
