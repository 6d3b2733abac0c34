"""All that a viewer may see of a game of Faces, ready for a terminal or a page to lay out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pnp.base.phrases import Phrase
from pnp.games.faces import telling
from pnp.games.faces.box import Pawn, pawns
from pnp.games.faces.events import Hand, Lineup, Move, Rename, Tiebreak, Turn, Vote
from pnp.games.faces.rounds import hand_turns_left
from pnp.games.faces.rules import cards_in_play
from pnp.games.faces.state import ABSTAIN, SPACES, TURNS_PER_DECK, FacesPlay, Phase, State
from pnp.records.cards import KeptCard, KeptDeck
from pnp.records.names import listed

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
    impression: KeptCard | None
    winner: str | None
    """Of a card-in-hand turn."""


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
    overruled: str | None
    """What the host entered for the viewer in the last turn, if their ballot said otherwise."""
    undone: Reveal | None
    """This turn as it was entered before, if it has been undone: ready to be corrected."""


def view(play: FacesPlay, viewer: str | None = None) -> View:
    state, deck = play.state, play.deck
    return View(
        game=play.id,
        version=play.version,
        turn=state.turn,
        phase=state.phase,
        track=state.setup.track,
        faces=state.faces,
        seats=_seats(play),
        judge=state.judge,
        next_judge=state.judge and state.left_of(state.judge),
        tied=state.tied,
        winners=state.winners,
        heading=_heading(state, deck),
        steps=tuple(_steps(play)),
        alike=tuple(_most_alike(play)) if state.phase == "over" else (),
        latest=play.tell(play.log[-1], viewer).lines if play.log else (),
        reveal=_reveal(deck, play.steps),
        impression=deck.by_code[state.cards.impression] if state.cards.impression else None,
        board={space: deck.by_code[face] for space, face in state.cards.faces.items()},
        ballot=state.ballots.get(viewer) if viewer else None,
        overruled=_overruled(play, viewer),
        undone=_to_correct(play),
    )


def status(play: FacesPlay) -> dict[str, Any]:
    """The public view for programs. Its keys are promised: only add to them."""
    seen = view(play)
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


def _seats(play: FacesPlay) -> tuple[SeatView, ...]:
    state, colours = play.state, pawns(play.deck)
    last = play.standing[-1].step if play.standing else None
    was = last.before if last and isinstance(last.event, Turn | Move) else state
    return tuple(
        SeatView(
            name=seat.name,
            pawn=colours[seat.colour],
            position=seat.position,
            moved=seat.position - was.seat(seat.name).position,
            rank=state.rank(seat.name),
            voted=seat.name in state.ballots,
            may_abstain=seat.name not in (state.judge, *state.tied),
        )
        for seat in state.seats
    )


def _undone(play: FacesPlay) -> list[telling.FacesStep]:
    return [line.step for line, _ in play.undone[-1:] if isinstance(line.step.event, Turn)]


def _to_correct(play: FacesPlay) -> Reveal | None:
    """A vote cast since the undo is itself the correction, so it replaces the old pick."""
    if not (turn := _reveal(play.deck, _undone(play))):
        return None
    since = (line.step.event for line in play.asides if line.version == play.version)
    again = {event.name for event in since if isinstance(event, Vote) and event.pick}
    return replace(turn, picks={name: n for name, n in turn.picks.items() if name not in again})


def _overruled(play: FacesPlay, viewer: str | None) -> str | None:
    last = next((step for step in reversed(play.steps) if isinstance(step.event, Turn)), None)
    if last and isinstance(last.event, Lineup | Tiebreak) and viewer in last.before.ballots:
        counted = str(last.event.picks[viewer] or ABSTAIN)
        return None if counted == last.before.ballots[viewer] else counted
    return None


def _reveal(deck: KeptDeck, steps: Sequence[telling.FacesStep]) -> Reveal | None:
    for step in reversed(steps):
        if isinstance(event := step.event, Turn):
            cards = cards_in_play(step.before, event.cards)
            return Reveal(
                judge=step.before.judge,
                picks={} if isinstance(event, Hand) else event.picks,
                lines=telling.tell(step, deck).lines,
                faces={space: deck.by_code[code] for space, code in cards.faces.items()},
                impression=deck.by_code.get(cards.impression or ""),
                winner=event.winner if isinstance(event, Hand) else None,
            )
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


def _steps(play: FacesPlay) -> Iterator[Phrase]:
    state = play.state
    if state.phase == "over":
        return
    if _undone(play):
        yield Phrase("Enter this turn again, as it should have been.")
        return
    yield from _cards_to_change(state, play.deck, _reveal(play.deck, play.steps))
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


def _most_alike(play: FacesPlay) -> Iterator[Phrase]:
    same: Counter[tuple[str, str]] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    now = {name: name for name in play.state.names}
    for step in reversed(play.steps):
        if isinstance(step.event, Rename) and step.event.to in now:
            now[step.event.name] = now.pop(step.event.to)
        if isinstance(step.event, Lineup | Tiebreak):
            picks = {now[name]: pick for name, pick in step.event.picks.items() if name in now}
            for one, other in combinations(filter(picks.get, play.state.names), 2):
                together[one, other] += 1
                same[one, other] += picks[one] == picks[other]
    most = max(same.values(), default=0)
    pairs = combinations(play.state.names, 2)
    closest = sorted((p for p in pairs if most and same[p] == most), key=together.__getitem__)
    for one, other in closest[:_PAIRS_NAMED]:
        yield Phrase(
            "{one} and {other} thought most alike. Same pick: {same} of {turns}.",
            one=one,
            other=other,
            same=most,
            turns=together[one, other],
        )
