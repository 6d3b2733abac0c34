"""What the pages draw: cards as printed, their portraits alone, pawns' colours and QR codes."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from threading import Lock

from markupsafe import Markup
from msgspec.structs import replace

from pnp.base.cache import cached
from pnp.base.colours import parse_colour
from pnp.base.errors import PnpError, Problems
from pnp.base.lengths import Size
from pnp.deck.model import Card, Deck
from pnp.publish.further import unfolded
from pnp.publish.images import images_of, png
from pnp.records.cards import KeptDeck
from pnp.render.layer import Layer
from pnp.render.notation import parse_paint
from pnp.render.qr import QUIET_MODULES, modules
from pnp.render.renderer import Renderer, open_renderer
from pnp.render.side import Side
from pnp.render.sketch import Look
from pnp.typeset.markup import parse_markup, plain

_DPI = 200
_PORTRAIT = Size(36, 39)
_ONE_AT_A_TIME = Lock()


def card_png(deck: Deck, card: Card, portrait: bool) -> bytes:
    """The card's front, or only the picture on it. Raises a `PnpError` if it cannot be drawn."""
    problems = Problems()
    with _ONE_AT_A_TIME:
        with open_renderer(deck, Look(), problems) as renderer:
            side = (portrait and _portrait(renderer, card)) or unfolded(card, renderer)
        problems.raise_errors()
        return cached(
            f"table {_DPI} {side.fingerprint()}", lambda: png(next(images_of([side], _DPI)), _DPI)
        )


def reads_marks(deck: Deck, card: Card) -> bool:
    """Whether its template prints ** and the like in its text as bold, and not as typed."""

    def reads(layer: Layer) -> bool:
        own = getattr(layer, "markup", False) and "{text" in getattr(layer, "text", "")
        return own or any(map(reads, getattr(layer, "layers", ())))

    with _ONE_AT_A_TIME, open_renderer(deck, Look(), Problems()) as renderer:
        template = renderer.template_of(card)
    return any(map(reads, template.layers if template else ()))


def unmarked(deck: KeptDeck, find: Callable[[str], tuple[Deck, Card] | None]) -> KeptDeck:
    """With each card called by its words alone, where its template reads the marks in them."""
    cards = []
    for card in deck.cards:
        words = plain(parse_markup(card.label)).strip()
        found = find(card.code) if words not in ("", card.label) else None
        cards.append(replace(card, name=words) if found and reads_marks(*found) else card)
    return replace(deck, cards=tuple(cards))


def _portrait(renderer: Renderer, card: Card) -> Side | None:
    """The layer that the card's template calls "frame", filling the whole picture."""
    card_set = next(each for each in renderer.deck.sets if each.name == card.set)
    template = renderer.template_of(card)
    layers = template.layers if template else ()
    frame = next((each for each in layers if each.name == "frame"), None)
    if template is None or frame is None:
        return None
    edges = dict.fromkeys(("left", "right", "width", "top", "bottom", "height"))
    alone = dataclasses.replace(template, layers=(replace(frame, inset=0, **edges),))
    return renderer.sketch(
        alone, _PORTRAIT, renderer.scope(template).with_card(card, card_set)
    ).finish()


def paint(colour: str) -> str:
    """A deck's colour as CSS, with the ink that the printed cards use on it."""
    with suppress(PnpError):
        colours = {"paint": parse_colour(colour), "on-paint": parse_paint(f"on {colour}")}
        return "".join(
            f"--{name}:#{bytes(round(255 * part) for part in parts).hex()};"
            for name, parts in colours.items()
            if parts
        )
    return ""


def qr_svg(payload: str) -> Markup:
    rows = modules(payload)
    strokes = "".join(
        f"M0 {y}.5"
        + "".join(
            f"h{len(list(run))}" if dark else f"m{len(list(run))} 0" for dark, run in groupby(row)
        )
        for y, row in enumerate(rows)
    )
    return Markup(
        '<svg class="qr" viewBox="-{quiet} -{quiet} {span} {span}" aria-hidden="true" '
        'shape-rendering="crispEdges"><path stroke="#000" d="{strokes}"/></svg>'
    ).format(quiet=QUIET_MODULES, span=len(rows) + 2 * QUIET_MODULES, strokes=strokes)
