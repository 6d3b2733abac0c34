"""Starting a game of Faces and playing its turns."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.games.events import Leave, Rename
from pnp.games.faces import TRACK_SPACES, events, seating
from pnp.games.faces.events import Cards, Event, Hand, Lineup, Pick, Setup, Tiebreak, Vote
from pnp.games.faces.rounds import hand_laps, leaders, narrow_to, pass_turn
from pnp.games.faces.state import (
    ABSTAIN,
    COLOURS,
    FEWEST_PLAYERS,
    HAND_PRIZE,
    MOST_PLAYERS,
    SPACES,
    Phase,
    Seat,
    State,
)
from pnp.records.names import listed, new_names, same_players

Picks = Mapping[str, int | None]


def check_table(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise Refusal(Phrase("Faces is for 3 to 8 players. Names given: {n}.", n=players))


def check_track(track: int) -> None:
    if not 1 <= track <= TRACK_SPACES:
        raise Refusal(Phrase("The track's length must be 1 to {most}.", most=TRACK_SPACES))


def start(setup: Setup) -> State:
    check_table(len(setup.players))
    check_track(setup.track)
    if setup.judge_twice and len(setup.players) != FEWEST_PLAYERS:
        raise Refusal(Phrase("Judging twice is only for a table of three."))
    if not setup.decks:
        raise Refusal(Phrase("This deck has no faces to play with."))
    colours = setup.colours or COLOURS[: len(setup.players)]
    if len({*colours} & {*COLOURS}) != len(setup.players):
        raise Refusal(Phrase("The colours are numbered 1 to 8."))
    seats = tuple(map(Seat, new_names(setup.players), colours))
    state = State(setup, seats, judge=None)
    return replace(state, judge=state.seat(setup.first).name)


def apply(state: State, event: Event) -> State:
    if isinstance(event, Vote | Pick):
        return _vote(state, event)
    return _with_ballots(replace(_played(state, event), ballots={}, carded=frozenset()), state)


def carry(then: State, now: State, event: Event) -> State:
    """An undone turn gets its votes back, and undoing anything else leaves them as they are."""
    if isinstance(event, Pick):
        others = {name: pick for name, pick in now.ballots.items() if name != event.name}
        own = {name: pick for name, pick in then.ballots.items() if name == event.name}
        return replace(then, ballots=others | own)
    return _with_ballots(then, now)


def _with_ballots(state: State, source: State) -> State:
    """Ballots last as long as their turn and their voter. A judge's cannot be an abstention."""
    if (state.turn, state.phase) != (source.turn, source.phase):
        return state
    names = same_players(source.names, state.names)
    holders = {seat.colour: seat.name for seat in state.seats}
    ballots = {}
    for seat in sorted(source.seats, key=lambda seat: seat.colour in source.carded):
        name = holders.get(seat.colour) if seat.colour in source.carded else names.get(seat.name)
        pick = source.ballots.get(seat.name)
        if name and pick and (name, pick) != (state.judge, ABSTAIN):
            ballots[name] = pick
    return replace(state, ballots=ballots, carded=source.carded)


def _vote(state: State, event: Vote | Pick) -> State:
    colour = {state.seat(event.name).colour}
    ballots = {name: pick for name, pick in state.ballots.items() if name != event.name}
    if event.pick is not None:
        ballots[event.name] = event.pick
    carded = state.carded | colour if isinstance(event, Pick) else state.carded - colour
    return replace(state, ballots=ballots, carded=carded)


def _played(state: State, event: Event) -> State:
    check_playing(state)
    match event:
        case Lineup():
            return _lineup(state, event)
        case Hand():
            return _hand(state, event)
        case Tiebreak():
            return _tiebreak(state, event)
        case events.Lay():
            return replace(state, cards=cards_in_play(state, event.cards))
        case events.Share():
            if state.phase != "tiebreak":
                raise Refusal(Phrase("There is no tie to share."))
            return replace(state, phase="over", tied=(), winners=state.tied, cards=Cards())
        case events.Join():
            return seating.join(state, event)
        case Leave():
            return seating.leave(state, event)
        case events.Move():
            return seating.move(state, event)
        case events.Colour():
            return seating.choose_colour(state, event)
        case Rename():
            return seating.rename(state, event)
        case events.Judge():
            return seating.choose_judge(state, event)
        case _:
            winners = state.tied or (leaders(state) if any(state.positions.values()) else ())
            return replace(state, phase="over", judge=None, tied=(), winners=winners, cards=Cards())


def check_playing(state: State) -> None:
    if state.phase == "over":
        raise Refusal(Phrase("The game is over. Undo to change its end, or start a new game."))


def check_phase(state: State, phase: Phase) -> None:
    check_playing(state)
    if state.phase == phase:
        return
    if state.phase == "lineup":
        raise Refusal(Phrase("This is a line-up turn (lineup): enter every player's pick."))
    if state.phase == "hand":
        raise Refusal(
            Phrase(
                "This is a card-in-hand turn (hand): enter whose face {judge} chose.",
                judge=state.judge,
            )
        )
    raise Refusal(Phrase("This is a tiebreak: enter every player's vote, or share the win."))


def check_pick(state: State, name: str, pick: int | None) -> None:
    if pick is None and name == state.judge:
        raise Refusal(Phrase("{name} is the judge and cannot abstain. Pick 1 to 6.", name=name))
    if pick is None and name in state.tied:
        raise Refusal(Phrase("{name} is tied and cannot abstain. Pick 1 to 6.", name=name))
    if pick is not None and pick not in SPACES:
        raise Refusal(Phrase("There is no face {pick}. Pick 1 to 6.", pick=pick))


def _check_picks(state: State, picks: Picks) -> None:
    for name, pick in picks.items():
        check_pick(state, state.seat(name).name, pick)
    if missing := [name for name in state.names if name not in picks]:
        raise Refusal(Phrase("A pick is still needed from: {names}.", names=listed(missing)))


def too_many_faces(room: int) -> Refusal:
    return Refusal(Phrase("The most faces that can be in play this turn: {n}.", n=room))


def cards_in_play(state: State, named: Cards) -> Cards:
    """The cards known already, overlaid with those just named."""
    if not named.faces and not named.impression:
        return state.cards
    room = len(state.seats) - 1 if state.phase == "hand" else len(SPACES)
    # With cards in hand, all the faces may be named before the first space has the judge's choice.
    last = room + (state.phase == "hand")
    if len(named.faces) > room or any(not 1 <= space <= last for space in named.faces):
        raise too_many_faces(room)
    if len(set(named.faces.values())) < len(named.faces):
        raise Refusal(Phrase("The same face is named twice."))
    staying = {
        space: face for space, face in state.cards.faces.items() if face not in named.faces.values()
    }
    faces = dict(sorted((staying | named.faces).items()))
    return Cards(named.impression or state.cards.impression, faces)


def matchers(picks: Picks, judge: str) -> tuple[str, ...]:
    return tuple(name for name, pick in picks.items() if pick == picks[judge] and name != judge)


def hits(picks: Picks, tied: tuple[str, ...]) -> tuple[str, ...]:
    """The tied players whose number no other number outvoted."""
    votes: Counter[int | None] = Counter(pick for pick in picks.values() if pick is not None)
    return tuple(name for name in tied if votes[picks[name]] == max(votes.values()))


def _advanced(state: State, seat: Seat, spaces: int) -> Seat:
    position = seat.position + spaces
    if not state.setup.equal_turns:
        position = min(position, state.setup.track)
    return replace(seat, position=position)


def _lineup(state: State, event: Lineup) -> State:
    check_phase(state, "lineup")
    _check_picks(state, event.picks)
    assert state.judge is not None
    matched, chosen = matchers(event.picks, state.judge), event.picks[state.judge]
    seats = tuple(
        _advanced(state, replace(seat, lineups_judged=seat.lineups_judged + 1), len(matched))
        if seat.name == state.judge
        else _advanced(state, seat, 1 if seat.name in matched else 0)
        for seat in state.seats
    )
    faces = cards_in_play(state, event.cards).faces
    staying = Cards(faces={space: face for space, face in faces.items() if space != chosen})
    return pass_turn(replace(state, seats=seats, emptied=chosen, cards=staying))


def _hand(state: State, event: Hand) -> State:
    check_phase(state, "hand")
    if state.seat(event.winner).name == state.judge:
        raise Refusal(
            Phrase(
                "{judge} is the judge and cannot win this turn. Name one of: {names}.",
                judge=state.judge,
                names=listed(name for name in state.names if name != state.judge),
            )
        )
    cards_in_play(state, event.cards)
    seats = tuple(
        replace(seat, hands_judged=seat.hands_judged + 1)
        if seat.name == state.judge
        else _advanced(state, seat, HAND_PRIZE if seat.name == event.winner else 0)
        for seat in state.seats
    )
    return pass_turn(replace(state, seats=seats, laps=hand_laps(state), cards=Cards()))


def _tiebreak(state: State, event: Tiebreak) -> State:
    check_phase(state, "tiebreak")
    _check_picks(state, event.picks)
    cards_in_play(state, event.cards)
    state = replace(state, turn=state.turn + 1, round_turn=state.round_turn + 1, cards=Cards())
    return narrow_to(state, hits(event.picks, state.tied) or state.tied)
