"""What follows a turn: the next judge, the next round, or the end of the race."""

from msgspec.structs import replace

from pnp.games.faces.events import Cards
from pnp.games.faces.state import FEWEST_PLAYERS, TURNS_PER_DECK, State


def pass_turn(state: State) -> State:
    """Count the turn whose pawns have just moved, and hand on the judge's role."""
    assert state.judge is not None
    state = replace(
        state,
        turn=state.turn + 1,
        round_turn=state.round_turn + 1,
        last_judge=state.judge,
        judge=state.left_of(state.judge),
    )
    following = next_round_if_due(state)
    # A tiebreak uses the deck just played, so the race ends on the state before any swap.
    return end_race(state) if race_is_run(following) else following


def next_round_if_due(state: State) -> State:
    if state.phase == "lineup" and state.round_turn == TURNS_PER_DECK:
        state = replace(state, round_turn=0, emptied=None, cards=Cards())
        if state.deck + 1 < len(state.setup.decks):
            return replace(state, deck=state.deck + 1)
        return replace(state, phase="hand", deck=0)
    if state.phase == "hand" and hand_turns_left(state) == 0:
        seats = tuple(replace(seat, hands_judged=0) for seat in state.seats)
        return replace(state, phase="lineup", round_turn=0, seats=seats, cards=Cards())
    return state


def hand_laps(state: State) -> int:
    """Settled by the round's first turn, so that a later join takes nobody's turn away."""
    if state.round_turn:
        return state.laps
    return 2 if state.setup.judge_twice and len(state.seats) == FEWEST_PLAYERS else 1


def hand_turns_left(state: State) -> int:
    """The round lasts until the role comes to someone who has had all their turns in it."""
    assert state.judge is not None
    judged = {seat.name: seat.hands_judged for seat in state.seats}
    judge, turns = state.judge, 0
    while judged[judge] < hand_laps(state):
        judged[judge] += 1
        judge, turns = state.left_of(judge), turns + 1
    return turns


def race_is_run(state: State) -> bool:
    if not state.setup.equal_turns:
        return state.finish_reached
    all_equal = len({seat.lineups_judged for seat in state.seats}) == 1
    part_played = state.phase == "hand" and state.round_turn > 0
    return state.finish_reached and all_equal and not part_played


def leaders(state: State) -> tuple[str, ...]:
    furthest = max(seat.position for seat in state.seats)
    return tuple(seat.name for seat in state.seats if seat.position == furthest)


def end_race(state: State) -> State:
    ended = replace(state, judge=None, round_turn=0, emptied=None, cards=Cards())
    return narrow_to(ended, leaders(state))


def narrow_to(state: State, contenders: tuple[str, ...]) -> State:
    """Only these can still win: one does, and several play a tiebreak."""
    if len(contenders) == 1:
        return replace(state, phase="over", tied=(), winners=contenders, cards=Cards())
    return replace(state, phase="tiebreak", tied=contenders)
