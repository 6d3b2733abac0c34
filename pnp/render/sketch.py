"""A side while it is being drawn, and what all the sides of one build share."""

import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pnp.base.colours import Colour
from pnp.base.errors import Place, PnpError, Problems
from pnp.base.folders import bundled
from pnp.base.lengths import Box, Size
from pnp.base.shapes import Shape
from pnp.deck.codes import QR_BASE
from pnp.render.blame import place_behind
from pnp.render.flow import Flow
from pnp.render.ink import Ink
from pnp.render.layer import Layer
from pnp.render.notation import parse_paint
from pnp.render.scope import Misread, Scope, T
from pnp.render.side import Mark, Side
from pnp.typeset.errors import MissingGlyphs

_TOUCHING = 0.01
_MOST_STEPS = 20_000


class Overloaded(Exception):
    """A side has more layers than any design needs, and drawing it is given up."""


@cache
def usual_counts() -> Mapping[str, int]:
    return tomllib.loads((bundled("templates") / "print" / "counts.toml").read_text("utf-8"))


@dataclass(frozen=True, slots=True)
class Look:
    """The choices of a build that change what is drawn."""

    ink: Ink = "full"
    qr_base: str | None = QR_BASE
    """None leaves the cards' QR codes off."""
    counts: Mapping[str, int] = field(default_factory=dict, hash=False)
    """By name, the numbers of `print/counts.toml` that this build changes."""
    dpi: int = 300

    def all_counts(self) -> dict[str, int]:
        return {**usual_counts(), **self.counts}


@dataclass(frozen=True, slots=True)
class Supplies:
    look: Look
    fonts: tuple[Path, ...]
    pool: Executor
    """Pictures are read here while the next cards are laid out."""
    problems: Problems
    unset: dict[str, PnpError] = field(default_factory=dict)
    """By translation id, why a text could not be set."""
    found: dict[object, Any] = field(default_factory=dict)
    """Icons and fonts, by what was asked for, so that each is looked for once."""

    files: set[Path] = field(default_factory=set)
    """The pictures and fonts that were named, wherever they lie."""

    def note_unset(self, error: PnpError, translation_id: str | None, place: Place) -> None:
        # Without the extra's fonts, every text would give the same advice.
        if not (_needs_extra(error) and any(map(_needs_extra, self.unset.values()))):
            self.problems.add(*(each.under(place) for each in error.problems))
        self.unset[translation_id or ""] = error


def _needs_extra(error: PnpError) -> bool:
    return isinstance(error, MissingGlyphs) and error.needs_extra


@dataclass(frozen=True, slots=True)
class Awaited:
    """Marks that need a picture which is still being read."""

    marks: Callable[[], Sequence[Mark]]
    place: Place


class Laid(NamedTuple):
    """Where a layer was drawn. Inside a turned group, the boxes are those before it turns."""

    layer: Layer
    box: Box
    frame: Box
    """The card, group or cell that its lengths are measured from."""
    degrees: float


@dataclass(slots=True)
class Sketch:
    size: Size
    supplies: Supplies
    bleed: float = 0
    mirrored: bool = False
    marks: list[Mark | Awaited] = field(default_factory=list)
    steps: int = 0
    """How many layers and cells have been tried so far."""
    turns: int = 0
    """How many rotated layers the drawing is now inside."""
    sound: bool = True
    laid: list[Laid] | None = None
    """Kept only when asked for."""
    shape: Shape = "rect"
    flow: Flow | None = None
    miniatures: "Miniatures | None" = None
    _side: Side | None = None

    @property
    def ink(self) -> Ink:
        return self.supplies.look.ink

    def step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > _MOST_STEPS:
            raise Overloaded(
                f"the limit is {_MOST_STEPS:,} layers on a side, counting each time that one is "
                "repeated. Repeat fewer."
            )

    def note(self, error: PnpError, layer: Layer, scope: Scope) -> None:
        self.sound = False
        written = error.written if isinstance(error, Misread) else ()
        for each in error.problems:
            self.supplies.problems.add(each.under(place_behind(layer, scope, written, str(each))))

    def tried(
        self, layer: Layer, scope: Scope, written: str, parse: Callable[[str], T]
    ) -> T | None:
        """What `written` means, or None after noting why it means nothing."""
        try:
            return scope.read(written, parse)
        except PnpError as error:
            self.note(error, layer, scope)
            return None

    def bled(self, box: Box) -> Box:
        """The box, carried on into the bleed wherever it reaches the cut."""
        if not self.bleed:
            return box
        width, height = self.size
        left, top = (min(at, -self.bleed) if at < _TOUCHING else at for at in (box.x, box.y))
        right, bottom = (
            max(at, edge + self.bleed) if at > edge - _TOUCHING else at
            for at, edge in ((box.right, width), (box.bottom, height))
        )
        return Box(left, top, right - left, bottom - top)

    def awaited(self, drawn: Iterable[Mark | Awaited]) -> tuple[Mark, ...]:
        """Wait for the pictures, noting any that could not be read."""
        marks: list[Mark] = []
        for mark in drawn:
            if isinstance(mark, Awaited):
                with self.supplies.problems.gathering(mark.place):
                    marks += mark.marks()
            else:
                marks.append(mark)
        return tuple(marks)

    def finish(self) -> Side:
        """The same side each time, since many cards share a back."""
        if self._side:
            return self._side
        side = Side(self.size, self.awaited(self.marks), self.ink)
        # What waits for a picture may have a problem to report again.
        if Awaited not in map(type, self.marks):
            self._side = side
        return side


Miniatures = Callable[[Any, Box, Scope, Sketch], None]
"""Draws a layer that shows a whole card, where there are cards to show."""


def paint(written: str, scope: Scope) -> Colour | None:
    return scope.read(written, parse_paint)
