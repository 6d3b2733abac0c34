"""The table: shared things in its middle, and each player's own in front of their hand."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from pnp.base.cache import digest
from pnp.base.lengths import Size
from pnp.publish.exporting import Export
from pnp.publish.images import png
from pnp.publish.tabletop.furniture import boards, rules
from pnp.publish.tabletop.piles import piles
from pnp.publish.tabletop.things import MM_IN_A_UNIT, Pictures, State, Thing

# In the game's units. Its large table is 88 by 52, with x to the right and z away from White.
_MIDDLE_WIDTH, _MIDDLE_DEPTH, _GAP = 70.0, 28.0, 0.8
_OWN_WIDTH, _OWN_DEPTH, _OWN_Z, _HAND_Z = 21.0, 11.0, 20.0, 33.0
_ZOOMS = (1.75, 1.5, 1.25, 1)
_FELT = (47, 84, 70)


class Seat(NamedTuple):
    colour: str
    x: float
    side: int
    """-1 on the near side of the table, 1 on the far."""


# The first players sit nearest the middle, facing each other.
_SEATS = (
    Seat("White", -11, -1), Seat("Orange", -11, 1), Seat("Green", 11, 1), Seat("Yellow", 11, -1),
    Seat("Pink", -33, -1), Seat("Blue", -33, 1), Seat("Purple", 33, 1), Seat("Red", 33, -1),
)  # fmt: skip


def _transform(at: Sequence[float], turns: Sequence[float], scale: Sequence[float]) -> State:
    kinds = (("pos", at), ("rot", turns), ("scale", scale))
    return {
        f"{kind}{axis}": float(round(value, 3))
        for kind, values in kinds
        for axis, value in zip("XYZ", values, strict=True)
    }


def _placed(thing: Thing, x: float, z: float, turn: float = 0, lift: float = 0) -> State:
    height = (1.0 if thing.state.get("Locked") else 2.0) + lift
    turns = (0, (180 + turn + thing.turn) % 360, 180 if thing.face_down else 0)
    tallness = thing.scale if thing.state["Name"] == "PlayerPawn" else 1
    transform = {
        "Transform": _transform((x, height, z), turns, (thing.scale, tallness, thing.scale))
    }
    state: State = thing.state | transform
    if inside := state.get("ContainedObjects"):
        state["ContainedObjects"] = [each | transform for each in inside]
    if pages := state.get("States"):
        state["States"] = {number: each | transform for number, each in pages.items()}
    return state


def _width(thing: Thing) -> float:
    return thing.size.width / MM_IN_A_UNIT + _GAP


def _in_a_row(things: Sequence[Thing]) -> Iterator[tuple[Thing, float]]:
    """Each with how far it lies from the row's middle."""
    x = -sum(map(_width, things)) / 2
    for thing in things:
        yield thing, x + _width(thing) / 2
        x += _width(thing)


def _depth(row: Sequence[Thing]) -> float:
    return max((thing.size.height for thing in row), default=0) / MM_IN_A_UNIT + _GAP


def _rows(groups: Sequence[Sequence[Thing]]) -> list[list[Thing]]:
    rows: list[list[Thing]] = []
    for group in groups:
        for index, thing in enumerate(group):
            if not index or sum(map(_width, [*rows[-1], thing])) > _MIDDLE_WIDTH:
                rows.append([])
            rows[-1].append(thing)
    return rows


def _middle(rows: Sequence[Sequence[Thing]]) -> Iterator[State]:
    depths = [_depth(row) for row in rows]
    far, used, lift = min(sum(depths), _MIDDLE_DEPTH) / 2, 0.0, 0.0
    for row, depth in zip(rows, depths, strict=True):
        if used and used + depth > _MIDDLE_DEPTH:
            # What has no room drops onto the rest, rather than off the table.
            used, lift = 0, lift + 3
        yield from (_placed(t, x, far - used - depth / 2, lift=lift) for t, x in _in_a_row(row))
        used += depth


def _zoomed(thing: Thing, zoom: float) -> Thing:
    size = Size(thing.size.width * zoom, thing.size.height * zoom)
    return thing._replace(size=size, scale=thing.scale * zoom)


def _laid_out(flat: Sequence[Thing], cards: Sequence[Thing]) -> Iterator[State]:
    """All to one scale: the largest at which everything has room."""
    seated = range(1, len(_SEATS) + 1)
    for zoom in _ZOOMS:
        groups = [[_zoomed(thing, zoom) for thing in things] for things in (cards, flat)]
        rows = _rows([[thing for thing in each if thing.owner not in seated] for each in groups])
        owned = [[t for each in groups for t in each if t.owner == owner] for owner in seated]
        if sum(map(_depth, rows)) <= _MIDDLE_DEPTH and all(
            sum(map(_width, own)) <= _OWN_WIDTH and _depth(own) <= _OWN_DEPTH for own in owned
        ):
            break
    yield from _middle(rows)
    for seat, own in zip(_SEATS, owned, strict=True):
        for thing, x in _in_a_row(own):
            yield _placed(thing, seat.x - seat.side * x, seat.side * _OWN_Z, 90 + 90 * seat.side)


def _hand(seat: Seat) -> State:
    at, turns = (seat.x, 4, seat.side * _HAND_Z), (0, 90 + 90 * seat.side, 0)
    return {"Color": seat.colour, "Transform": _transform(at, turns, (18, 8, 6))}


def export_tts(export: Export, url: str | None) -> Path:
    """Write the pictures and the file, which loads as a saved game or as a saved object."""
    deck, pictures = export.renderer.deck, Pictures(export, url)
    cards = list(piles(pictures))
    objects = _laid_out([*boards(pictures), *rules(pictures)], cards)
    felt = png(Image.new("RGB", (440, 260), _FELT), 72)
    table = {
        "SaveName": deck.title,
        "GameMode": deck.title,
        "Table": "Table_Custom",
        "TableURL": pictures.address(export.unique("table"), felt),
        "Sky": "Sky_Museum",
        "Hands": {
            "Enable": True,
            "DisableUnused": False,
            "Hiding": 0,
            "HandTransforms": [_hand(seat) for seat in _SEATS],
        },
        "ObjectStates": [
            each | {"GUID": digest(deck.id, str(number))[:6]} for number, each in enumerate(objects)
        ],
    }
    saved = json.dumps(table, ensure_ascii=False, indent=1)
    return export.write(f"{export.unique(deck.id + '-object')}.json", saved.encode())
