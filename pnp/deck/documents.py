"""TOML files written by hand: read forgivingly, and checked against a schema in plain words."""

import re
import tomllib
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems, did_you_mean
from pnp.base.files import place_of, read_limited
from pnp.deck.decoding import Reading, decode

T = TypeVar("T")

_LANGUAGE_LINE = re.compile(rb"""^language\s*=\s*["']([A-Za-z-]+)""", re.MULTILINE)
# "photos\new" is valid TOML, and names a folder with a line break in it.
_PATH_LINE = re.compile(
    r'^[ \t]*(?:cards|extends|texts|template|back)[ \t]*=[ \t]*"[^"\\\n]*\\[^\\]', re.MULTILINE
)
_BACKSLASH = "a backslash has a special meaning between double quotes. In a path, write / instead."
_KINDS = {
    str: "text in quotes",
    bool: "true or false, without quotes",
    int: "a whole number, without quotes",
    float: "a number, without quotes",
}


def read_toml(path: Path, kind: str) -> dict[str, Any]:
    """The contents of a `kind` of file, such as "manifest" or "template"."""
    place = place_of(path)
    data = read_limited(path, limits.TOML_BYTES, kind)
    language = _LANGUAGE_LINE.search(data)
    text = decode(data, place, Reading(Problems(), language[1].decode() if language else "en"))
    if path_line := _PATH_LINE.search(text):
        number = text.count("\n", 0, path_line.start()) + 1
        raise PnpError(_BACKSLASH, place.at_line(number), kind="bad-toml")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text, place) from None
    except (RecursionError, ValueError):
        raise PnpError(
            "a value is too long or nested too deeply. Simplify it.", place, kind="bad-toml"
        ) from None


def _syntax_error(complaint: str, text: str, place: Place) -> PnpError:
    lines = text.rstrip("\n").split("\n")
    position = re.search(r"\(at line (\d+)", complaint)
    number = min(int(position[1]), len(lines)) if position else len(lines)
    line = lines[number - 1].strip()
    key, equals, value = (part.strip() for part in line.partition("="))
    if text.startswith("{\\rtf"):
        advice = "this was saved as rich text. Save it as plain text."
    elif re.search("overwrite|twice|Duplicate|immutable", complaint):
        advice = "this is given twice. Remove one, or start another set or layer with [[...]]."
    elif re.search("[“”„‘’«»]", line) and not re.match(r'"[^"]*"', value):
        advice = 'these are curly quotes. Retype them as straight ones: "like this".'
    elif "\\" in line:
        advice = _BACKSLASH
    elif "\u00a0" in line:
        advice = "this has a non-breaking space. Retype its spaces."
    elif line.count('"') % 2 or "Unterminated" in complaint:
        advice = 'a quote is not closed. Text goes between two: "like this".'
    elif value in ("True", "False", "TRUE", "FALSE", "yes", "no"):
        advice = "write true or false, in small letters."
    elif equals and value[:1] not in "\"'[{":
        advice = f'text needs quotes, and a decimal a point. Try {key[:40]} = "{value[:40]}".'
    elif not equals and not line.startswith("[") and "Expected '='" in complaint:
        advice = 'write a setting as name = "value", and start a remark with #.'
    else:
        reason = complaint.partition(" (at ")[0]
        advice = f"{reason[:1].lower()}{reason[1:]}. Check its quotes, commas and brackets."
    return PnpError(f"{advice} The line is: {line[:80]}", place.at_line(number), kind="bad-toml")


def convert(data: object, schema: type[T], place: Place, problems: Problems) -> T | None:
    """`data` as a `schema`, with every fault added to `problems`.

    Unknown keys are reported and left out, so that the caller can go on to find more faults.
    A wrong or missing value gives None.
    """
    known = _checked(data, schema, "", place, problems)
    try:
        return msgspec.convert(known, schema)
    except msgspec.ValidationError as error:
        if not problems.errors:
            problems.error(f"{error}.", place, kind="bad-value")
        return None


def _bare(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def _options(kind: Any) -> list[Any]:
    if get_origin(_bare(kind)) in (Union, UnionType):
        return [option for each in get_args(_bare(kind)) for option in _options(each)]
    return [] if kind is NoneType else [kind]


def _is_struct(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _item_kind(kind: Any) -> Any:
    """What a list of any length holds, or None if `kind` is no such list."""
    origin, inner = get_origin(kind), get_args(kind)
    return inner[0] if origin is list or (origin is tuple and inner[-1] is ...) else None


def _checked(value: Any, kind: Any, key: str, place: Place, problems: Problems) -> Any:
    """`value` without its unknown keys."""
    options = [_bare(option) for option in _options(kind)]
    structs = [option for option in options if _is_struct(option)]
    inside = place.at(key) if key else place
    if isinstance(value, dict) and structs:
        return _checked_table(value, structs, inside, problems)
    for option in options:
        if isinstance(value, dict) and get_origin(option) is dict:
            return {
                name: _checked(each, get_args(option)[1], name, inside, problems)
                for name, each in value.items()
            }
        if isinstance(value, list) and value and (item := _item_kind(option)):
            return [
                _checked(each, item, f"{key} no. {number}", place, problems)
                for number, each in enumerate(value, 1)
            ]
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError:
        wanted = " or ".join(dict.fromkeys(_in_words(each, key) for each in _options(kind)))
        problems.error(
            f"{key or 'this'} is {_as_written(value)}. It must be {wanted}.",
            place,
            kind="bad-value",
        )
    return value


@cache
def _keys(struct: type[msgspec.Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(struct)}


def _checked_table(
    table: dict[str, Any], structs: list[Any], place: Place, problems: Problems
) -> dict[str, Any]:
    struct, known = structs[0], {}
    tag_key = struct.__struct_config__.tag_field
    if tag_key and (len(structs) > 1 or tag_key in table):
        tags = {str(each.__struct_config__.tag): each for each in structs}
        tag = str(table.get(tag_key, ""))
        if tag not in tags:
            fault = f'"{tag}" is not a known {tag_key}' if tag else f"{tag_key} is missing"
            problems.error(f"{fault}. {did_you_mean(tag, tags)}", place, kind="bad-value")
            return table
        struct, known = tags[tag], {tag_key: table[tag_key]}
    keys = _keys(struct)
    for key, value in table.items():
        if key in keys:
            known[key] = _checked(value, keys[key].type, key, place, problems)
        elif key != tag_key:
            problems.error(
                f'"{key}" is not a known key. {did_you_mean(key, keys)}', place, kind="unknown-key"
            )
    for key, field in keys.items():
        if field.required and key not in table:
            problems.error(
                f"{key} is missing. Add a line that starts {key} =", place, kind="missing-key"
            )
    return known


def _in_words(kind: Any, key: str) -> str:
    bare = _bare(kind)
    origin = get_origin(bare) or bare
    if origin is Literal:
        return " or ".join(_as_written(choice) for choice in get_args(bare))
    if origin is dict or _is_struct(bare):
        return "a table of name = value settings"
    if origin in (list, tuple):
        item = _item_kind(bare) if get_args(bare) else Any
        if item is None:
            return f"a list of {len(get_args(bare))} values in square brackets"
        if any(_is_struct(each) for each in _options(item)):
            return f"sections that each start with [[{key}]], in double brackets"
        return "a list in square brackets"
    words = _KINDS.get(bare, "another kind of value")
    for meta in get_args(kind)[1:]:
        bounds = {"at least": meta.ge, "more than": meta.gt, "at most": meta.le, "under": meta.lt}
        words += "".join(f", {name} {at:,}" for name, at in bounds.items() if at is not None)
        words += ", and not empty" if meta.min_length else ""
    return words


def _as_written(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else f"a list of {len(value)}"
    return f'"{value[:60]}"' if isinstance(value, str) else str(value).lower()[:60]
