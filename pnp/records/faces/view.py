"""All that a viewer may see of a game of Faces, ready for a terminal or a page to lay out."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from msgspec import Struct

from pnp.base.phrases import Phrase
from pnp.games.faces.events import Hand, Lineup, Move, Tiebreak, Turn
from pnp.games.faces.rounds import hand_turns_left
from pnp.games.faces.rules import cards_in_play
from pnp.games.faces.state import SPACES, TURNS_PER_DECK, Phase, State
from pnp.games.names import listed
from pnp.records.cards import KeptCard, KeptDeck
from pnp.records.faces import telling
from pnp.records.faces.box import Pawn, pawns
from pnp.records.faces.rules import FacesGame

_PAIRS_NAMED = 3


class SeatView(Struct, frozen=True):
    name: str
    pawn: Pawn
    position: int
    moved: int
    """How far the latest entry moved the pawn."""
    rank: int
    voted: bool
    """Whether their secret ballot is in."""
    may_abstain: bool


class Reveal(Struct, frozen=True):
    """The turn scored last."""

    judge: str | None
    picks: dict[str, int | None]
    """Empty after a card-in-hand turn."""
    lines: tuple[Phrase, ...]
    faces: dict[int, KeptCard]
    """Those that had been named, by space."""


class View(Struct, frozen=True):
    game: str
    version: int
    turn: int
    phase: Phase
    track: int
    faces: str | None
    """The name of the set on the line-up board."""
    seats: tuple[SeatView, ...]
    judge: str | None
    next_judge: str | None
    tied: tuple[str, ...]
    winners: tuple[str, ...]
    heading: Phrase
    """The round and how far through it the table is; at the end, who won."""
    steps: tuple[Phrase, ...]
    """What to do now, with the cards first."""
    alike: tuple[Phrase, ...]
    """At the end: who thought most alike."""
    latest: tuple[Phrase, ...]
    """The last line of the log, be it an entry, an undo or a redo."""
    reveal: Reveal | None
    impression: KeptCard | None
    board: dict[int, KeptCard]
    """The faces that have been named, by space."""
    ballot: str | None
    """The viewer's own, "1" to "6" or "-". Nobody else's is anywhere in a view."""
    can_undo: bool
    can_redo: bool


def view(game: FacesGame, viewer: str | None = None) -> View:
    state, deck = game.state, game.deck
    return View(
        game=game.id,
        version=game.version,
        turn=state.turn,
        phase=state.phase,
        track=state.setup.track,
        faces=state.faces,
        seats=_seats(game),
        judge=state.judge,
        next_judge=state.judge and state.left_of(state.judge),
        tied=state.tied,
        winners=state.winners,
        heading=_heading(state, deck),
        steps=tuple(_steps(game)),
        alike=tuple(_most_alike(game)) if state.phase == "over" else (),
        latest=game.tell(game.log[-1], viewer).lines if game.log else (),
        reveal=_reveal(game),
        impression=deck.by_code[state.cards.impression] if state.cards.impression else None,
        board={space: deck.by_code[face] for space, face in state.cards.faces.items()},
        ballot=game.ballots.get(viewer) if viewer else None,
        can_undo=bool(game.standing),
        can_redo=bool(game.undone),
    )


def status(game: FacesGame) -> dict[str, Any]:
    """The public view for programs. Its keys are promised: only add to them."""
    seen = view(game)
    return {
        "game": seen.game,
        "phase": seen.phase,
        "faces": seen.faces,
        "judge": seen.judge,
        "turn": seen.turn,
        "positions": {seat.name: seat.position for seat in seen.seats},
        "tied": seen.tied,
        "winners": seen.winners,
        "track": seen.track,
        "ranks": {seat.name: seat.rank for seat in seen.seats},
        "colours": {seat.name: seat.pawn.number for seat in seen.seats},
        "voted": [seat.name for seat in seen.seats if seat.voted],
        "next": list(map(str, seen.steps)),
    }


def _seats(game: FacesGame) -> tuple[SeatView, ...]:
    state, colours = game.state, pawns(game.deck)
    last = game.standing[-1].step if game.standing else None
    was = last.before if last and isinstance(last.event, Turn | Move) else state
    return tuple(
        SeatView(
            name=seat.name,
            pawn=colours[seat.colour],
            position=seat.position,
            moved=seat.position - was.seat(seat.name).position,
            rank=state.rank(seat.name),
            voted=seat.name in game.ballots,
            may_abstain=seat.name not in (state.judge, *state.tied),
        )
        for seat in state.seats
    )


def _reveal(game: FacesGame) -> Reveal | None:
    for step in reversed(game.steps):
        if isinstance(step.event, Turn):
            picks = {} if isinstance(step.event, Hand) else step.event.picks
            codes = cards_in_play(step.before, step.event.cards).faces
            faces = {space: game.deck.by_code[code] for space, code in codes.items()}
            return Reveal(step.before.judge, picks, telling.lines(step, game.deck), faces)
    return None


def _heading(state: State, deck: KeptDeck) -> Phrase:
    number = state.round_turn + 1
    if state.phase == "over":
        return telling.ending(state)
    if state.phase == "tiebreak":
        return Phrase("Tiebreak {n}: {names}", n=number, names=listed(state.tied))
    if state.faces:
        title = deck.sets[state.faces]
        return Phrase("Line-up {n} of {total}: {deck}", n=number, total=TURNS_PER_DECK, deck=title)
    total = state.round_turn + hand_turns_left(state)
    return Phrase("Card in hand {n} of {total}", n=number, total=total)


def _steps(game: FacesGame) -> Iterator[Phrase]:
    state = game.state
    if state.phase == "over":
        return
    yield from _cards_to_change(state, game.deck, _reveal(game))
    if state.phase == "lineup":
        yield Phrase("{judge} reads a new impression. Everyone picks a face.", judge=state.judge)
    elif state.phase == "hand":
        yield Phrase("{judge} reads a new impression and looks away.", judge=state.judge)
        yield Phrase("The others each lay down a face, and {judge} chooses one.", judge=state.judge)
    else:
        yield Phrase("Read a new impression. Everyone votes, and nobody judges.")
        yield Phrase("The tied players try to pick the favourite, or the table may share the win.")
    if state.judge and state.finish_reached:
        yield Phrase("The game ends when all have judged equally often.")


def _cards_to_change(state: State, deck: KeptDeck, last: Reveal | None) -> Iterator[Phrase]:
    if state.faces is None:
        if state.round_turn:
            yield Phrase("Discard the played faces. Their owners each draw from the same deck.")
        else:
            yield Phrase("Discard all six faces.")
            decks = listed(deck.sets[name] for name in state.setup.decks)
            yield Phrase("Deal everyone two faces from each deck: {decks}.", decks=decks)
        return
    title = deck.sets[state.faces]
    if state.emptied:
        if state.emptied not in state.cards.faces:
            yield Phrase("Replace face {n} from its deck: {deck}.", n=state.emptied, deck=title)
            yield Phrase("Put the used impression under its deck.")
        return
    if len(state.cards.faces) == len(SPACES):
        return
    if last is None:
        yield Phrase("Shuffle each deck. Everyone takes the six choice cards of their colour.")
    elif last.picks:
        yield Phrase("Discard all six faces.")
    else:
        yield Phrase("Discard the played faces and everyone's hand.")
    yield Phrase("Lay six faces on the line-up board from this deck: {deck}.", deck=title)


def _most_alike(game: FacesGame) -> Iterator[Phrase]:
    same: Counter[tuple[str, str]] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    for step in game.steps:
        if isinstance(step.event, Lineup | Tiebreak):
            picks = step.event.picks
            for one, other in combinations(filter(picks.get, game.state.names), 2):
                together[one, other] += 1
                same[one, other] += picks[one] == picks[other]
    most = max(same.values(), default=0)
    closest = sorted(
        (pair for pair in same if most and same[pair] == most), key=together.__getitem__
    )
    for one, other in closest[:_PAIRS_NAMED]:
        yield Phrase(
            "{one} and {other} thought most alike. Same pick: {same} of {turns}.",
            one=one,
            other=other,
            same=most,
            turns=together[one, other],
        )
