"""Single cards drawn by the renderer of the PDFs, with the problems that it meets."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from threading import RLock
from typing import NamedTuple

from pnp.base.cache import digest
from pnp.base.errors import PnpError, Problem, Problems
from pnp.base.lengths import INCH
from pnp.deck.model import Card, Deck, Wording
from pnp.publish.checks import check_layout
from pnp.publish.images import images_of, png
from pnp.render.renderer import BOTH_FACES, Face, Order, Renderer, open_renderer
from pnp.render.side import Side
from pnp.render.sketch import Look
from pnp.studio.stamps import Stamps
from pnp.typeset.errors import DoesNotFit

_ON_BOARDS = 16
_HALVINGS = 6
# A side that was drawn already would be reused, and its warnings not given again.
_HAIR = 0.001
_WIDEST = 1_600
_SPELL_SECONDS = 0.06
_MOST_FINDINGS = 200_000
_POOL = ThreadPoolExecutor(1)
DRAWING = RLock()
"""Cards are drawn one at a time, since renderers share their fonts."""


class Finding(NamedTuple):
    problems: tuple[Problem, ...]
    overflows: Mapping[str, str]
    """By translation id, why a text does not fit."""


Findings = dict[str, Finding]
"""By a card's version, so that they outlive an edit to another card."""


def _file_name(written: str) -> str:
    return os.path.splitext(written.replace("\\", "/").rpartition("/")[2])[0].casefold()  # noqa: PTH122


def _overflows(unset: Mapping[str, PnpError]) -> dict[str, str]:
    return {key: str(why) for key, why in unset.items() if key and isinstance(why, DoesNotFit)}


class Proofs:
    def __init__(self, deck: Deck, stamps: Stamps, findings: Findings) -> None:
        self.deck = deck
        self.cards = {card.id: card for card in deck.cards()}
        self._findings = findings
        self._versions: dict[str, str] = {}
        self._problems = Problems()
        self._pictures: dict[str, list[object]] = {
            _file_name(image): [] for card in deck.cards() if (image := card.shown("image"))
        }
        # A card's own picture changes that card alone. Any other file may change them all.
        shared: list[object] = [deck.languages, deck.title, deck.texts]
        for path, stamp in sorted(stamps.items()):
            own = not path.endswith(".toml") and _file_name(path) in self._pictures
            (self._pictures[_file_name(path)] if own else shared).append((path, stamp))
        self._shared = digest(repr(shared))

    @cached_property
    def _renderer(self) -> Renderer:
        # It outlives its own pool, and is lent the studio's for each card.
        with open_renderer(self.deck, Look(), self._problems) as renderer:
            return renderer

    @contextmanager
    def renderer(self) -> Iterator[Renderer]:
        """With no problems noted yet."""
        with DRAWING:
            renderer = self._renderer
            renderer.supplies = replace(
                renderer.supplies, problems=Problems(), unset={}, pool=_POOL
            )
            yield renderer

    @property
    def shared_problems(self) -> tuple[Problem, ...]:
        """Those of the templates and columns, which are no one card's."""
        with self.renderer():
            return self._problems.errors + self._problems.warnings

    def version(self, card: Card) -> str:
        """Changes whenever the card's picture may have."""
        if card.id not in self._versions:
            picture = self._pictures.get(_file_name(card.shown("image")))
            own = (card.id, card.set, card.count, card.position, card.fields, card.roles.columns)
            self._versions[card.id] = digest(self._shared, repr((own, picture)))[:16]
        return self._versions[card.id]

    def retyped(self, card: Card, cells: Mapping[str, str]) -> Card:
        """The card with cells that may not be saved yet."""
        typed = {name: text.strip() for name, text in cells.items() if name not in ("id", "count")}
        wordings = {
            name: (Wording(text, self.deck.language, card.place),)
            for name, text in typed.items()
            if name in card.wordings
        }
        return replace(
            card, fields={**card.fields, **typed}, wordings={**card.wordings, **wordings}
        )

    def _drawn(self, card: Card, face: Face) -> tuple[Side, str | None]:
        """The side, and the column whose text is too long for it, if one is."""
        with self.renderer() as renderer:
            side = next(renderer.sides([Order(card, face)]))
            errors, unset = renderer.supplies.problems.errors, renderer.supplies.unset.values()
        kinds = {each.kind for why in unset if isinstance(why, DoesNotFit) for each in why.problems}
        columns = (each.column for each in errors if each.kind in kinds)
        return side, next((name for name in columns if name and card.fields.get(name)), None)

    def _cut_short(self, card: Card, face: Face, column: str) -> Side | None:
        """No PDF is made of such a card. Shown with no text at all, it would seem to be lost."""
        text, best = card.fields[column], None
        fits, overflows = 0, len(text)
        for _ in range(_HALVINGS):
            length = (fits + overflows) // 2
            side, long = self._drawn(self.retyped(card, {column: f"{text[:length]}…"}), face)
            fits, overflows, best = (
                (fits, length, best) if long == column else (length, overflows, side)
            )
        return best

    def picture(self, card: Card, face: Face, width: int) -> bytes:
        side, column = self._drawn(card, face)
        if column:
            side = self._cut_short(card, face, column) or side
        longest = max(side.size.width, side.size.height / 2)
        dpi = min(max(width, 16), _WIDEST) * INCH / longest
        return png(next(images_of([side], dpi)), dpi, effort=1)

    def _examine(self, card: Card) -> Finding:
        with self.renderer() as renderer:
            for _ in renderer.sides(Order(card, face, bleed=_HAIR) for face in BOTH_FACES):
                pass
            if len(renderer.with_further(card)) > 1:
                message = "the text carries on to a further card. To print just one, shorten it."
                renderer.supplies.problems.warn(message, card.place, kind="carried-on")
            found, unset = renderer.supplies.problems, renderer.supplies.unset
        return Finding(found.errors + found.warnings, _overflows(unset))

    def overflows_off_cards(self) -> Mapping[str, str]:
        """By translation id, why a text of the rules or the boards does not fit."""
        key = f"pages {self._shared}"
        if key not in self._findings and (self.deck.boards or self.deck.booklets):
            # Boards show a few cards, and the rest have been examined one by one.
            sets = tuple(replace(each, cards=each.cards[:_ON_BOARDS]) for each in self.deck.sets)
            with DRAWING:
                unset = check_layout(replace(self.deck, sets=sets), Problems())
            unset = {key: why for key, why in unset.items() if key in self.deck.texts}
            self._findings[key] = Finding((), _overflows(unset))
        return self._findings[key].overflows if key in self._findings else {}

    def findings(self, cards: Iterable[Card]) -> tuple[dict[str, Finding], bool]:
        """By card id, what is known after one more short spell of work, and if that is all."""
        if len(self._findings) > _MOST_FINDINGS:
            self._findings.clear()
        found: dict[str, Finding] = {}
        finished, until = True, time.monotonic() + _SPELL_SECONDS
        for card in cards:
            finding = self._findings.get(version := self.version(card))
            if finding is None and (not found or time.monotonic() < until):
                finding = self._findings[version] = self._examine(card)
            if finding is None:
                finished = False
            else:
                found[card.id] = finding
        return found, finished
