"""A photo of the revealed cards, read as a turn of Faces."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from msgspec import Struct

from pnp.base.errors import blaming
from pnp.base.files import place_of
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import SPACE_CODES
from pnp.games.faces.box import IMPRESSIONS, choice_of, face_cards, pawns
from pnp.games.faces.events import Cards
from pnp.games.faces.lineup_board import Corners, place_faces
from pnp.games.faces.rules import check_playing
from pnp.games.faces.state import FacesPlay
from pnp.scan.codes import Sighting, card_codes, read_codes
from pnp.typeset.languages import is_right_to_left


class TurnReading(Struct, frozen=True):
    """Only what was seen. Whoever is missing or doubled must be asked about."""

    picks: Mapping[str, int]
    """In seat order. A card counts in place of its player's secret ballot."""
    missing: tuple[str, ...]
    """Those with neither a card in the photo nor a secret ballot."""
    doubled: Mapping[str, tuple[int, ...]]
    """The numbers of each player who shows several cards."""
    impression: str | None
    faces: Mapping[int, str]
    """The code of the face in each space where there is no doubt of it."""
    remarks: tuple[Phrase, ...]

    @property
    def cards(self) -> Cards:
        return Cards(self.impression, dict(self.faces))


def read_turn(photo: bytes | Path, play: FacesPlay) -> TurnReading:
    """Raises a `Refusal` unless a vote is due, and a `PnpError` for a file that is no photo."""
    check_vote_is_due(play)
    with blaming(place_of(photo)) if isinstance(photo, Path) else nullcontext():
        return turn_from(read_codes(photo), play)


def check_vote_is_due(play: FacesPlay) -> None:
    check_playing(play.state)
    if play.state.phase == "hand":
        raise Refusal(
            Phrase(
                "This is a card-in-hand turn, and a photo cannot tell who played a face. "
                "Enter whose face {judge} chose.",
                judge=play.state.judge,
            )
        )


def turn_from(sightings: Iterable[Sighting], play: FacesPlay) -> TurnReading:
    seen = card_codes(sightings)
    cards = [play.deck.by_code[code] for code, _ in seen if code in play.deck.by_code]
    shown: dict[int, list[int]] = {}
    for colour, number in sorted(filter(None, (choice_of(play.deck, card) for card in cards))):
        shown.setdefault(colour, []).append(number)
    numbers = {seat.name: tuple(shown.pop(seat.colour, ())) for seat in play.state.seats}
    picks = {name: each[0] for name, each in numbers.items() if len(each) == 1}
    impressions = {card.code for card in cards if card.set == IMPRESSIONS}

    remarks = [
        Phrase("Nobody is playing with this colour: {colour}.", colour=pawns(play.deck)[spare].name)
        for spare in shown
    ]
    remarks += [
        Phrase("{name} also voted by phone. The card counts.", name=name)
        for name in picks
        if name in play.state.ballots
    ]
    if len(impressions) > 1:
        remarks.append(Phrase("Several impressions are face up, so none is recorded."))
    if strangers := len(seen) - len(cards) - sum(code in SPACE_CODES for code, _ in seen):
        remarks.append(Phrase("Cards that are not in this game's deck: {n}.", n=strangers))
    if not seen:
        remarks.append(
            Phrase("No card can be read. Take the photo from above, closer and in good light.")
        )
    return TurnReading(
        picks=picks,
        missing=tuple(
            name for name in numbers if not numbers[name] and name not in play.state.ballots
        ),
        doubled={name: each for name, each in numbers.items() if len(each) > 1},
        impression=impressions.pop() if len(impressions) == 1 else None,
        faces=_faces(seen, play),
        remarks=tuple(remarks),
    )


def _faces(seen: Sequence[tuple[str, Corners]], play: FacesPlay) -> dict[int, str]:
    faces = {card.code for card in face_cards(play.deck)}
    return place_faces(
        [(SPACE_CODES[code], corners) for code, corners in seen if code in SPACE_CODES],
        [(code, corners) for code, corners in seen if code in faces],
        is_right_to_left(play.deck.language),
    )
