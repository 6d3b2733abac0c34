"""The options of loading, checking and building: the command line's flags, as keywords."""

from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict, TypeVar, cast

from pnp.base.errors import (
    CONTRADICTION,
    Advice,
    Option,
    PnpError,
    blaming,
    did_you_mean,
    in_option,
)
from pnp.base.lengths import parse_length
from pnp.sheets.setup import Backs, Marks

T = TypeVar("T", bound=str)
Length = str | float
"""With its unit, like "3mm", or a number of millimetres."""
InkName = Literal["full", "low", "grey", "gray"]


class DeckOptions(TypedDict, total=False):
    """How a deck is read."""

    lang: str | None
    translations: str | PathLike[str] | None
    only_translated: bool
    each_side: bool
    encoding: str | None
    sheet: str | None
    columns: str | Mapping[str, str] | None
    markup: bool
    template: str | None
    size: str | None


class CheckOptions(DeckOptions, total=False):
    players: int | None


class PartOptions(CheckOptions, total=False):
    """Which part of a deck is wanted, and how its cards look."""

    edition: str | None
    only: str | Sequence[str] | None
    track: int | None
    ink: InkName
    qr_base: str | None
    no_qr: bool


class BuildOptions(PartOptions, total=False):
    out: str | PathLike[str]
    paper: str | None
    backs: Backs
    split: bool
    reverse_backs: bool
    printer: str | None
    back_offset: str | None
    bleed: Length | None
    bleed_outside: Length | None
    margin: Length | Sequence[Length] | None
    skip: int | None
    copies: int | None
    marks: Marks | None
    changed: bool
    box: bool
    thickness: Length | None
    strict: bool


def check_names(options: Mapping[str, object], known: Collection[str]) -> None:
    """A keyword that does not exist is a slip in a program, not in its input."""
    for name in options:
        if name not in known:
            raise TypeError(f'"{name}" is not an option here. {did_you_mean(name, known)}')


def deck_options(options: DeckOptions) -> DeckOptions:
    """Those of any options that say how a deck is read."""
    known = DeckOptions.__annotations__
    return cast(DeckOptions, {k: v for k, v in options.items() if k in known and v})


def read_choice(option: str, value: T, choices: Collection[str]) -> T:
    if value not in choices:
        hint = did_you_mean(str(value), choices)
        raise PnpError(f'"{value}" is not a choice. {hint}', in_option(option), kind="bad-option")
    return value


def read_length(option: str, value: Length, least: float, most: float) -> float:
    with blaming(in_option(option)):
        length = parse_length(str(value))
        if not least <= length <= most:
            raise PnpError(
                f"{length:g} mm is out of range. Give {least:g} to {most:g} mm.", kind="bad-option"
            )
    return length


def contradiction(first: str, second: str, why: str) -> PnpError:
    return PnpError(Advice(Option(first), " and ", Option(second), f" {why}"), kind=CONTRADICTION)
