"""What happened, in sentences. A viewer of None is the whole table."""

from pnp.base.phrases import Phrase
from pnp.games.crime import words
from pnp.games.crime.events import (
    Accuse,
    Answer,
    Ask,
    Cooperate,
    Declare,
    Entry,
    Fair,
    Foul,
    Interrogate,
    React,
    Replenish,
    blockers,
    sightings,
)
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import State, Turn
from pnp.games.names import listed


def narrate(before: State, event: Entry, after: State, viewer: str | None) -> tuple[Phrase, ...]:
    """One entry. The first line says what it was, and can stand alone in "Undone: ..."."""
    setup = before.setup
    if after.turn > before.turn:
        turn = after.turns[-1]
        result = outcome(setup, turn, viewer)
        if not isinstance(event, React):
            return (opening(setup, turn), *result)
        if isinstance(turn.move, Ask):
            return result
        reaction = _reaction(setup, event)
        return (reaction, *(line for line in result if line != reaction))
    if isinstance(event, React):
        return (_reaction(setup, event),)
    move = event.move if isinstance(event, Declare) else event
    return (words.announcement(setup, before.player(), move),)


def answer_heard(setup: Setup, asker: str, move: Ask, viewer: str | None) -> Answer | None:
    """A private answer is known to the one who asked and the one who gave it."""
    in_the_open = not setup.private or move.answer == "herring"
    return move.answer if in_the_open or viewer in (asker, move.target) else None


def opening(setup: Setup, turn: Turn) -> Phrase:
    return words.announcement(setup, turn.by, turn.move)


def outcome(setup: Setup, turn: Turn, viewer: str | None) -> tuple[Phrase, ...]:
    """What came of a turn's card."""
    move = turn.move
    lines = [_blocks(setup, name) for name in blockers(move)]
    match move:
        case Ask():
            lines.append(_answer(setup, turn.by, move, viewer))
        case Accuse(verdict="right"):
            lines.append(Phrase("Right! {name} is out.", name=move.target))
        case Accuse(verdict="wrong"):
            lines.append(Phrase("Wrong."))
        case Foul(count=0):
            lines.append(Phrase("{name} has none to discard.", name=move.target))
        case Foul(blocked=False):
            lines.append(
                Phrase(
                    "{name} discards {count} and draws nothing.", name=move.target, count=move.count
                )
            )
        case Fair(blocked=False) | Interrogate(blocked=False) | Cooperate():
            lines += _shown(setup, sightings(move))
        case Replenish(blocked_by=None):
            lines.append(Phrase("{name} holds five cards.", name=turn.by))
    if isinstance(move, Foul) and turn.put_out:
        lines.append(Phrase("{name} has no cards left and is out.", name=move.target))
    return tuple(lines)


def _reaction(setup: Setup, event: React) -> Phrase:
    if event.reaction == "block":
        return _blocks(setup, event.by)
    return Phrase("{name} lets it through.", name=event.by)


def _blocks(setup: Setup, name: str) -> Phrase:
    card = words.action_name(setup, "block")
    return Phrase("{name} plays {card} and draws a card.", name=name, card=card)


def _answer(setup: Setup, asker: str, move: Ask, viewer: str | None) -> Phrase:
    if move.answer == "herring":
        card = words.action_name(setup, "red-herring")
        return Phrase("{name} refuses with {card} and draws a card.", name=move.target, card=card)
    if answer_heard(setup, asker, move, viewer) is None:
        return Phrase("{name} answers in private.", name=move.target)
    if move.answer == "yes":
        return Phrase("{name} says yes.", name=move.target)
    return Phrase("{name} says no.", name=move.target)


def _shown(setup: Setup, seen: tuple[tuple[str, str], ...]) -> list[Phrase]:
    hands: dict[str, list[words.CardName]] = {}
    for name, suspect in seen:
        hands.setdefault(name, []).append(words.suspect_name(setup, suspect))
    return [
        Phrase("Seen in {name}'s hand: {suspects}.", name=name, suspects=words.card_list(suspects))
        for name, suspects in hands.items()
    ] or [Phrase("No suspect is seen.")]


def headline(state: State) -> Phrase:
    """Who must act now, or how the game ended."""
    if state.pending:
        return Phrase("Waiting for {names}.", names=listed(state.pending.waiting))
    if not state.over:
        return Phrase("It is {name}'s turn.", name=state.turn_of)
    if state.winners:
        return Phrase("{name} wins!", name=state.winners[0])
    return Phrase("Nobody wins: between two detectives, only a right accusation does.")
