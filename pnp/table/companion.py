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
from pnp.base.limits import MB, UPLOAD_BYTES
from pnp.base.phrases import Phrase
from pnp.deck.codes import in_type
from pnp.deck.model import Card, Deck
from pnp.records.cards import KeptCard, KeptDeck, keep_deck
from pnp.records.game import AnyPlay, Games
from pnp.records.names import LONGEST_NAME, listed, unbroken
from pnp.records.store import Receipt, Records
from pnp.table.addresses import NAME, Addresses
from pnp.table.languages import Catalog, Translator, own_names
from pnp.table.pictures import paint, qr_svg, unmarked
from pnp.table.shelf import Shelf, deck_key
from pnp.table.snapshot import Snapshot, Visitor, table_view, take_snapshot
from pnp.typeset.markup import parse_markup

PAGES = Path(__file__).parent / "pages"
STATIC = Path(__file__).parent / "static"
HOST_PAGES = ("host", "new")
LIVE_PAGES = ("seat", "board", "host")


def _cast(deck: Deck | KeptDeck) -> list[Card | KeptCard]:
    """Three portraits to stand for a deck: from its sets of faces in turn, or its first set."""
    first = deck.sets[0].name if isinstance(deck, Deck) else deck.cards[0].set
    sets: list[tuple[Card | KeptCard, ...]] = [deck.cards_of(n) for n in deck.face_sets or [first]]
    return [card for row in zip_longest(*sets) for card in row if card][:3]


def _environment(games: Games, static: dict[str, Path]) -> jinja2.Environment:
    """A game's templates go by "KIND/name.html". The table's own stand in for any that it lacks."""
    folders = {kind: [*filter(None, [game.pages]), PAGES] for kind, game in games.items()}
    own = jinja2.PrefixLoader({kind: jinja2.FileSystemLoader(folders[kind]) for kind in games})
    pages = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(PAGES), own]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    pages.filters |= {"paint": paint, "qr": qr_svg, "in_type": in_type, "deck_key": deck_key}
    pages.filters |= {"listed": listed, "kept": keep_deck, "cast": _cast, "digest": digest}
    pages.filters |= {"unbroken": unbroken, "spans": parse_markup}
    pages.globals |= {name: it for game in games.values() for name, it in game.page_names.items()}
    pages.globals |= {
        "LONGEST_NAME": LONGEST_NAME,
        "NAME": NAME,
        "UPLOAD_BYTES": UPLOAD_BYTES,
        "UPLOAD_MB": UPLOAD_BYTES // MB,
        "game_sheets": [name for name, path in static.items() if path.parent != STATIC],
        "release": digest(__version__, *(path.read_bytes() for path in static.values())),
    }
    return pages


class Companion:
    """Nothing here is the only copy of anything, so a killed server loses nothing."""

    def __init__(self, games: Games, addresses: Addresses, catalogs: dict[str, Catalog]) -> None:
        self.games = games
        self.addresses = addresses
        self.catalogs = catalogs
        self.records = Records()
        self.shelf = Shelf(games)
        sheets = (
            path for game in games.values() if game.pages for path in game.pages.glob("*.css")
        )
        self.static = {path.name: path for path in (*sorted(STATIC.glob("*.*")), *sheets)}
        self._pages = _environment(games, self.static)
        self._lock = RLock()
        self._snapshot = take_snapshot(self.records, games)
        self._decks: dict[tuple[str, str], KeptDeck] = {}
        self._streamed: dict[object, str] = {}
        self.claims: dict[tuple[str, str], str] = {}
        """By game and seat, the token of a phone that asks for it. A restart forgets these."""

    def claim(self, play: AnyPlay, name: str, token: str | None) -> None:
        # The write quickens the pulse, which sends the open pages afresh.
        with self._lock, self.records.database.writing() as connection:
            others = {seat: held for seat, held in self.claims.items() if seat != (play.id, name)}
            self.claims = others | ({(play.id, name): token} if token else {})
            connection.execute("UPDATE companion SET pulse = pulse")

    def snapshot(self) -> Snapshot:
        with self._lock:
            if self.records.pulse() != self._snapshot.pulse:
                self._snapshot, self._streamed = take_snapshot(self.records, self.games), {}
            return self._snapshot

    def deck(self, play: AnyPlay, visitor: Visitor) -> KeptDeck:
        key = (play.id + play.started, visitor.card_language)
        if key not in self._decks:
            if all(known != key[0] for known, _ in list(self._decks)):
                self.shelf.refresh()
            language = visitor.card_language
            deck = self.shelf.translated(play.deck, language)
            self._decks[key] = unmarked(deck, lambda code: self.shelf.find(code, language, deck.id))
        return self._decks[key]

    def translator(self, visitor: Visitor, deck: KeptDeck | None = None) -> Translator:
        return Translator(visitor.language, self.catalogs[visitor.language], deck)

    def told(self, receipt: Receipt[Any, Any, Any], visitor: Visitor) -> tuple[Phrase, ...]:
        """An entry as the whole table may know it, or an aside as its sender may."""
        play = replace(receipt.play, deck=self.deck(receipt.play, visitor))
        seat = self.snapshot().seat_of(visitor) if receipt.line.action == "aside" else None
        return replace(receipt, play=play).told(seat)

    def streamed(self, page: str, visitor: Visitor) -> str:
        """A live page as it is now, rendered once for all who may see the same."""
        with self._lock:
            now = self.snapshot()
            rights = (now.is_host(visitor), now.seat_of(visitor))
            key = (page, rights, visitor.language, visitor.card_language)
            if key not in self._streamed:
                self._streamed[key] = self.render(page, visitor, now)
            return self._streamed[key]

    def render(self, page: str, visitor: Visitor, now: Snapshot, **extra: Any) -> str:
        host = now.is_host(visitor)
        # The board and the host's page get passed round, so they ignore this phone's seat.
        seat = now.seat_of(visitor) if page in ("seat", "card") else None
        table = now.play and table_view(now, self.deck(now.play, visitor), seat)
        translator = self.translator(visitor, table.deck if table else None)
        context: dict[str, Any] = {
            "page": page.rpartition("/")[2],
            "live": page in LIVE_PAGES,
            "pulse": now.pulse,
            "host": host,
            "seat": seat,
            "table": table,
            "claims": {
                name: digest(token)
                for (game, name), token in self.claims.items()
                if table and game == table.game and name in table.summary.players
            },
            "view": table and table.view,
            "game_pages": f"{table.kind}/game.html" if table else "game.html",
            "translator": translator,
            "t": translator.text,
            "say": translator.say,
            "card_language": visitor.card_language,
            "languages": own_names(self.catalogs),
            "addresses": self.addresses,
            "shelf": self.shelf,
            "request_id": secrets.token_hex(8),
            "notice": (),
            "refused": False,
            "reading": None,
            "chosen": None,
            "marks": False,
        }
        name = "unpaired" if page in HOST_PAGES and not host else page
        return self._pages.get_template(f"{name}.html").render(context | extra)
