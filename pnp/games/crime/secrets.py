"""What only a seat knows: its registered suspect and its private answers."""

from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.games.crime import words
from pnp.games.crime.deduction import clues_from
from pnp.games.crime.events import Aside, Ask, Event, Free, Heard, Move, Register
from pnp.games.crime.state import State, Turn


def apply(state: State, event: Aside) -> State:
    match event:
        case Register():
            if not event.checked:
                _check_registration(state, event)
            return state.keeping(event.by, suspect=event.suspect, hidden=False)
        case Heard():
            return _note_answer(state, event)
        case Free():
            return state.keeping(event.name, freed=True, hidden=True)
    return state


def carry(then: State, now: State, event: Event) -> State:
    """Secrets outlast an undo, and so does an answer noted since for a turn that still stands."""
    for old, new in zip(then.detectives, now.detectives, strict=False):
        then = then.having(replace(old, secret=new.secret))
    for was, turn in zip(then.turns, now.turns, strict=False):
        answer = turn.move.answer if isinstance(turn.move, Ask) else None
        if (answer == "yes" or answer == "no") and was in unnoted(then, was.by):
            then = _note_answer(then, Heard(was.by, was.number, answer))
    return then


def with_clues(state: State, move: Move, by: str, turn: int) -> State:
    for name, clue in clues_from(state.setup, move, by, turn):
        about = state.detective(name)
        clues = sorted((*about.clues, clue), key=lambda each: each.turn)
        state = state.having(replace(about, clues=tuple(clues)))
        if clue.only_for:
            state = state.keeping(name, private=True).keeping(by, private=True)
    return state


def unnoted(state: State, asker: str | None) -> list[Turn]:
    """This detective's questions that were answered aloud, and are not in their notebook."""
    return [t for t in state.turns if t.by == asker and getattr(t.move, "answer", "") is None]


def _note_answer(state: State, event: Heard) -> State:
    turn = next((each for each in unnoted(state, event.by) if each.number == event.turn), None)
    if turn is None:
        raise Refusal(Phrase("No answer of that turn is left for you to note."))
    move = replace(turn.move, answer=event.answer)
    turns = tuple(replace(each, move=move) if each is turn else each for each in state.turns)
    return with_clues(replace(state, turns=turns), move, turn.by, turn.number)


def _check_registration(state: State, event: Register) -> None:
    state.player()
    detective, card = state.still_in(event.by), state.setup.suspect(event.suspect)
    if detective.secret.suspect == card.id:
        return
    if detective.secret.answered and detective.secret.suspect:
        raise Refusal(Phrase("Answers have been given for your suspect, so it cannot change now."))
    # They gave the private answers about themselves, so every clue counts here.
    if against := [clue for clue in detective.clues if card.id not in clue.allows]:
        raise Refusal(
            Phrase(
                "That suspect does not fit what is recorded about you:\n{clues}",
                clues=words.cited(state.setup, detective.name, against),
            )
        )
