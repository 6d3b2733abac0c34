"""Layers as a file writes them, and how they change those of the template that it extends."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pnp.base.errors import Place, Problems, did_you_mean
from pnp.render.layer import ACROSS, DOWN
from pnp.render.notation import field_name

DEEPEST_GROUP = 8
MOST_LAYERS = 1_000


@dataclass(frozen=True, slots=True)
class Entry:
    keys: dict[str, Any]
    place: Place
    inner: "list[Entry] | None"
    """The layers of a group or repeat."""

    @property
    def name(self) -> str:
        return str(self.keys.get("name", ""))


def read_entries(written: object, outer: Place, problems: Problems, depth: int = 1) -> list[Entry]:
    if not isinstance(written, list) or not all(isinstance(each, dict) for each in written):
        problems.error(
            "start each layer of a group with [[layers.layers]].", outer, kind="bad-setting"
        )
        return []
    if depth > DEEPEST_GROUP:
        problems.error(
            f"groups may go {DEEPEST_GROUP} deep at most. Flatten them.", outer, kind="over-limit"
        )
        return []
    if len(written) > MOST_LAYERS:
        problems.error(
            f"the limit is {MOST_LAYERS:,} layers. Use a repeat layer.", outer, kind="over-limit"
        )
        return []
    entries = []
    for number, table in enumerate(written, 1):
        keys = {field_name(key): value for key, value in table.items()}
        name = keys.get("name")
        place = Place(outer.file, f'layer "{name}"') if name else outer.at(f"layer {number}")
        held = keys.pop("layers", None)
        inner = None if held is None else read_entries(held, place, problems, depth + 1)
        entries.append(Entry(keys, place, inner))
    return entries


def _names(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from [entry.name] if entry.name else []
        yield from _names(entry.inner or [])


def _changed(old: Entry, change: Entry) -> Entry:
    if change.keys.get("type", old.keys.get("type")) != old.keys.get("type"):
        return change
    keys = old.keys | change.keys
    for start, extent, end in (ACROSS, DOWN):
        # Two of the three place a layer, so an inherited one gives way.
        inherited = [key for key in (end, start, extent) if key not in change.keys]
        if inherited and all(key in keys for key in (start, extent, end)):
            del keys[inherited[0]]
    return Entry(keys, change.place, old.inner if change.inner is None else change.inner)


def _amended(
    entries: list[Entry], changes: dict[str, Entry | None], beneath: dict[str, list[Entry]]
) -> list[Entry]:
    amended = []
    for entry in entries:
        amended += beneath.pop(entry.name, [])
        if entry.inner:
            entry = replace(entry, inner=_amended(entry.inner, changes, beneath))
        if entry.name not in changes:
            amended.append(entry)
        elif change := changes[entry.name]:
            amended.append(_changed(entry, change))
    return amended


def laid_over(inherited: list[Entry], own: list[Entry], problems: Problems) -> list[Entry]:
    """A file's layers on those it inherits. One that names another changes or removes it."""
    names = dict.fromkeys(_names(inherited))
    changes: dict[str, Entry | None] = {}
    beneath: dict[str, list[Entry]] = {}
    added = []
    for entry in own:
        remove, under = entry.keys.pop("remove", False), entry.keys.pop("under", None)
        name = str(under or entry.name)
        if not isinstance(remove, bool):
            problems.error("write remove = true, without quotes.", entry.place, kind="bad-setting")
        elif under and name in names:
            beneath.setdefault(name, []).append(entry)
        elif name in changes:
            problems.error(
                "this layer is changed twice. Join the two sections.",
                entry.place,
                kind="bad-setting",
            )
        elif name in names:
            changes[name] = None if remove else entry
        elif under or remove or (name and names and "type" not in entry.keys):
            hint = did_you_mean(name, names)
            problems.error(
                f'the template it extends has no layer "{name}". {hint}',
                entry.place,
                kind="unknown-layer",
            )
        else:
            added.append(entry)
    return _amended(inherited, changes, beneath) + added
