"""A template's [values]: defaults for fields, and values chosen by a field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems
from pnp.render.notation import Placeholder, field_name, placeholders

_LONGEST_CHAIN = 20


@dataclass(frozen=True, slots=True)
class Value:
    """`paint = { by = "back", red = "#c00", otherwise = "grey" }`. Plain text has no cases."""

    place: Place
    otherwise: str | None
    by: str = ""
    cases: Mapping[str, str] = field(default_factory=dict)


def checked_text(text: str) -> str:
    if len(text) > limits.CELL_CHARACTERS:
        raise PnpError(
            f"the limit is {limits.CELL_CHARACTERS:,} characters. Shorten this.", kind="over-limit"
        )
    placeholders(text)
    return text


def _text(written: object) -> str:
    if isinstance(written, bool) or not isinstance(written, str | int | float):
        raise PnpError(
            'write text, a number, or a choice like { by = "kind", fire = "red" }.',
            kind="bad-setting",
        )
    return checked_text(str(written))


def _value(written: object, place: Place) -> Value:
    if not isinstance(written, dict):
        return Value(place, _text(written))
    cases = {key.casefold(): _text(case) for key, case in written.items()}
    if "by" not in cases:
        raise PnpError(
            'a choice must name the field that it goes by, like by = "kind".', kind="bad-setting"
        )
    by, otherwise = field_name(cases.pop("by").strip("{} ")), cases.pop("otherwise", None)
    return Value(place, otherwise, by, cases)


def read_by(value: Value) -> list[Placeholder]:
    texts = (*value.cases.values(), value.otherwise or "")
    read = [each for text in texts for each in placeholders(text)]
    return [Placeholder(value.by, None), *read] if value.by else read


def read_values(written: Mapping[str, Any], place: Place, problems: Problems) -> dict[str, Value]:
    """One file's values."""
    values = {}
    for name, value in written.items():
        here = place.at(f'value "{name}"')
        with problems.gathering(here):
            values[field_name(name)] = _value(value, here)
    return values


def check_chains(values: Mapping[str, Value], place: Place, problems: Problems) -> None:
    needs = {
        name: sorted({each.name for each in read_by(value)} & values.keys())
        for name, value in values.items()
    }
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(needs).static_order():
            depths[name] = 1 + max((depths[other] for other in needs[name]), default=0)
    except CycleError as cycle:
        ring = " -> ".join(cycle.args[1])
        problems.error(
            f"these values need each other: {ring}. Give one another name.",
            place,
            kind="bad-setting",
        )
    if max(depths.values(), default=0) > _LONGEST_CHAIN:
        problems.error(
            f"values may build on each other {_LONGEST_CHAIN} deep at most.",
            place,
            kind="over-limit",
        )
