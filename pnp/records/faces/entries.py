"""What the host types, taps or scans, read into the set-up and the events of Faces."""

import random
import unicodedata
from collections.abc import Sequence

from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import looks_like_code
from pnp.games.faces import TRACK, events
from pnp.games.faces.events import Cards, Setup
from pnp.games.faces.rules import Picks, check_phase, check_pick, check_playing, check_table
from pnp.games.faces.state import SPACES, State
from pnp.games.names import find_name, listed, matches, new_name, new_names
from pnp.records.cards import KeptCard, KeptDeck
from pnp.records.faces.box import CHOICE, IMPRESSIONS, choice_of, face_cards, face_sets, pawns
from pnp.records.faces.rules import RULES, FacesGame

ABSTAIN = "-"
_PICKS: dict[str, int | None] = {ABSTAIN: None} | {str(number): number for number in SPACES}


def setup(
    deck: KeptDeck,
    names: Sequence[str],
    first: str | None = None,
    track: int = TRACK,
    equal_turns: bool = False,
    judge_twice: bool = False,
) -> Setup:
    """The first judge is drawn by lot unless named."""
    check_deck(deck)
    check_table(len(names))
    players = new_names(names)
    judge = random.choice(players) if first is None else find_name(first, players)
    return Setup(players, judge, face_sets(deck), track, equal_turns, judge_twice)


def check_deck(deck: KeptDeck) -> None:
    if deck.game != RULES.kind:
        raise Refusal(
            Phrase(
                '"{deck}" is not a deck for Faces. Its deck.toml would say: game = "faces"',
                deck=deck.title,
            )
        )


def _plain(typed: str) -> str:
    """Digits and dashes as other keyboards type them, in ASCII."""
    text = unicodedata.normalize("NFKC", typed).strip().replace("–", "-")
    return "".join(str(unicodedata.decimal(each, each)) for each in text)


def is_pick(typed: str) -> bool:
    return _plain(typed) in _PICKS


def _pick(typed: str) -> int | None:
    if not is_pick(typed):
        raise Refusal(
            Phrase('"{typed}" is not a pick. A pick is 1 to 6, or - to abstain.', typed=typed)
        )
    return _PICKS[_plain(typed)]


def ballot(state: State, name: str, typed: str) -> str:
    """A secret pick as the records keep it. Pass this to `Seats.cast`."""
    check_phase(state, "tiebreak" if state.phase == "tiebreak" else "lineup")
    check_pick(state, name, _pick(typed))
    return _plain(typed)


def card_pick(game: FacesGame, card: KeptCard) -> tuple[str, int]:
    """Whose pick a choice card is, and its number."""
    choice = choice_of(card)
    if choice is None:
        raise Refusal(Phrase('"{card}" is not a choice card.', card=card.label))
    for seat in game.state.seats:
        if seat.colour == choice[0]:
            return seat.name, choice[1]
    raise Refusal(
        Phrase(
            "Nobody is playing with this colour: {colour}. Set the player's colour first.",
            colour=pawns(game.deck)[choice[0]].name,
        )
    )


def read_picks(
    game: FacesGame, typed: Sequence[str], awaited: Sequence[str] = ()
) -> dict[str, int | None]:
    """Picks by name or choice card may be for only some; bare ones fill all the other seats.

    If only some players are still `awaited`, bare picks may instead be for just those.
    """
    names = game.state.names
    picks: dict[str, int | None] = {}
    bare: list[int | None] = []
    choice_ids = {card.id for card in game.deck.cards_of(CHOICE)}
    for word in typed:
        who, _, number = word.rpartition("=")
        if not (who and is_pick(number)) and (looks_like_code(word) or word in choice_ids):
            name, pick = card_pick(game, game.deck.find(word))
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


def _add_pick(picks: dict[str, int | None], name: str, pick: int | None) -> None:
    if name in picks:
        raise Refusal(Phrase("There are two picks for {name}. Give only one.", name=name))
    picks[name] = pick


def read_cards(game: FacesGame, impression: str | None = None, faces: Sequence[str] = ()) -> Cards:
    """Faces are `3=CARD`, or all six in order with `-` for any unnamed, or just the new ones."""
    deck = game.deck
    code = deck.find(impression, deck.cards_of(IMPRESSIONS)).code if impression else None
    among = face_cards(deck)
    placed: dict[int, str] = {}
    loose: list[str] = []
    for word in filter(None, map(str.strip, faces)):
        space, sign, card = word.partition("=")
        if sign and (number := _PICKS.get(_plain(space))):
            if number in placed:
                raise Refusal(Phrase("There are two faces for space {n}.", n=number))
            placed[number] = deck.find(card, among).code
        else:
            loose.append(word)
    for number, word in zip(_spaces_for(game.state, placed, len(loose)), loose, strict=True):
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


def vote(game: FacesGame, picks: Picks, cards: Cards) -> events.Lineup | events.Tiebreak:
    """The turn that is due, with a secret ballot standing in for each pick left out."""
    every = {name: _pick(choice) for name, choice in game.ballots.items()} | dict(picks)
    in_order = {name: every[name] for name in game.state.names if name in every} | dict(picks)
    kind = events.Tiebreak if game.state.phase == "tiebreak" else events.Lineup
    return kind(in_order, cards)


def lineup(
    game: FacesGame, picks: Sequence[str], impression: str | None = None, faces: Sequence[str] = ()
) -> events.Event:
    check_phase(game.state, "lineup")
    return vote(game, read_picks(game, picks), read_cards(game, impression, faces))


def tiebreak(
    game: FacesGame, picks: Sequence[str], impression: str | None = None, faces: Sequence[str] = ()
) -> events.Event:
    check_phase(game.state, "tiebreak")
    return vote(game, read_picks(game, picks), read_cards(game, impression, faces))


def hand(
    game: FacesGame, winner: str, impression: str | None = None, faces: Sequence[str] = ()
) -> events.Event:
    check_phase(game.state, "hand")
    return events.Hand(find_name(winner, game.state.names), read_cards(game, impression, faces))


def scanned(game: FacesGame, cards: Sequence[KeptCard]) -> Cards:
    """Cards to `Lay` in play: each new face takes the first space whose face is unnamed."""
    state, impression = game.state, None
    check_playing(state)
    faces: dict[int, str] = {}
    known = {} if state.phase == "hand" else state.cards.faces
    spaces = {face: space for space, face in known.items()}
    for card in cards:
        if card.set == IMPRESSIONS:
            impression = card.code
        elif card.set == CHOICE:
            raise Refusal(Phrase('"{card}" is neither a face nor an impression.', card=card.label))
        else:
            unnamed = (space for space in SPACES if space not in known | faces)
            space = spaces.get(card.code) or next(unnamed, None)
            if space is None:
                raise Refusal(
                    Phrase("All six faces are named. To change one, give its space: 3=CODE.")
                )
            faces[space] = card.code
    return Cards(impression, faces)


def join(game: FacesGame, name: str, after: str | None = None) -> events.Event:
    return events.Join(new_name(name), find_name(after, game.state.names) if after else None)


def leave(game: FacesGame, name: str) -> events.Event:
    return events.Leave(find_name(name, game.state.names))


def move(game: FacesGame, name: str, space: str) -> events.Event:
    digits = _plain(space)
    if not (digits.isdecimal() and len(digits) < 10):
        raise Refusal(
            Phrase(
                '"{typed}" is not a space. Start is 0 and Finish is {track}.',
                typed=space,
                track=game.setup.track,
            )
        )
    return events.Move(find_name(name, game.state.names), int(digits))


def colour(game: FacesGame, name: str, typed: str) -> events.Event:
    """The colour may be given by name, number or symbol, or by any of its choice cards."""
    player = find_name(name, game.state.names)
    every = pawns(game.deck).values()
    for words in (
        {str(pawn.number): pawn for pawn in every} | {str(pawn.name): pawn for pawn in every},
        {pawn.symbol: pawn for pawn in every},
    ):
        if len(found := matches(typed, list(words))) == 1:
            return events.Colour(player, words[found[0]].number)
        if found:
            break
    if looks_like_code(typed) and (choice := choice_of(game.deck.find(typed))):
        return events.Colour(player, choice[0])
    raise Refusal(
        Phrase(
            'Which colour is "{typed}"? Choose from: {colours}.',
            typed=typed,
            colours=listed(f"{pawn.number} {pawn.name}" for pawn in every),
        )
    )
