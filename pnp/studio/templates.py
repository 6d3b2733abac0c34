"""A template opened for editing: its layers as they add up, and the deck's own file of it."""

import copy
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from pnp.base.errors import Place, PnpError, Problems
from pnp.base.files import place_of
from pnp.render.entries import Entry, laid_over, read_entries
from pnp.render.notation import field_name
from pnp.studio.documents import append_table, editing, parsed
from pnp.studio.history import Conflict, Draft, within

Trail = tuple[int, ...]
_OWN = "@"
"""A key that no file has. It marks where the deck's own file writes a layer."""
_HEADER = re.compile(r"(?:^[ \t]*#.*\n)*^[ \t]*\[(\[?)\s*([\w. ]+?)\s*\]\]?[ \t]*(?:#.*)?$", re.M)


def _marked(layers: object, trail: Trail = ()) -> None:
    for index, layer in enumerate(layers if isinstance(layers, list) else ()):
        if isinstance(layer, dict):
            layer[_OWN] = (*trail, index)
            _marked(layer.get("layers"), (*trail, index))


def walked(entries: Sequence[Entry], trail: Trail = ()) -> Iterator[tuple[Trail, Entry]]:
    for index, entry in enumerate(entries):
        yield (*trail, index), entry
        yield from walked(entry.inner or (), (*trail, index))


def written_keys(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry.keys.items() if key != _OWN}


def _as_table(entry: Entry) -> dict[str, Any]:
    inner = {} if entry.inner is None else {"layers": [_as_table(each) for each in entry.inner]}
    return written_keys(entry) | inner


def _holder(document: Any, trail: Trail) -> Any:
    for index in trail:
        document = document["layers"][index]
    return document


def _sections(text: str) -> dict[Trail, tuple[int, int]]:
    """Where each layer's text starts and ends, with the remarks above it and its inner layers."""
    spans: dict[Trail, tuple[int, int]] = {}
    trail: Trail = ()
    unended: list[Trail] = []
    for header in _HEADER.finditer(text):
        names = header[2].replace(" ", "").split(".")
        is_layer = bool(header[1]) and set(names) == {"layers"}
        depth = len(names) if is_layer else names.count("layers") + 1
        while unended and len(unended[-1]) >= depth:
            ended = unended.pop()
            spans[ended] = (spans[ended][0], header.start())
        if is_layer:
            trail = (*trail[: depth - 1], trail[depth - 1] + 1 if len(trail) >= depth else 0)
            spans[trail] = (header.start(), len(text))
            unended.append(trail)
    return spans


class OpenTemplate:
    def __init__(self, files: Sequence[Path], folder: Path, draft: Draft) -> None:
        """`files` are the template's and those that it extends, the most basic first."""
        self._draft, self._files = draft, files
        self.is_own = within(files[-1], folder)
        self.path = files[-1] if self.is_own else folder / "templates" / files[-1].name
        self._read()

    def _read(self) -> None:
        self._settings: dict[str, Any] = {}
        self._inherited: set[str] = set()
        self.entries: list[Entry] = []
        for path in self._files:
            data = parsed(self._draft.read(path) or b"", path).unwrap()
            layers = data.pop("layers", [])
            if path == self.path:
                self._inherited = {entry.name for _, entry in walked(self.entries)} - {""}
                _marked(layers)
            values = self._settings.get("values", {}) | data.get("values", {})
            self._settings |= data | ({"values": values} if values else {})
            own = read_entries(layers, Place(""), Problems())
            self.entries = laid_over(self.entries, own, Problems())

    @property
    def mirrors(self) -> bool:
        return bool(self._settings.get("mirror", True))

    def entry(self, trail: Trail) -> Entry:
        if found := dict(walked(self.entries)).get(trail):
            return found
        raise Conflict

    def _make_own(self) -> None:
        """A copy with all its layers in one file, so that any of them can be moved."""
        if self.is_own:
            return
        if self._draft.read(self.path) is not None:
            message = "this is in the way of the deck's own copy of the template. Rename it."
            raise PnpError(message, place_of(self.path), kind="already-exists")
        whole = {key: value for key, value in self._settings.items() if key != "extends"}
        whole["layers"] = [_as_table(each) for each in self.entries]
        alone = self._draft.read(self._files[0]) if len(self._files) == 1 else None
        self._draft.write(self.path, alone or tomlkit.dumps(whole).encode())
        self.is_own, self._files = True, [self.path]
        self._read()

    def _refuse_inherited(self) -> PnpError:
        return PnpError(
            "this layer belongs to the template that this one extends. Change it there.",
            place_of(self.path),
            kind="inherited-layer",
        )

    def _table_for(self, document: Any, entry: Entry) -> Any:
        if _OWN in entry.keys:
            return _holder(document, entry.keys[_OWN])
        if not entry.name:
            raise self._refuse_inherited()
        return append_table(document, "layers", {"name": entry.name})

    def put(self, trail: Trail, changes: Mapping[str, object]) -> None:
        """None takes a key out."""
        self._make_own()
        with editing(self._draft, self.path) as document:
            table = self._table_for(document, self.entry(trail))
            spelt = {field_name(key): key for key in table}
            for key, value in changes.items():
                if value is not None:
                    table[spelt.get(key, key)] = value
                elif key in spelt:
                    del table[spelt[key]]

    def add(self, keys: dict[str, Any]) -> Trail:
        self._make_own()
        with editing(self._draft, self.path) as document:
            append_table(document, "layers", keys)
        return (len(self.entries),)

    def _own_trail(self, trail: Trail) -> Trail | None:
        entry = self.entry(trail)
        return None if entry.name in self._inherited else entry.keys.get(_OWN)

    def remove(self, trail: Trail) -> None:
        self._make_own()
        if own := self._own_trail(trail):
            self._rearrange(own, None)
        else:
            self.put(trail, {"remove": True})

    def swap(self, trail: Trail, other: Trail) -> None:
        self._make_own()
        one, two = self._own_trail(trail), self._own_trail(other)
        if not (one and two and one[:-1] == two[:-1]):
            raise self._refuse_inherited()
        self._rearrange(min(one, two), max(one, two))

    def duplicate(self, trail: Trail) -> None:
        self._make_own()
        if not (own := self._own_trail(trail)):
            raise self._refuse_inherited()
        self._rearrange(own, own)
        self._read()

    def _rearrange(self, first: Trail, second: Trail | None) -> None:
        """Take out a layer, swap two, or with the same one twice, duplicate it.

        It is done in the text, since tomlkit would leave a remark with the layer above it.
        """

        def arrange(document: Any) -> None:
            layers = _holder(document, first[:-1])["layers"]
            if second is None:
                del layers[first[-1]]
            elif second == first:
                layers.insert(first[-1], copy.deepcopy(layers[first[-1]]))
            else:
                one, two = copy.deepcopy(layers[first[-1]]), copy.deepcopy(layers[second[-1]])
                layers[first[-1]], layers[second[-1]] = two, one

        data = self._draft.read(self.path) or b""
        document = parsed(data, self.path)
        text, wanted = tomlkit.dumps(document).rstrip("\n") + "\n\n", document.unwrap()
        arrange(wanted)
        spans = _sections(text)
        with suppress(KeyError, tomllib.TOMLDecodeError):
            (a, b), (c, d) = spans[first], spans[second] if second else (spans[first][1],) * 2
            text = text[:a] + text[c:d] + text[b:c] + (text[a:b] if second else "") + text[d:]
            if {"layers": [], **tomllib.loads(text)} == wanted:
                ending = "\r\n" if b"\r\n" in data else "\n"
                self._draft.write(
                    self.path, (text.rstrip("\n") + "\n").replace("\n", ending).encode()
                )
                return
        with editing(self._draft, self.path) as document:
            arrange(document)
