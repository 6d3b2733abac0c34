"""The rules of Face Crime: `start`, then `apply` for each event.

A refusal rests only on what the one entering may know. So a move is never checked against a
registered suspect, nor against a private answer.
"""

from msgspec.structs import replace

from pnp.base.limits import PLAYERS
from pnp.base.phrases import Phrase, Refusal
from pnp.games.crime import events, seating, secrets, words
from pnp.games.crime.checks import check_card, check_clues, check_outcome
from pnp.games.crime.events import Accuse, Ask, Declare, Event, Foul, Move, React
from pnp.games.crime.reactions import completed_by, react, reactors, vouch
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import FULL_HAND, Detective, Pending, State, Turn


def check_table(players: int) -> None:
    if not 2 <= players <= PLAYERS:
        raise Refusal(
            Phrase(
                "Face Crime takes 2 to {limit} detectives, not {count}.",
                limit=PLAYERS,
                count=players,
            )
        )


def start(setup: Setup) -> State:
    check_table(len(setup.names))
    state = State(setup, tuple(Detective(name) for name in setup.names), setup.first)
    state.detective(setup.first)
    return state


def apply(state: State, event: Event) -> State:
    """The state after `event`, or a `Refusal` that says why it cannot happen."""
    if isinstance(event, events.Aside):
        return secrets.apply(state, event)
    state.player()
    if isinstance(event, events.Correction):
        after = seating.apply(state, event)
        check_table(len(after.detectives))
        return replace(after, corrected=True)
    match event:
        case Declare():
            return _declare(state, event)
        case React():
            return _react(state, event)
        case _:
            return _play(state, completed_by(state, event))


def _declare(state: State, event: Declare) -> State:
    if state.pending:
        raise Refusal(words.still_pending(state, state.pending))
    if state.still_in(event.by).name != state.player():
        raise Refusal(Phrase("It is {name}'s turn.", name=state.player()))
    if event.move != events.card_alone(event.move):
        raise Refusal(Phrase("Play the card first. What comes of it is for the others to say."))
    check_card(state, event.move)
    if waiting := reactors(state, event.move):
        return replace(state, pending=Pending(event.move, waiting))
    return _play(state, event.move)


def _react(state: State, event: React) -> State:
    event = event if event.vouched else vouch(state, event)
    pending = react(state, event)
    if event.vouched:
        # The truth is recorded even if it shows up a slip in an earlier entry.
        return _end_turn(state, pending.move)
    if pending.waiting:
        check_outcome(state, pending.move)
        check_clues(state, pending.move)
        return replace(state, pending=pending)
    return _play(state, pending.move)


def _play(state: State, move: Move) -> State:
    check_card(state, move)
    check_outcome(state, move)
    check_clues(state, move)
    return _end_turn(state, move)


def _end_turn(state: State, move: Move) -> State:
    by, number = state.player(), state.turn + 1
    state = _with_effect(secrets.with_clues(state, move, by, number), move)
    refused = events.blockers(move) or (isinstance(move, Ask) and move.answer == "herring")
    if isinstance(move, Ask | Accuse) and not refused:
        state = state.keeping(move.target, answered=True)
    target = events.target_of(move)
    turn = Turn(number, by, move, state.detective(target).out if target else None)
    state = replace(state, turns=(*state.turns, turn), pending=None, corrected=False)
    state = replace(state, turn_of=state.after(by))
    return seating.put_out(state, target, turn.put_out) if target and turn.put_out else state


def _with_effect(state: State, move: Move) -> State:
    """Any other card, and any herring or block, is replaced at once: no hand changes size."""
    match move:
        case events.Replenish(blocked_by=None):
            return state.having(replace(state.detective(state.player()), hand=FULL_HAND))
        case Foul(count=int(count)):
            target = state.detective(move.target)
            hand = target.hand - count
            return state.having(replace(target, hand=hand, out=None if hand else "emptied"))
        case Accuse(verdict="right"):
            return state.having(replace(state.detective(move.target), out="named"))
        case _:
            return state
