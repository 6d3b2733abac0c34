"""All that a viewer may see of a game of Faces, ready for a terminal or a page to lay out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pnp.base.phrases import Phrase
from pnp.games.events import Rename
from pnp.games.faces import telling
from pnp.games.faces.box import Pawn, pawns
from pnp.games.faces.events import Hand, Lay, Lineup, Move, Pick, Tiebreak, Turn, Vote
from pnp.games.faces.rounds import hand_turns_left
from pnp.games.faces.rules import cards_in_play
from pnp.games.faces.state import ABSTAIN, SPACES, TURNS_PER_DECK, FacesPlay, Phase, State
from pnp.records.cards import KeptCard, KeptDeck
from pnp.records.names import listed

_PAIRS_NAMED = 3
_AGAIN = Phrase("Enter this turn again, as it should have been.")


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
    turn: int
    phase: Phase
    track: int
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
    state, deck, undone = play.state, play.deck, _to_correct(play)
    return View(
        turn=state.turn,
        phase=state.phase,
        track=state.setup.track,
        seats=_seats(play),
        judge=state.judge,
        next_judge=state.judge and state.left_of(state.judge),
        tied=state.tied,
        winners=state.winners,
        heading=_heading(state, deck),
        steps=(_AGAIN,) if undone else tuple(_steps(play)),
        alike=tuple(_most_alike(play)) if state.phase == "over" else (),
        latest=play.tell(play.log[-1], viewer).lines if play.log else (),
        reveal=_reveal(deck, play.steps),
        impression=deck.by_code[state.cards.impression] if state.cards.impression else None,
        board={space: deck.by_code[face] for space, face in state.cards.faces.items()},
        ballot=state.ballots.get(viewer) if viewer else None,
        overruled=_overruled(play, viewer),
        undone=undone,
    )


def status(play: FacesPlay) -> dict[str, Any]:
    """The public view for programs. An undo leaves it as it was before the entry."""
    state = play.state
    return {
        "game": play.id,
        "phase": state.phase,
        "faces": state.faces,
        "judge": state.judge,
        "turn": state.turn,
        "positions": state.positions,
        "tied": state.tied,
        "winners": state.winners,
        "track": state.setup.track,
        "ranks": {name: state.rank(name) for name in state.names},
        "colours": {seat.name: seat.colour for seat in state.seats},
        "voted": [name for name in state.names if name in state.ballots],
        "next": list(map(str, _steps(play))),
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


def _to_correct(play: FacesPlay) -> Reveal | None:
    """A vote or a card given since the undo is itself the correction, and replaces the old one."""
    state, began = play.state, play.turn_began
    line = play.log[began - 1] if began else None
    if not (line and line.action == "undo" and (turn := _reveal(play.deck, [line.step]))):
        return None
    since = [each.step.event for each in play.asides if each.version >= began]
    since += [each.step.event for each in play.standing if each.version > began]
    again = {event.name for event in since if isinstance(event, Vote | Pick) and event.pick}
    picks = {name: n for name, n in turn.picks.items() if name not in again}
    for laid in (event.cards for event in since if isinstance(event, Lay)):
        faces = {space: play.deck.by_code[code] for space, code in laid.faces.items()}
        kept = {space: card for space, card in turn.faces.items() if card not in faces.values()}
        impression = play.deck.by_code.get(laid.impression or "", turn.impression)
        turn = replace(turn, faces=kept | faces, impression=impression)
    return replace(turn, picks={name: picks[name] for name in state.names if name in picks})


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
