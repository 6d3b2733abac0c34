"""A layer's keys as data, for the reader, the manual's test and the studio's forms."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin

from msgspec import NODEFAULT, Meta, Struct, structs

Kind = Literal[
    "length", "corners", "pair", "points", "colour", "paint", "condition", "number", "whole",
    "switch", "choice", "text", "picture", "icon", "font", "layers",
]  # fmt: skip
"""`corners` is a length or a list of four. `pair` is two lengths in one text. `points` is a list
of pairs, or one of the key's choices. `paint` is a colour or a gradient."""


@dataclass(frozen=True, slots=True)
class Key:
    name: str
    kind: Kind
    help: str
    default: object = None
    required: bool = False
    choices: tuple[str, ...] = ()
    """All that a choice may be. For any other kind, the usual values."""
    least: float | None = None
    most: float | None = None
    parse: Callable[[str], object] | None = None
    """Checks written text, where the kind alone does not."""


def about(
    kind: Kind,
    help_line: str,
    *,
    choices: tuple[str, ...] = (),
    least: float | None = None,
    most: float | None = None,
    parse: Callable[[str], object] | None = None,
) -> Meta:
    """Describes a key where it is declared: `gap: Annotated[Length, about("length", "...")]`."""
    facts = {"kind": kind, "choices": choices, "least": least, "most": most, "parse": parse}
    return Meta(description=help_line, extra=facts)


def _key(field: structs.FieldInfo) -> Key:
    bare, meta = get_args(field.type)
    facts: dict[str, Any] = dict(meta.extra)
    if get_origin(bare) is Literal and not facts["choices"]:
        facts["choices"] = get_args(bare)
    default = None if field.default is NODEFAULT else field.default
    return Key(field.name, help=meta.description, default=default, required=field.required, **facts)


@cache
def keys_of(kind: type[Struct]) -> dict[str, Key]:
    """By name, those of every layer first."""
    described = [each for each in structs.fields(kind) if hasattr(each.type, "__metadata__")]
    return {field.name: _key(field) for field in described}
