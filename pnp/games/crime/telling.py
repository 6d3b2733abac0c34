"""What happened: in sentences, as facts for programs, and in the records of the cards."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from pnp.base.phrases import Phrase
from pnp.games.crime import events, words
from pnp.games.crime.events import Accuse, Ask, Declare, Event, Foul, Move, React, sightings
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import Case, State, Turn
from pnp.games.events import told
from pnp.records.cards import CardName, KeptDeck, card_list
from pnp.records.game import Appearance, Step, Telling
from pnp.records.names import listed


def tell(step: Step[Event, State], deck: KeptDeck, viewer: str | None) -> Telling:
    before, event, after = step.before, step.event, step.after
    if isinstance(event, events.Aside):
        return Telling(tuple(_aside(event, viewer)))
    if isinstance(event, events.Correction):
        ending = (headline(after),) if after.over else ()
        return Telling((_correction(before, event), *ending), to_builtins(event))
    return Telling(narrate(before, event, after, viewer), _facts(step, viewer))


def _aside(event: events.Aside, viewer: str | None) -> Iterator[Phrase]:
    match event:
        case events.Register() if event.by == viewer:
            yield Phrase("Your suspect is registered.")
        case events.Free():
            yield Phrase(
                "The host freed the seat of {name}. The next phone to take it can read its "
                "notebook.",
                name=event.name,
            )
        case events.Retake():
            yield Phrase("A phone has taken the freed seat of {name}.", name=event.name)


def _correction(before: State, event: events.Correction) -> Phrase:
    match event:
        case events.Join():
            return Phrase("{name} joins the game.", name=event.name)
        case events.Hand():
            return Phrase(
                "Correction: the hand of {name} goes from {old} to {new}.",
                name=event.name,
                old=before.detective(event.name).hand,
                new=event.count,
            )
    return told(event)


def narrate(
    before: State, event: Move | Declare | React, after: State, viewer: str | None
) -> tuple[Phrase, ...]:
    """One entry. The first line says what it was, and can stand alone in "Undone: ..."."""
    setup = before.setup
    if after.turn > before.turn:
        turn = after.turns[-1]
        whole = whole_turn(setup, turn, viewer)
        if not isinstance(event, React):
            return whole
        if isinstance(turn.move, Ask):
            return whole[1:]
        reaction = _reaction(setup, event)
        return (reaction, *(line for line in whole[1:] if line != reaction))
    if isinstance(event, React):
        return (_reaction(setup, event),)
    move = event.move if isinstance(event, Declare) else event
    return (words.announcement(setup, before.player(), move),)


def answer_heard(setup: Setup, asker: str, move: Ask, viewer: str | None) -> events.Answer | None:
    """A private answer is known to the one who asked and the one who gave it."""
    in_the_open = not setup.private or move.answer == "herring"
    return move.answer if in_the_open or viewer in (asker, move.target) else None


def whole_turn(setup: Setup, turn: Turn, viewer: str | None) -> tuple[Phrase, ...]:
    """A turn's card, then what came of it."""
    move = turn.move
    lines = [words.announcement(setup, turn.by, move)]
    lines += [_blocks(setup, name) for name in events.blockers(move)]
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
        case events.Fair(blocked=False) | events.Interrogate(blocked=False) | events.Cooperate():
            lines += _shown(setup, sightings(move))
        case events.Replenish(blocked_by=None):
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
    hands: dict[str, list[CardName]] = {}
    for name, suspect in seen:
        hands.setdefault(name, []).append(words.suspect_name(setup, suspect))
    return [
        Phrase("Seen in {name}'s hand: {suspects}.", name=name, suspects=card_list(suspects))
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
    if state.ended:
        return Phrase("Nobody wins.")
    return Phrase("Nobody wins: between two detectives, only a right accusation does.")


def _facts(step: Step[Event, State], viewer: str | None) -> dict[str, Any]:
    """Built from what may be told, so that a stored field cannot reach an export by accident."""
    before, event, after = step.before, step.event, step.after
    if isinstance(event, React) and after.pending:
        return {"type": "react", "by": event.by, "reaction": event.reaction}
    if isinstance(event, Declare) and after.pending:
        card = to_builtins(event.move)
        return {**card, "type": "declare", "card": card["type"], "by": event.by}
    turn = after.turns[-1]
    move = turn.move
    if isinstance(move, Ask):
        move = Ask(move.target, move.evidence, answer_heard(before.setup, turn.by, move, viewer))
    facts = {"type": None, "by": turn.by, **to_builtins(move)}
    for replaced in ("saw", "blocked", "blocked_by"):
        facts.pop(replaced, None)
    for name, suspect in sightings(move):
        facts.setdefault("saw", {}).setdefault(name, []).append(suspect)
    if blocking := events.blockers(move):
        facts["blocked_by"] = list(blocking)
    return facts


def appearances(play: Case) -> Iterator[Appearance]:
    return (each for turn in play.state.turns for each in _appearances(play.setup, turn))


def _appearances(setup: Setup, turn: Turn) -> Iterator[Appearance]:
    move = turn.move
    actions = [events.action_of(move), *("block" for _ in events.blockers(move))]
    if isinstance(move, Ask):
        code = setup.question(move.evidence).code
        yield Appearance(code, "asked")
        if answer := answer_heard(setup, turn.by, move, viewer=None):
            yield Appearance(code, answer)
        if answer == "herring":
            actions.append("red-herring")
    if isinstance(move, Accuse):
        code = setup.suspect(move.suspect).code
        yield Appearance(code, "accused")
        if move.verdict == "right":
            yield Appearance(code, "caught")
    for _, suspect in sightings(move):
        yield Appearance(setup.suspect(suspect).code, "seen")
    # Nobody enters which back an action card had, so it counts for each card of its kind.
    for action in actions:
        yield from (Appearance(c.code, "played") for c in setup.actions if c.action == action)


def recount(role: str, times: int) -> Phrase:
    return {
        "asked": Phrase("Times asked: {times}", times=times),
        "yes": Phrase("Times answered yes in public: {times}", times=times),
        "no": Phrase("Times answered no in public: {times}", times=times),
        "herring": Phrase("Times refused: {times}", times=times),
        "accused": Phrase("Times named in an accusation: {times}", times=times),
        "caught": Phrase("Times rightly named: {times}", times=times),
        "seen": Phrase("Times seen in a hand: {times}", times=times),
        "played": Phrase("Times a card of this kind was played: {times}", times=times),
    }[role]
