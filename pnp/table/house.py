"""What the server keeps while it runs, and the pages that it renders from that."""

import secrets
from itertools import zip_longest
from pathlib import Path
from threading import RLock
from typing import Any

import jinja2
from msgspec.structs import replace

from pnp import __version__
from pnp.base.cache import digest
from pnp.base.limits import MB, TRACK_SPACES, UPLOAD_BYTES
from pnp.base.phrases import Phrase
from pnp.deck.codes import in_type
from pnp.deck.game_checks import FACE_SETS
from pnp.deck.model import Card, Deck
from pnp.games.crime import words
from pnp.games.faces import TRACK
from pnp.games.names import LONGEST_NAME, listed
from pnp.records.cards import KeptDeck, keep_deck
from pnp.records.faces import box
from pnp.records.game import AnyGame
from pnp.records.store import Receipt, Records
from pnp.table.addresses import NAME, Addresses
from pnp.table.languages import Catalog, Translator, own_names
from pnp.table.moves import deck_key
from pnp.table.pictures import paint, qr_svg
from pnp.table.scene import Scene, Visitor, read_scene, sight
from pnp.table.shelf import Shelf

PAGES = Path(__file__).parent / "pages"
STATIC = Path(__file__).parent / "static"
HOST_PAGES = ("host", "new")
LIVE_PAGES = ("seat", "board", "host")


def _pawns(deck: Deck | KeptDeck) -> dict[int, box.Pawn]:
    return box.pawns(keep_deck(deck) if isinstance(deck, Deck) else deck)


def _cast(deck: Deck) -> list[Card]:
    """Three portraits to stand for a deck: from its sets of faces in turn, or its suspects."""
    sets = [deck.cards_of(name) for name in (*FACE_SETS, "suspects")]
    return [card for row in zip_longest(*sets) for card in row if card][:3]


def environment() -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    pages.filters |= {"paint": paint, "qr": qr_svg, "in_type": in_type, "deck_key": deck_key}
    pages.filters |= {"listed": listed, "pawns": _pawns, "cast": _cast, "digest": digest}
    pages.filters["move_name"] = lambda move: type(move).__name__.lower()
    pages.globals |= {
        "LONGEST_NAME": LONGEST_NAME,
        "NAME": NAME,
        "TRACK": TRACK,
        "TRACK_SPACES": TRACK_SPACES,
        "UPLOAD_BYTES": UPLOAD_BYTES,
        "UPLOAD_MB": UPLOAD_BYTES // MB,
        "box": box,
        "words": words,
        "release": digest(__version__, *(path.read_bytes() for path in sorted(STATIC.iterdir()))),
    }
    return pages


class House:
    """Nothing here is the only copy of anything, so a killed server loses nothing."""

    def __init__(self, addresses: Addresses, catalogs: dict[str, Catalog]) -> None:
        self.addresses = addresses
        self.catalogs = catalogs
        self.records = Records()
        self.shelf = Shelf()
        self._pages = environment()
        self._lock = RLock()
        self._scene = read_scene(self.records)
        self._decks: dict[tuple[str, str], KeptDeck] = {}
        self._streamed: dict[object, str] = {}

    def scene(self) -> Scene:
        with self._lock:
            if self.records.pulse() != self._scene.pulse:
                self._scene, self._streamed = read_scene(self.records), {}
            return self._scene

    def deck(self, game: AnyGame, visitor: Visitor) -> KeptDeck:
        key = (game.id + game.started, visitor.card_language)
        if key not in self._decks:
            if all(known != key[0] for known, _ in list(self._decks)):
                self.shelf.refresh(game.deck.cards[0].code)
            self._decks[key] = self.shelf.translated(game.deck, visitor.card_language)
        return self._decks[key]

    def voice(self, visitor: Visitor, deck: KeptDeck | None = None) -> Translator:
        return Translator(visitor.language, self.catalogs[visitor.language], deck)

    def told(self, receipt: Receipt[Any, Any, Any], visitor: Visitor) -> tuple[Phrase, ...]:
        """What the whole table may know of an entry, with its cards translated."""
        game = replace(receipt.game, deck=self.deck(receipt.game, visitor))
        return replace(receipt, game=game).told()

    def streamed(self, page: str, visitor: Visitor) -> str:
        """A live page as it is now, rendered once for all who may see the same."""
        with self._lock:
            scene = self.scene()
            rights = (scene.is_host(visitor), scene.seat_of(visitor))
            key = (page, rights, visitor.language, visitor.card_language)
            if key not in self._streamed:
                self._streamed[key] = self.render(page, visitor, scene)
            return self._streamed[key]

    def render(self, page: str, visitor: Visitor, scene: Scene, **extra: Any) -> str:
        host, seat = scene.is_host(visitor), scene.seat_of(visitor)
        # The board and the host's page get passed round, so they ignore this phone's seat.
        own = seat if page in ("seat", "card") else None
        seen = scene.game and sight(scene, self.deck(scene.game, visitor), own)
        voice = self.voice(visitor, seen.deck if seen else None)
        context: dict[str, Any] = {
            "page": page,
            "live": page in LIVE_PAGES,
            "pulse": scene.pulse,
            "host": host,
            "seat": own,
            "sight": seen,
            "view": seen and seen.view,
            "voice": voice,
            "t": voice.text,
            "say": voice.say,
            "card_language": visitor.card_language,
            "languages": own_names(self.catalogs),
            "addresses": self.addresses,
            "shelf": self.shelf,
            "request_id": secrets.token_hex(8),
            "notice": (),
            "refused": False,
            "reading": None,
        }
        name = "unpaired" if page in HOST_PAGES and not host else page
        return self._pages.get_template(f"{name}.html").render(context | extra)
