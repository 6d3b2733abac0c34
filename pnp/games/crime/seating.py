"""Changes between turns: who is in the game, their names and their hands."""

from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.games.crime import events, words
from pnp.games.crime.events import Cooperate, Correction, Hand, Move, Replenish
from pnp.games.crime.state import FULL_HAND, Detective, Out, State
from pnp.games.events import End, Leave
from pnp.records.names import folded, new_name


def apply(state: State, event: Correction) -> State:
    if isinstance(event, End):
        return replace(state, turn_of=None, pending=None, ended=True)
    if state.pending:
        raise Refusal(words.still_pending(state, state.pending))
    match event:
        case events.Join():
            return _join(state, event.name)
        case Leave():
            return put_out(state, state.still_in(event.name).name, "left")
        case Hand():
            return _correct_hand(state, event)
    others = (name for name in state.setup.names if name != state.detective(event.name).name)
    return _renamed(state, event.name, new_name(event.to, others))


def put_out(state: State, name: str, how: Out) -> State:
    """The last one in wins, but between two detectives only by a right accusation."""
    state = state.having(replace(state.detective(name), out=how))
    state = replace(state, fallen=(*state.fallen, name))
    if len(state.standing) > 1:
        return replace(state, turn_of=state.after(name)) if state.turn_of == name else state
    unsolved = len(state.detectives) == 2 and how != "named"
    return replace(state, turn_of=None, winners=() if unsolved else state.standing)


def _back_in(state: State, detective: Detective) -> State:
    fallen = tuple(name for name in state.fallen if name != detective.name)
    return replace(state.having(replace(detective, out=None)), fallen=fallen)


def _join(state: State, name: str) -> State:
    """Someone who left comes back with the suspect and the hand that they had."""
    for detective in state.detectives:
        if detective.out == "left" and folded(detective.name) == folded(name):
            return _back_in(state, detective)
    name = new_name(name, state.setup.names)
    setup = replace(state.setup, names=(*state.setup.names, name))
    return replace(state, setup=setup, detectives=(*state.detectives, Detective(name)))


def _correct_hand(state: State, event: Hand) -> State:
    if not 0 <= event.count <= FULL_HAND:
        raise Refusal(Phrase("A hand holds 0 to 5 cards."))
    detective = state.detective(event.name)
    if detective.out != "emptied" or not event.count:
        state.still_in(event.name)
    state = _back_in(state, replace(detective, hand=event.count))
    return state if event.count else put_out(state, event.name, "emptied")


def _renamed(state: State, old: str, new: str) -> State:
    def name(each: str) -> str:
        return new if each == old else each

    def move(played: Move) -> Move:
        if isinstance(played, Cooperate):
            saw = tuple((name(who), card) for who, card in played.saw)
            return Cooperate(saw, tuple(map(name, played.blocked_by)))
        if isinstance(played, Replenish) and played.blocked_by == old:
            return Replenish(new)
        return replace(played, target=new) if events.target_of(played) == old else played

    def detective(each: Detective) -> Detective:
        clues = (replace(c, only_for=new) if c.only_for == old else c for c in each.clues)
        return replace(each, name=name(each.name), clues=tuple(clues))

    setup = state.setup
    return replace(
        state,
        setup=replace(setup, names=tuple(map(name, setup.names)), first=name(setup.first)),
        detectives=tuple(map(detective, state.detectives)),
        turn_of=name(state.player()),
        turns=tuple(replace(turn, by=name(turn.by), move=move(turn.move)) for turn in state.turns),
        fallen=tuple(map(name, state.fallen)),
    )
