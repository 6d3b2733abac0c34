"""What the host types, taps or scans, read into picks and cards."""

from collections.abc import Sequence

from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import looks_like_code
from pnp.games.faces import events
from pnp.games.faces.box import CHOICE, IMPRESSIONS, choice_of, face_cards, pawns
from pnp.games.faces.events import Cards
from pnp.games.faces.rules import Picks, check_phase, check_pick, check_playing, too_many_faces
from pnp.games.faces.state import ABSTAIN, SPACES, FacesPlay, State
from pnp.records.cards import KeptCard
from pnp.records.names import find_name, in_ascii, listed

_PICKS: dict[str, int | None] = {ABSTAIN: None} | {str(number): number for number in SPACES}


def is_pick(typed: str) -> bool:
    return in_ascii(typed) in _PICKS


def _pick(typed: str) -> int | None:
    if not is_pick(typed):
        raise Refusal(
            Phrase('"{typed}" is not a pick. A pick is 1 to 6, or - to abstain.', typed=typed)
        )
    return _PICKS[in_ascii(typed)]


def ballot(state: State, name: str, typed: str) -> str:
    """A secret pick as the records keep it."""
    check_phase(state, "tiebreak" if state.phase == "tiebreak" else "lineup")
    check_pick(state, name, _pick(typed))
    return in_ascii(typed)


def card_pick(play: FacesPlay, card: KeptCard) -> tuple[str, int]:
    """Whose pick a choice card is, and its number."""
    choice = choice_of(play.deck, card)
    if choice is None:
        raise Refusal(Phrase('"{card}" is not a choice card.', card=card.label))
    for seat in play.state.seats:
        if seat.colour == choice[0]:
            return seat.name, choice[1]
    raise Refusal(
        Phrase(
            "Nobody is playing with this colour: {colour}. Set the player's colour first.",
            colour=pawns(play.deck)[choice[0]].name,
        )
    )


def read_picks(
    play: FacesPlay, typed: Sequence[str], awaited: Sequence[str] = ()
) -> dict[str, int | None]:
    """Picks by name or choice card may be for only some; bare ones fill all the other seats.

    If only some players are still `awaited`, bare picks may instead be for just those.
    """
    names = play.state.names
    picks: dict[str, int | None] = {}
    bare: list[int | None] = []
    choice_ids = {card.id for card in play.deck.cards_of(CHOICE)}
    for word in typed:
        who, _, number = word.rpartition("=")
        if not (who and is_pick(number)) and (looks_like_code(word) or word in choice_ids):
            name, pick = card_pick(play, play.deck.find(word))
            _add_pick(picks, name, pick)
        elif who:
            _add_pick(picks, find_name(who, names), _pick(number))
        else:
            bare.append(_pick(word))
    if awaited and len(typed) != len(names):
        names = tuple(name for name in names if name in awaited or name in picks)
    others = [name for name in names if name not in picks]
    if bare and len(bare) != len(others):
        raise Refusal(
            Phrase(
                "Picks given: {given}. Picks needed: {needed}, in this order: {names}.",
                given=len(typed),
                needed=len(names),
                names=listed(names),
            )
        )
    return picks | dict(zip(others, bare, strict=False))


def checked_picks(play: FacesPlay, typed: Sequence[str], awaited: Sequence[str] = ()) -> Picks:
    """For picks that are gathered one by one, and so reach the rules only later."""
    picks = read_picks(play, typed, awaited)
    for name, pick in picks.items():
        check_pick(play.state, name, pick)
    return picks


def _add_pick(picks: dict[str, int | None], name: str, pick: int | None) -> None:
    if name in picks:
        raise Refusal(Phrase("There are two picks for {name}. Give only one.", name=name))
    picks[name] = pick


def read_cards(play: FacesPlay, impression: str | None = None, faces: Sequence[str] = ()) -> Cards:
    """Faces are `3=CARD`, or all six in order with `-` for any unnamed, or just the new ones."""
    deck = play.deck
    code = deck.find(impression, deck.cards_of(IMPRESSIONS)).code if impression else None
    among = face_cards(deck)
    placed: dict[int, str] = {}
    loose: list[str] = []
    for word in filter(None, map(str.strip, faces)):
        space, sign, card = word.partition("=")
        if sign and (number := _PICKS.get(in_ascii(space))):
            if number in placed:
                raise Refusal(Phrase("There are two faces for space {n}.", n=number))
            placed[number] = deck.find(card, among).code
        else:
            loose.append(word)
    for number, word in zip(_spaces_for(play.state, placed, len(loose)), loose, strict=True):
        if word != ABSTAIN:
            placed[number] = deck.find(word, among).code
    return Cards(code, dict(sorted(placed.items())))


def _spaces_for(state: State, placed: dict[int, str], count: int) -> list[int]:
    if state.phase == "hand" or not count:
        return [n for n in range(1, count + len(placed) + 1) if n not in placed][:count]
    free = [space for space in SPACES if space not in placed]
    unnamed = [space for space in free if space not in state.cards.faces]
    for spaces in (free, unnamed):
        if len(spaces) == count:
            return spaces
    raise Refusal(
        Phrase("Name all six faces in order, or give each its space, such as 3=FPYQ-N1DN8.")
    )


def turn(play: FacesPlay, picks: Picks, cards: Cards) -> events.Lineup | events.Tiebreak:
    """The turn that is due, with a secret ballot standing in for each pick left out."""
    every = {name: _pick(choice) for name, choice in play.state.ballots.items()} | dict(picks)
    in_order = {name: every[name] for name in play.state.names if name in every} | dict(picks)
    kind = events.Tiebreak if play.state.phase == "tiebreak" else events.Lineup
    return kind(in_order, cards)


def voted(
    play: FacesPlay, picks: Sequence[str], impression: str | None, faces: Sequence[str]
) -> events.Event:
    cards = read_cards(play, impression, faces)
    return turn(play, read_picks(play, picks), cards)


def scanned(play: FacesPlay, cards: Sequence[KeptCard], chosen: bool = True) -> Cards:
    """Cards to `Lay` in play: each new face takes the first space whose face is unnamed.

    With cards in hand, space 1 is for the judge's choice, and only if a face may be `chosen`.
    """
    state, impression = play.state, None
    check_playing(state)
    faces: dict[int, str] = {}
    known = state.cards.faces
    room = range(2 - chosen, len(state.seats) + 1) if state.phase == "hand" else SPACES
    spaces = {face: space for space, face in known.items()}
    for card in cards:
        if card.set == IMPRESSIONS:
            impression = card.code
        elif card.set == CHOICE:
            raise Refusal(Phrase('"{card}" is neither a face nor an impression.', card=card.label))
        else:
            unnamed = (space for space in room if space not in known | faces)
            space = spaces.get(card.code) or next(unnamed, None)
            if space is None and state.phase == "hand":
                raise too_many_faces(len(state.seats) - 1)
            if space is None:
                raise Refusal(
                    Phrase("All six faces are named. To change one, give its space: 3=CODE.")
                )
            faces[space] = card.code
    return Cards(impression, faces)
