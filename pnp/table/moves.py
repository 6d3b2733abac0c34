"""Who may send which form, and doing what it says."""

from functools import partial
from typing import Any, NamedTuple

from pnp.base.cache import digest
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.model import Deck
from pnp.games.names import find_name
from pnp.records import crime, crime_phones
from pnp.records.faces.rules import RULES as FACES
from pnp.records.game import AnyGame
from pnp.records.seats import Seats
from pnp.records.store import Receipt, Records, moved_on
from pnp.scan.turn import TurnReading, read_turn
from pnp.table import crime_moves, faces_moves
from pnp.table.handovers import note_handover
from pnp.table.scene import Scene, Visitor
from pnp.table.shelf import Shelf
from pnp.table.slips import NotAllowed, Slip, incomplete, reading_photo


class Outcome(NamedTuple):
    receipt: Receipt[Any, Any, Any] | None = None
    reading: TurnReading | None = None
    """What a photo showed. Nothing has been scored yet."""
    said: tuple[Phrase, ...] = ()


def deck_key(deck: Deck) -> str:
    """How a form names a deck, without telling where it is on the host's disk."""
    return digest(str(deck.source))


def only_host() -> NotAllowed:
    return NotAllowed(
        Phrase("Only the host can do that. Open the host's link on this phone first.")
    )


def carry_out(
    records: Records, shelf: Shelf, scene: Scene, visitor: Visitor, slip: Slip
) -> Outcome:
    if slip.get("as") == "player":
        return _for_player(records, scene, visitor, slip)
    if not scene.is_host(visitor):
        raise only_host()
    match slip.get("do"):
        case "start":
            _start(records, shelf, slip)
        case "resume":
            records.resume(slip.need("resume"))
        case _:
            return _for_host(records, _game_meant(scene, slip), slip)
    return Outcome()


def _game_meant(scene: Scene, slip: Slip) -> AnyGame:
    if scene.game is None or scene.game.id != slip.get("game"):
        raise moved_on()
    return scene.game


def _start(records: Records, shelf: Shelf, slip: Slip) -> None:
    deck = next((each for each in shelf.decks if deck_key(each) == slip.get("deck")), None)
    if deck is None:
        raise incomplete()
    if deck.game == FACES.kind:
        faces_moves.start(slip, str(deck.source))
    else:
        crime_moves.start(records, slip, str(deck.source))


def _for_host(records: Records, game: AnyGame, slip: Slip) -> Outcome:
    match slip.get("do"), game.rules.kind:
        case "undo", _:
            return Outcome(records.undo(game.rules, game.id, slip.guard))
        case "redo", _:
            return Outcome(records.redo(game.rules, game.id, slip.guard))
        case "free", _:
            _free(records, game, slip.need("name"))
            return Outcome()
        case "play", crime.RULES.kind:
            return Outcome(crime_moves.play(records, slip, None))
        case "settle", crime.RULES.kind:
            return Outcome(crime_moves.settle(records, slip))
        case "react", crime.RULES.kind:
            return Outcome(crime_moves.react(records, slip, slip.need("by")))
        case "photo", FACES.kind:
            if slip.number("turn") != game.summary.turn:
                raise moved_on()
            with reading_photo():
                return Outcome(reading=read_turn(slip.photo, game))
        case "pick", FACES.kind:
            return Outcome(said=(faces_moves.show_card(records, game, slip),))
        case verb, FACES.kind:
            # Cards' pages are opened one after another, each before the last card was laid.
            guard = slip.turn_guard if verb == "lay" else slip.guard
            entry = partial(faces_moves.event, slip=slip)
            return Outcome(records.enter(FACES, game.id, entry, guard))
    raise incomplete()


def _for_player(records: Records, scene: Scene, visitor: Visitor, slip: Slip) -> Outcome:
    """The seat comes from the phone's token, never from the form."""
    game, seat = _game_meant(scene, slip), scene.seat_of(visitor)
    if slip.get("do") == "sit":
        _sit(records, game, visitor, slip.need("name"))
        return Outcome()
    if seat is None:
        raise NotAllowed(Phrase("Take a seat first."))
    match slip.get("do"), game.rules.kind:
        case "stand", _:
            Seats(records).stand(game, seat)
        case "vote", FACES.kind:
            faces_moves.vote(records, slip, seat)
        case "register", crime.RULES.kind:
            crime_moves.register(records, slip, seat)
            return Outcome(said=(Phrase("Your suspect is registered."),))
        case "play", crime.RULES.kind:
            return Outcome(crime_moves.play(records, slip, seat))
        case "react", crime.RULES.kind:
            return Outcome(crime_moves.react(records, slip, seat))
        case _:
            raise only_host()
    return Outcome()


def _free(records: Records, game: AnyGame, name: str) -> None:
    # Noted first, so that a notebook cannot change hands without the table being told.
    if game.rules is crime.RULES and game.setup.private:
        note_handover(game, find_name(name, game.summary.players))
    Seats(records).free(game, name)


def _sit(records: Records, game: AnyGame, visitor: Visitor, name: str) -> None:
    if not visitor.token:
        raise Refusal(Phrase("This browser keeps no cookies, so it cannot keep a seat."))
    # Only the exact name will do, so that the check for secrets is of the seat being taken.
    if name not in game.summary.players:
        raise moved_on()
    guarded = game.rules is crime.RULES and name in crime_phones.private_ears(game)
    Seats(records).take(game, name, visitor.token, guarded)
