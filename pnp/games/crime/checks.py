"""Why a move cannot be: a card that can't be played so, an impossible outcome, a contradiction."""

from collections import Counter

from pnp.base.phrases import Phrase, Refusal
from pnp.games.crime import events, words
from pnp.games.crime.deduction import clues_from, conflict, known_to, possible
from pnp.games.crime.events import FOUL_COLOURS, Accuse, Ask, Foul, Move
from pnp.games.crime.state import State


def check_card(state: State, move: Move) -> None:
    target = events.target_of(move)
    if target is not None and state.still_in(target).name == state.player():
        raise Refusal(
            Phrase("It is {name}'s turn: name another detective as the target.", name=target)
        )
    match move:
        case Ask():
            state.setup.question(move.evidence)
        case Accuse():
            state.setup.suspect(move.suspect)
        case Foul() if move.colour not in FOUL_COLOURS:
            raise Refusal(
                Phrase(
                    '{card} names blue, green or purple, not "{colour}".',
                    card=words.action_name(state.setup, "foul-play"),
                    colour=move.colour,
                )
            )


def check_outcome(state: State, move: Move) -> None:
    match move:
        case Ask(answer=None) if not state.setup.private:
            raise Refusal(Phrase("Answers are public in this game: say yes, no or herring."))
        case Accuse(verdict=None):
            raise Refusal(Phrase("Say whether the accusation was right, wrong or blocked."))
        case Foul():
            _check_discards(state, move)
    blocking = events.blockers(move)
    for name in blocking:
        if state.still_in(name).name == state.player():
            raise Refusal(Phrase("{name} cannot block their own card.", name=name))
    seen = events.sightings(move)
    for _, suspect in seen:
        state.setup.suspect(suspect)
    for name, count in Counter(name for name, _ in seen).items():
        hand = state.still_in(name).hand
        if name in blocking:
            raise Refusal(Phrase("{name} blocked, so none of their cards was seen.", name=name))
        if count > hand:
            raise Refusal(
                Phrase(
                    "{name} has a hand of {hand}, which cannot show {count} suspects.",
                    name=name,
                    hand=hand,
                    count=count,
                )
            )


def _check_discards(state: State, move: Foul) -> None:
    hand = state.detective(move.target).hand
    if move.blocked and move.count is not None:
        raise Refusal(Phrase("{name} blocked, so they discard nothing.", name=move.target))
    if not move.blocked and (move.count is None or not 0 <= move.count <= hand):
        raise Refusal(
            Phrase(
                "{name} has a hand of {hand}: say how many they discard, from 0 to {hand}.",
                name=move.target,
                hand=hand,
            )
        )


def check_clues(state: State, move: Move) -> None:
    """Refuse the entry that would leave a detective with no possible suspect."""
    setup = state.setup
    told = clues_from(setup, move, state.player(), state.turn + 1)
    for name in dict.fromkeys(name for name, _ in told):
        new = [clue for about, clue in told if about == name]
        # A refusal that rested on a private answer would tell it to whoever is entering.
        earlier = known_to(None, state.detective(name))
        # Notes that are already contradictory say so, and must not stop the game.
        if possible(setup, [*earlier, *new]) or not possible(setup, earlier):
            continue
        if not (against := conflict(setup, earlier, new)):
            raise Refusal(Phrase("That would leave no suspect for {name} to protect.", name=name))
        raise Refusal(
            Phrase(
                "That would leave no suspect for {name} to protect. It conflicts with:\n{clues}\n"
                "Check the entry, or undo back to the mistake.",
                name=name,
                clues=words.cited(setup, name, against),
            )
        )
