"""A template's [values]: defaults for fields, and values chosen by a field."""

from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pnp.base.errors import Place, PnpError, Problems
from pnp.render.notation import placeholders

_LONGEST_CHAIN = 20


@dataclass(frozen=True, slots=True)
class Choice:
    """`paint = { by = "back", red = "#c00", otherwise = "grey" }`."""

    by: str
    cases: Mapping[str, str]
    otherwise: str | None


Value = str | Choice


def _text(written: object) -> str:
    if isinstance(written, bool) or not isinstance(written, str | int | float):
        raise PnpError('write text, a number, or a choice like { by = "kind", fire = "red" }.')
    placeholders(str(written))
    return str(written)


def _value(written: object) -> Value:
    if not isinstance(written, dict):
        return _text(written)
    cases = {key.casefold(): _text(case) for key, case in written.items()}
    if "by" not in cases:
        raise PnpError('a choice must name the field that it goes by, like by = "kind".')
    by, otherwise = cases.pop("by").strip("{} ").lower(), cases.pop("otherwise", None)
    return Choice(by, cases, otherwise)


def names_in(value: Value) -> set[str]:
    if isinstance(value, str):
        return {each.name for each in placeholders(value)}
    texts = (*value.cases.values(), value.otherwise or "")
    return {value.by}.union(*map(names_in, texts))


def read_values(written: Mapping[str, Any], place: Place, problems: Problems) -> dict[str, Value]:
    values = {}
    for name, value in written.items():
        with problems.gathering(place.at(f'value "{name}"')):
            values[name] = _value(value)
    needs = {name: names_in(value) & values.keys() for name, value in values.items()}
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(needs).static_order():
            depths[name] = 1 + max((depths[other] for other in needs[name]), default=0)
    except CycleError as cycle:
        problems.error(f"these values need each other: {' -> '.join(cycle.args[1])}.", place)
    if max(depths.values(), default=0) > _LONGEST_CHAIN:
        problems.error(f"values may build on each other {_LONGEST_CHAIN} deep at most.", place)
    return values
