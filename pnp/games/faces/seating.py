"""Changes between turns: who sits at the table, their names and colours, the judge, a pawn."""

from collections.abc import Iterable

from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.games.events import Leave, Rename
from pnp.games.faces import TRACK_SPACES
from pnp.games.faces.events import Colour, Join, Judge, Move
from pnp.games.faces.rounds import end_race, hand_laps, narrow_to, next_round_if_due, race_is_run
from pnp.games.faces.state import COLOURS, FEWEST_PLAYERS, MOST_PLAYERS, Seat, State
from pnp.records.names import new_name


def _reseat(state: State, seats: Iterable[Seat]) -> State:
    """Equal turns are counted afresh whenever the table changes."""
    return replace(state, seats=tuple(replace(seat, lineups_judged=0) for seat in seats))


def join(state: State, event: Join) -> State:
    if state.phase == "tiebreak":
        raise Refusal(Phrase("Nobody can join during a tiebreak."))
    if len(state.seats) == MOST_PLAYERS:
        raise Refusal(Phrase("The table is full: Faces is for 3 to 8 players."))
    newcomer = Seat(
        name=new_name(event.name, state.names),
        colour=min(set(COLOURS) - {seat.colour for seat in state.seats}),
        position=min(seat.position for seat in state.seats),
    )
    neighbour = state.seats[-1] if event.after is None else state.seat(event.after)
    seats = list(state.seats)
    seats.insert(seats.index(neighbour) + 1, newcomer)
    return _reseat(state, seats)


def leave(state: State, event: Leave) -> State:
    leaver = state.seat(event.name)
    if len(state.seats) == FEWEST_PLAYERS:
        raise Refusal(Phrase("Nobody can leave a table of three: Faces is for 3 to 8 players."))
    judge = state.judge
    if judge == leaver.name:
        judge = state.left_of(leaver.name)
        if judge == state.last_judge:
            judge = state.left_of(judge)
    state = _reseat(replace(state, judge=judge), (seat for seat in state.seats if seat != leaver))
    if state.phase == "tiebreak":
        return narrow_to(state, tuple(name for name in state.tied if name != leaver.name))
    following = next_round_if_due(state)
    # With equal turns, a card-in-hand round that this ends may have been all that was awaited.
    ended_round = following.phase != state.phase
    return end_race(state) if ended_round and race_is_run(following) else following


def choose_colour(state: State, event: Colour) -> State:
    """Whoever had the colour takes the chooser's old one."""
    old = state.seat(event.name).colour
    if event.colour not in COLOURS:
        raise Refusal(Phrase("The colours are numbered 1 to 8."))
    swap = {old: event.colour, event.colour: old}
    seats = tuple(replace(seat, colour=swap.get(seat.colour, seat.colour)) for seat in state.seats)
    return replace(state, seats=seats)


def rename(state: State, event: Rename) -> State:
    old = state.seat(event.name).name
    new = new_name(event.to, (name for name in state.names if name != old))
    names = dict(zip(state.names, state.names, strict=True)) | {old: new}
    return replace(
        state,
        setup=replace(state.setup, first=names.get(state.setup.first, state.setup.first)),
        seats=tuple(replace(seat, name=names[seat.name]) for seat in state.seats),
        judge=state.judge and names[state.judge],
        last_judge=state.last_judge and names.get(state.last_judge),
        tied=tuple(names[name] for name in state.tied),
    )


def choose_judge(state: State, event: Judge) -> State:
    seat = state.seat(event.name)
    if state.phase == "tiebreak":
        raise Refusal(Phrase("Nobody judges a tiebreak."))
    if state.phase == "hand" and seat.hands_judged >= hand_laps(state):
        raise Refusal(Phrase("{name} has already judged in this round.", name=seat.name))
    return replace(state, judge=seat.name)


def move(state: State, event: Move) -> State:
    mover = state.seat(event.name)
    if state.phase == "tiebreak":
        raise Refusal(Phrase("Pawns do not move in a tiebreak. Undo back to before it began."))
    track = state.setup.track
    last = track + TRACK_SPACES if state.setup.equal_turns else track
    if not 0 <= event.space <= last:
        raise Refusal(
            Phrase("There is no space {space}. Choose 0 to {last}.", space=event.space, last=last)
        )
    moved = replace(mover, position=event.space)
    state = replace(state, seats=tuple(moved if seat == mover else seat for seat in state.seats))
    return end_race(state) if event.space >= track and race_is_run(state) else state
