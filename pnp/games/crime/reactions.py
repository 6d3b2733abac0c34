"""A card that was declared and waits: who may react, how, and what their reaction makes of it."""

from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.games.crime import events, words
from pnp.games.crime.events import Accuse, Ask, Cooperate, Move, React, Reaction, Replenish
from pnp.games.crime.state import Pending, State


def reactors(state: State, move: Move) -> tuple[str, ...]:
    if isinstance(move, Cooperate):
        return state.standing
    if isinstance(move, Replenish):
        return tuple(name for name in state.standing if name != state.player())
    target = events.target_of(move)
    return () if target is None else (target,)


def choices(state: State, name: str | None) -> tuple[Reaction, ...]:
    """How this detective may react just now."""
    if not state.pending or name not in state.pending.waiting:
        return ()
    if name == state.turn_of:
        return ("allow",)
    return ("allow", "herring" if isinstance(state.pending.move, Ask) else "block")


def completed_by(state: State, move: Move) -> Move:
    """A whole turn entered in one step settles the pending card, if it is the same card."""
    if not state.pending:
        return move
    so_far = state.pending.move
    if events.card_alone(move) != events.card_alone(so_far):
        raise Refusal(words.still_pending(state, state.pending))
    if isinstance(move, Cooperate) and isinstance(so_far, Cooperate):
        return Cooperate(so_far.saw + move.saw, so_far.blocked_by + move.blocked_by)
    return move


def vouch(state: State, event: React) -> React:
    """The reaction with the true answer in it, if its detective has registered a suspect."""
    suspect = state.detective(event.by).secret.suspect
    if suspect is not None and state.pending and event.reaction == "allow":
        match state.pending.move:
            case Ask(evidence=evidence):
                truth = state.setup.question(evidence).trait in state.setup.suspect(suspect).traits
                return React(event.by, answer=truth, vouched=True)
            case Accuse(suspect=named):
                return React(event.by, answer=named == suspect, vouched=True)
    return replace(event, vouched=False)


def react(state: State, event: React) -> Pending:
    """The pending card after this reaction."""
    state.still_in(event.by)
    if not state.pending or event.by not in state.pending.waiting:
        raise Refusal(Phrase("No card is waiting for {name}.", name=event.by))
    if event.reaction not in choices(state, event.by):
        raise Refusal(_wrong_reaction(state, event))
    move = state.pending.move
    waiting = tuple(name for name in state.pending.waiting if name != event.by)
    if event.reaction != "allow":
        # A block shields only the blocker from Full Cooperation, and stops any other card.
        waiting = waiting if isinstance(move, Cooperate) else ()
        return Pending(_stopped(move, event.by), waiting)
    return Pending(_allowed(move, event), waiting)


def _wrong_reaction(state: State, event: React) -> Phrase:
    if event.reaction == "herring":
        card = words.action_name(state.setup, "red-herring")
        return Phrase("{card} refuses an evidence question, and nothing else.", card=card)
    if event.by == state.turn_of:
        return Phrase("{name} cannot block their own card.", name=event.by)
    card = words.action_name(state.setup, "block")
    return Phrase("{card} stops an action card, but never an evidence question.", card=card)


def _stopped(move: Move, by: str) -> Move:
    match move:
        case Ask():
            return replace(move, answer="herring")
        case Accuse():
            return replace(move, verdict="blocked")
        case Cooperate():
            return replace(move, blocked_by=(*move.blocked_by, by))
        case Replenish():
            return Replenish(blocked_by=by)
        case _:
            return replace(move, blocked=True)


def _allowed(move: Move, event: React) -> Move:
    match move:
        case Ask() if event.answer is not None:
            return replace(move, answer="yes" if event.answer else "no")
        case Accuse() if event.answer is not None:
            return replace(move, verdict="right" if event.answer else "wrong")
        case events.Foul():
            return replace(move, count=event.count)
        case events.Fair() | events.Interrogate():
            return replace(move, saw=event.saw)
        case Cooperate():
            return replace(move, saw=(*move.saw, *((event.by, each) for each in event.saw)))
        case _:
            return move
