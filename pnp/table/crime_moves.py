"""The forms of Face Crime, read into its events."""

from contextlib import suppress

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import parse_code
from pnp.deck.load import load_deck
from pnp.games.crime import events
from pnp.games.crime.events import Declare, Move, React
from pnp.records import crime_phones
from pnp.records.crime import RULES, Case, CaseReceipt, open_case
from pnp.records.crime_cards import find_suspect
from pnp.records.store import Records
from pnp.scan.codes import read_codes
from pnp.table.slips import Slip, incomplete, reading_photo


def start(records: Records, slip: Slip, deck: str) -> None:
    names = [name for name in slip.get("names").splitlines() if name.strip()]
    first, private = slip.get("first") or None, bool(slip.get("private"))
    open_case(records, load_deck(deck), names, first, private, slip.request_id)


def _card(slip: Slip) -> Move:
    match slip.get("card"):
        case "ask":
            return events.Ask(slip.need("target"), slip.need("evidence"))
        case "accuse":
            return events.Accuse(slip.need("target"), slip.need("suspect"))
        case "foul":
            return events.Foul(slip.need("target"), slip.need("colour"))
        case "fair":
            return events.Fair(slip.need("target"))
        case "interrogate":
            return events.Interrogate(slip.need("target"))
        case "cooperate":
            return events.Cooperate()
        case "replenish":
            return events.Replenish()
        case "discard":
            return events.Discard()
    raise incomplete()


def play(records: Records, slip: Slip, seat: str | None) -> CaseReceipt:
    """A detective plays a card, or the host plays it for whoever's turn it is."""
    return records.enter(
        RULES,
        slip.need("game"),
        lambda game: Declare(seat or game.state.player(), _card(slip)),
        slip.guard,
    )


def settle(records: Records, slip: Slip) -> CaseReceipt:
    """The host lets a card through for all who have yet to react."""
    return records.enter(RULES, slip.need("game"), lambda _: _card(slip), slip.guard)


def _reaction(slip: Slip, by: str) -> React:
    match slip.get("reply"):
        case "herring":
            return React(by, "herring")
        case "block":
            return React(by, "block")
        case "yes" | "no" as answer:
            return React(by, answer=answer == "yes")
        case "allow":
            return React(by, saw=slip.every("saw"))
    return React(by, count=slip.number("count"))


def react(records: Records, slip: Slip, by: str) -> CaseReceipt:
    # Several phones may answer one card at once, so the version is allowed to have moved.
    guard, reaction = slip.turn_guard, _reaction(slip, by)
    return crime_phones.react(records, slip.need("game"), reaction, guard, slip.number("version"))


def register(records: Records, slip: Slip, seat: str) -> None:
    game = records.game(RULES, slip.need("game"))
    card = _photographed(game, slip.photo) if slip.photo else slip.need("suspect")
    crime_phones.register(records, game.id, seat, find_suspect(game, card))


def _photographed(game: Case, photo: bytes) -> str:
    codes = set()
    with reading_photo():
        sightings = read_codes(photo)
    for sighting in sightings:
        with suppress(PnpError):
            codes.add(parse_code(sighting.text))
    suspects = [card.id for card in game.setup.suspects if card.code in codes]
    if len(suspects) != 1:
        raise Refusal(Phrase("Photograph your suspect's card alone, with its QR in good light."))
    return suspects[0]
