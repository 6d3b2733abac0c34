"""The repeat layer: where each cell lies and what its names stand for."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import field

from pnp.base.errors import PnpError
from pnp.base.lengths import Box
from pnp.render.draw import draw_layers
from pnp.render.keys import about
from pnp.render.layer import Conditions, Length
from pnp.render.layers.group import Group
from pnp.render.notation import MOST_REPEATS
from pnp.render.roles import CHOICES, STATS, choice_cells, stat_cells
from pnp.render.scope import Misread, Scope
from pnp.render.sketch import Sketch

_SLACK = {"centre": 0.5, "center": 0.5, "end": 1, "right": 1}
PATH_FIELDS = ("space", "space.beat", "stage", "before", "after")
RUN_OFF = 4
"""Spaces past the finish, at least. More fill out the last row."""
# "fire, fire water" is three words, and so is "{2}{R}{R}".
_WORD = re.compile(r"[^\s,;{}、，،]+")
_OPPOSITE = {"left": "right", "right": "left", "down": "up"}


class Repeat(Group, frozen=True, kw_only=True):
    """Layers that are drawn once in each cell of a grid."""

    needs_one_of: ClassVar[tuple[str, ...]] = ("words", "over")

    over: Annotated[
        int | str,
        about("text", "A number, a field with one, or a set's name.", least=1, most=MOST_REPEATS),
    ] = ""
    words: Annotated[
        str,
        about("text", "In place of over: a cell for each word, as {word}.", choices=("{cost}",)),
    ] = ""
    where: Annotated[
        Conditions, about("condition", "Keeps only the cells for which this holds.")
    ] = field(default_factory=list)
    first: Annotated[
        int | None, about("whole", "At most this many cells.", least=1, most=MOST_REPEATS)
    ] = None
    columns: Annotated[int | None, about("whole", "Cells across.", least=1, most=MOST_REPEATS)] = (
        None
    )
    rows: Annotated[int | None, about("whole", "Cells down.", least=1, most=MOST_REPEATS)] = None
    gap: Annotated[Length, about("length", "The space between cells.")] = 0
    align: Annotated[
        Literal["start", "centre", "end", "center", "left", "right"],
        about("choice", "Where the cells of a short row lie.", choices=("start", "centre", "end")),
    ] = "start"

    def check(self) -> None:
        if self.words and self.over != "":
            raise PnpError("give over or words, not both.", kind="bad-setting")

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        for cell, item in _cells(self, box, scope, sketch):
            draw_layers(self.layers, cell, item, sketch)


def _shape(layer: Repeat, count: int, box: Box) -> tuple[int, int]:
    """Columns and rows: as written, or else those that give the roomiest cells."""

    def room(columns: int) -> tuple[float, int]:
        return min(box.width / columns, box.height / math.ceil(count / columns)), -columns

    if layer.columns or not layer.rows:
        columns = layer.columns or max(range(1, count + 1), key=room)
    else:
        columns = math.ceil(count / layer.rows)
    return columns, max(layer.rows or 1, math.ceil(count / columns))


def _path(length: int, columns: int, rows: int) -> Iterator[tuple[int, dict[str, str]]]:
    """Each space's cell and fields, winding from row to row."""
    last, before = columns * rows - 1, ""
    for space in range(last + 1):
        row, step = divmod(space, columns)
        after = "down" if step == columns - 1 else "left" if row % 2 else "right"
        stage = "start" if space == 0 else "finish" if space == length else "way"
        fields = {
            "space": str(space),
            "space.beat": str(space % 20),
            "stage": "beyond" if space > length else stage,
            "before": before,
            "after": "" if space == last else after,
        }
        yield row * columns + (columns - 1 - step if row % 2 else step), fields
        before = _OPPOSITE[after]


def set_repeated(layer: Repeat) -> str | None:
    """The name of the set or path that the layer repeats over, unless it counts."""
    counts = isinstance(layer.over, int) or "{" in layer.over or layer.over.isdecimal()
    return None if counts or layer.words else str(layer.over)


def _items(layer: Repeat, scope: Scope, sketch: Sketch) -> list[Scope]:
    items: Iterable[Scope]
    if layer.words:
        words = _WORD.findall(scope.fill(layer.words))
        if len(words) > MOST_REPEATS:
            fault = f"a repeat may have {MOST_REPEATS:,} words at most. Use fewer."
            raise Misread(fault, layer.words, kind="over-limit")
        items = (scope.with_fields({"word": word}) for word in words)
    elif (name := set_repeated(layer)) is None:
        items = [scope] * scope.count(layer.over, 0, MOST_REPEATS)
    elif name == CHOICES:
        items = map(scope.with_fields, choice_cells(scope.card))
    elif name == STATS:
        items = map(scope.with_fields, stat_cells(scope.card))
    else:
        sets = [each for each in scope.deck.sets if each.name == name]
        items = (scope.with_card(card, each) for each in sets for card in each.cards)
    chosen: list[Scope] = []
    for item in items:
        sketch.step()
        if item.holds(layer.where):
            chosen.append(item.with_fields({"n": str(len(chosen) + 1)}))
        if len(chosen) == layer.first:
            break
    return chosen


def _cells(layer: Repeat, box: Box, scope: Scope, sketch: Sketch) -> Iterator[tuple[Box, Scope]]:
    length = sketch.supplies.look.all_counts().get(str(layer.over))
    if length is not None and not scope.deck.cards_of(str(layer.over)):
        columns, rows = _shape(layer, length + 1 + RUN_OFF, box)
        items = [(at, scope.with_fields(fields)) for at, fields in _path(length, columns, rows)]
    else:
        items = list(enumerate(_items(layer, scope, sketch)))
        columns, rows = _shape(layer, max(len(items), 1), box)
    gap = scope.length(layer.gap, min(box.size))
    across, down = (box.width + gap) / columns, (box.height + gap) / rows
    for index, item in items:
        sketch.step()
        row, step = divmod(index, columns)
        column = step + max((row + 1) * columns - len(items), 0) * _SLACK.get(layer.align, 0)
        column = columns - 1 - column if sketch.mirrored else column
        yield Box(box.x + column * across, box.y + row * down, across - gap, down - gap), item
